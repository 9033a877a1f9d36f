package cts

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler/release"
)

func TestComparison(t *testing.T) {
	for _, c := range []struct {
		kind             Output
		expected, actual string
		same             bool
	}{
		{Scores, "a: 1\nb: 2\n", "\nb:  2\r\na: 1", true},
		{Scores, "a: 1\n", "a: 1\na: 1\n", false},
		{Dot, "a\nb\n", "b\na\nb\n", true},
		{Summary, "a\nb\n", "b\na\n", false},
		{Summary, "( n1 )\n", "(   n1)\n", true},
		{Graph, `<a  x="1" />`, `<a batch-limit="0" x="1" crm_feature_set="3.20.0"/>`, true},
		{Graph, `<a x="1" />`, `<a x="2" crm_feature_set="3.20.0"/>`, false},
	} {
		if diff := c.kind.diff(c.expected, c.actual); (diff == "") != c.same {
			t.Errorf("%s: %q against %q gave %q", c.kind, c.expected, c.actual, diff)
		}
	}
}

func TestArgumentsCannotReachFiles(t *testing.T) {
	for _, args := range []string{"-O out.xml", "-X", "--save-graph=g", "-t", "-t -X", "-t 2020-01-01 -L"} {
		folder := t.TempDir()
		fixture.Write(t, filepath.Join(folder, "xml", "a.xml"), "")
		fixture.Write(t, filepath.Join(folder, "args.tsv"), []byte("a\t"+args+"\n"))
		if _, err := Find(folder); err == nil || !strings.Contains(err.Error(), "args.tsv") {
			t.Errorf("%s: %v", args, err)
		}
	}
}

func TestOnlyTheChangedOutputDiffers(t *testing.T) {
	input, err := os.ReadFile("../../testdata/pe-input/stuck-sv-fencer.xml")
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	fixture.Write(t, filepath.Join(folder, "xml", "a.xml"), input)
	fixture.Write(t, filepath.Join(folder, "args.tsv"), []byte("a\t-t \"2020-01-01 12:00:00\" -c\r\n"))
	cases, err := Find(folder)
	if err != nil {
		t.Fatal(err)
	}
	outputs, err := cases[0].simulate(t.Context(), engine.Builtin{}, release.Release{})
	if err != nil || !strings.Contains(string(outputs.Summary), "2020-01-01 12:00:00") {
		t.Fatalf("%v\n%s", err, outputs.Summary)
	}
	for k, content := range map[Output][]byte{Summary: outputs.Summary, Dot: outputs.Dot, Graph: outputs.Graph, Scores: append(outputs.Scores, "more"...)} {
		fixture.Write(t, filepath.Join(folder, string(k), "a."+string(k)), content)
	}
	engines := []engine.Engine{engine.Builtin{}}
	if reference, found := fixture.FindReference("crm_simulate"); found {
		program, err := engine.Open(t.Context(), reference, 0)
		if err != nil {
			t.Fatal(err)
		}
		engines = append(engines, program)
	}
	for _, e := range engines {
		got, err := cases[0].Run(t.Context(), e, release.Release{})
		if err != nil || len(got.Mismatches) != 1 || filepath.Base(got.Mismatches[0].File) != "a.scores" || !strings.Contains(got.Mismatches[0].Diff, "\n-more\n") {
			t.Fatalf("%s: %v, %v", e, got, err)
		}
		actual := outline.Of(got.Actual)
		if diff := outline.Compare(outline.Of(got.Expected), actual); !diff.Empty() || len(actual.Actions) == 0 {
			t.Errorf("%s: read back %v, which differs by %v", e, actual, diff)
		}
	}
}
