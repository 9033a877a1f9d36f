package check

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.org/pacelab/harness"
	"example.org/pacelab/internal/cases/scrub"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/syntax/pcs"
	"example.org/pacelab/internal/syntax/shell"
	kit "example.org/pacelab/internal/testkit"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

func run(t testing.TB, document *cib.CIB) *Result {
	t.Helper()
	result, err := Run(t.Context(), document, Options{})
	fixture.Check(t, err)
	return result
}

func (r *Result) find(kind Kind) *Finding {
	all := slices.Concat(r.Findings, r.Advice)
	if at := slices.IndexFunc(all, func(f *Finding) bool { return f.Kind == kind }); at >= 0 {
		return all[at]
	}
	return nil
}

type surprise struct {
	nodes, lines string
	kind         Kind
	mentions     string // in the report
	remedy       string // in the suggested commands
	isLarge      bool   // too slow to save
}

const unfenced = "property set stonith-enabled=false\n"

// surprises begins with the five mailing-list threads.
func surprises() map[string]surprise {
	return map[string]surprise{
		"clone flapping": {nodes: "n3 n4 n5", kind: Bystander, mentions: "Ordering router-first restarts broker-clone", remedy: "broker-clone interleave=true",
			lines: unfenced + `resource create router Dummy clone clone-max=2
			resource create broker Dummy clone clone-max=1
			resource create app Dummy
			constraint location router-clone avoids n5
			constraint location broker-clone prefers n3=250 n4=100
			constraint order set router-clone broker-clone setoptions id=router-first
			constraint order broker-clone then app
			constraint colocation add broker-clone with router-clone
			constraint colocation add app with broker-clone 1000`},
		"stuck fencer": {nodes: "n1 n2 n3", kind: SecondTransition, mentions: "Move sv-fencer", remedy: "sv-fencer resource-stickiness",
			lines: unfenced + `property set placement-strategy=balanced
			node utilization n1 cpu=100
			node utilization n2 cpu=100
			node utilization n3 cpu=100
			resource create sv-fencer Dummy
			resource create sv Dummy clone
			resource create std Dummy meta resource-stickiness=100
			constraint colocation add std with sv-clone
			` + numbered(3, `resource create part# Dummy meta resource-stickiness=100
			resource utilization part# cpu=5
			constraint colocation add part# with sv-clone`)},
		"exclusive discovery": {nodes: "n1 n2 n3 n4", kind: Unprobed, mentions: "vm is never probed on n3.", remedy: "vm n3 score=-INFINITY resource-discovery=exclusive",
			lines: unfenced + `resource create vm VirtualDomain
			constraint location add one vm n1 100 resource-discovery=exclusive
			constraint location add two vm n2 0 resource-discovery=exclusive
			constraint location add four vm n4 -INFINITY resource-discovery=never`},
		"clone misses a node": {nodes: "n1 n2 n3", kind: Ignored, mentions: "Name mounts-clone in it instead", remedy: "mounts-clone rule constraint-id=by-role score=-INFINITY 'ROLE eq AH or ( defined a and b gt integer 1 )'",
			lines: unfenced + `node attribute n1 ROLE=AH
			resource create mounts Filesystem clone clone-max=2
			constraint location mounts rule constraint-id=by-role score=-INFINITY ROLE eq AH or ( defined a and b gt integer 1 ) --force`},
		"saturation": {nodes: "n1 n2 n3", kind: Saturation, mentions: "db prefers n1, but gets n3", remedy: "location app prefers n3=1000",
			lines: unfenced + `resource create um Dummy
			resource create db-ip IPaddr2 --group db
			resource create db-server Dummy --group db
			resource create app Dummy
			constraint location um prefers n1=200
			constraint location db prefers n1=200 n3=100
			constraint location db avoids n2
			constraint colocation add app with db
			constraint location app prefers n1 n3`},

		"chain of plain clones": {nodes: "n1 n2", kind: Bystander, mentions: "order-dlm-clone-lockd-clone", remedy: "lockd-clone interleave=true",
			lines: fencing + strings.ReplaceAll(sharedStorage, " interleave=true", "")},
		"ordering inside a clone": {nodes: "n1 n2", kind: Ignored, mentions: "inside base-clone", remedy: "order start base-clone then start web",
			lines: fencing + webGroup + "resource create base Dummy clone\nconstraint order base then web --force"},
		"dependent drags its primary": {nodes: "n1 n2", kind: Bystander, mentions: "colocation-exporter-web", remedy: "exporter critical=false",
			lines: fencing + sticky + webGroup + "resource create exporter Dummy meta migration-threshold=1\nconstraint colocation add exporter with web"},
		"many flapping clones": {isLarge: true, nodes: "n1 n2", kind: Bystander, mentions: "b9-clone interleave=true", remedy: "b1-clone interleave=true", lines: fencing + clonePairs(9)},
		"banned": {nodes: "n1 n2", kind: LeftStopped, mentions: "With it goes app", remedy: "delete cli-ban-web-on-n2",
			lines: fencing + webGroup + "resource ban web n2\nresource create app Dummy\nconstraint colocation add app with web"},
		"no second primary": {nodes: "n1 n2", kind: LeftUnpromoted, mentions: "With it goes nfs", remedy: "delete cli-ban-drbd-clone-on-n2",
			lines: fencing + drbd + "resource ban drbd-clone n2 --promoted"},
		"leftover": {nodes: "n1 n2", kind: Leftover, mentions: "pins web to n2", remedy: "delete cli-prefer-web",
			lines: fencing + webGroup + "constraint location add cli-prefer-web web n2 INFINITY"},
		"cycle": {nodes: "n1 n2", kind: Cycle, mentions: "backwards", remedy: "delete backwards",
			lines: fencing + webGroup + "crm configure order backwards httpd ip"},
	}
}

