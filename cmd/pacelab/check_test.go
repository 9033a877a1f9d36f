package main

import (
	"os"
	"strings"
	"testing"
)

func TestCheckDiffAndTimeline(t *testing.T) {
	const healthy = `<configuration>
		<crm_config><cluster_property_set id="options"><nvpair id="fencing" name="stonith-enabled" value="false"/></cluster_property_set></crm_config>
		<nodes><node id="1" uname="n1"/><node id="2" uname="n2"/></nodes>
		<resources><primitive id="web" class="ocf" provider="heartbeat" type="apache"/></resources>
		<constraints></constraints>
	</configuration>`
	t.Chdir(t.TempDir())
	banned := strings.Replace(healthy, "<constraints>", `<constraints><rsc_location id="ban" rsc="web" node="n1" score="-INFINITY"/>`, 1)
	for name, text := range map[string]string{"pe-input-1": healthy, "pe-input-2": banned, "pe-input-3": healthy[:99]} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, step := range []struct {
		args   string
		status int
		output string
	}{
		{"check -", exitOK, "0 findings"},
		{"check pe-input-2 --json", exitFinding, `"kind": "left-stopped"`},
		{"check pe-input-2 --save found", exitFinding, "pcs constraint delete ban"},
		{"test found", exitOK, "1 passed"},
		{"check pe-input-2 --save found", exitBadInput, "exists"},
		{"check pe-input-3", exitBadInput, "truncated"},
		{"diff pe-input-1 -", exitOK, "no difference"},
		{"diff pe-input-1 pe-input-2", exitFinding, "+ Start web ( n2 )"},
		{"diff pe-input-1 pe-input-2 --json", exitFinding, `"subject": "constraint ban"`},
		{"diff pe-input-1", exitBadInput, "--engine"},
		{"timeline pe-input-2 --json", exitOK, `"because": "`},
		{"timeline . --node n2", exitFinding, "skipped pe-input-3"},
		{"timeline . --since yesterday", exitBadInput, "not a time"},
	} {
		status, output := runInProcess(t, healthy, strings.Fields(step.args)...)
		if status != step.status || !strings.Contains(output, step.output) {
			t.Errorf("%s: exit status %d, want %d and %q in:\n%s", step.args, status, step.status, step.output, output)
		}
	}
}
