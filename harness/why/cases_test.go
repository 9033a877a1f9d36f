package why

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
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

func wantMatch(t *testing.T, text, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(text) {
		t.Errorf("no match for %q in:\n%s", pattern, text)
	}
}

// The causes are those that the threads and reports came to. A pattern that begins with ^ must be met by the leading sentence.
func TestPublicCasesGetTheirRealCause(t *testing.T) {
	for _, c := range []struct{ folder, input, resource, pattern string }{
		{"threads", "flap-between-clones", "MsgBB-Active", `^MsgBB-Active restarts on vmr-132-3 because Router is not yet running on vmr-132-4, through ordering ord-Router-clone-MsgBB`},
		{"threads", "sv-fencer-pending", "sv-fencer", `^sv-fencer moves from vm1 to vm2 because it has no stickiness.* vm2 has more capacity left`},
		{"threads", "discovery-one-node", "vm", `vm is not probed on n02 or n03 because location l has resource-discovery=exclusive`},
		{"threads", "discovery-as-posted", "vm-sl-gate-01", `is probed on n01, n02 and n03`},
		{"threads", "clone-rule-as-posted", "d", `^d has no instance on ip-10-183-39-69 .*by name; constraint l is ignored\.(?s:.*)name d-clone instead`},
		{"threads", "saturation-by-dependent", "group02-1", `^.* loses its preference for srv01 .* colocation col-app-group02-1 lifts both .* INFINITY, and srv03 has fewer resources`},

		{"reports", "anticolocated-group-leaves-failed-member-stopped", "group-a", `^a1 moves .* b2 failed to start on node2 .*through group group-b and colocation col-group-b-group-a`},
		{"reports", "order-set-against-group-order-makes-loop", "grp", `^The transition cannot run .* loop, made by ordering ord-set and the order of group grp`},
		{"reports", "uninterleaved-clone-restarts-on-healthy-nodes", "agent", `^agent restarts on node1 because server failed its monitor on node3 .*through ordering ord-start-server-clone`},
		{"reports", "replica-stops-before-moved-service-starts", "ers", `The stop of ers on node1 is not ordered after anything.*\n.*The start of ers-group waits for the start of ascs-group`},
		{"reports", "drbd-in-plain-clone-is-never-promoted", "fs", `^fs cannot start on node2 because drbd-clone is not promotable`},
		{"reports", "failed-exporter-moves-hana-primary", "hana", `^hana is demoted on node1 because exporter failed to start .*through colocation col-exporter`},
		{"reports", "fail-count-leaks-to-clone-with-similar-name", "app10", `^app10 is recovered on node2 because it failed its monitor on node1.*\n.*migration-threshold of 1`},
		{"reports", "fail-count-leaks-to-clone-with-similar-name", "app1-clone", `^app1 stays on node1 and node2`},
		{"reports", "scsi-fence-device-change-restarts-resources", "lvm", `^lvm restarts on node1 because scsi-fence has had its parameters changed since node1 was last unfenced`},
		{"reports", "quorum-loss-stops-new-primary", "db", `^db stops on node2 because the cluster has no quorum \(no-quorum-policy=stop\)`},
		{"reports", "zero-node-capacity-keeps-vm-stopped", "vm", `^vm stays stopped because it needs 4096 hv_memory and node1 has 0 left; likewise for node2`},
		{"reports", "optional-order-lets-daemon-stop-during-migration", "", `The stop of libvirtd-clone does not wait for the stop of vm on node1: .* is optional, and is left out because vm migrates live`},
		{"reports", "failed-connection-migration-fences-remote-node", "", `remote1 is fenced because it failed to complete its migration on node2 \(timed out\)`},
		{"reports", "failed-bundle-replica-displaces-healthy-one", "web-bundle", `^web-bundle-podman-0 is recovered on node1 because it failed its monitor(?s:.*)web-bundle-podman-1 stays on remote1`},
		{"reports", "attribute-rule-cancels-failover-midway", "stack1", `^stack1 stays stopped .*\n.*cannot go to node2 because location needs-native \(a rule on native-up\) bans it`},
		{"reports", "revoked-ticket-fences-node-and-moves-bystander", "bystander", `^bystander moves .* because ticket site is not granted .*loss-policy=fence`},
		{"reports", "unmanaged-group-member-blocks-shutdown", "base", `^base cannot stop on node1 because top has is-managed=false, through group grp`},
	} {
		t.Run(c.input, func(t *testing.T) {
			e := explainFile(t, fixture.File(t, filepath.Join(shared, c.folder, "xml", c.input+".xml")))
			wantMatch(t, reportOn(t, e, c.resource).Text(), c.pattern)
		})
	}
}

func TestStopsOfARealReportAreToldApart(t *testing.T) {
	got := map[string]int{}
	for _, file := range sharedInputs(t, "crm-report") {
		for _, r := range explainFile(t, file).Decisions {
			if r.Decision.Verb != transition.VerbStop {
				continue
			}
			got[regexp.MustCompile(`target-role=Stopped|failed to start|is shutting down`).FindString(r.Sentence)]++
		}
	}
	if diff := cmp.Diff(map[string]int{"target-role=Stopped": 9, "failed to start": 2, "is shutting down": 1}, got); diff != "" {
		t.Error(diff)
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
