package claim_test

import (
	"errors"
	"strings"
	"testing"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/claim"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/syntax/pcs"
	"example.org/pacelab/scheduler/simulate"
)

// story starts a cluster, and then loses n1.
func story(t *testing.T) (started, recovered *simulate.Course) {
	t.Helper()
	cluster := fixture.Must(simulate.NewCluster("n1", "n2"))
	editor := pcs.New(cluster.CIB, nil)
	for line := range strings.Lines(`stonith create fence fence_ipmilan
		resource create ip ocf:pacemaker:Dummy --group web
		resource create httpd ocf:pacemaker:Dummy --group web
		resource create db ocf:pacemaker:Stateful promotable
		resource create off ocf:pacemaker:Dummy --disabled
		resource create waiting ocf:pacemaker:Dummy
		constraint location fence prefers n2=10
		constraint location web prefers n1=100
		constraint order off then waiting`) {
		if err := editor.Apply(strings.Fields(line)); err != nil {
			t.Fatal(err)
		}
	}
	if err := cluster.SetAttribute("n1", "master-db", "10"); err != nil {
		t.Fatal(err)
	}
	started = fixture.Must(cluster.Follow(engine.Planner(t.Context(), engine.Builtin{}), 5))
	if err := cluster.CrashNode("n1"); err != nil {
		t.Fatal(err)
	}
	return started, fixture.Must(cluster.Transit(engine.Planner(t.Context(), engine.Builtin{})))
}

func TestHolds(t *testing.T) {
	started, recovered := story(t)
	for outcome, claims := range map[*simulate.Course]string{
		started: `start web on n1
			! start web on n2
			start db-clone on n2
			promote db on n1
			! start waiting
			blocked start waiting
			! blocked start web
			probe off on n2
			monitor httpd on n1
			! monitor httpd on n2
			before 'probe ip on n2' 'start httpd'
			! before 'start httpd' 'start ip'
			! before 'start ip' 'start ip'
			! before 'start ip' 'start fence'
			given 'start ip' CRM_meta_on_node=n1
			! given 'start ip' CRM_meta_on_node=n2
			given 'start db' CRM_meta_clone
			! given 'start ip' CRM_meta_clone
			score ip n1 100
			! score ip n1 0
			score httpd n2 -INFINITY
			promotion db n1 10
			role web Started on n1
			role web Stopped on n2
			! role db-clone Stopped
			role db Promoted on n1
			! role db Promoted on n2
			role db Unpromoted on n2
			role off Stopped
			! role web Failed
			! idle
			! unsettled
			! fence n1
			summary 'waiting .* unrunnable off start'
			! summary Recover
			! shutdown n1
			! recheck
			! clear web
			! erase web
			! migrate_to web
			! via 'start web' n1
			! promotion db none 10
			! failure web
			! note private
			! warning web`,
		recovered: `fence n1
			! unfence n1
			! fence n2
			move httpd on n2
			! move httpd on n1
			stop db on n1
			before 'fence n1' 'stop ip on n1'
			before 'fence n1' 'move web'
			! before 'fence n1' 'restart web'
			role web Started on n2`,
	} {
		for line := range strings.Lines(claims) {
			text, negated := strings.CutPrefix(strings.TrimSpace(line), "! ")
			c := fixture.Must(claim.ParseText(text))
			observed := c.Observed(t.Context(), outcome)
			if holds, err := c.Holds(t.Context(), outcome); err != nil || holds == negated || len(observed) == 0 {
				t.Errorf("%s: %v, %v\n%s", text, holds, err, strings.Join(observed, "\n"))
			}
			if c.String() != text {
				t.Errorf("%s is written as %s", text, c)
			}
		}
	}
}

func TestEveryDecisionHasAClaimThatHolds(t *testing.T) {
	started, recovered := story(t)
	for _, outcome := range []*simulate.Course{started, recovered} {
		for _, decision := range outcome.Rounds[0].Transition.Decisions {
			text := claim.ForDecision(decision).String()
			if !fixture.Must(fixture.Must(claim.ParseText(text)).Holds(t.Context(), outcome)) {
				t.Errorf("%q does not hold for %s", text, decision)
			}
		}
	}
}

func TestTyposAreErrors(t *testing.T) {
	started, _ := story(t)
	for _, text := range []string{
		"stop wbe", "stop web on n3", "fence n3", "probe wbe", "score wbe n1 0", "score web n3 0", "role wbe Stopped",
		"before 'stop web' 'stop wbe'", "before 'fence n3' 'stop web'", "stop db:7", "shutdown n3", "via 'start web' n3", "score db none 0",
	} {
		_, err := fixture.Must(claim.ParseText(text)).Holds(t.Context(), started)
		if _, unknown := errors.AsType[*claim.UnknownNameError](err); !unknown {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestParseErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "missing",
		"sttart web":              `did you mean "start"`,
		"start web n1":            "VERB RSC [on NODE]",
		"start ''":                "VERB RSC [on NODE]",
		"idle now":                "idle",
		"before start a start b":  "before 'ACTION' 'ACTION'",
		"before 'go a' 'start b'": `"go a"`,
		"score a n1 10x":          "not a score",
		"role a Running":          "not a role",
		"recheck soon":            "soon",
		"via 'start a'":           "via 'ACTION' NODE",
		"shutdown":                "shutdown NODE",
		"warning (":               "regexp",
	} {
		if _, err := claim.ParseText(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
