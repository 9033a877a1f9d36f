package harness

import (
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.org/pacelab/internal/fixture"
)

func TestCommandsOfTheUser(t *testing.T) {
	t.Chdir(t.TempDir())
	var heard []string
	options := Options{Commands: map[string]Command{
		"outage": {Event: true, Run: func(ts *testscript.TestScript, _ bool, args []string) { ts.Check(ClusterOf(ts).StopNode(args[0])) }},
		"say":    {Run: func(_ *testscript.TestScript, _ bool, args []string) { heard = args }},
		"summary": {Run: func(ts *testscript.TestScript, negated bool, args []string) {
			if (strings.Join(OutcomeOf(ts).Summary(), "\n")+"\n" == ts.ReadFile(args[0])) == negated {
				ts.Fatalf("the summary is another")
			}
		}},
	}}
	const moved = "-- moved --\nMove web ( n1 -> n2 )\n"
	fixture.Write(t, "a.txtar", opening+"settle\n! summary moved\noutage n1\ntransition\nsummary moved\n"+
		`say $WORK "it's" '' a#b $'two\nlines' [2.1]`+"\n"+moved)
	expectRun(t, "a.txtar", options, 0)
	if want := []string{"$WORK", "it's", "", "a#b", "two\nlines", "[2.1]"}; !slices.Equal(heard, want) {
		t.Errorf("the command got %q, want %q", heard, want)
	}
	expectRun(t, "a.txtar", Options{}, 1, `unknown command "summary"`)

	// A check that fails lets the scenario go on, and an event does not.
	fixture.Write(t, "a.txtar", opening+"settle\nsummary moved\nexpect idle\noutage n3\nsettle\nexpect stop web\n"+moved)
	result := expectRun(t, "a.txtar", options, 1, ":5: summary moved", "the summary is another", ":6: expect idle", ":7: outage n3", "no node n3").Results[0]
	if len(result.Failures) != 3 {
		t.Error(result.Text(false))
	}
	if !strings.Contains(result.Log, "> settle\nStart web ( n1 )\n> summary moved\nFAIL: a.txtar:5: the summary is another") || strings.Contains(result.Log, "hunter2") {
		t.Error(result.Log)
	}

	fixture.Write(t, "a.txtar", opening+"settle\noutage n1\nsay\n")
	expectRun(t, "a.txtar", options, 1, "no transition has seen the event of line 5")

	for _, name := range []string{"exec", "expect", "sudo", "[a]", "!", ""} {
		if _, err := Run(t.Context(), []string{"."}, Options{Commands: map[string]Command{name: options.Commands["say"]}}); err == nil {
			t.Errorf("a command could be called %q", name)
		}
	}
}

func TestNoCommandIsHiddenByTestscript(t *testing.T) {
	for _, c := range commands() {
		if slices.Contains(strings.Fields(testscriptCommands), c.name) {
			t.Errorf("testscript would run its own %s", c.name)
		}
	}
}
