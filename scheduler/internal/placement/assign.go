package placement

import (
	"slices"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// finality says whether a resource that finds no node is to be stopped.
type finality bool

const (
	final     finality = true
	tentative finality = false
)

// assign places a resource, perhaps after its parent and its primaries. It
// returns the node of a primitive or a colocated group.
func (p *Placer) assign(r *model.Resource, preferred *model.Node, mode finality) *model.Node {
	switch r.Kind {
	case model.Primitive:
		return p.assignPrimitive(r, preferred, mode)
	case model.Group:
		return p.assignGroup(r, preferred, mode)
	case model.Clone:
		p.assignClone(r, preferred, mode)
	case model.Bundle:
		p.assignBundle(r, preferred, mode)
	}
	return nil
}

func (p *Placer) assignGroup(group *model.Resource, preferred *model.Node, mode finality) (first *model.Node) {
	if group.Decided || group.InProgress {
		return nil
	}
	group.InProgress, group.Role = true, group.Children[0].Role
	p.traceScores(transition.GroupScore, group)
	for _, member := range group.Children {
		node := p.assignPrimitive(member, preferred, mode)
		if first == nil && group.Colocated {
			first = node
		}
	}
	group.NextRole, group.Decided, group.InProgress = group.Children[0].NextRole, true, false
	return first
}

func (p *Placer) assignPrimitive(r *model.Resource, preferred *model.Node, mode finality) *model.Node {
	if r.Parent != nil && !r.Parent.InProgress {
		p.assign(r.Parent, preferred, mode)
	}
	if r.Decided {
		return r.Assigned
	}
	if r.InProgress {
		return nil
	}
	r.InProgress = true
	p.applyColocations(r)
	if r.NextRole == transition.Stopped {
		p.BanEverywhere(r, model.Because(transition.CauseNextRole, r, nil))
	} else if r.NextRole > r.Role && p.FrozenWithoutQuorum() {
		p.SetNextRole(r, r.Role, model.Cause{Kind: transition.CauseNoQuorum})
	}
	p.traceScores(transition.PrimitiveScore, r)
	if p.Options.Fencing && !p.HasFenceDevice {
		p.Warn(transition.WarnNoFenceDevice.Of(option.StonithEnabled), "no resource is managed: fencing is enabled, and there is no fence device")
		p.Unmanage(r, model.Cause{Kind: transition.CauseNoFenceDevice})
	}
	switch {
	case !r.Managed:
		p.leaveInPlace(r, mode)
	case p.Options.StopAll:
		p.recordNowhere(r, mode, model.Cause{Kind: transition.CauseOption, ID: option.StopAllResources})
	default:
		p.chooseNode(r, preferred, mode)
	}
	r.InProgress = false
	if r.IsConnection {
		p.settleRemoteNode(r)
	}
	return r.Assigned
}

// applyColocations takes the mandatory ones first, so that optional ones work within what those leave.
func (p *Placer) applyColocations(r *model.Resource) {
	thisWith, withThis := Colocations(r, model.AsDependent), Colocations(r, model.AsPrimary)
	for _, mandatory := range [...]bool{true, false} {
		for _, col := range thisWith {
			if col.Score.Infinite() == mandatory {
				p.followPrimary(r, col)
			}
		}
		for _, col := range withThis {
			if col.Score.Infinite() == mandatory {
				p.takeOnDependent(r, col)
			}
		}
	}
}

func (p *Placer) followPrimary(r *model.Resource, col *model.Colocation) {
	var saved *model.Candidates
	if col.DependentRole == transition.Promoted || (col.Score < 0 && !col.Score.Infinite()) {
		saved = p.copyOf(&r.Candidates)
	}
	if !col.Primary.Decided {
		p.assign(col.Primary, nil, final)
	}
	p.colocate(r, col.Primary, col)
	if saved != nil && !p.hasUsable(&r.Candidates) {
		p.replaceCandidates(r, saved)
	} else if saved != nil {
		p.release(saved)
	}
}

func (p *Placer) leaveInPlace(r *model.Resource, mode finality) {
	cause := model.Because(transition.CauseUnmanaged, r, nil)
	p.SetNextRole(r, r.Role, cause)
	if node := r.CurrentNode(); node != nil {
		p.recordChoice(r, nil, "")
		p.record(r, node, node.Base)
	} else {
		p.recordNowhere(r, mode, cause)
	}
}

// settleRemoteNode makes a connection's node available or not for all later placement.
func (p *Placer) settleRemoteNode(connection *model.Resource) {
	node := p.NodeNamed(connection.ID)
	if node == nil {
		return
	}
	if connection.Assigned != nil && connection.NextRole != transition.Stopped {
		node.Online, node.Unclean = true, node.Unclean && node.Seen
	} else {
		node.ShuttingDown = true
		p.Journal.Record(model.Subject{Aspect: model.WhyUnavailable, Node: node}, model.Because(transition.CausePlacement, connection, nil))
	}
	if p.available[node.Index] != node.Available() {
		p.available = slices.Clone(p.available)
		p.available[node.Index] = node.Available()
	}
}

func (p *Placer) chooseNode(r *model.Resource, preferred *model.Node, mode finality) {
	suggested := p.banWithoutCapacity(r)
	if preferred == nil {
		preferred = suggested
	}
	if r.Decided {
		if r.Assigned == nil {
			p.recordChoice(r, nil, "") // Its scores have changed since it was forced nowhere.
		}
		return
	}
	table, current := &r.Candidates, r.CurrentNode()
	best := p.bestNode(table, current, nil)
	if best == nil {
		p.recordNowhere(r, mode, model.Cause{})
		return
	}
	chosen, criterion, bestScore := best, transition.Criterion(""), table.Scores[best.Index]
	if preferred != nil && preferred.Available() && table.Allows(preferred) && table.Scores[preferred.Index] >= bestScore {
		chosen, criterion = preferred, transition.ByPreference
	} else if best.Available() && bestScore > 0 && canStayOn(r, current) && table.Scores[current.Index] == bestScore {
		// Among nodes tied at 0 the load decides first, so a resource without stickiness moves.
		chosen, criterion = current, transition.ByCurrentNode
	}
	// A guest that is not up can still be chosen: its launcher may start in this transition.
	entry := table.At(chosen.Index)
	if entry.Score < 0 || (!chosen.Available() && !chosen.IsGuest()) {
		p.recordNowhere(r, mode, model.Cause{})
		return
	}
	if chosen == best {
		criterion = ""
	}
	p.recordChoice(r, chosen, criterion)
	p.record(r, chosen, entry)
}

func canStayOn(r *model.Resource, current *model.Node) bool {
	inUniqueClone := r.Parent != nil && r.Parent.Kind == model.Clone && r.Parent.Unique
	return current != nil && !inUniqueClone && current.Available() && current.Base.Score >= 0 && r.Candidates.Has(current)
}

// recordChoice keeps the scores that a decision was made on. The criterion
// says what put the chosen node, if any, ahead of those that rank higher.
func (p *Placer) recordChoice(r *model.Resource, chosen *model.Node, criterion transition.Criterion) {
	if p.Journal == nil {
		return
	}
	choice := p.Journal.NewChoice(r, p.available)
	if chosen == nil {
		return
	}
	table, current := &r.Candidates, r.CurrentNode()
	isRival := func(node *model.Node) bool { return node != chosen && table.Allows(node) && node.Available() }
	winner, contest := p.contend(chosen.Index, table.Scores[chosen.Index], current), p.contest[:0]
	for i, score := range table.Scores {
		if score < 0 || (i != chosen.Index && !p.available[i]) {
			continue
		}
		contestant := model.Contestant{Index: int32(i), Load: int32(p.NodeAt[i].Load)}
		if i != chosen.Index {
			order, lostBy := p.compareContenders(winner, p.contend(i, score, current))
			if order > 0 && criterion != "" {
				lostBy = criterion
			}
			contestant.LostBy = lostBy
		}
		contest = append(contest, contestant)
	}
	p.contest, choice.Contest = contest, slices.Clone(contest)
	if len(contest) > 1 {
		choice.RunnerUp = p.bestNode(table, current, isRival)
	}
}

func (p *Placer) record(r *model.Resource, node *model.Node, entry model.Entry) {
	p.unassign(r)
	r.Decided, r.AssignedEntry = true, entry
	p.SetAssigned(r, node)
	p.addLoad(node, 1)
	p.Consume(node, r.Demand)
	p.traceAmounts(transition.Utilization, r.ID, node, r.Demand)
}

// recordNowhere decides that a primitive gets no node. The cause is needed only if its scores do not say why.
func (p *Placer) recordNowhere(r *model.Resource, mode finality, cause model.Cause) {
	p.unassign(r)
	r.Decided = true
	if cause.Given() {
		p.Journal.Record(model.Subject{Aspect: model.WhyUnplaced, Resource: r}, cause)
	}
	if cause.Kind != transition.CauseInterleave { // That overrules a choice, and makes none.
		p.recordChoice(r, nil, "")
	}
	if mode == tentative {
		return
	}
	unplaced := model.Because(transition.CausePlacement, r, nil)
	p.SetNextRole(r, transition.Stopped, unplaced)
	for _, a := range r.Actions {
		if a.Task == transition.Stop {
			p.Require(a, unplaced)
		} else if a.Task == transition.Start || (a.Recurs() && a.Expected != transition.CodeNotRunning) {
			p.Prevent(a, unplaced)
		}
	}
}

// ForceNowhere takes away the nodes of a resource's primitives, and reports whether any had one.
func (p *Placer) ForceNowhere(r *model.Resource, cause model.Cause) (hadNode bool) {
	for leaf := range r.Leaves() {
		hadNode = hadNode || leaf.Assigned != nil
		p.recordNowhere(leaf, final, cause)
	}
	return hadNode
}

// unassign makes a resource and its descendants undecided. Scores, roles and actions stay as they are.
func (p *Placer) unassign(r *model.Resource) {
	r.Decided = false
	for _, child := range r.Children {
		p.unassign(child)
	}
	if node := r.Assigned; node != nil {
		p.addLoad(node, -1)
		node.Capacity = node.Capacity.Plus(r.Demand, 1)
		p.SetAssigned(r, nil)
	}
}
