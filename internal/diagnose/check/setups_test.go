package check

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.org/pacelab/harness"
	"example.org/pacelab/internal/cases/scrub"
	"example.org/pacelab/internal/fixture"
	kit "example.org/pacelab/internal/testkit"
	"example.org/pacelab/scheduler/cib"
)

func load(name string) *cib.CIB {
	return fixture.Must(cib.Load(filepath.Join("testdata", name+".xml")))
}

// These are clusters after the public guides for SAP, NFS, GFS2, DRBD, PostgreSQL, Lustre and OpenStack, and some that were reported but are sound.
func TestSetUpsAsDocumentedHaveNoFindings(t *testing.T) {
	files := fixture.Must(filepath.Glob("testdata/healthy/*.xml"))
	for _, name := range []string{"promoted-role-follows-weighted-address", "dangling-migration-then-shutdown", "rebooted-remote-node-stays-out", "pinned-on-purpose", "fail-back"} {
		files = append(files, "testdata/field/"+name+".xml")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			if result := run(t, fixture.Must(cib.Load(file))); len(result.Findings) > 0 || result.find(Pinned) != nil {
				t.Error(result.Text())
			}
		})
	}
}

type mistake struct {
	kind     Kind
	mentions string
}

// mistakes has, for each set-up with one mistake planted and for each public report, what must be found and some of its words.
func mistakes() map[string]mistake {
	return map[string]mistake{
		"planted/order-without-colocation":       {Apart, "WebSite is ordered after WebFS"},
		"planted/colocation-without-order":       {Race, "order promote WebData-clone then start WebFS"},
		"planted/node-without-fence-device":      {CannotFence, "Nothing can fence srv3"},
		"planted/fence-device-disabled":          {CannotFence, "myapc is disabled"},
		"planted/no-fencing-shared-storage":      {NoFencing, "corrupt its data: my_lvm, nfsshare"},
		"planted/no-fencing-gfs2":                {NeedsFencing, "on-fail=fence"},
		"planted/two-node-fence-race":            {FenceRace, "io3-ipmi"},
		"planted/no-promoted-monitor":            {Unwatched, "role=Promoted"},
		"planted/same-interval-monitors":         {Unwatched, "pgsqld"},
		"planted/threshold-without-timeout":      {NeverExpires, "fails once on each node"},
		"planted/failure-timeout-failback":       {FailBack, "When its failures expire"},
		"planted/ping-rule-wrong-attribute":      {PingUnheeded, "reads ping, which no node has"},
		"planted/stop-failure-ignored":           {RunsTwice, "nfsshare"},
		"planted/quorum-stop-gfs2":               {QuorumHang, "no-quorum-policy=freeze"},
		"planted/quorum-ignore-three-nodes":      {SplitBrain, "Fence (reboot)"},
		"planted/one-node-in-standby":            {NoSpare, "is in standby"},
		"planted/maintenance-left-on":            {InMaintenance, "maintenance-mode"},
		"planted/leftover-ban":                   {LeftUnpromoted, "constraint delete cli-ban-"},
		"planted/no-interleave":                  {Bystander, "interleave=true"},
		"planted/hana-secondary-not-in-sync":     {LeftUnpromoted, "The agent sets the promotion scores"},
		"planted/ensa2-mandatory-anticolocation": {LeftStopped, "a finite score"},
		"planted/no-stickiness-failback":         {FailBack, "resource-stickiness="},
		"planted/monitoring-agent-in-group":      {MemberDrags, "backup-agent critical=false"},

		"field/ping-lost-everywhere-stops-storage":              {PingStopsAll, "score-attribute=pingd"},
		"field/unset-attribute-fails-exclusive-rule":            {AlreadyStopped, "matches no node: on node1 upgrading is not set"},
		"field/failed-console-drags-storage-stack":              {Bystander, "console critical=false"},
		"field/aborted-transition-forgets-restart":              {ForgottenRestart, "module-clone"},
		"field/standby-score-minus-infinity-never-promoted":     {LeftUnpromoted, "its agent set a promotion score of -INFINITY"},
		"field/no-promotion-score-after-restart-in-maintenance": {NoPrimary, "db-clone"},
		"field/failed-stop-without-fencing-blocks-failover":     {BlockedFailover, "db fails to stop"},
		"field/failed-move-leaves-its-constraint":               {Leftover, "cli-prefer-app"},
		"field/weekend-rule-drops-stickiness":                   {ByTheClock, "it is Sat 2025-05-31 00:00"},
		"field/fail-back":                                       {FailBack, "resource-stickiness="},
	}
}

