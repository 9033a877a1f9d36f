package readback_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.org/pacelab/harness"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/readback"
	"example.org/pacelab/scheduler/transition"
)

// What is read back from each transition of the corpus must print as it was printed.
func TestTheCorpusIsReadBack(t *testing.T) {
	lines := func(text []byte) []string { return slices.Sorted(strings.Lines(string(text))) }
	summary := func(t *transition.Transition) []byte { return transition.AppendSummary(nil, "  * ", t.Decisions) }
	// The inputs are compared as the edges of the dot file.
	inputs := regexp.MustCompile(`(?s)<inputs>.*?</inputs>`)
	actions := func(t *transition.Transition) string { return inputs.ReplaceAllString(string(t.Graph.XML()), "") }
	for _, file := range fixture.Files(t, "../../scenarios/*/*.txtar") {
		played := harness.Play(t.Context(), file, []byte(fixture.Read(t, file)), nil)
		fixture.Check(t, played.Err)
		for _, step := range played.Steps {
			want := step.Outcome.Rounds[0].Transition
			got, err := readback.Transition(summary(want), want.Dot(true), want.Graph.XML())
			fixture.Check(t, err)
			diff := cmp.Diff(strings.Fields(string(summary(want))), strings.Fields(string(summary(got)))) +
				cmp.Diff(lines(want.Dot(true)), lines(got.Dot(true))) + cmp.Diff(actions(want), actions(got))
			if diff != "" {
				t.Errorf("%s:%d:\n%s", file, step.Line, diff)
			}
		}
	}
}
