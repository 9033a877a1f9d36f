package placement

import (
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

func (p *Placer) assignClone(clone *model.Resource, preferred *model.Node, mode finality) {
	if clone.Decided || clone.InProgress {
		return
	}
	clone.InProgress = true
	if clone.Promotable {
		p.addAgentScores(clone)
	}
	for _, col := range Colocations(clone, model.AsDependent) {
		p.assign(col.Primary, preferred, mode)
	}
	for _, col := range Colocations(clone, model.AsPrimary) {
		p.takeOnDependent(clone, col)
	}
	p.traceScores(transition.CloneScore, clone)
	p.sortInstances(clone.Children, nil)
	p.placeInstances(clone, clone.Children)
	if clone.Promotable {
		p.chooseRoles(clone)
	}
	clone.Decided, clone.InProgress = true, false
	clone.Rearrange()
}

// placeInstances first keeps instances where they are, as far as that spreads them evenly, and then places the rest.
func (p *Placer) placeInstances(collective *model.Resource, instances []*model.Resource) {
	collective.Tally = make([]int32, len(p.NodeAt))
	available := 0
	for node := range p.Each(&collective.Candidates) {
		if node.Available() {
			available++
		}
	}
	fairShare, room := 1, collective.MaxTotal
	if available > 0 {
		fairShare = max(1, room/available)
	}
	for _, instance := range instances {
		if current := instance.CurrentNode(); room > 0 && mayKeep(instance, current, fairShare) && p.keep(instance, current, room) {
			room--
		}
	}
	for _, instance := range instances {
		switch {
		case instance.Decided:
		case room <= 0:
			p.BanEverywhere(instance, model.Because(transition.CauseTotalLimit, collective, nil))
			for leaf := range instance.Leaves() {
				p.recordChoice(leaf, nil, "")
			}
		default:
			node := p.attempt(instance, nil, final)
			if node != nil {
				countInstance(collective, node)
				room--
			}
		}
	}
}

func mayKeep(instance *model.Resource, current *model.Node, fairShare int) bool {
	return current != nil && !instance.Decided && !instance.Failed && current.Available() && current.Base.Score >= 0 &&
		int(instance.Parent.Tally[current.Index]) < fairShare && instance.Candidates.Allows(current)
}

// keep tries to leave an instance on its node. Each better node that it is drawn
// to is reserved for another instance, for as long as there are enough of those.
func (p *Placer) keep(instance *model.Resource, current *model.Node, room int) (kept bool) {
	var saved []*model.Candidates
	for r := range instance.Tree() {
		saved = append(saved, p.copyOf(&r.Candidates))
	}
	collective := instance.Parent
	tally := collective.Tally // A bundle that is asked for again on the way starts another, which does not outlast this.
	var reserved []*int32
	for !kept && len(reserved) < room {
		node := p.attempt(instance, current, tentative)
		kept = node == current
		if kept {
			break
		}
		i := 0
		for r := range instance.Tree() {
			r.Candidates.CopyFrom(saved[i])
			i++
		}
		if node == nil {
			instance.Decided = false // Quirk group-members-stay-decided: the members of a group stay decided.
			break
		}
		p.unassign(instance)
		reserved = append(reserved, countInstance(collective, node))
	}
	for _, count := range reserved {
		*count--
	}
	collective.Tally = tally
	if kept {
		countInstance(collective, current)
	}
	for _, table := range saved {
		p.release(table)
	}
	return kept
}

// countInstance adds to a node's tally, and returns that. A node that is no candidate has none to speak of.
func countInstance(collective *model.Resource, node *model.Node) (count *int32) {
	if !collective.Candidates.Has(node) {
		return new(int32)
	}
	collective.Tally[node.Index]++
	return &collective.Tally[node.Index]
}

func (p *Placer) attempt(instance *model.Resource, preferred *model.Node, mode finality) *model.Node {
	if instance.InProgress {
		return nil
	}
	p.closeNodes(instance, instance)
	for _, member := range instance.Children {
		p.closeNodes(instance, member)
	}
	return p.assign(instance, preferred, mode)
}

// closeNodes bans an instance, or a member of it, from those of the instance's candidates that the collective cannot use.
func (p *Placer) closeNodes(instance, r *model.Resource) {
	collective := instance.Parent
	table, own, allowed := &r.Candidates, instance.Candidates.Scores, collective.Candidates.Scores
	available, tally, limit, open := p.available, collective.Tally, int32(collective.MaxPerNode), p.lowestOpen()
	unrecorded := p.Banner(model.Cause{})
	if instance.Orphan {
		allowed = nil
	}
	for i, score := range table.Scores[:min(len(table.Scores), len(own))] {
		switch {
		case score < open || own[i] == model.Absent, i < len(allowed) && allowed[i] >= 0 && available[i] && tally[i] < limit:
		case p.Journal == nil:
			unrecorded.Ban(table, i)
		default:
			cause, source := whyClosed(instance, p.NodeAt[i], available[i])
			p.SetScore(table, i, model.Entry{Score: -model.Infinity, Trail: source}, &cause)
		}
	}
}

func whyClosed(instance *model.Resource, node *model.Node, available bool) (cause model.Cause, source model.Trail) {
	cause = model.Because(transition.CauseNodeLimit, instance.Parent, node)
	switch allowed := instance.Parent.Candidates.At(node.Index); {
	case instance.Orphan:
		cause.Kind = transition.CauseTotalLimit
	case !available:
		cause.Kind = transition.CauseNodeUnavailable
	case allowed.Score == model.Absent:
		cause.Kind = transition.CauseParentBan
	case allowed.Score < 0:
		cause.Kind, source = transition.CauseParentBan, allowed.Trail
	}
	return cause, source
}
