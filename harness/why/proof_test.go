package why

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"example.org/pacelab/internal/cases/generate"
	"example.org/pacelab/internal/fixture"
	kit "example.org/pacelab/internal/testkit"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/simulate"
)

// tally counts the decisions that change when the causes named for them are undone. Plain starts count too.
type tally struct {
	decisions, several int
	unproven           []string
}

func (c *tally) add(t *testing.T, input string, document *cib.CIB) {
	e := explain(t, document)
	reasons := make([]*Reason, len(e.Decisions))
	for i := range reasons {
		reasons[i] = &e.Decisions[i]
	}
	p := prover{Explainer: e, trialsLeft: math.MaxInt}
	fixture.Check(t, p.prove(t.Context(), reasons))
	for _, r := range reasons {
		c.decisions++
		c.several += count(len(r.Also) > 0 && r.Also[0].Topic == Sufficient)
		if r.Proof != Proven {
			c.unproven = append(c.unproven, fmt.Sprintf("%s: %s: %s", input, r.Root().Kind, strings.Join(r.Lines(), " / ")))
		}
	}
}

func (c *tally) want(t *testing.T, percent int) {
	proven := c.decisions - len(c.unproven)
	for _, line := range c.unproven {
		t.Log(line)
	}
	t.Logf("%d of %d decisions change, %d of them after more than one cause", proven, c.decisions, c.several)
	if 100*proven < percent*c.decisions {
		t.Errorf("that is less than %d%%", percent)
	}
}

func TestUndoingTheCausesChangesGeneratedDecisions(t *testing.T) {
	t.Parallel()
	var c tally
	for seed := range uint64(40) {
		number := 0
		for step := range generate.Story(seed, 4, simulate.Schedule) {
			number++
			c.add(t, fmt.Sprintf("seed %d, step %d", seed, number), fixture.Must(step.CIB.As(releaseFor(seed))))
		}
	}
	c.want(t, 97)
}

func TestUndoingTheCausesChangesTheDecisionsOfRealCases(t *testing.T) {
	t.Parallel()
	var c tally
	for _, file := range inputsAtHand("cts") {
		c.add(t, filepath.Base(file), fixture.Must(cib.Load(file)))
	}
	c.want(t, 99)
}

// changed settles a cluster of n1 and n2 without fencing, and then changes it.
func changed(t *testing.T, setUp, change string) *simulate.Cluster {
	cluster := kit.Cluster(t, "n1 n2", "property set stonith-enabled=false\n"+setUp)
	kit.Settle(t, cluster)
	kit.Configure(t, cluster, change)
	return cluster
}

func TestEveryCauseThatWouldSufficeIsNamed(t *testing.T) {
	cluster := changed(t, "resource create web ocf:pacemaker:Dummy --group site", `resource meta web target-role=Stopped
		resource defaults update target-role=Stopped
		constraint ticket add paris site loss-policy=stop`)
	e := explain(t, cluster.CIB)
	wantMatch(t, provenText(t, e, ""), `^web stops on n1 because it has target-role=Stopped.*
  Even without that, .* the resource defaults have target-role=Stopped.*
  Even without that, .* ticket paris is not granted.*\n$`)
	if got := e.Decisions[0].Proof; got != Proven {
		t.Errorf("the proof is %q", got)
	}
}

func TestDefaultsForOneAgentAreTheCauseUnderEveryRelease(t *testing.T) {
	cluster := changed(t, "resource create web ocf:pacemaker:Dummy", "resource defaults set create id=dummies meta is-managed=false rule 'resource ocf:pacemaker:Dummy'")
	for _, r := range release.Known() {
		wantMatch(t, provenText(t, explain(t, fixture.Must(cluster.CIB.As(r))), ""), `the resource defaults have is-managed=false \(in set dummies`)
	}
}

func TestALargeClusterGroupsWhatSharesACause(t *testing.T) {
	lines := "resource create base ocf:pacemaker:Dummy\n"
	for i := range 150 {
		lines += fmt.Sprintf("resource create r%d ocf:pacemaker:Dummy\nconstraint order base then r%[1]d\n", i)
	}
	text := provenText(t, explain(t, changed(t, lines, "resource disable base").CIB), "")
	wantMatch(t, text, `Because base has target-role=Stopped:\n  stop: base \(n1\), r0 \(n2\), (?s:.*)and 91 more\n`)
	if got := strings.Count(text, "\n"); got > 15 {
		t.Errorf("%d lines:\n%s", got, text)
	}
}

func TestTheInputBeforeShowsWhichParameterChanged(t *testing.T) {
	cluster := changed(t, "resource create vip ocf:heartbeat:IPaddr2 ip=192.0.2.1 nic=eth0 cidr_netmask=24", "")
	before := cluster.CIB.Clone()
	kit.Configure(t, cluster, "resource update vip nic=eth1 cidr_netmask=")
	e := fixture.Must(ExplainAfter(before, cluster.CIB, scheduler.Options{}))
	wantMatch(t, e.Decisions[0].Sentence, `\(cidr_netmask and nic changed since the input before\)\.$`)
}

func TestAnAttributeThatCanBeASecretIsNotShown(t *testing.T) {
	for setting, want := range map[string]string{
		"site=paris":      "site is paris and so 'site eq paris' holds",
		"weight=-20":      "weight is -20 and so",
		"api-key=paris":   `api-key is set and so 'api-key eq \.\.\.' holds`,
		"site=Tr0ub4dor3": "site is set",
		"site=letmein":    "site is set",
	} {
		attribute, value, _ := strings.Cut(setting, "=")
		cluster := changed(t, "resource create web ocf:pacemaker:Dummy login=letmein",
			"node attribute n1 "+setting+"\nconstraint location web rule score=-INFINITY '"+attribute+" eq "+value+"'")
		wantMatch(t, explain(t, cluster.CIB).Decisions[0].Sentence, want)
	}
}

func TestAPromotionThatIsSpentOnAnInstanceThatCannotRun(t *testing.T) {
	cluster := changed(t, `resource create base ocf:pacemaker:Dummy clone interleave=true
		resource create db ocf:heartbeat:SAPHana promotable interleave=true
		constraint order base-clone then db-clone
		node attribute n1 master-db=150
		node attribute n2 master-db=100`, "constraint location base-clone avoids n1")
	kit.Settle(t, cluster)
	wantMatch(t, provenText(t, explain(t, cluster.CIB), "db"), `^db is not promoted anywhere because location .* bans base from n1`)
}
