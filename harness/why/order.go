package why

import (
	"errors"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// Wait says what the constraints make one action wait for.
type Wait struct {
	Action string `json:"action"`
	// First and Constraint are empty if no constraint orders the action after anything.
	First      string `json:"first,omitempty"`
	Constraint string `json:"constraint,omitempty"`
	// Dropped says that the graph leaves out the edge of an optional constraint.
	Dropped  bool   `json:"dropped,omitempty"`
	Sentence string `json:"sentence"`
}

// Loop is a cycle of actions, each of which waits for the one before.
type Loop struct {
	Actions     []string `json:"actions"`
	Constraints []string `json:"constraints"`
	// Groups are those whose own order is a part of the cycle.
	Groups   []string `json:"groups"`
	Sentence string   `json:"sentence"`

	resources []*resource
}

func (l *Loop) involves(primitives map[*resource]bool) bool {
	return slices.ContainsFunc(l.resources, func(r *resource) bool { return primitives[r] })
}

func appendNew(list []string, word string) []string {
	if slices.Contains(list, word) {
		return list
	}
	return append(list, word)
}

// Loop returns a cycle that keeps the transition from running, or nil if it has none.
func (e *Explainer) Loop() *Loop {
	stall, stalled := errors.AsType[*simulate.StallError](simulate.Stall(&e.Transition.Graph))
	if !stalled || stall.Cycle == nil {
		return nil
	}
	loop := &Loop{Constraints: []string{}, Groups: []string{}}
	var culprits []string
	previous := e.Actions[stall.Cycle[len(stall.Cycle)-1].Number-1]
	for _, step := range stall.Cycle {
		a := e.Actions[step.Number-1]
		loop.Actions, loop.resources = appendNew(loop.Actions, describe(a)), append(loop.resources, a.Resource)
		if i := slices.IndexFunc(a.Ordered, func(p transition.Precedence) bool { return p.First == previous }); i >= 0 {
			id := a.Ordered[i].Constraint
			loop.Constraints, culprits = appendNew(loop.Constraints, id), appendNew(culprits, e.constraintName(id))
		} else if group := sharedGroup(a.Resource, previous.Resource); group != nil {
			loop.Groups, culprits = appendNew(loop.Groups, group.ConfiguredID), appendNew(culprits, "the order of group "+group.ConfiguredID)
		}
		previous = a
	}
	loop.Sentence = "The transition cannot run because its actions wait for one another in a loop"
	if culprits != nil {
		loop.Sentence += ", made by " + series(culprits)
	}
	loop.Sentence += "."
	return loop
}

// Stall says why the transition cannot be run to its end. It is empty if it can.
func (e *Explainer) Stall() string {
	stall, stalled := errors.AsType[*simulate.StallError](simulate.Stall(&e.Transition.Graph))
	switch {
	case !stalled:
		return ""
	case stall.Cycle != nil:
		return e.Loop().Sentence
	}
	waiting, missing := e.Actions[stall.Waiting.Number-1], e.Actions[stall.Missing.Number-1]
	text := "The transition cannot run to its end: " + describe(waiting) + " waits for " + describe(missing)
	if l := e.unrunnable(missing); l != nil && !missing.Runnable {
		return text + ", which cannot run because " + l.gist(nil) + "."
	}
	return text + ", which the scheduler has left out."
}

// Ordering names what puts one action of the transition before another: constraints, or a group.
// It is empty for an ordering that Pacemaker makes by itself.
func (e *Explainer) Ordering(first, then *transition.Action) string {
	before, after := e.Actions[first.Number-1], e.Actions[then.Number-1]
	var names []string
	for _, p := range after.Ordered {
		if p.First == before {
			names = appendNew(names, e.constraintName(p.Constraint))
		}
	}
	if group := sharedGroup(before.Resource, after.Resource); names == nil && group != nil {
		return "the order of group " + group.ConfiguredID
	}
	return series(names)
}

// sharedGroup returns the group of two members; either can be nil.
func sharedGroup(a, b *resource) *resource {
	if a != nil && b != nil && a != b && a.Parent != nil && a.Parent == b.Parent && a.Parent.Kind == cib.Group {
		return a.Parent
	}
	return nil
}

func changesRole(a *action) bool {
	switch a.Task {
	case transition.Start, transition.Stop, transition.Promote, transition.Demote, transition.MigrateTo:
		return true
	}
	return false
}

// waits lists what constraints put before the primitives' actions, and before those of their parents.
func (e *Explainer) waits(groups [][]*resource) (waits []Wait) {
	inGraph := map[*action]*transition.Action{}
	for _, synapse := range e.Transition.Graph.Synapses {
		inGraph[e.Actions[synapse.Number-1]] = synapse
	}
	listed, constrained := map[Wait]bool{}, false
	for _, r := range slices.Concat(groups...) {
		for _, a := range r.Actions {
			if !changesRole(a) || a.Pseudo || inGraph[a] == nil {
				continue
			}
			found := e.waitsOf(a, inGraph)
			if constrained = constrained || found != nil; found == nil {
				found = []Wait{{Action: describe(a), Sentence: capital(describe(a)) + " is not ordered after anything by a constraint."}}
			}
			for _, wait := range found {
				if !listed[wait] {
					listed[wait], waits = true, append(waits, wait)
				}
			}
		}
	}
	if !constrained {
		return nil
	}
	return waits
}

func (e *Explainer) waitsOf(own *action, inGraph map[*action]*transition.Action) (waits []Wait) {
	for r := own.Resource; r != nil; r = r.Parent {
		a := own
		if r != own.Resource {
			a = actionOf(r, own.Task, nil)
		}
		if inGraph[a] == nil {
			continue
		}
		for _, p := range a.Ordered {
			if inGraph[p.First] == nil || p.First.Task == transition.Monitor {
				continue
			}
			wait := Wait{Action: describe(a), First: describe(p.First), Constraint: p.Constraint}
			wait.Dropped = !slices.ContainsFunc(inGraph[a].Inputs, func(edge transition.Edge) bool { return edge.Trigger && edge.First == inGraph[p.First] })
			switch constraint := e.constraintName(p.Constraint); {
			case !wait.Dropped:
				wait.Sentence = capital(wait.Action) + " waits for " + wait.First + " (" + constraint + ")."
			case p.First.Migrating && p.First.Resource != nil && e.isOptional(p.Constraint):
				wait.Sentence = capital(wait.Action) + " does not wait for " + wait.First + ": " + constraint +
					" is optional, and is left out because " + name(p.First.Resource) + " migrates live."
			default:
				continue // It holds only on one node, or a migration has edges of its own.
			}
			waits = append(waits, wait)
		}
	}
	return waits
}

func (e *Explainer) isOptional(id string) bool {
	order, _ := e.constraints[id].(*cib.Order)
	return order != nil && (order.Kind == "Optional" || (order.Kind == "" && order.Score == "0"))
}

// capital is for clauses that begin with a word of ours; an id keeps its case.
func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
