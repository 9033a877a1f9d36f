package placement

import (
	"cmp"
	"slices"

	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// chooseRoles ranks the placed instances of a promotable clone, and promotes the best.
func (p *Placer) chooseRoles(clone *model.Resource) {
	clear(clone.Tally) // from here on it counts promoted instances
	scores := p.agentScoresOf(clone)
	for _, instance := range clone.Children {
		p.rankInitially(instance, scores)
	}
	clone.Ranked, clone.Merging = true, true
	p.rankFinally(clone)
	p.sortInstances(clone.Children, func(a, b *model.Resource) int {
		return cmp.Or(cmp.Compare(b.Rank.Score, a.Rank.Score), cmp.Compare(b.OverallRole(), a.OverallRole()))
	})
	clone.Merging = false
	promoted := 0
	for _, instance := range clone.Children {
		p.traceRank(instance)
		obstacle := p.obstacleToPromotion(instance, promoted)
		if obstacle.Given() {
			p.withhold(instance, obstacle)
			continue
		}
		promoted++
		clone.Tally[instance.SoleAssignedNode().Index]++
		for r := range instance.Tree() {
			if r.NextRole == transition.Unknown {
				p.SetNextRole(r, transition.Promoted, model.Because(transition.CauseRank, instance, nil))
			}
		}
	}
}

func (p *Placer) rankInitially(instance *model.Resource, scores agentScores) {
	if instance.OverallRole() == transition.Started {
		for r := range instance.Tree() {
			if r.Role == transition.Started {
				r.Role = transition.Unpromoted
			}
		}
	}
	node, nextRole := instance.SoleAssignedNode(), instance.OverallNextRole()
	if node == nil {
		return
	}
	priority, roleCause := &instance.Priority, model.Because(transition.CauseNextRole, instance, nil)
	switch nextRole {
	case transition.Unknown, transition.Started:
		if score, set := scores.of(instance, node); set {
			p.Journal.Set(priority, score, model.Because(transition.CauseAgentScore, instance, node))
		} else {
			// It is not promoted unless something else speaks for it.
			p.Journal.Set(priority, -1, model.Because(transition.CauseNoAgentScore, instance, node))
		}
	case transition.Stopped, transition.Unpromoted:
		p.Journal.Set(priority, -model.Infinity, roleCause)
	}
	for _, owner := range []*model.Resource{instance, instance.Parent} {
		for _, location := range slices.Backward(owner.Locations) {
			if location.Role != transition.Promoted {
				continue
			}
			if i := slices.IndexFunc(location.Scores, func(scored model.NodeScore) bool { return scored.Node == node.Index }); i >= 0 {
				p.Journal.Add(priority, location.Scores[i].Score, location.Cause)
			}
		}
	}
	for _, col := range Colocations(instance, model.AsDependent) {
		p.colocateForPromotion(instance, col)
	}
	instance.Rank = *priority
	if nextRole == transition.Promoted {
		p.Journal.Set(&instance.Rank, model.Infinity, roleCause)
	}
}

// rankFinally passes the ranks through the clone's own scores, where its locations and dependents bear on them.
func (p *Placer) rankFinally(clone *model.Resource) {
	for _, instance := range clone.Children {
		if node := instance.SoleAssignedNode(); node != nil && instance.Rank.Score >= 0 && clone.Candidates.Has(node) {
			p.AddScore(&clone.Candidates, node.Index, instance.Rank, new(model.Because(transition.CauseRank, instance, node)))
		}
	}
	if p.Release.Has(release.PrimariesCountTwice) {
		for _, col := range Colocations(clone, model.AsDependent) {
			if col.DependentRole == transition.Promoted {
				p.takeOnPrimary(clone, col)
			}
		}
	}
	for _, col := range Colocations(clone, model.AsPrimary) {
		if col.PrimaryRole == transition.Promoted {
			p.takeOnDependent(clone, col)
		}
	}
	for _, id := range clone.PromotionTickets {
		p.BanEverywhere(clone, model.Cause{Kind: transition.CauseTicket, ID: id})
	}
	for _, instance := range clone.Children {
		switch node := instance.SoleAssignedNode(); {
		case !instance.Managed && instance.NextRole == transition.Promoted:
			p.Journal.Set(&instance.Rank, model.Infinity, model.Because(transition.CauseUnmanaged, instance, nil))
		case node == nil && p.ranksInactive():
		case node == nil:
			p.Journal.Set(&instance.Rank, -model.Infinity, model.Because(transition.CausePlacement, instance, nil))
		case instance.Rank.Score >= 0 && clone.Candidates.Has(node):
			instance.Rank = clone.Candidates.At(node.Index)
		}
	}
}

// ranksInactive reports whether an instance without a node keeps its rank, though it cannot be chosen.
func (p *Placer) ranksInactive() bool { return p.Release.Has(release.InactiveRank) }

// obstacleToPromotion returns what keeps an instance from being promoted, if anything does.
func (p *Placer) obstacleToPromotion(instance *model.Resource, promoted int) model.Cause {
	clone := instance.Parent
	if instance.Rank.Score < 0 {
		return model.Because(transition.CauseRank, instance, nil)
	}
	if promoted >= clone.MaxPromoted && clone.Managed {
		return model.Because(transition.CausePromotedLimit, clone, nil)
	}
	for r := range instance.Tree() {
		switch node := r.SoleAssignedNode(); {
		case node == nil:
			return model.Because(transition.CausePlacement, r, nil)
		case !clone.Candidates.Has(node):
			return model.Because(transition.CauseParentBan, clone, node)
		case !r.Managed:
			if r.OverallRole() != transition.Promoted {
				return model.Because(transition.CauseUnmanaged, r, nil)
			}
		case r.Priority.Score < 0:
			return model.Because(transition.CauseRank, r, nil)
		case !node.Available() || (node.IsGuest() && node.Launcher().Assigned == nil):
			return model.Because(transition.CauseNodeUnavailable, nil, node)
		case int(clone.Tally[node.Index]) >= clone.MaxPromotedPerNode:
			return model.Because(transition.CausePromotedNodeLimit, clone, node)
		}
	}
	if p.FrozenWithoutQuorum() && instance.Role < transition.Promoted {
		return model.Cause{Kind: transition.CauseNoQuorum}
	}
	return model.Cause{}
}

func (p *Placer) withhold(instance *model.Resource, obstacle model.Cause) {
	for r := range instance.Tree() {
		p.Journal.Record(model.Subject{Aspect: model.WhyUnpromoted, Resource: r}, obstacle)
		p.Journal.RecordPriority(r)
		if r.Any(func(r *model.Resource) bool { return r.Assigned != nil }) {
			p.SetNextRole(r, transition.Unpromoted, obstacle)
		} else {
			p.SetNextRole(r, transition.Stopped, model.Because(transition.CausePlacement, r, nil))
		}
	}
}
