package reduce

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/cases/generate"
	"example.org/pacelab/internal/claim"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/testkit"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

func keep(texts ...string) (conditions []Condition) {
	for _, text := range texts {
		conditions = append(conditions, fixture.Must(ParseCondition(text)))
	}
	return conditions
}

// restarting is a cluster in which app restarts because db, which it is ordered after, is about to start.
func restarting(t *testing.T) *cib.CIB {
	cluster := testkit.Cluster(t, "alpha bravo charlie", `property set stonith-enabled=false
		resource create app-for-charlie ocf:pacemaker:Dummy passwd=hunter2 op monitor interval=10
		resource create a ocf:pacemaker:Dummy --group others
		resource create b ocf:pacemaker:Dummy --group others`)
	testkit.Settle(t, cluster)
	testkit.Configure(t, cluster, `resource create db ocf:pacemaker:Dummy
		constraint order db then app-for-charlie
		constraint order others then db`)
	return cluster.CIB
}

func TestTheCauseSurvivesAndNoSecretDoes(t *testing.T) {
	result := fixture.Must(Run(t.Context(), restarting(t), Options{Keep: keep("restart app-for-charlie on alpha")}))
	if want := (Size{Resources: 2, Constraints: 1, Nodes: 1, Entries: 1, Attributes: 1}); result.After != want {
		t.Errorf("got %v, want %v", result.After, want)
	}
	if got := result.Keep[0].String(); got != "restart app-for-node3 on node1" {
		t.Errorf("the claim has become %q", got)
	}
	for _, word := range []string{"hunter2", "alpha", "charlie"} {
		if strings.Contains(string(result.CIB.Bytes()), word) {
			t.Errorf("%s is left", word)
		}
	}
}

func TestTheResultDoesNotDependOnProcessors(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	options := Options{Keep: keep("start db", "! idle")}
	alone := fixture.Must(Run(t.Context(), restarting(t), options)).CIB.Bytes()
	runtime.GOMAXPROCS(5)
	if together := fixture.Must(Run(t.Context(), restarting(t), options)).CIB.Bytes(); !slices.Equal(alone, together) {
		t.Errorf("one processor gives\n%s\nand five\n%s", alone, together)
	}
}

func TestResultsAreValidAndMinimal(t *testing.T) {
	reduced := 0
	for seed := range uint64(15) {
		input := slices.Collect(generate.Story(seed, 3, simulate.Schedule))[2].CIB
		decisions := fixture.Must(engine.Builtin{}.Schedule(t.Context(), input)).Decisions
		if len(decisions) == 0 {
			continue
		}
		conditions := keep(claim.ForDecision(decisions[len(decisions)-1]).String())
		result := fixture.Must(Run(t.Context(), input, Options{Keep: conditions, AnyCause: true}))
		s := search{goal: goal{conditions: result.Keep, engine: engine.Builtin{}}, best: fixture.Must(cib.Parse(result.CIB.Bytes(), "result"))}
		if err := s.goal.check(t.Context(), s.best, true); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
		for kind := range kindCount {
			for i := range census(s.best)[kind] {
				if s.try(t.Context(), newSieve(kind, i, i+1)) != nil {
					t.Errorf("seed %d: part %d of kind %d can still go", seed, i, kind)
				}
			}
		}
		reduced++
	}
	if reduced < 5 {
		t.Errorf("only %d inputs had a decision", reduced)
	}
}

// neverRestarts is a scheduler with a bug.
type neverRestarts struct{ engine.Builtin }

func (e neverRestarts) Schedule(ctx context.Context, c *cib.CIB) (*transition.Transition, error) {
	t, err := e.Builtin.Schedule(ctx, c)
	if err == nil {
		t.Decisions = slices.DeleteFunc(t.Decisions, func(d transition.Decision) bool { return d.Verb == transition.VerbRestart })
	}
	return t, err
}

func TestDiffers(t *testing.T) {
	result := fixture.Must(Run(t.Context(), restarting(t), Options{Keep: keep("differs"), Engine: neverRestarts{}}))
	if result.After.Resources != 2 || result.After.Constraints != 1 {
		t.Errorf("got %v", result.After)
	}
	if _, err := Run(t.Context(), restarting(t), Options{Keep: keep("differs")}); err == nil || !strings.Contains(err.Error(), "--engine") {
		t.Errorf("without an engine: %v", err)
	}
}

func TestAFalseClaimSaysWhatHappens(t *testing.T) {
	_, err := Run(t.Context(), restarting(t), Options{Keep: keep("stop db")})
	if _, isFalse := errors.AsType[*FalseError](err); !isFalse || !strings.Contains(err.Error(), "Start db") {
		t.Errorf("got %v", err)
	}
}

func TestTheResultHasADate(t *testing.T) {
	input := restarting(t)
	if got := fixture.Must(Run(t.Context(), input, Options{Date: time.Unix(1234567890, 0)})).CIB.Header.ExecutionDate; got != "1234567890" {
		t.Errorf("got %q", got)
	}
	input.Header.ExecutionDate = ""
	before := time.Now().Add(-time.Second)
	if got := simulate.ClusterOf(fixture.Must(Run(t.Context(), input, Options{})).CIB).Now(); got.Before(before) {
		t.Errorf("an input without a date is taken as of %v", got)
	}
}

func TestAClusterThatNeedsASecondTransition(t *testing.T) {
	input := fixture.Must(cib.Load("../../../testdata/pe-input/stuck-sv-fencer.xml"))
	if result := fixture.Must(Run(t.Context(), input, Options{Keep: keep("unsettled")})); result.After.Total() > 15 {
		t.Errorf("got %v", result.After)
	}
}
