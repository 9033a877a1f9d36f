package transcript

import (
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// view answers the questions about a status that its text and its XML have in common.
type view struct {
	*transition.Status
	showPending  bool
	failedProbes map[string][]*transition.Failure // by resource
}

func newView(status *transition.Status, showPending bool) *view {
	v := &view{Status: status, showPending: showPending, failedProbes: map[string][]*transition.Failure{}}
	for i := range status.Failures {
		if failure := &status.Failures[i]; failure.Masked && failure.Entry.OnNode != "" {
			v.failedProbes[failure.Resource] = append(v.failedProbes[failure.Resource], failure)
		}
	}
	return v
}

// resource is a resource with the clone that it is, or is inside of, if any.
type resource struct {
	*transition.ResourceStatus
	clone *transition.CloneStatus
}

// inner returns one of a resource's children, or a part of a bundle.
func (r resource) inner(child *transition.ResourceStatus) resource {
	if child.Clone != nil {
		return resource{child, child.Clone}
	}
	return resource{child, r.clone}
}

// instance returns what runs in a replica of a bundle.
func (r resource) instance(replica *transition.ReplicaStatus) resource {
	return r.inner(r.Children[len(r.Children)-1]).inner(replica.Instance)
}

func (r resource) eachPrimitive(visit func(resource)) {
	if r.Kind == cib.Primitive {
		visit(r)
	}
	for _, child := range r.Children {
		r.inner(child).eachPrimitive(visit)
	}
}

// any reports whether the resource or anything in it meets a condition.
func (r resource) any(condition func(resource) bool) bool {
	return condition(r) || slices.ContainsFunc(r.Children, func(child *transition.ResourceStatus) bool { return r.inner(child).any(condition) })
}

func (r resource) partlyUp() bool { return r.any(func(r resource) bool { return r.Up }) }

func (r resource) fullyUp() bool {
	return !r.any(func(r resource) bool { return r.Kind == cib.Primitive && !r.Up })
}

// hidden is a quirk: an unmanaged primitive on an offline node does not make
// its parents active there, and so they are left out altogether.
func (r resource) hidden() bool { return len(r.Active) == 0 && r.partlyUp() }

func (r resource) promotable() bool { return r.clone != nil && r.clone.Promotable }

// heldUnpromoted reports whether its target-role keeps it from being promoted.
func (r resource) heldUnpromoted() bool {
	return r.promotable() && transition.ParseRole(r.TargetRole) == transition.Unpromoted
}

func (r resource) heldStopped() bool { return transition.ParseRole(r.TargetRole) == transition.Stopped }

func (r resource) disabled() bool { return r.heldStopped() || r.heldUnpromoted() }

// cloneTargetRole falls back on the first instance's.
func (r resource) cloneTargetRole() string {
	if r.TargetRole == "" && len(r.Children) > 0 {
		return r.Children[0].TargetRole
	}
	return r.TargetRole
}

func (r resource) name() string {
	if r.Unique {
		return r.ID
	}
	return r.ConfiguredID
}

func (r resource) shownRole() transition.Role {
	if r.Role == transition.Started && r.promotable() {
		return transition.Unpromoted
	}
	return r.Role
}

// listed returns the top-level resources that are shown.
func (v *view) listed() []resource {
	list := make([]resource, 0, len(v.Resources))
	for _, status := range v.Resources {
		if r := (resource{}).inner(status); !r.hidden() && (!r.Orphan || r.fullyUp()) {
			list = append(list, r)
		}
	}
	return list
}

// state is a primitive's role, or the change of role that is under way.
func (v *view) state(r resource) string {
	if v.showPending {
		switch r.PendingTask {
		case transition.Start:
			return "Starting"
		case transition.Stop:
			return "Stopping"
		case transition.MigrateTo, transition.MigrateFrom:
			return "Migrating"
		case transition.Promote:
			return "Promoting"
		case transition.Demote:
			return "Demoting"
		}
	}
	return r.shownRole().String()
}

func (v *view) monitoring(r resource) bool {
	return v.showPending && r.PendingTask == transition.Monitor
}

// failedProbe finds a masked probe of the resource on a node, or with nil on any.
func (v *view) failedProbe(r resource, node *transition.NodeStatus) *transition.Failure {
	name := r.ID
	if r.clone != nil {
		// Quirk: the members of a cloned group and unique instances go by other names.
		name = r.clone.Child
	}
	for _, failure := range v.failedProbes[name] {
		if node == nil || strings.EqualFold(failure.Entry.OnNode, node.Name) {
			return failure
		}
	}
	return nil
}

func (v *view) failedActions() []transition.Failure {
	return slices.DeleteFunc(slices.Clone(v.Failures), func(f transition.Failure) bool { return f.Masked || f.Resource == "" })
}

// shownAttributes returns a node's attributes, sorted, without those that the cluster keeps for itself.
func shownAttributes(node *transition.NodeStatus) []transition.Attribute {
	if !node.Online {
		return nil
	}
	internal := []string{"#", "fail-count", "last-failure", "shutdown", "terminate", "standby"}
	shown := slices.DeleteFunc(slices.Clone(node.Attributes), func(attribute transition.Attribute) bool {
		return slices.ContainsFunc(internal, func(prefix string) bool { return strings.HasPrefix(attribute.Name, prefix) })
	})
	slices.SortFunc(shown, func(a, b transition.Attribute) int { return strings.Compare(a.Name, b.Name) })
	return shown
}

func (v *view) hasAttributes() bool {
	return slices.ContainsFunc(v.Nodes, func(node *transition.NodeStatus) bool { return len(shownAttributes(node)) > 0 })
}

// expectedPing returns the value of an attribute at full connectivity, if a ping resource sets it.
func expectedPing(node *transition.NodeStatus, attribute string) (expected int, isPing bool) {
	for _, ping := range node.Pings {
		if strings.EqualFold(ping.Attribute, attribute) {
			return ping.Expected, true
		}
	}
	return 0, false
}

func decimal[N ~int | ~int32 | ~int64](n N) string { return strconv.FormatInt(int64(n), 10) }
