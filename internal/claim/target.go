package claim

import (
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/internal/nearmiss"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// UnknownNameError reports a claim about a resource or node that does not exist.
type UnknownNameError struct {
	kind, name string
	known      []string
}

func (e *UnknownNameError) Error() string {
	return fmt.Sprintf("there is no %s %q%s", e.kind, e.name, nearmiss.Hint(e.name, e.known))
}

// target is the resource and node that a claim names. An empty node is any node.
type target struct{ resource, node string }

func (t target) subject() target { return t }

// parseTarget reads RSC [on NODE].
func parseTarget(words []string) (target, error) {
	switch {
	case slices.Contains(words, ""):
	case len(words) == 1:
		return target{resource: words[0]}, nil
	case len(words) == 3 && words[1] == "on":
		return target{resource: words[0], node: words[2]}, nil
	}
	return target{}, errUsage
}

func (t target) allows(node string) bool { return t.node == "" || t.node == node }

// members is a set of primitives. An id without an instance number stands for every instance.
type members map[string]bool

func (m members) has(id string) bool { return m[id] || m[transition.ConfiguredID(id)] }

// resolve checks that the target exists, and returns the primitives that it stands for.
func (t target) resolve(outcome *simulate.Course) (members, error) {
	status, err := outcome.StatusBefore()
	if err != nil {
		return nil, err
	}
	primitives, err := t.resolveIn(status)
	if err == nil {
		return primitives, nil
	}
	// After a pcs line that waited, later lines of the same step can have added it.
	if status, err = outcome.StatusAfter(); err != nil {
		return nil, err
	}
	return t.resolveIn(status)
}

func (t target) resolveIn(status *transition.Status) (members, error) {
	var nodes []string
	for _, node := range status.Nodes {
		nodes = append(nodes, node.Name)
	}
	if t.node != "" && !slices.Contains(nodes, t.node) {
		return nil, &UnknownNameError{"node", t.node, nodes}
	}
	primitives, numbered := members{}, strings.Contains(t.resource, ":")
	found := t.find(status.Resources)
	for r := range transition.Trees(found...) {
		if len(r.Children) == 0 && numbered {
			primitives[r.ID] = true
		} else if len(r.Children) == 0 {
			primitives[transition.ConfiguredID(r.ID)] = true
		}
	}
	if t.resource != "" && len(found) == 0 {
		var known []string
		for r := range transition.Trees(status.Resources...) {
			known = append(known, transition.ConfiguredID(r.ID))
		}
		return nil, &UnknownNameError{"resource", t.resource, known}
	}
	return primitives, nil
}

// find returns the resources of the target's name: one, or each instance of one.
func (t target) find(resources []*transition.ResourceStatus) (found []*transition.ResourceStatus) {
	for r := range transition.Trees(resources...) {
		if r.ID == t.resource || transition.ConfiguredID(r.ID) == t.resource {
			found = append(found, r)
		}
	}
	return found
}