// numbered repeats lines, with 1 to n in place of #.
func numbered(n int, lines string) (all string) {
	for i := range n {
		all += strings.ReplaceAll(lines, "#", fmt.Sprint(i+1)) + "\n"
	}
	return all
}

func clonePairs(n int) string {
	return numbered(n, "resource create a# Dummy clone\nresource create b# Dummy clone\nconstraint order a#-clone then b#-clone")
}

// steady returns the cluster settled, if it can be.
func (s surprise) steady(t *testing.T) *simulate.Cluster {
	cluster := kit.Cluster(t, s.nodes, s.lines)
	if s.kind != Cycle {
		kit.Settle(t, cluster)
	}
	return cluster
}

func apply(t *testing.T, cluster *simulate.Cluster, commands []string) {
	for _, command := range commands {
		words, err := shell.Split(command)
		fixture.Check(t, err)
		fixture.Check(t, pcs.ForCluster(cluster).Apply(words[1:]))
	}
}

func TestSurprisesAreFoundAndCured(t *testing.T) {
	for name, s := range surprises() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cluster := s.steady(t)
			result := run(t, cluster.CIB)
			finding := result.find(s.kind)
			if finding == nil || !strings.Contains(result.Text(), s.mentions) || !strings.Contains(strings.Join(finding.Remedy.Commands, "\n"), s.remedy) {
				t.Fatalf("want %s, with %q and %q, in:\n%s", s.kind, s.mentions, s.remedy, result.Text())
			}
			for _, each := range result.Findings {
				if each.Kind == s.kind {
					apply(t, cluster, each.Remedy.Commands)
				}
			}
			if cured := run(t, cluster.CIB); cured.find(s.kind) != nil {
				t.Errorf("before:\n%s\nafter the remedy:\n%s", result.Text(), cured.Text())
			}
		})
	}
}

func TestRemedyThatFailsIsNotSuggested(t *testing.T) {
	result := run(t, kit.Cluster(t, "n1 n2", fencing+webGroup+`resource ban web n2
		resource ban ip n2`).CIB)
	if finding := result.find(LeftStopped); finding == nil || finding.Remedy.Commands != nil || finding.Remedy.Advice == "" {
		t.Error(result.Text())
	}
}

func TestUnmanagedMemberBlocksShutdown(t *testing.T) {
	cluster := kit.Cluster(t, "n1 n2", fencing+webGroup)
	kit.Settle(t, cluster)
	kit.Configure(t, cluster, "resource unmanage httpd")
	result := run(t, cluster.CIB)
	if finding := result.find(BlockedShutdown); result.find(Unmanaged) == nil || finding == nil || !slices.Equal(finding.Remedy.Commands, []string{"pcs resource manage httpd"}) {
		t.Error(result.Text())
	}
}

// The instance of gfs on n1 is always about to start, and never can.
func TestEndlessRestartsAreFound(t *testing.T) {
	result := run(t, kit.Cluster(t, "n1 n2", unfenced+`resource create dlm controld clone
		resource create gfs Filesystem clone interleave=true
		resource create backup Dummy
		constraint location dlm-clone avoids n1
		constraint location backup prefers n1
		constraint order dlm-clone then gfs-clone
		constraint order gfs-clone then backup`).CIB)
	if finding := result.find(NeverSettles); finding == nil || !strings.Contains(finding.Evidence[0], "backup") {
		t.Error(result.Text())
	}
}

