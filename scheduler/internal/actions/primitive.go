package actions

import (
	"slices"

	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/request"
	"example.org/pacelab/scheduler/transition"
)

// plan lays out the actions of one primitive. Even one that stays put gets an
// optional stop and start, so that propagation has something to make required.
type plan struct {
	*model.Cluster
	r       *model.Resource
	current *model.Node
	// mustStop and mustPromote are given if the optional restart, or its promote, is required.
	mustStop, mustPromote model.Cause
	migrates              bool
	// spared is the node on which a resource with multiple-active=stop_unexpected is left running.
	spared *model.Node
}

func addPrimitiveActions(c *model.Cluster, r *model.Resource) {
	placed := model.Because(transition.CausePlacement, r, nil)
	if r.NextRole == transition.Unknown && r.Assigned != nil {
		c.SetNextRole(r, transition.Started, placed)
	} else if r.NextRole == transition.Unknown {
		c.SetNextRole(r, transition.Stopped, placed)
	}
	p := plan{Cluster: c, r: r, current: r.CurrentNode()}
	for _, source := range r.DanglingSources {
		cause := model.Because(transition.CauseBrokenMigration, r, source)
		request.Action(c, r, stop, source, cause).Dangling = true
		if c.Options.RemoveAfterStop {
			cleanUp(c, r, source, cause)
		}
	}
	p.decide()
	p.layOutRestart()
	// Requesting a start or promote can lower the next role, so it is read afresh for each move.
	for at := r.Role; at != r.NextRole; {
		at = p.move(at, r.NextRole, model.Because(transition.CauseNextRole, r, nil))
		if at == transition.Unknown {
			break
		}
	}
	addRecurringActions(c, r)
	if p.migrates {
		addMigration(c, r, p.current)
	}
}

func (p *plan) decide() {
	r, target := p.r, p.r.Assigned
	moving := p.current != nil && target != nil && p.current != target && r.NextRole >= transition.Started
	if moving {
		p.mustStop = model.Because(transition.CausePlacement, r, nil)
		p.migrates = r.MayMigrate && r.Managed && !r.Failed && !r.StartPending && !p.current.Unclean && !target.Unclean
	}
	switch {
	case p.migrates && len(r.Active) == 2 && r.PartialSource == p.current && r.PartialTarget == target:
		// A partial migration goes on.
	case r.PartialSource != nil:
		p.mustStop, p.migrates = model.Because(transition.CauseBrokenMigration, r, r.PartialSource), false
		r.PartialSource, r.PartialTarget = nil, nil
	case r.MultiplyActive() && (r.MultipleActive == model.StopAndStart || r.MultipleActive == model.StopUnexpected):
		p.mustStop = model.Because(transition.CauseMultipleActive, r, nil)
		r.StoppingUnexpected = r.MultipleActive == model.StopUnexpected
	}
	if r.StartPending {
		request.Action(p.Cluster, r, start, target, request.Optional).AlwaysGraphed = true
	}
	switch {
	case moving:
	case r.Failed && r.MustStop:
		p.mustStop = model.Because(transition.CauseFailed, r, nil)
	case r.Failed:
		if r.NextRole == transition.Promoted {
			p.mustPromote = model.Because(transition.CauseFailed, r, nil)
		}
	case r.Blocked:
		p.mustStop = model.Because(transition.CauseUnmanaged, r, nil)
	case r.Role > transition.Started && p.current != nil && target != nil:
		forced := request.Action(p.Cluster, r, start, target, request.Optional)
		if forced.Required {
			p.mustStop = model.Cause{Kind: transition.CauseOrdering, Action: forced}
		}
	}
}

// layOutRestart goes down to Stopped and, unless the resource is to end up lower, back up to its role.
func (p *plan) layOutRestart() {
	r := p.r
	if r.StoppingUnexpected && r.NextRole > transition.Stopped {
		p.spared = r.Assigned
	}
	for at := r.Role; at != transition.Stopped; {
		at = p.move(at, transition.Stopped, p.mustStop)
	}
	if r.StoppingUnexpected && r.Assigned != nil {
		for _, a := range r.ActionsFor(stop) {
			if a.Node != p.spared && r.ActiveOn(a.Node) {
				a.Reason = model.Reason{Text: "being multiply active"}
			}
		}
	}
	for at := transition.Stopped; r.Role > at && r.Role <= r.NextRole && !r.Blocked; {
		need := p.mustStop
		if !need.Given() && at != transition.Stopped {
			need = p.mustPromote
		}
		at = p.move(at, r.Role, need)
	}
	p.spared = nil
}

// move takes one step toward a role and returns the role reached, or Unknown if there is no way.
func (p *plan) move(at, goal transition.Role, need model.Cause) transition.Role {
	switch {
	case at == transition.Stopped:
		p.start(need)
		return min(goal, transition.Unpromoted)
	case at == transition.Promoted:
		p.demote(need)
		return transition.Unpromoted
	case at == transition.Unknown || goal < at:
		p.stop(need)
		return transition.Stopped
	case goal == transition.Promoted:
		p.promote(need)
		return transition.Promoted
	}
	return transition.Unknown
}

func (p *plan) stop(need model.Cause) {
	r := p.r
	for _, node := range r.Active {
		if finishesMigration := r.PartialTarget == r.Assigned; node == p.spared || (finishesMigration && node == r.Assigned) {
			continue
		}
		if r.PartialTarget != nil && !need.Given() {
			need = model.Because(transition.CauseBrokenMigration, r, r.PartialSource)
		}
		a := request.Action(p.Cluster, r, stop, node, need)
		if r.Assigned == nil {
			a.Reason = model.Reason{Text: "node availability"}
		}
		if !r.Managed {
			p.Prevent(a, model.Because(transition.CauseUnmanaged, r, nil))
		}
		if p.Options.RemoveAfterStop {
			cleanUp(p.Cluster, r, node, need)
		}
		if r.Needs == model.NeedsUnfencing {
			p.Join(a, request.Unfencing(p.Cluster, node), model.ThenNeedsFirst)
		}
	}
}

func (p *plan) start(need model.Cause) {
	node := p.r.Assigned
	if node == nil {
		return
	}
	a := request.Action(p.Cluster, p.r, start, node, request.Optional)
	request.AfterUnfencing(p.Cluster, a, node, model.FirstForcesThen)
	if need.Given() && a.Runnable {
		p.Require(a, need)
	}
	a.Pseudo = a.Pseudo || node == p.spared
}

func (p *plan) promote(need model.Cause) {
	r, node := p.r, p.r.Assigned
	if node == nil {
		return
	}
	starts := r.ActionsFor(start)
	stuck := slices.IndexFunc(starts, func(a *model.Action) bool { return a.Node == node && !a.Runnable })
	if stuck < 0 {
		a := request.Action(p.Cluster, r, promote, node, need)
		a.Pseudo = a.Pseudo || node == p.spared
		return
	}
	for _, a := range r.ActionsFor(promote) {
		if a.Node == node {
			p.Prevent(a, model.Cause{Kind: transition.CauseOrdering, Action: starts[stuck]})
		}
	}
}

func (p *plan) demote(need model.Cause) {
	for _, node := range p.r.Active {
		if node != p.spared {
			request.Action(p.Cluster, p.r, demote, node, need)
		}
	}
}
