package invariant_test

import (
	"slices"
	"strings"
	"testing"

	"example.org/pacelab/harness"
	"example.org/pacelab/internal/diagnose/invariant"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

type spoiler func(*transition.Transition)

// unorder takes away all that the actions of a task wait for.
func unorder(task transition.Task) spoiler {
	return func(t *transition.Transition) {
		for _, a := range t.Graph.Synapses {
			if a.Task == task {
				a.Inputs = nil
			}
		}
	}
}

func sendToN2(task transition.Task) spoiler {
	return func(t *transition.Transition) {
		for _, a := range t.Graph.Synapses {
			if a.Task == task && a.Node != nil {
				a.Node = &transition.ActionNode{Name: "n2"}
			}
		}
	}
}

func doNothing(t *transition.Transition) { *t = transition.Transition{} }

func check(t *testing.T, lines string, spoil spoiler) []invariant.Violation {
	t.Helper()
	const opening = "cluster n1 n2 n3; pcs stonith create fence fence_xvm; pcs resource create a Dummy; pcs resource create b Dummy; pcs constraint location a prefers n1; "
	input, err := harness.Play(t.Context(), "case.txtar", []byte(strings.ReplaceAll(opening+lines, "; ", "\n")), nil).CIB("")
	if err != nil {
		t.Fatal(err)
	}
	next, err := simulate.Plan(input)
	if err != nil {
		t.Fatal(err)
	}
	spoil(next)
	violations, err := invariant.Check(input, next)
	if err != nil {
		t.Fatal(err)
	}
	return violations
}

func TestASpoiltTransitionBreaksAnInvariant(t *testing.T) {
	const promotable = "pcs resource create db Stateful promotable; attr n1 master-db=10; attr n2 master-db=5; "
	for _, c := range []struct {
		lines string
		spoil spoiler
		want  string
	}{
		{"settle; pcs resource ban a n1", unorder(transition.Start), "unique: a can be started on n2 while it is started on n1"},
		{promotable + "settle; attr n2 master-db=50", unorder(transition.Promote), "unique: db can be promoted on n2 while it is promoted on n1"},
		{"settle; node crash n1", unorder(transition.Start), "before n1, where it was started, is fenced"},
		{promotable + "settle; node crash n1", unorder(transition.Promote), "fencing: db can be promoted on n2 before n1"},
		{"pcs constraint location b avoids n2", sendToN2(transition.Start), "ban: start of b runs on n2, from which location-b-n2--INFINITY bans it"},
		{"pcs constraint location b rule score=-INFINITY '#uname' eq n2", sendToN2(transition.Start), "ban: start of b runs on n2"},
		{"pcs node standby n2", sendToN2(transition.Start), "which is in standby"},
		{promotable + "pcs resource ban db-clone n2 --promoted", sendToN2(transition.Promote), "ban: promote of db runs on n2"},
		{"pcs constraint order a then b id=o", unorder(transition.Start), "does not wait for start of a on n1, against o"},
		{"pcs constraint order set a b; settle; pcs resource disable a", unorder(transition.Stop), "order: stop of a on n1 does not wait for stop of b"},
		{"pcs resource group add g a b", unorder(transition.Start), "against g"},
		{"settle; pcs constraint colocation add b with a id=c", doNothing, "where a is not started, against c"},
		{"pcs constraint location b prefers n1; settle; pcs constraint colocation add b with a score=-INFINITY", doNothing, "colocation: b stays started on n1, where a is started"},
	} {
		if found := check(t, c.lines, func(*transition.Transition) {}); found != nil {
			t.Errorf("%s: the sound transition has %v", c.lines, found)
		}
		found := check(t, c.lines, c.spoil)
		if !slices.ContainsFunc(found, func(v invariant.Violation) bool { return strings.Contains(v.String(), c.want) && v.Contradiction == "" }) {
			t.Errorf("%s: found %v, want %q", c.lines, found, c.want)
		}
	}
}

func TestWhatIsAllowedBreaksNone(t *testing.T) {
	for _, lines := range []string{
		"pcs constraint order a then b kind=Optional",
		"pcs resource meta a requires=quorum; pcs resource disable b; settle; node crash n1",
		"pcs resource group add g a b; pcs resource meta g ordered=false",
	} {
		if found := check(t, lines, unorder(transition.Start)); found != nil {
			t.Errorf("%s: %v", lines, found)
		}
	}
}

func TestAContradictionIsToldFromAFault(t *testing.T) {
	for lines, spoil := range map[string]spoiler{
		"pcs constraint order a then b; pcs constraint order b then a":                                                   func(*transition.Transition) {},
		"settle; pcs constraint colocation add b with a; pcs constraint colocation add a with b --force":                 doNothing,
		"settle; pcs constraint colocation add b with a; pcs constraint colocation add b with a score=-INFINITY --force": doNothing,
	} {
		found := check(t, lines, spoil)
		if found == nil || slices.ContainsFunc(found, func(v invariant.Violation) bool { return v.Contradiction == "" }) {
			t.Errorf("%s: %#v", lines, found)
		}
	}
}
