package compare

import (
	"encoding/json"
	"strings"
	"testing"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/fixture"
	kit "example.org/pacelab/internal/testkit"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

func between(t *testing.T, a, b *cib.CIB) *Result {
	result, err := Inputs(t.Context(), Side{"a", a, engine.Builtin{}}, Side{"b", b, engine.Builtin{}})
	fixture.Check(t, err)
	return result
}

func TestChangesAreNamed(t *testing.T) {
	before := kit.Cluster(t, "n1 n2", `property set stonith-enabled=false
		resource create web ocf:heartbeat:apache port=80 op monitor interval=10s timeout=20s
		resource create old ocf:pacemaker:Dummy`)
	kit.Settle(t, before)
	after := before.Clone()
	fixture.Check(t, after.Fail(simulate.Failure{Step: simulate.Step{Resource: "web", Task: transition.Monitor, Node: "n1"}, Result: simulate.Result{Code: 7}}))
	kit.Configure(t, after, `resource update web port=81 op monitor interval=10s timeout=40s meta migration-threshold=1
		constraint location add far web n2 50
		resource delete old`)
	text := between(t, before.CIB, after.CIB).Text(true)
	for _, want := range []string{
		"~ resource web parameter port changed", "~ resource web op monitor 10s timeout: 20s -> 40s", "+ resource web meta migration-threshold: 1",
		"+ constraint far: location rsc=web node=n2 score=50", "- resource old: primitive ocf:pacemaker:Dummy",
		"+ failure of web_monitor_10000 on n1: rc=7", "+ node n1 attribute fail-count-web#monitor_10000: 1",
		"~ resource web: Started on n1 -> Started on n1 (failed)", "+ Recover web ( n1 -> n2 )", "web (primitive) on n2: 0 -> 50",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}

	reread, err := cib.Parse(after.CIB.Bytes(), "copy")
	fixture.Check(t, err)
	if result := between(t, after.CIB, reread); !result.Same {
		t.Errorf("a copy differs:\n%s", result.Text(true))
	}
}

func TestSecretsAreComparedButNotShown(t *testing.T) {
	withSecret := func(secret string) *cib.CIB {
		cluster := kit.Cluster(t, "n1", strings.ReplaceAll(`property set token=@ --force
			node attribute n1 key=@
			stonith create fence fence_ipmilan password=@ timeout=@ op monitor interval=60s OCF_CHECK_LEVEL=@ meta note=@
			stonith level add 1 attrib%key=@ fence
			resource bundle create box container podman image=@ options=@
			constraint location fence rule id=by-key score=10 key eq @`, "@", secret))
		fixture.Check(t, cluster.SetAttribute("n1", "session", secret))
		return cluster.CIB
	}
	for _, secrets := range [][2]string{{"hunter2", "letmein"}, {"471147", "815815"}} {
		result := between(t, withSecret(secrets[0]), withSecret(secrets[1]))
		encoded, err := json.Marshal(result)
		fixture.Check(t, err)
		printed := result.Text(true) + string(encoded)
		if strings.Contains(printed, secrets[0]) || strings.Contains(printed, secrets[1]) {
			t.Errorf("a secret is in:\n%s", printed)
		}
		if len(result.Configuration) < 9 || len(result.State) != 1 {
			t.Errorf("a change was missed:\n%s", result.Text(true))
		}
	}
}
