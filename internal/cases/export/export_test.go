package export_test

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"example.org/pacelab/harness"
	"example.org/pacelab/internal/cases/export"
	"example.org/pacelab/internal/cases/generate"
	"example.org/pacelab/internal/cases/scrub"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/simulate"
)

// crm_simulate takes any file for masked, and we only one that is. Both must see the same in what is written.
func TestAChangedPasswordAndAMaskedOneKeepTheirDecisions(t *testing.T) {
	changed := fixture.Must(os.ReadFile("testdata/password-changed.xml"))
	for password, restarts := range map[string]int{"newpass": 3, "****": 0} {
		input := fixture.Must(cib.Parse(bytes.ReplaceAll(changed, []byte("newpass"), []byte(password)), "input"))
		fixture.Check(t, scheduler.AcceptMasked(input))
		written := fixture.Must(export.Portable(fixture.Must(scrub.Scrub(input, scrub.Options{})).CIB)).Bytes()
		for _, assumeMasked := range []bool{false, true} {
			got := fixture.Must(scheduler.Schedule(fixture.Must(cib.Parse(written, "written")), scheduler.Options{AssumeMasked: assumeMasked})).Decisions
			if len(got) != restarts {
				t.Errorf("password %s, taken for masked %t: got %v, want %d restarts", password, assumeMasked, got, restarts)
			}
		}
	}
}

func TestAFileIsReadBackAsItsRelease(t *testing.T) {
	for _, r := range append(release.Known(), release.MustParse("2.0.5"), release.MustParse("1.1.23")) {
		input := fixture.Must(cib.Loader{Release: r}.Load("../../../docs/example/pe-input-42.xml"))
		written := fixture.Must(export.Portable(fixture.Must(scrub.Scrub(input, scrub.Options{})).CIB)).Bytes()
		if got := fixture.Must(cib.Loader{Own: true}.Parse(written, "written")).Release; got != r {
			t.Errorf("written as %s, read as %s", r, got)
		}
	}
}

func TestCommandsMakeAClusterThatScoresAlike(t *testing.T) {
	printed := 0
	for seed := range uint64(60) {
		input := slices.Collect(generate.Story(seed, 1, simulate.Schedule))[0].CIB
		commands, err := export.Commands(input)
		if err != nil {
			continue // it has something that pcs cannot say
		}
		heading, lines, _ := strings.Cut(string(commands), "\n")
		nodes := strings.TrimPrefix(heading, "# pcs cluster setup mycluster ")
		played := harness.Play(t.Context(), "commands.txtar", []byte("cluster "+nodes+"\n"+lines), nil)
		if played.Err != nil {
			t.Fatalf("seed %d: %v", seed, played.Err)
		}
		played.Cluster.CIB.Status = input.Status
		if diff := outline.Compare(scoresOf(input), scoresOf(played.Cluster.CIB)); !diff.Empty() {
			t.Errorf("seed %d: these commands\n%s\nchange the %s", seed, commands, strings.Join(diff.Lines(5), "\n"))
		}
		printed++
	}
	if printed < 20 {
		t.Errorf("only %d clusters could be printed", printed)
	}
}

func scoresOf(c *cib.CIB) outline.Outline {
	return outline.Outline{Scores: outline.Of(fixture.Must(scheduler.Schedule(c, scheduler.Options{Scores: true}))).Scores}
}
