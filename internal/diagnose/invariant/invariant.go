// Package invariant checks a transition against what must hold whichever scheduler made it, and so needs no golden file.
//
// Of our own scheduler it uses only the reading of the input: what runs where, which nodes are lost, and what the
// settings and rules come to. What is decided, and in which order, is taken from the graph under test alone.
package invariant

import (
	"errors"
	"fmt"
	"slices"

	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// Name names an invariant.
type Name string

// The invariants.
const (
	Unique     Name = "unique"     // nothing runs, or is promoted, in more places than it may, in any order of the graph
	Fencing    Name = "fencing"    // nothing takes over from a lost node before that is fenced
	Ban        Name = "ban"        // nothing starts, or is promoted, where it may not
	Order      Name = "order"      // mandatory orderings hold along the graph's paths
	Colocation Name = "colocation" // mandatory colocations hold once there is nothing left to do
	Runnable   Name = "runnable"   // the graph can be run to its end
)

// Names lists the invariants.
func Names() []Name { return []Name{Unique, Fencing, Ban, Order, Colocation, Runnable} }

// Violation is one way in which a transition breaks an invariant. It holds no parameter's value.
type Violation struct {
	Invariant Name   `json:"invariant"`
	Message   string `json:"message"`
	// Resources are the configured ids of the primitives concerned, the one that acts wrongly first.
	Resources []string `json:"resources,omitempty"`
	// Pattern is the message without its names, by which like violations are told from unlike.
	Pattern string `json:"-"`
	// Contradiction says how the configuration asks for the impossible. If it is empty, the scheduler is at fault.
	Contradiction string `json:"contradiction,omitempty"`
}

func (v Violation) String() string { return string(v.Invariant) + ": " + v.Message }

// Reading are the options with which a transition of our own scheduler spares [Check] from reading the input again.
func Reading() scheduler.Options { return scheduler.Options{Status: true, Records: true} }

// Check returns the violations in what some scheduler made of an input.
func Check(input *cib.CIB, t *transition.Transition) ([]Violation, error) {
	atRest := isAtRest(t)
	if atRest && !colocates(input.Configuration()) || !atRest && !slices.ContainsFunc(t.Graph.Synapses, changesRole) && simulate.Stall(&t.Graph) == nil {
		return nil, nil
	}
	reading := t
	if t.Causes == nil || t.Before == nil {
		var err error
		if reading, err = scheduler.Schedule(input, Reading()); err != nil {
			return nil, err
		}
	}
	c := &checker{facts: newFacts(input, reading), graph: newGraph(t)}
	if stall, stalled := errors.AsType[*simulate.StallError](simulate.Stall(&t.Graph)); stalled {
		c.reportStall(stall)
	} else if atRest {
		c.checkColocations()
	} else {
		c.checkLimits()
		c.checkBans()
		c.checkOrderings()
	}
	return c.found, nil
}

// Faults returns the violations in a course for which the scheduler is to blame, each once.
func Faults(course *simulate.Course) (faults []Violation, err error) {
	for _, round := range course.Rounds {
		violations, err := Check(round.Input, round.Transition)
		if err != nil {
			return nil, err
		}
		for _, v := range violations {
			if v.Contradiction == "" && !slices.ContainsFunc(faults, func(other Violation) bool { return other.Message == v.Message }) {
				faults = append(faults, v)
			}
		}
	}
	return faults, nil
}

// isAtRest reports whether a scheduler is content: it neither does anything, nor wants something that is blocked.
func isAtRest(t *transition.Transition) bool {
	return len(t.Decisions) == 0 && !slices.ContainsFunc(t.Actions, func(a *transition.Action) bool { return !a.Pseudo }) && simulate.Stall(&t.Graph) == nil
}

// checker gathers the violations of one transition.
type checker struct {
	*facts
	*graph
	found []Violation
	asked links[step] // nil until a violation calls for it
}

func (c *checker) report(v Violation, format string, args ...any) {
	v.Message = fmt.Sprintf(format, args...)
	c.found = append(c.found, v)
}

func (c *checker) reportStall(stall *simulate.StallError) {
	v := Violation{Invariant: Runnable, Pattern: "cycle"}
	actions := stall.Cycle
	if stall.Missing != nil {
		actions, v.Pattern = []*transition.Action{stall.Waiting, stall.Missing}, "missing"
		// The task of any other is named after a node or a constraint.
		if stall.Missing.Resource != nil {
			v.Pattern += " " + string(stall.Missing.Task)
		}
	}
	var tasks []string
	for _, a := range actions {
		if a.Kind != transition.PseudoEvent && a != stall.Missing {
			tasks = append(tasks, string(a.Task))
		}
		if a.Resource != nil {
			v.Resources = append(v.Resources, c.primitivesOf(configuredID(a))...)
		}
	}
	slices.Sort(tasks)
	v.Pattern += fmt.Sprint(" ", slices.Compact(tasks))
	v.Contradiction = c.orderingLoop(v.Resources)
	c.report(v, "%s", stall)
}
