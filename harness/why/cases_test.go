package why

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
)

func explainFile(t *testing.T, file string) *Explainer {
	t.Helper()
	document, err := cib.Load(file)
	if err != nil {
		t.Fatal(err)
	}
	return explain(t, document)
}

func explain(t testing.TB, document *cib.CIB) *Explainer {
	t.Helper()
	e, err := Explain(document, scheduler.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func reportOn(t testing.TB, e *Explainer, id string) *Report {
	t.Helper()
	if id == "" {
		return e.Overview()
	}
	report, err := e.Resource(id)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func provenText(t *testing.T, e *Explainer, id string) string {
	t.Helper()
	report := reportOn(t, e, id)
	fixture.Check(t, e.Prove(t.Context(), report))
	return report.Text()
}

func wantMatch(t *testing.T, text, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(text) {
		t.Errorf("no match for %q in:\n%s", pattern, text)
	}
}

// The causes are those that the threads and reports came to. A pattern that begins with ^ must be met by the leading sentence.
func TestPublicCasesGetTheirRealCause(t *testing.T) {
	for _, c := range []struct{ input, resource, pattern string }{
		{"flap-between-clones", "MsgBB-Active", `^MsgBB-Active restarts on vmr-132-3 because Router is not yet running on vmr-132-4, through ordering ord-Router-clone-MsgBB`},
		{"sv-fencer-pending", "sv-fencer", `^sv-fencer moves from vm1 to vm2 because it has no stickiness.* vm2 has more capacity left`},
		{"discovery-one-node", "vm", `vm is not probed on n02 or n03 because location l has resource-discovery=exclusive`},
		{"discovery-as-posted", "vm-sl-gate-01", `is probed on n01, n02 and n03`},
		{"clone-rule-as-posted", "d", `^d has no instance on ip-10-183-39-69 .*by name; constraint l is ignored\.(?s:.*)name d-clone instead`},
		{"saturation-by-dependent", "group02-1", `^.* loses its preference for srv01 .* colocation col-app-group02-1 lifts both .* INFINITY, and srv03 has fewer resources`},

		{"anticolocated-group-leaves-failed-member-stopped", "group-a", `^a1 moves .* b2 failed to start on node2 .*through group group-b and colocation col-group-b-group-a`},
		{"order-set-against-group-order-makes-loop", "grp", `^The transition cannot run .* loop, made by ordering ord-set and the order of group grp`},
		{"uninterleaved-clone-restarts-on-healthy-nodes", "agent", `^agent restarts on node1 because server failed its monitor on node3 .*through ordering ord-start-server-clone`},
		{"replica-stops-before-moved-service-starts", "ers", `The stop of ers on node1 is not ordered after anything.*\n.*The start of ers-group waits for the start of ascs-group`},
		{"drbd-in-plain-clone-is-never-promoted", "fs", `^fs cannot start on node2 because drbd-clone is not promotable`},
		{"failed-exporter-moves-hana-primary", "hana", `^hana is demoted on node1 because exporter failed to start .*through colocation col-exporter`},
		{"fail-count-leaks-to-clone-with-similar-name", "app10", `^app10 is recovered on node2 because it failed its monitor on node1.*\n.*migration-threshold of 1`},
		{"fail-count-leaks-to-clone-with-similar-name", "app1-clone", `^app1 stays on node1 and node2`},
		{"scsi-fence-device-change-restarts-resources", "lvm", `^lvm restarts on node1 because scsi-fence has had its parameters changed since node1 was last unfenced`},
		{"quorum-loss-stops-new-primary", "db", `^db stops on node2 because the cluster has no quorum \(no-quorum-policy=stop\)`},
		{"zero-node-capacity-keeps-vm-stopped", "vm", `^vm stays stopped because it needs 4096 hv_memory and node1 has 0 left; likewise for node2`},
		{"optional-order-lets-daemon-stop-during-migration", "", `The stop of libvirtd-clone does not wait for the stop of vm on node1: .* is optional, and is left out because vm migrates live`},
		{"failed-connection-migration-fences-remote-node", "", `remote1 is fenced because it failed to complete its migration on node2 \(timed out\)`},
		{"failed-bundle-replica-displaces-healthy-one", "web-bundle", `^web-bundle-podman-0 is recovered on node1 because it failed its monitor(?s:.*)web-bundle-podman-1 stays on remote1`},
		{"attribute-rule-cancels-failover-midway", "stack1", `^stack1 stays stopped .*\n.*cannot go to node2 because location needs-native \(a rule on native-up\) bans it`},
		{"revoked-ticket-fences-node-and-moves-bystander", "bystander", `^bystander moves .* because ticket site is not granted .*loss-policy=fence`},
		{"unmanaged-group-member-blocks-shutdown", "base", `^base cannot stop on node1 because top has is-managed=false, through group grp`},

		{"wrong-cause-clone-limit", "b", `^b cannot start on n2 because location .* bans a from n2, through ordering .* \(a-clone has clone-min=2\)`},
		{"wrong-cause-freeze", "f", `It should stop on n1 because n1 dropped out`},
		{"which-parameter", "vip", `^vip restarts .*\(it can be ip, nic, or one that was removed\)`},
		{"ping-lost-everywhere-stops-storage", "disk", `^disk stops on node1 .*, where pingd is 0 and so 'pingd lte 0' holds`},
		{"unset-attribute-fails-exclusive-rule", "db", `^db stays stopped .*its rule matches no node: on node1 upgrading is not set and so 'upgrading eq false' fails`},
		{"failed-stop-without-fencing-blocks-failover", "", `db is left unmanaged on node1 because it failed to stop .*stonith-enabled=false`},
		{"dangling-stop", "", `^vm is stopped on node1 because it has migrated from node1 to node2`},
		{"weekend-rule-drops-stickiness", "app", `^app moves .*its stickiness is 0 \(from set weekend of the resource defaults, since 'date-spec weekdays=6-7' holds on Sunday`},
	} {
		t.Run(c.input, func(t *testing.T) {
			e := explainFile(t, filepath.Join("testdata", c.input+".xml"))
			wantMatch(t, provenText(t, e, c.resource), c.pattern)
		})
	}
}

func asJSON(t testing.TB, report *Report) string {
	t.Helper()
	var out strings.Builder
	if err := json.NewEncoder(&out).Encode(report); err != nil {
		t.Fatal(err)
	}
	return out.String()
}
