package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWhyCommand(t *testing.T) {
	const input = "../../testdata/pe-input/clone-misses-a-node.xml"
	scenario := filepath.Join(t.TempDir(), "banned.txtar")
	script := `cluster n1 n2
pcs property set stonith-enabled=false
pcs resource create web ocf:pacemaker:Dummy
pcs constraint location add off-n1 web n1 -- -INFINITY
settle
expect start web on n1
`
	if err := os.WriteFile(scenario, []byte(script), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		args   []string
		status int
		output string
	}{
		{[]string{"why", input}, exitOK, "name mounts-clone instead"},
		{[]string{"why", input, "mounts"}, exitOK, "Scores of mounts"},
		{[]string{"why", input, "mounts-clone", "--json"}, exitOK, `"topic": "no-instance"`},
		{[]string{"why", input, "mounts-clon"}, exitBadInput, `did you mean "mounts-clone"?`},
		{[]string{"why", "absent.xml"}, exitBadInput, "absent.xml"},
		{[]string{"test", scenario}, exitFinding, "starts on n2, the only node left for it, because location off-n1 bans it from n1."},
	} {
		if status, output := runInProcess(t, "", step.args...); status != step.status || !strings.Contains(output, step.output) {
			t.Errorf("%s: exit status %d, want %d and %q in:\n%s", step.args, status, step.status, step.output, output)
		}
	}
}
