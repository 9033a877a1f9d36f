package ordering

import (
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/placement"
	"example.org/pacelab/scheduler/transition"
)

// A probe can find a resource active, which could change what ought to be
// stopped. The two passes here put probes ahead of the stops that it could affect.

// restartSearch follows the starts that one probe leads to.
type restartSearch struct {
	*Propagator
	probe *model.Action
	// These are indexed by action number.
	leadsToRestart []bool
	joinedTo       []*model.Action // the last probe that was ordered before the action
}

func (p *Propagator) probeBeforeRestarts() {
	s := restartSearch{Propagator: p}
	for r := range p.Primitives() {
		for _, probe := range r.ActionsFor(transition.Monitor) {
			if s.leadsToRestart == nil {
				s.markRestarts()
			}
			s.probe = probe
			p.walk++
			for edge := probe.Out; edge != nil; edge = edge.NextOut {
				if edge.Created.Has(model.Ordered) {
					s.joinedTo[edge.Then.Number] = probe
				}
			}
			for edge := probe.Out; edge != nil; edge = edge.NextOut {
				p.holdBackInactiveInstances(edge)
				s.enter(edge.Then)
			}
		}
	}
}

// undoing returns the stops before a primitive's start, or the demotes before its promote.
func undoing(a *model.Action) []*model.Action {
	switch r := a.Resource; {
	case r == nil || r.Kind != model.Primitive:
	case a.Task == transition.Start:
		return r.ActionsFor(transition.Stop)
	case a.Task == transition.Promote:
		return r.ActionsFor(transition.Demote)
	}
	return nil
}

func descends(edge *model.Edge) bool {
	parent, child := edge.First.Resource, edge.Then.Resource
	return parent != nil && child != nil && child.Parent == parent && child.Kind <= model.Group
}

// markRestarts finds the actions from which a search can reach anything. In a cluster that is starting up there are none.
func (s *restartSearch) markRestarts() {
	s.leadsToRestart, s.joinedTo = make([]bool, len(s.progress)), make([]*model.Action, len(s.progress))
	var mark func(*model.Action)
	mark = func(a *model.Action) {
		s.leadsToRestart[a.Number] = true
		for edge := a.In; edge != nil; edge = edge.NextIn {
			if !s.leadsToRestart[edge.First.Number] && (edge.Created.Has(model.FirstForcesThen) || descends(edge)) {
				mark(edge.First)
			}
		}
	}
	for _, a := range s.Actions {
		if !s.leadsToRestart[a.Number] && len(undoing(a)) > 0 {
			mark(a)
		}
	}
}

func (s *restartSearch) enter(a *model.Action) {
	if !s.leadsToRestart[a.Number] || s.progress[a.Number].visited == s.walk {
		return
	}
	s.progress[a.Number].visited = s.walk
	probed, r := s.probe.Resource, a.Resource
	for _, undo := range undoing(a) {
		if r != probed && !undo.Pseudo && s.joinedTo[undo.Number] != s.probe {
			s.joinedTo[undo.Number] = s.probe
			s.JoinUnchecked(s.probe, undo, model.Ordered)
		}
	}
	interleaved := r != nil && r.Kind >= model.Clone && r.Interleave
	var partner *model.Resource
	if interleaved {
		partner = s.placer.Partner(probed, r, transition.Unknown, placement.ByAssignedNode)
	}
	for edge := a.Out; edge != nil; edge = edge.NextOut {
		if edge.Created.Has(model.FirstForcesThen) || (descends(edge) && r != probed.Parent && (!interleaved || edge.Then.Resource == partner)) {
			s.enter(edge.Then)
		}
	}
}

// holdBackInactiveInstances starts no new instance of a clone while its state on some node cannot be learned.
func (p *Propagator) holdBackInactiveInstances(fromProbe *model.Edge) {
	probe, cloneStart := fromProbe.First, fromProbe.Then
	clone := probe.Resource.Outer
	if probe.Runnable || clone.Kind != model.Clone || cloneStart.Resource != clone || cloneStart.Task != transition.Start ||
		fromProbe.Created.Has(model.FirstGatesThen) {
		return
	}
	for edge := cloneStart.Out; edge != nil; edge = edge.NextOut {
		if then := edge.Then; then.Task == transition.Start && then.Resource.Outer == clone && len(then.Resource.Active) == 0 {
			p.Join(probe, then, model.Ordered|model.FirstGatesThen)
		}
	}
}

func isStop(end *model.End) bool {
	if end.Action != nil {
		return end.Action.Task == transition.Stop
	}
	return end.Key.EndsIn(transition.Stop)
}

// probeBeforeStops has whatever waits for a resource's stop wait for its probes too.
func (p *Propagator) probeBeforeStops() {
	var single [1]*model.Action
	for ordering := range p.Orderings.All() {
		r, other := ordering.First.Key.Resource, ordering.Then.Key.Resource
		if r == nil || r == other || !isStop(&ordering.First) || (other != nil && other == r.Launcher && isStop(&ordering.Then)) {
			continue
		}
		effects := ordering.Effects
		if effects != model.RequiredSameNodeOnly && effects != model.SameNodeOrTarget {
			effects = model.Ordered | effects&(model.UnlessFirstMigrates|model.SameNodeOnly)
		}
		for _, probe := range r.ActionsFor(transition.Monitor) {
			for _, then := range actionsOf(&ordering.Then, &single) {
				ownUnfencing := then.IsUnfencing() && then.Node == probe.Node
				otherShutdown := then.Task == transition.Shutdown && probe.Node != nil && then.Node != probe.Node
				if !ownUnfencing && !otherShutdown {
					p.JoinFor(ordering.Constraint, probe, then, effects)
				}
			}
		}
	}
}
