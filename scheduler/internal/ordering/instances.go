package ordering

import (
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/placement"
	"example.org/pacelab/scheduler/transition"
)

// applyToInstances is how a clone or bundle applies an effect. It is always then's instances that are walked.
func (p *Propagator) applyToInstances(l link) report {
	r := l.then.Resource
	switch {
	case r == nil:
		return 0
	case isInterleaved(l.first, l.then):
		return p.applyToPartners(l)
	}
	if l.effect == model.Ordered {
		p.summarizeGroups(l.then) // Sequence alone changes nothing.
		return 0
	}
	result, task := p.applyToPair(l), l.then.Task
	for _, instance := range r.Instances() {
		l.then = instance.Newest(task, l.node)
		if l.then == nil || !p.stateOn(l.then, l.node).Runnable {
			continue
		}
		changes := p.hand(instance, l)
		result |= changes
		if changes&thenChanged != 0 {
			p.updateSuccessors(l.then)
		}
	}
	return result
}

// summarizeGroups asks for the state of each instance of a cloned group, which has side effects.
func (p *Propagator) summarizeGroups(a *model.Action) {
	r := a.Resource
	if instances := r.Instances(); len(instances) == 0 || instances[0].Kind != model.Group || p.clock.stillHolds(p.parent(a).walkedAt, r) {
		return
	}
	for _, instance := range r.Instances() {
		if action := instance.Newest(a.Task, a.Node); action != nil {
			p.stateOn(action, a.Node)
		}
	}
	p.parent(a).walkedAt = p.clock.now
}

// isInterleaved asks the dependent side, which in the inverse of an ordering is first.
func isInterleaved(first, then *model.Action) bool {
	a, b := first.Resource, then.Resource
	switch {
	case a == nil || a == b || a.Kind < model.Clone || b.Kind < model.Clone:
		return false
	case then.Key.EndsIn(transition.Stop) || then.Key.EndsIn(transition.Demote):
		return a.Interleave
	}
	return b.Interleave
}

// applyToPartners joins each instance to its partner, and leaves the collectives' own actions alone.
func (p *Propagator) applyToPartners(l link) (result report) {
	first, then := l.first, l.then
	pairing := placement.ByAssignedNode
	if first.Key.EndsIn(transition.StopDone) || first.Key.EndsIn(transition.DemoteDone) {
		pairing = placement.ByCurrentNode
	}
	firstPhase, _ := phaseOf(first.Task)
	thenPhase, _ := phaseOf(then.Task)
	for _, instance := range then.Resource.Instances() {
		partner := p.placer.Partner(instance, first.Resource, transition.Unknown, pairing)
		if partner == nil {
			if pairing == placement.ByAssignedNode && l.effect.Has(model.FirstGatesThen|model.FirstForcesThen) {
				cause := orderingCause(l.constraint, first)
				cause.Kind, cause.Resource = transition.CauseInterleave, first.Resource
				result |= reportIf(p.forceNowhere(instance, cause), thenChanged)
			}
			continue
		}
		l.first = instanceAction(partner, p.parent(first).task, l.node, firstPhase != transition.Stop)
		l.then = instanceAction(instance, then.Task, l.node, thenPhase == transition.Promote || thenPhase == transition.Demote)
		if l.first == nil || l.then == nil {
			continue
		}
		result |= reportIf(p.JoinFor(l.constraint, l.first, l.then, l.effect), firstChanged|thenChanged)
		l.view = p.stateOn(l.first, l.node)
		result |= p.hand(instance, l)
	}
	return result
}

// instanceAction finds an instance's action or, if asked to look inside, that of the primitive in a bundle's container.
func instanceAction(instance *model.Resource, task transition.Task, node *model.Node, lookInside bool) *model.Action {
	if inside := instance.Inside(); lookInside && inside != instance {
		return inside.Newest(task, nil)
	}
	return instance.Newest(task, node)
}