func TestMistakesAreFoundAndSaved(t *testing.T) {
	for name, want := range mistakes() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			document, folder := load(name), t.TempDir()
			result := run(t, document)
			if !slices.ContainsFunc(slices.Concat(result.Findings, result.Advice), func(f *Finding) bool {
				return f.Kind == want.kind && strings.Contains(f.Summary+strings.Join(f.details(), "\n"), want.mentions)
			}) {
				t.Fatalf("want %s with %q in:\n%s", want.kind, want.mentions, result.Text())
			}
			if want.kind.IsAdvice() || slices.Contains([]Kind{Bystander, Leftover, LeftStopped, LeftUnpromoted}, want.kind) {
				return // Advice is not saved, and the surprises show these.
			}
			fixture.Check(t, result.Save(t.Context(), document, folder, scrub.Options{}))
			if report := fixture.Must(harness.Run(t.Context(), []string{folder}, harness.Options{})); result.find(want.kind).Scenario == "" || report.Failed > 0 {
				t.Errorf("%v\n%s", report, result.Text())
			}
		})
	}
}

func TestAnAcceptedFindingDoesNotCount(t *testing.T) {
	accept := map[string]string{"cannot-fence/srv3": "it is being replaced", "no-spare": "stale"}
	result := fixture.Must(Run(t.Context(), load("planted/node-without-fence-device"), Options{Accept: accept}))
	text := result.Text()
	if len(result.Findings) > 0 || !strings.Contains(text, "accepted: cannot-fence/srv3: it is being replaced") || !strings.Contains(text, "no-spare is accepted, but does not arise") {
		t.Error(text)
	}
}

func TestNothingTestedIsAFinding(t *testing.T) {
	for _, lines := range []string{fencing, fencing + webGroup + "resource disable web", fencing + webGroup + "resource unmanage web"} {
		if result := run(t, kit.Cluster(t, "n1 n2", lines).CIB); len(result.Findings) == 0 {
			t.Error(result.Text())
		}
	}
}

func TestARemedyOverridesNothingThatTheOwnerChose(t *testing.T) {
	for _, lines := range []string{
		webGroup + "constraint location web avoids n2",
		webGroup + "constraint location web prefers n1=50\nresource meta web resource-stickiness=0",
		strings.ReplaceAll(sharedStorage, "interleave=true", "interleave=false"),
	} {
		result := run(t, kit.Cluster(t, "n1 n2", fencing+lines).CIB)
		if len(result.Findings)+len(result.Advice) < 2 || strings.Contains(result.Text(), "  pcs ") {
			t.Error(result.Text())
		}
	}
}

func TestEventsThatFewSetUpsHave(t *testing.T) {
	const health = "resource create cpu ocf:pacemaker:HealthCPU clone\n"
	for kind, s := range map[Kind]specimen{
		HealthUnheeded: {nodes: "n1 n2", lines: webGroup + health},
		StaysUnhealthy: {nodes: "n1 n2", lines: webGroup + health + "property set node-health-strategy=migrate-on-red"},
		SecondLoss: {nodes: "n1 n2 n3 n4 n5", lines: sticky + "resource create a Dummy\nresource create b Dummy\nresource create c Dummy\nresource create d Dummy\n" +
			"constraint colocation add b with a -INFINITY\nconstraint colocation add c with a -INFINITY\nconstraint colocation add d with a -INFINITY\n" +
			"constraint colocation add c with b -INFINITY\nconstraint colocation add d with b -INFINITY\nconstraint colocation add d with c -INFINITY"},
		Pinned:         {nodes: "n1 n2", lines: webGroup + "constraint location web avoids n2"},
		Unwatched:      {nodes: "n1 n2", lines: webGroup + "resource create quiet Dummy op monitor interval=10s enabled=false"},
		NotRecovered:   {nodes: "n1 n2", lines: "resource create app Dummy op monitor interval=10s on-fail=block"},
		AddressTwice:   {nodes: "n1 n2", lines: "resource create ip IPaddr2 op stop on-fail=ignore"},
		DependentDrags: {nodes: "n1 n2", lines: sticky + drbd + "resource defaults update migration-threshold=1"},
		NoSpare:        {nodes: "n1 n2", lines: webGroup + "node standby n2"},
	} {
		if result := s.check(t, fencing); result.find(kind) == nil {
			t.Errorf("want %s in:\n%s", kind, result.Text())
		}
	}
}
