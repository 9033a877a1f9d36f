package main

import (
	"os"
	"strings"
	"testing"
)

func TestTestCommand(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("lone.txtar", []byte("cluster n1\ntransition empty\nexpect idle\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		args   string
		status int
		output string
	}{
		{"test", exitBadInput, "scenarios"},
		{"test . --junit report.xml", exitFinding, "0 passed, 1 failed"},
		{"test . --update", exitOK, "empty.golden"},
		{"test . --json", exitOK, `"passed": 1`},
		{"test . -v", exitOK, "line 2: transition empty"},
		{"test . --run (", exitBadInput, "--run"},
		{"test . --engine=", exitBadInput, "engine"},
		{"help scenarios", exitOK, "settle [NAME] [within N]"},
	} {
		if status, output := runInProcess(t, "", strings.Fields(step.args)...); status != step.status || !strings.Contains(output, step.output) {
			t.Errorf("%s: exit status %d, want %d and %q in:\n%s", step.args, status, step.status, step.output, output)
		}
	}
	if report, err := os.ReadFile("report.xml"); err != nil || !strings.Contains(string(report), `failures="1"`) {
		t.Errorf("%v\n%s", err, report)
	}
}
