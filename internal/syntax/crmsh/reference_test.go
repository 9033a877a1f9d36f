package crmsh

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/cib"
)

var update = flag.Bool("update", false, "record testdata/everything.xml again with the real crmsh")

// realCrmsh runs the real program on a copy of a CIB, and returns what it leaves.
func realCrmsh(t *testing.T, start *cib.CIB, script string) *cib.CIB {
	t.Helper()
	dir := t.TempDir()
	fixture.Check(t, start.Save(filepath.Join(dir, "cib.xml")))
	fixture.Write(t, filepath.Join(dir, "script"), script)
	var complaints strings.Builder
	command := exec.Command(fixture.Reference(t, "crm"), "--force", "--file", "script")
	command.Dir, command.Stderr = dir, &complaints
	command.Env = append(command.Environ(), "CIB_file=cib.xml")
	if err := command.Run(); err != nil {
		t.Logf("crm: %v\n%s", err, &complaints) // it minds agents that are not installed, and carries on
	}
	left, err := cib.Load(filepath.Join(dir, "cib.xml"))
	fixture.Check(t, err)
	return left
}

func TestRecordIsThatOfRealCrmsh(t *testing.T) {
	made := realCrmsh(t, cib.New(), "configure\n"+fixture.Read(t, "testdata/everything.crm"))
	if *update {
		fixture.Write(t, "testdata/everything.xml", string(made.Bare().Bytes()))
	}
	recorded, err := cib.Load("testdata/everything.xml")
	fixture.Check(t, err)
	if diff := cmp.Diff(made.Configuration(), recorded.Configuration(), anyOrder()); diff != "" {
		t.Errorf("-crmsh +recorded:\n%s", diff)
	}
}

// TestCommandsAgainstRealTools compares the configuration after every line. The real
// "crm node standby" and "online" are left out, since they try to reach the node.
func TestCommandsAgainstRealTools(t *testing.T) {
	if testing.Short() {
		t.Skip("the real crmsh takes half a minute")
	}
	fixture.Reference(t, "crm")
	console, dir := newConsole(t), t.TempDir()
	file := filepath.Join(dir, "cib.xml")
	fixture.Check(t, console.CIB().Save(file))
	for _, words := range scriptLines(t) {
		if words[0] == "crm" {
			words = slices.Insert(words, 1, "--force") // it would ask about agents that are not installed
		}
		command := exec.Command(fixture.Reference(t, words[0]), words[1:]...)
		command.Dir, command.Env = dir, append(os.Environ(), "CIB_file=cib.xml")
		out, _ := command.CombinedOutput() // the configuration shows whether it worked
		fixture.Check(t, run(console, words))
		theirs, err := cib.Load(file)
		fixture.Check(t, err)
		if diff := cmp.Diff(withoutEmptySets(theirs), withoutEmptySets(console.CIB()), withoutIDs()); diff != "" {
			t.Errorf("%s (-real +ours):\n%s\n%s", words, diff, out)
			fixture.Check(t, console.CIB().Save(file)) // so that one difference is told once
		}
	}
}

func withoutEmptySets(c *cib.CIB) *cib.Configuration {
	config := c.Bare().Edit()
	var lists []*[]*cib.Set
	for _, list := range config.AllSets() {
		lists = append(lists, list.Sets)
	}
	for _, sets := range lists {
		*sets = slices.DeleteFunc(*sets, func(set *cib.Set) bool { return len(set.Pairs) == 0 && set.Ref == "" })
	}
	return config
}
