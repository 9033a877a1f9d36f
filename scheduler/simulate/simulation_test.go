package simulate_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

// simulation runs as crm_simulate -S does, and returns the events.
func simulation(t *testing.T, document *cib.CIB, injections simulate.Injections, failures ...string) (events []simulate.Event, err error) {
	t.Helper()
	s := simulate.Simulation{CIB: document, Clock: time.Unix(1800000000, 0), Report: func(event simulate.Event) { events = append(events, event) }}
	status, err := scheduler.ReadStatus(document, scheduler.Options{})
	fixture.Check(t, err)
	if err := s.Inject(&injections, status, scheduler.Options{}); err != nil {
		return events, err
	}
	next, err := scheduler.Schedule(document, scheduler.Options{Status: true})
	fixture.Check(t, err)
	err = s.Execute(&next.Graph, next.Before, failures)
	return events, err
}

func TestSimulatedFailureEndsTheTransition(t *testing.T) {
	c := newLab(t, "", web)
	events, err := simulation(t, c.CIB, simulate.Injections{}, "WEB_start_0@n1=1")
	fixture.Check(t, err)
	last := events[len(events)-2:]
	if want := []simulate.Event{
		{Kind: simulate.AttributeInjected, Node: "1", Name: "fail-count-web#start_0", Value: "INFINITY"},
		{Kind: simulate.AttributeInjected, Node: "1", Name: "last-failure-web#start_0", Value: "1800000000"},
	}; !slices.Equal(last, want) {
		t.Errorf("ended with %v, want %v", last, want)
	}
	c.wantEntries("web", "n1", "web_last_0", "web_last_failure_0")
	if got := c.CIB.Header.NumUpdates; got != 3 {
		t.Errorf("num_updates is %d after two probes and a start", got)
	}
}

func TestInjectionsLeaveAnotherCloneAlone(t *testing.T) {
	c := newLab(t, "", web)
	c.settle()
	before := c.CIB.Bytes()
	_, err := simulation(t, c.CIB.Clone(), simulate.Injections{
		Watchdog: cib.Some("true"), NodeUp: []string{"n3"}, NodeDown: []string{"n2"}, TicketGrant: []string{"t"}, Operations: []string{"web_monitor_10000@n1=7"},
	})
	fixture.Check(t, err)
	if !slices.Equal(before, c.CIB.Bytes()) {
		t.Error("the original changed")
	}
}

func TestBadInjections(t *testing.T) {
	c := newLab(t, "", web)
	events, err := simulation(t, c.CIB, simulate.Injections{Operations: []string{"web_start_0@n1", "typo_start_0@n1=1"}})
	fixture.Check(t, err)
	for _, want := range []string{"Invalid operation spec: web_start_0@n1.  Only found 2 fields", "Invalid resource name: typo"} {
		if !slices.Contains(events, simulate.Event{Kind: simulate.Problem, Value: want}) {
			t.Errorf("no problem %q in %v", want, events)
		}
	}
	if _, err := simulation(t, c.CIB, simulate.Injections{NodeFail: []string{"n9"}}); err == nil {
		t.Error("an unknown node failed")
	}
	c.CIB.Status.Nodes = append(c.CIB.Status.Nodes, &cib.NodeState{ID: "7", Name: "n1"})
	if _, err := simulation(t, c.CIB, simulate.Injections{NodeFail: []string{"n1"}}); !errors.Is(err, simulate.ErrDuplicateNodeState) {
		t.Errorf("got %v for a node with two states", err)
	}
}
