package crmsh

import (
	"flag"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.org/pacelab/internal/cases/generate"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

var (
	update   = flag.Bool("update", false, "record testdata/everything.xml again with the real crmsh")
	clusters = flag.Uint64("clusters", 3, "how many random clusters the real crmsh is to show")
)

// realCrmsh runs the real program on a copy of a CIB, and returns what it leaves and prints.
func realCrmsh(t *testing.T, start *cib.CIB, script string) (*cib.CIB, string) {
	t.Helper()
	dir := t.TempDir()
	fixture.Check(t, start.Save(filepath.Join(dir, "cib.xml")))
	fixture.Write(t, filepath.Join(dir, "script"), script)
	var complaints strings.Builder
	command := exec.Command(fixture.Reference(t, "crm"), "--force", "--display", "plain", "--file", "script")
	command.Dir, command.Stderr = dir, &complaints
	command.Env = append(command.Environ(), "CIB_file=cib.xml")
	out, err := command.Output()
	if err != nil {
		t.Logf("crm: %v\n%s", err, &complaints) // it minds agents that are not installed, and carries on
	}
	left, err := cib.Load(filepath.Join(dir, "cib.xml"))
	fixture.Check(t, err)
	return left, string(out)
}

func TestRecordIsThatOfRealCrmsh(t *testing.T) {
	made, _ := realCrmsh(t, cib.New(), "configure\n"+fixture.Read(t, "testdata/everything.crm"))
	if *update {
		fixture.Write(t, "testdata/everything.xml", string(made.Bare().Bytes()))
	}
	recorded, err := cib.Load("testdata/everything.xml")
	fixture.Check(t, err)
	if diff := cmp.Diff(made.Configuration(), recorded.Configuration(), anyOrder()); diff != "" {
		t.Errorf("-crmsh +recorded:\n%s", diff)
	}
}

func TestReadsWhatRealCrmshShows(t *testing.T) {
	for seed := range *clusters {
		for step := range generate.Story(seed, 1, simulate.Schedule) {
			_, shown := realCrmsh(t, step.CIB, "configure show\n")
			got, err := defineAll(t, shown)
			if err != nil {
				t.Errorf("seed %d: %v\n%s", seed, err, shown)
			} else if diff := cmp.Diff(step.CIB.Configuration(), got.Configuration(), withoutIDs(), whatShowKeeps()); diff != "" {
				t.Errorf("seed %d (-original +read):\n%s", seed, diff)
			}
		}
	}
}

// whatShowKeeps disregards the differences that crmsh's own shorthand cannot express.
func whatShowKeeps() cmp.Options {
	return cmp.Options{}
}
