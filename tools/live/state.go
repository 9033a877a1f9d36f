package main

import (
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// state is what is compared, as sorted facts: quorum, the standing of each node, the role of each
// primitive on each node, and the transient attributes, which include fail counts and promotion scores.
type state []string

func stateOf(document *cib.CIB) (state, error) {
	status, err := scheduler.ReadStatus(document, scheduler.Options{})
	if err != nil {
		return nil, err
	}
	facts := state{fmt.Sprint("quorum ", value.IsTrue(document.Header.HaveQuorum))}
	for _, n := range status.Nodes {
		facts = append(facts, "node "+n.Name+" "+standing(n))
	}
	for r := range transition.Trees(status.Resources...) {
		for _, n := range r.Active {
			if len(r.Children) == 0 {
				facts = append(facts, transition.ConfiguredID(r.ID)+" "+roleOf(r)+" on "+n.Name)
			}
		}
	}
	for _, n := range document.Status.Nodes {
		for _, set := range n.Attributes {
			for _, pair := range set.Pairs {
				if isComparable(pair.Name) {
					facts = append(facts, "attribute "+pair.Name+"="+pair.Value+" on "+n.Name)
				}
			}
		}
	}
	slices.Sort(facts)
	return facts, nil
}

func standing(n *transition.NodeStatus) string {
	switch {
	case n.Unclean:
		return "unclean"
	case n.Pending:
		return "pending"
	case !n.Online:
		return "offline"
	case n.ShuttingDown:
		return "stopping"
	case n.Standby:
		return "standby"
	}
	return "online"
}

func roleOf(r *transition.ResourceStatus) string {
	switch {
	case r.Failed:
		return "Failed"
	case r.Role == transition.Promoted:
		return "Promoted"
	}
	return "Started"
}

// isComparable leaves out the attributes that hold a time or a hash, and our own.
func isComparable(name string) bool {
	return name != "shutdown" && name != nudgeAttribute && !strings.HasPrefix(name, "last-failure-") &&
		(!strings.HasPrefix(name, "#") || strings.HasPrefix(name, "#health"))
}

// difference lists the facts that only one of the states has.
func difference(simulated, actual state) (lines []string) {
	for _, side := range []struct {
		label      string
		has, lacks state
	}{{"simulated: ", simulated, actual}, {"real:      ", actual, simulated}} {
		unmatched := slices.Clone(side.lacks)
		for _, fact := range side.has {
			if at := slices.Index(unmatched, fact); at >= 0 {
				unmatched = slices.Delete(unmatched, at, at+1)
			} else {
				lines = append(lines, side.label+fact)
			}
		}
	}
	return lines
}