func TestRebalancingIsOnlyNoted(t *testing.T) {
	result := run(t, kit.Cluster(t, "n1 n2 n3", fencing+webGroup).CIB)
	if len(result.Findings) > 0 || len(result.Notes) != 1 || !strings.Contains(result.Notes[0], "moving web between untouched nodes when n1 stops") {
		t.Error(result.Text())
	}
}

func TestWhatIsNotTriedIsSaid(t *testing.T) {
	cluster := kit.Cluster(t, "n1 n2", fencing+"resource create db galera promotable\nresource create idle Dummy --disabled\nresource create after Dummy\nconstraint order idle then after")
	cluster.CIB.Status = cib.Status{}
	text := run(t, cluster.CIB).Text()
	if !strings.Contains(text, "all were started") || !strings.Contains(text, "and so not tried: after") || !strings.Contains(text, "n2 crashes") {
		t.Error(text)
	}
}

func TestSavedScenariosPassAndKeepSecrets(t *testing.T) {
	const secret, host = "hunter2", "zanzibar"
	for name, s := range surprises() {
		if s.isLarge {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			hosts := strings.NewReplacer("n1", host+"1", "n2", host+"2", "n3", host+"3", "n4", host+"4", "n5", host+"5")
			s.nodes, s.lines = hosts.Replace(s.nodes), hosts.Replace(s.lines)+"\nstonith create ipmi fence_ipmilan password="+secret+" --disabled"
			document, folder := s.steady(t).CIB, t.TempDir()
			result := run(t, document)
			fixture.Check(t, result.Save(t.Context(), document, folder, scrub.Options{}))
			report, err := harness.Run(t.Context(), []string{folder}, harness.Options{})
			fixture.Check(t, err)
			if report.Passed != len(result.Findings) || report.Failed > 0 {
				t.Errorf("%v\n%s", report, result.Text())
			}
			fixture.Check(t, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
				if data, _ := os.ReadFile(path); strings.Contains(string(data), secret) || strings.Contains(string(data), host) {
					t.Errorf("%s is not scrubbed", path)
				}
				return err
			}))
			if encoded, err := json.Marshal(result); err != nil || strings.Contains(string(encoded), secret) {
				t.Errorf("%v: %s", err, encoded)
			}
			if err := result.Save(t.Context(), document, folder, scrub.Options{}); err == nil {
				t.Error("a scenario was replaced")
			}
		})
	}
}

func TestPostedThreads(t *testing.T) {
	for name, want := range map[string]struct {
		kind  Kind
		found bool
	}{
		"flap-between-clones": {Bystander, true}, "flap-interleaved": {Bystander, false}, "flap-as-posted": {Bystander, false},
		"sv-fencer-standby":  {SecondTransition, true},
		"discovery-one-node": {Unprobed, true}, "discovery-as-posted": {Unprobed, false},
		"clone-rule-as-posted": {Ignored, true}, "clone-rule-on-clone": {Ignored, false},
		"saturation-by-dependent": {Saturation, true}, "saturation-as-posted": {Saturation, false},
	} {
		if result := run(t, load("threads/"+name)); (result.find(want.kind) != nil) != want.found {
			t.Errorf("%s: want %+v in:\n%s", name, want, result.Text())
		}
	}
}

func BenchmarkHundredResources(b *testing.B) {
	mixed := fencing + sharedStorage + numbered(24, strings.NewReplacer("ip ", "ip# ", "fs ", "fs# ", "httpd ", "httpd# ", "web", "web#").Replace(webGroup)+`
		resource create app# Dummy --group web#
		constraint order gfs-clone then web#
		constraint colocation add web# with gfs-clone`)
	for name, lines := range map[string]string{
		"healthy":            sticky + mixed,
		"restless":           strings.ReplaceAll(mixed, " interleave=true", ""),
		"interleaved clones": fencing + strings.ReplaceAll(clonePairs(50), "Dummy clone", "Dummy clone interleave=true"),
		"flapping clones":    fencing + clonePairs(50),
	} {
		b.Run(name, func(b *testing.B) {
			cluster := kit.Cluster(b, numbered(16, "n#"), lines)
			for b.Loop() {
				run(b, cluster.CIB)
			}
		})
	}
}

// What is ordered after a group whose id contains "notify" does not wait for its members.
func TestABrokenInvariantIsFound(t *testing.T) {
	for group, isBroken := range map[string]bool{"notify-service": true, "mail-service": false} {
		result := run(t, kit.Cluster(t, "n1 n2", fencing+`resource create queue Dummy op monitor interval=10s --group `+group+`
			resource create web Dummy op monitor interval=10s
			constraint order `+group+` then web`).CIB)
		if finding := result.find(BrokenInvariant); (finding != nil) != isBroken || (isBroken && finding.ID != "web") {
			t.Error(result.Text())
		}
	}
}
