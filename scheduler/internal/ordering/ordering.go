package ordering

import (
	"cmp"
	"slices"

	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/placement"
	"example.org/pacelab/scheduler/internal/request"
	"example.org/pacelab/scheduler/transition"
)

// Propagator works on the edges of one cluster.
type Propagator struct {
	*model.Cluster
	placer *placement.Placer
	// progress is indexed by action number.
	progress []progress
	clock    clock
	states   []model.State // scratch space
	walk     int32         // counts searches, so that marks need no clearing
}

type progress struct {
	// runnableFirsts counts toward the action's minimum.
	runnableFirsts int32
	visited        int32
	onPath         bool
	parent         *parentAction
}

// Apply creates the edges and propagates along them, in one recursive sweep.
// That is no fixed point, so the order of every step shows in the result.
func Apply(c *model.Cluster, placer *placement.Placer) *Propagator {
	for ordering := range c.Orderings.All() {
		resolve(c, ordering)
	}
	placer.Survey()
	p := &Propagator{Cluster: c, placer: placer, clock: newClock(c), progress: make([]progress, len(c.Actions)+1)}
	for _, a := range slices.Backward(c.Actions) {
		p.blockDependents(a)
	}
	p.probeBeforeRestarts()
	p.probeBeforeStops()
	for _, a := range slices.Backward(c.Actions) {
		p.update(a)
	}
	p.disableInvalidEdges()
	return p
}

func actionsOf(end *model.End, single *[1]*model.Action) []*model.Action {
	single[0] = end.Action
	if end.Action != nil {
		return single[:]
	}
	return end.Key.Actions
}

func resolve(c *model.Cluster, ordering *model.Ordering) {
	if key := ordering.First.Key; len(key.Actions) == 0 && key.Task == transition.DeleteHistory {
		// Quirk lrm-delete-finds-delete: on a second try Pacemaker splits R_lrm_delete_0 at the wrong underscore, and finds R_delete_0.
		ordering.First.Key = cmp.Or(key.Resource.FindKey(transition.Delete, 0), key)
	} else if len(key.Actions) == 0 && needsStandIn(key, ordering.Then.Key) {
		// It has no node and so cannot run, which is what holds back the actions that it gates.
		request.Keyed(c, key, key.Task, nil, request.Optional)
	}
	var oneFirst, oneThen [1]*model.Action
	for _, first := range actionsOf(&ordering.First, &oneFirst) {
		effects := ordering.Effects
		if first.Dangling && first.Resource == ordering.Then.Key.Resource {
			effects &^= model.FirstForcesThen // Cleaning up after a migration must not force a start.
		}
		for _, then := range actionsOf(&ordering.Then, &oneThen) {
			c.JoinFor(ordering.Constraint, first, then, effects)
		}
	}
}

func needsStandIn(first, then *model.Key) bool {
	switch r := first.Resource; {
	case r == then.Resource:
		return false
	case first.Task == transition.Stop:
		return r.OverallRole() != transition.Stopped
	case first.Task == transition.Demote:
		return r.OverallRole() != transition.Unpromoted
	}
	return true
}
