package ordering

import (
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// report says which ends of an edge changed. Only reported changes are followed up.
type report uint8

const (
	firstChanged report = 1 << iota
	thenChanged
)

func reportIf(changed bool, which report) report {
	if changed {
		return which
	}
	return 0
}

// update examines an action's incoming edges, and follows up on what changed.
// It is often re-entered for an action whose update is still under way.
func (p *Propagator) update(then *model.Action) {
	if (then.In == nil && !hasMinimum(then)) || p.clock.isUpToDate(then) {
		return
	}
	atStart, begun, changed := then.State, p.clock.now, false
	if hasMinimum(then) {
		p.progress[then.Number].runnableFirsts = 0
		p.Prevent(then, model.Cause{Kind: transition.CauseMinimum, Action: then})
	}
	for edge := then.In; edge != nil; edge = edge.NextIn {
		if !p.clock.hasNews(edge) && !hasMinimum(then) { // A minimum is counted afresh each time.
			continue
		}
		result := p.examine(edge)
		changed = changed || result&thenChanged != 0
		if result&firstChanged != 0 {
			p.updateSuccessors(edge.First)
			p.update(edge.First)
		}
	}
	if hasMinimum(then) {
		changed = then.State != atStart
	}
	if changed {
		if atStart.Runnable && !then.Runnable {
			p.blockDependents(then)
		}
		p.update(then)
		p.updateSuccessors(then)
	}
	p.clock.noteUpdate(then, begun)
}

func hasMinimum(a *model.Action) bool { return a.Details != nil && a.Minimum > 0 }

func (p *Propagator) updateSuccessors(a *model.Action) {
	for edge := a.Out; edge != nil; edge = edge.NextOut {
		p.update(edge.Then)
	}
}

// nodeOf returns an action's node. A group's start is on the node that its members share.
func nodeOf(a *model.Action) *model.Node {
	if r := a.Resource; r != nil && r.Kind == model.Group && a.Task == transition.Start {
		if node := r.SoleAssignedNode(); node != nil {
			return node
		}
	}
	return a.Node
}

func (p *Propagator) examine(edge *model.Edge) report {
	first, then := edge.First, edge.Then
	firstNode, thenNode := nodeOf(first), nodeOf(then)
	if edge.Effects.Has(model.SameNodeOnly) && firstNode != nil && thenNode != nil && firstNode != thenNode {
		p.disable(edge)
		return 0
	}
	if edge.Effects.Has(model.ThenCancelsFirst) && first.Resource != nil && then.Required {
		p.setFlag(first, &first.Required, false)
		first.Resource.Reloading = first.Resource.Reloading && first.Task != transition.Reload
	}
	if substitute := p.substitute(first, then); substitute != nil {
		// If the new edge is a duplicate, the old one stays, though its effects are never applied.
		redirected := p.JoinFor(edge.Constraint, substitute, then, edge.Effects)
		if redirected {
			p.disable(edge)
		}
		return reportIf(redirected, thenChanged)
	}
	firstView, thenView := p.view(first, thenNode), p.view(then, firstNode)
	if edge.Effects == 0 {
		return 0
	}
	result := p.applyEffects(edge, link{first: first, then: then, view: firstView, node: then.Node, constraint: edge.Constraint})
	if edge.Effects.Has(model.FirstShowsThen) && firstView.Required && first.Runnable {
		p.setFlag(then, &then.AlwaysGraphed, true)
	}
	if edge.Effects.Has(model.ThenShowsFirst) && thenView.Required {
		p.setFlag(first, &first.AlwaysGraphed, true)
	}
	if edge.Effects.Has(model.FirstForcesThen|model.ThenNeedsFirst|model.Restart) && isBlockedStop(first) {
		result |= reportIf(p.Prevent(then, orderingCause(edge.Constraint, first)), thenChanged)
	}
	return result
}

func isBlockedStop(a *model.Action) bool {
	return !a.Runnable && a.Task == transition.Stop && a.Resource.Blocked && !a.Resource.Managed
}

// handedOn are the effects that resources deal with.
const handedOn = model.OneWay<<1 - 1

func (p *Propagator) applyEffects(edge *model.Edge, l link) (result report) {
	if edge.Effects.Has(model.FirstForcesThenOnNode) {
		edge.Effects = edge.Effects&^model.FirstForcesThenOnNode | model.FirstForcesThen
	}
	if edge.Effects.Has(model.CountsTowardMinimum) && l.view.Runnable {
		progress := &p.progress[l.then.Number]
		progress.runnableFirsts++
		if int(progress.runnableFirsts) >= l.then.Minimum {
			p.setFlag(l.then, &l.then.Runnable, true)
		}
	}
	remaining := edge.Effects & handedOn
	if l.then.Resource == nil || l.then.Resource.Kind < model.Clone {
		remaining &^= model.Ordered // It matters only between instances.
	}
	for ; remaining != 0 && edge.Effects != 0; remaining &^= lowest(remaining) {
		l.effect = lowest(remaining)
		owner := l.then.Resource
		switch l.effect {
		case model.ThenNeedsFirst:
			owner = l.first.Resource
		case model.NestedProbe:
			if !l.view.Runnable && len(l.first.Resource.Active) > 0 {
				p.disable(edge)
				continue
			}
			l.effect = model.FirstGatesThen
		}
		switch {
		case owner != nil:
			result |= p.hand(owner, l)
		case l.effect == model.FirstForcesThen && l.view.Required:
			result |= reportIf(p.Require(l.then, orderingCause(l.constraint, l.first)), thenChanged)
		case l.effect == model.FirstGatesThen && !l.view.Runnable:
			result |= reportIf(p.Prevent(l.then, orderingCause(l.constraint, l.first)), thenChanged)
		}
	}
	return result
}

func lowest(effects model.Effects) model.Effects { return effects & -effects }

// hand has a resource apply one effect in the way of its kind.
func (p *Propagator) hand(r *model.Resource, l link) report {
	if r.Kind >= model.Clone {
		return p.applyToInstances(l)
	}
	result := p.applyToPair(l)
	if r.Kind == model.Group && l.then.Resource != nil {
		task := l.then.Task
		for _, child := range l.then.Resource.Children {
			l.then = child.Newest(task, l.node)
			if l.then != nil {
				result |= p.hand(child, l)
			}
		}
	}
	return result
}
