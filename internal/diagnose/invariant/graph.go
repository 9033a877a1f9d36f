package invariant

import (
	"slices"

	"example.org/pacelab/scheduler/transition"
)

// graph answers what is sure to have happened before an action.
type graph struct {
	// changes are the real actions that change a role, in the graph's order, and byResource has them by configured id.
	changes    []*transition.Action
	byResource map[string][]*transition.Action
	fencings   map[string][]*transition.Action // by node

	// An action comes before last if its mark is the present walk. That goes on from its queue only as far as a question needs.
	last  *transition.Action
	marks map[*transition.Action]int
	walk  int
	queue []*transition.Action
}

func newGraph(t *transition.Transition) *graph {
	g := &graph{byResource: map[string][]*transition.Action{}, fencings: map[string][]*transition.Action{}, marks: map[*transition.Action]int{}}
	for _, a := range t.Graph.Synapses {
		if changesRole(a) {
			id := configuredID(a)
			g.changes, g.byResource[id] = append(g.changes, a), append(g.byResource[id], a)
		} else if a.Task == transition.Fence && a.Kind == transition.ClusterEvent && a.Fencing != transition.FenceOn && a.Node != nil {
			g.fencings[a.Node.Name] = append(g.fencings[a.Node.Name], a)
		}
	}
	return g
}

func changesRole(a *transition.Action) bool {
	switch a.Task {
	case transition.Start, transition.Stop, transition.Promote, transition.Demote, transition.MigrateFrom:
		return a.Kind == transition.ResourceOperation && a.Resource != nil && a.Node != nil
	}
	return false
}

// actions lists a primitive's real actions for some tasks.
func (g *graph) actions(r *resource, tasks ...transition.Task) (actions []*transition.Action) {
	for _, a := range g.byResource[r.ConfiguredID] {
		if slices.Contains(tasks, a.Task) && (!r.Unique || a.Resource.Name == r.ID) {
			actions = append(actions, a)
		}
	}
	return actions
}

// precedes reports whether a path leads from first to then. Questions about one then are cheap in a row.
func (g *graph) precedes(first, then *transition.Action) bool {
	if g.last != then {
		g.last, g.queue = then, append(g.queue[:0], then)
		g.walk++
	}
	for ; len(g.queue) > 0 && g.marks[first] != g.walk; g.queue = g.queue[1:] {
		for earlier := range g.queue[0].Awaited() {
			if g.marks[earlier] != g.walk {
				g.marks[earlier], g.queue = g.walk, append(g.queue, earlier)
			}
		}
	}
	return g.marks[first] == g.walk
}

// hasLeft reports whether a primitive is sure to have given up a role on a node when an action begins, or with nil when the graph ends.
// A pseudo-action proves nothing: it takes a real one, or the end of the node.
func (c *checker) hasLeft(r *resource, role transition.Role, node *transition.NodeRecord, by *transition.Action) bool {
	done := func(a *transition.Action) bool { return a.Node.Name == node.Name && (by == nil || c.precedes(a, by)) }
	if slices.ContainsFunc(c.actions(r, transition.Stop), done) || slices.ContainsFunc(c.fencings[node.Name], done) ||
		role == transition.Promoted && slices.ContainsFunc(c.actions(r, transition.Demote), done) {
		return true
	}
	launcher := launcherOf(node)
	return launcher != nil && !slices.ContainsFunc(c.places(launcher, transition.Started), func(host *transition.NodeRecord) bool {
		return launcherOf(host) == nil && !c.hasLeft(launcher, transition.Started, host, by) && (!host.Unclean || c.waitsForFencing(launcher))
	})
}

// roleAfter is the role that a task gives.
func roleAfter(task transition.Task) transition.Role {
	switch task {
	case transition.Start, transition.MigrateFrom:
		return transition.Started
	case transition.Promote:
		return transition.Promoted
	}
	return transition.Unknown
}
