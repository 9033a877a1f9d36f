package claim

import (
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// inRole claims the state that a resource was left in.
type inRole struct {
	target
	role   transition.Role
	failed bool
}

// state is the claim's resource, or each of its instances, afterwards.
type state struct {
	resources []*transition.ResourceStatus
	// promotable holds all that is in a promotable clone.
	promotable map[*transition.ResourceStatus]bool
}

// roleOf is the role that a status display shows.
func (s state) roleOf(r *transition.ResourceStatus) transition.Role {
	if r.Role == transition.Started && s.promotable[r] {
		return transition.Unpromoted
	}
	return r.Role
}

func parseRole(words []string) (test, error) {
	if len(words) < 3 {
		return nil, errUsage
	}
	c := inRole{role: transition.ParseRole(words[2]), failed: strings.EqualFold(words[2], "Failed")}
	if c.role == transition.Unknown && !c.failed {
		return nil, fmt.Errorf("%q is not a role: write Started, Stopped, Promoted, Unpromoted or Failed", words[2])
	}
	var err error
	c.target, err = parseTarget(slices.Concat(words[1:2], words[3:]))
	return c, err
}

// stateIn finds no resources for one that has been deleted, which so counts as stopped.
func (c inRole) stateIn(outcome *simulate.Course) (state, error) {
	if _, err := c.resolve(outcome); err != nil {
		return state{}, err
	}
	after, err := outcome.StatusAfter()
	if err != nil {
		return state{}, err
	}
	s := state{resources: c.find(after.Resources), promotable: map[*transition.ResourceStatus]bool{}}
	for parent := range transition.Trees(after.Resources...) {
		if parent.Clone != nil && parent.Clone.Promotable {
			for r := range transition.Trees(parent.Children...) {
				s.promotable[r] = true
			}
		}
	}
	return s, nil
}

func (c inRole) holds(outcome *simulate.Course) (bool, error) {
	s, err := c.stateIn(outcome)
	var active, failed bool
	for r := range transition.Trees(s.resources...) {
		if len(r.Children) == 0 {
			active = active || c.activeHere(r)
			failed = failed || (r.Failed && (c.node == "" || c.activeHere(r)))
		}
	}
	switch {
	case c.failed:
		return failed, err
	case c.role == transition.Stopped:
		return !active, err
	}
	return c.anyRunning(s, s.resources), err
}

func (c inRole) activeHere(r *transition.ResourceStatus) bool {
	return slices.ContainsFunc(r.Active, func(node *transition.NodeStatus) bool { return c.allows(node.Name) })
}

// running reports whether a resource runs, without failure, in the claimed role.
func (c inRole) running(s state, r *transition.ResourceStatus) bool {
	switch {
	case len(r.Children) == 0:
		return c.activeHere(r) && !r.Failed && (c.role == transition.Started || c.role == s.roleOf(r))
	case r.Kind == cib.Group:
		return !slices.ContainsFunc(r.Children, func(member *transition.ResourceStatus) bool { return !c.running(s, member) })
	}
	return c.anyRunning(s, r.Children)
}

func (c inRole) anyRunning(s state, resources []*transition.ResourceStatus) bool {
	return slices.ContainsFunc(resources, func(r *transition.ResourceStatus) bool { return c.running(s, r) })
}

func (c inRole) observe(outcome *simulate.Course) []string {
	s, _ := c.stateIn(outcome) // an unknown name has no state
	var lines []string
	for r := range transition.Trees(s.resources...) {
		if len(r.Children) > 0 {
			continue
		}
		line := r.ID + " " + s.roleOf(r).String()
		for _, node := range r.Active {
			line += " on " + node.Name
		}
		if r.Failed {
			line += " (Failed)"
		}
		lines = append(lines, line)
	}
	return listing("state afterwards", lines)
}
