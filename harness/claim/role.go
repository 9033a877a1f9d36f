package claim

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// inRole claims the state that a resource was left in.
type inRole struct {
	target
	role   transition.Role
	failed bool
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

// state returns the resource, or its instances, afterwards. A deleted resource
// that was there before has none, and so counts as stopped.
func (c inRole) state(outcome *engine.Outcome) ([]*transition.ResourceStatus, error) {
	if _, err := c.resolve(outcome); err != nil {
		return nil, err
	}
	after, err := outcome.StatusAfter()
	if err != nil {
		return nil, err
	}
	return c.find(after.Resources), nil
}

func (c inRole) holds(_ context.Context, outcome *engine.Outcome) (bool, error) {
	resources, err := c.state(outcome)
	var active, failed bool
	walk(resources, func(r *transition.ResourceStatus) {
		if len(r.Children) == 0 {
			active = active || c.activeHere(r)
			failed = failed || (r.Failed && (c.node == "" || c.activeHere(r)))
		}
	})
	switch {
	case c.failed:
		return failed, err
	case c.role == transition.Stopped:
		return !active, err
	}
	return slices.ContainsFunc(resources, c.running), err
}

func (c inRole) activeHere(r *transition.ResourceStatus) bool {
	return slices.ContainsFunc(r.Active, func(node *transition.NodeStatus) bool { return c.allows(node.Name) })
}

// running reports whether a resource runs, without failure, in the claimed role.
func (c inRole) running(r *transition.ResourceStatus) bool {
	switch {
	case len(r.Children) == 0:
		return c.activeHere(r) && !r.Failed && (c.role == transition.Started || c.role == r.Role)
	case r.Kind == cib.Group:
		return !slices.ContainsFunc(r.Children, func(member *transition.ResourceStatus) bool { return !c.running(member) })
	}
	return slices.ContainsFunc(r.Children, c.running)
}

func (c inRole) observe(_ context.Context, outcome *engine.Outcome) []string {
	resources, _ := c.state(outcome) // an unknown name has no state
	var lines []string
	walk(resources, func(r *transition.ResourceStatus) {
		if len(r.Children) > 0 {
			return
		}
		line := r.ID + " " + r.Role.String()
		for _, node := range r.Active {
			line += " on " + node.Name
		}
		if r.Failed {
			line += " (Failed)"
		}
		lines = append(lines, line)
	})
	return listing("state afterwards", lines)
}
