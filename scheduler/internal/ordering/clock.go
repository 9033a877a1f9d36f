package ordering

import (
	"math"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
)

// Pacemaker examines all of an action's edges whenever it comes back to the action,
// and looks at all of a collective's children whenever it asks about the collective.
// Nearly always nothing has changed, and nothing comes of it. The clock tells when
// that is so, which makes large sets and clones two to three times as fast.
//
// The clock decides nothing: if it always answered "changed", the result would be the
// same. It must only never miss a change. So the methods here hide those of the
// Cluster that change an action or an edge, and nothing else in the package need mind it.

// A moment is a count of changes. All that was done before propagation was done at 1.
type moment int

// always is later than any moment.
const always moment = math.MaxInt

type clock struct {
	now       moment
	actions   []actionTimes // by number
	resources []moment      // by Resource.Index: the last change to its actions, or to its descendants'
	// unassigned is when an instance last lost its node, which can pair any others anew.
	unassigned moment
}

type actionTimes struct {
	changed moment // its state, or its set of incoming edges
	// inputChanged is the same for the firsts of its edges. A collective changes
	// with each of its children, which is not worth passing on: it counts as always.
	inputChanged moment
	// updated is the beginning of the latest update that has come to its end; 0 if none has.
	updated moment
	// children points into clock.resources if it is the action of a collective, which stands for its children's.
	children *moment
}

func (t *actionTimes) lastChange() moment {
	if t.children != nil {
		return max(t.changed, *t.children)
	}
	return t.changed
}

func newClock(c *model.Cluster) clock {
	k := clock{now: 1, unassigned: 1, actions: make([]actionTimes, len(c.Actions)+1), resources: make([]moment, c.ResourceCount())}
	for _, a := range c.Actions {
		if a.IsCollective() {
			k.actions[a.Number].children = &k.resources[a.Resource.Index]
			for edge := a.Out; edge != nil; edge = edge.NextOut {
				k.actions[edge.Then.Number].inputChanged = always
			}
		}
	}
	return k
}

// isUpToDate reports whether an update of an action would find nothing new at all.
func (k *clock) isUpToDate(then *model.Action) bool {
	times := &k.actions[then.Number]
	return times.updated == k.now || (!hasMinimum(then) && !k.isNewTo(times, times.inputChanged))
}

// hasNews reports whether one of an edge's ends has changed since it was last examined.
func (k *clock) hasNews(edge *model.Edge) bool {
	return k.isNewTo(&k.actions[edge.Then.Number], k.actions[edge.First.Number].lastChange())
}

func (k *clock) isNewTo(then *actionTimes, inputChanged moment) bool {
	return max(inputChanged, then.lastChange(), k.unassigned) > then.updated
}

func (k *clock) noteUpdate(a *model.Action, begun moment) {
	k.actions[a.Number].updated = max(k.actions[a.Number].updated, begun)
}

// stillHolds reports whether what was derived from a resource's actions at some moment, which is 0 for never, is up to date.
func (k *clock) stillHolds(derived moment, r *model.Resource) bool {
	return derived != 0 && derived >= k.resources[r.Index]
}

// noteChange records that an action's state has changed, if it has, and passes that on.
func (k *clock) noteChange(a *model.Action, changed bool) bool {
	if !changed {
		return false
	}
	k.now++
	k.actions[a.Number].changed = k.now
	for r := a.Resource; r != nil; r = r.Parent {
		k.resources[r.Index] = k.now
	}
	for edge := a.Out; edge != nil; edge = edge.NextOut {
		// Notifications are created after the clock, and are never updated.
		if then := edge.Then.Number; edge.Effects != 0 && then < len(k.actions) {
			k.actions[then].inputChanged = max(k.actions[then].inputChanged, k.now)
		}
	}
	return true
}

func (k *clock) noteEdge(first, then *model.Action, added bool) bool {
	if !added {
		return false
	}
	k.now++
	k.actions[then.Number].changed = k.now
	if first.IsCollective() {
		k.actions[then.Number].inputChanged = always
	}
	return true
}

// Require is that of the Cluster, on the clock.
func (p *Propagator) Require(a *model.Action, cause model.Cause) bool {
	return p.clock.noteChange(a, p.Cluster.Require(a, cause))
}

// Prevent is that of the Cluster, on the clock.
func (p *Propagator) Prevent(a *model.Action, cause model.Cause) bool {
	return p.clock.noteChange(a, p.Cluster.Prevent(a, cause))
}

// Join is that of the Cluster, on the clock.
func (p *Propagator) Join(first, then *model.Action, effects model.Effects) bool {
	return p.JoinFor(nil, first, then, effects)
}

// JoinFor is that of the Cluster, on the clock.
func (p *Propagator) JoinFor(constraint *cib.ConstraintBase, first, then *model.Action, effects model.Effects) bool {
	return p.clock.noteEdge(first, then, p.Cluster.JoinFor(constraint, first, then, effects))
}

// JoinUnchecked is that of the Cluster, on the clock.
func (p *Propagator) JoinUnchecked(first, then *model.Action, effects model.Effects) {
	p.Cluster.JoinUnchecked(first, then, effects)
	p.clock.noteEdge(first, then, true)
}

// setFlag changes a part of an action's state, and reports whether that made a difference.
func (p *Propagator) setFlag(a *model.Action, flag *bool, on bool) bool {
	changed := *flag != on
	*flag = on
	return p.clock.noteChange(a, changed)
}

// disable empties an edge's effects.
func (p *Propagator) disable(edge *model.Edge) {
	if edge.Effects != 0 {
		edge.Effects = 0
		p.clock.now++
	}
}

// forceNowhere takes an instance's node away, and reports whether it had one. Its actions can change either way.
func (p *Propagator) forceNowhere(instance *model.Resource, cause model.Cause) bool {
	p.states = p.states[:0]
	for leaf := range instance.Leaves() {
		for _, a := range leaf.Actions {
			p.states = append(p.states, a.State)
		}
	}
	hadNode, before := p.placer.ForceNowhere(instance, cause), p.states
	for leaf := range instance.Leaves() {
		for _, a := range leaf.Actions {
			p.clock.noteChange(a, a.State != before[0])
			before = before[1:]
		}
	}
	if hadNode {
		p.clock.now++
		p.clock.unassigned = p.clock.now
	}
	return hadNode
}
