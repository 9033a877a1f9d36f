package placement

import (
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

func colocationCause(col *model.Colocation, primary *model.Resource) model.Cause {
	return model.Cause{Kind: transition.CauseColocation, ID: col.ID, Resource: primary}
}

// colocate applies a colocation to a primitive. Before it is placed, that changes
// its scores; afterwards, its priority for promotion, by the amount returned.
func (p *Placer) colocate(r, primary *model.Resource, col *model.Colocation) transition.Score {
	switch {
	case !primary.Decided:
		return 0 // a loop of colocations
	case primary.Kind == model.Group:
		return p.colocateWithGroup(r, primary, col)
	case primary.Kind == model.Clone:
		return p.colocateWithClone(r, primary, col)
	case primary.Kind == model.Bundle:
		return p.colocateWithBundle(r, primary, col)
	}
	return p.colocateWithPrimitive(r, primary, col)
}

func (p *Placer) colocateWithEach(r *model.Resource, primaries []*model.Resource, col *model.Colocation) (change transition.Score) {
	for _, primary := range primaries {
		change = change.Plus(p.colocate(r, primary, col))
	}
	return change
}

func (p *Placer) colocateWithGroup(r, group *model.Resource, col *model.Colocation) transition.Score {
	switch mandatory := col.Score >= model.Infinity; {
	case group.Colocated && mandatory:
		return p.colocate(r, group.LastChild(), col) // the whole group must have a place
	case group.Colocated:
		return p.colocate(r, group.Children[0], col)
	case mandatory:
		p.warnNotColocated(col, group)
		return 0
	}
	return p.colocateWithEach(r, group.Children, col)
}

func (p *Placer) warnNotColocated(col *model.Colocation, group *model.Resource) {
	p.Warn(transition.Warning{Kind: transition.WarnIgnored, ID: col.ID, Resource: group.Definition.ID},
		"constraint %s is ignored: it is mandatory, and the members of %s need not share a node", col.ID, group.Definition.ID)
}

// rolesAllowPlacement reports whether the colocation's roles are those that the two resources are known to get.
func rolesAllowPlacement(r, primary *model.Resource, col *model.Colocation) bool {
	return (col.DependentRole == transition.Unknown || col.DependentRole == r.Inside().NextRole) &&
		(col.PrimaryRole == transition.Unknown || col.PrimaryRole == primary.Inside().NextRole)
}

func affectsPromotion(r *model.Resource, col *model.Colocation) bool {
	r = r.Inside()
	return col.DependentRole >= transition.Unpromoted && r.Decided && r.Parent != nil && r.Parent.Promotable
}

func (p *Placer) colocateWithPrimitive(r, primary *model.Resource, col *model.Colocation) transition.Score {
	switch {
	case !primary.Decided:
	case affectsPromotion(r, col):
		return p.adjustPriority(r, primary, col)
	case !r.Decided && rolesAllowPlacement(r, primary, col):
		p.adjustScores(r, primary, col)
	}
	return 0
}

func (p *Placer) adjustScores(r, primary *model.Resource, col *model.Colocation) {
	if primary.Assigned == nil && col.Score < 0 {
		return
	}
	table, cause := p.copyOf(&r.Candidates), colocationCause(col, primary)
	classes, open, banner := p.classesOf(col.Attribute), p.lowestOpen(), p.Banner(cause)
	classOf, mandatory, wanted := p.classesFor(classes, r), col.Score >= model.Infinity, valueClass(0)
	if primary.Assigned != nil {
		wanted = classes.on(primary.Assigned, primary)
	}
	for i, score := range table.Scores {
		switch {
		case score < open:
		case primary.Assigned == nil:
			p.AddScore(table, i, model.Entry{Score: -col.Score}, &cause)
		case mandatory && classOf[i] != wanted:
			banner.Ban(table, i)
		case !mandatory && classOf[i] == wanted:
			p.AddScore(table, i, model.Entry{Score: col.Score}, &cause)
		}
	}
	if col.Score.Infinite() || p.hasUsable(table) {
		p.replaceCandidates(r, table)
	} else {
		p.release(table)
	}
}

func (p *Placer) adjustPriority(r, primary *model.Resource, col *model.Colocation) (change transition.Score) {
	matchComesFirst := p.Release.Has(release.PrimaryRoleAfterMatch)
	if r.Assigned == nil || (primary.Assigned == nil && matchComesFirst) {
		return 0
	}
	classes, wanted, wrongRole := p.classesOf(col.Attribute), valueClass(0), false
	if primary.Assigned != nil {
		wanted = classes.on(primary.Assigned, primary)
		wrongRole = col.PrimaryRole != transition.Unknown && col.PrimaryRole != primary.Inside().NextRole
	}
	switch matches := classes.on(r.Assigned, r) == wanted; {
	case wrongRole && (matches || !matchComesFirst):
		return 0
	case matches && col.DependentRole == transition.Unpromoted:
		change = -col.Score
	case matches:
		change = col.Score
	case col.DependentRole == transition.Promoted && col.Score >= model.Infinity:
		change = -model.Infinity
	}
	p.Journal.Add(&r.Priority, change, colocationCause(col, primary))
	return change
}

// colocateForPromotion applies a colocation to an instance that has been placed.
func (p *Placer) colocateForPromotion(instance *model.Resource, col *model.Colocation) {
	var change transition.Score
	membersOnly := p.Release.Has(release.MemberPriorityOnly)
	switch {
	case instance.Kind == model.Primitive:
		p.colocate(instance, col.Primary, col)
		return
	case instance.Colocated:
		change = p.colocate(instance.Children[0], col.Primary, col)
	case col.Score >= model.Infinity:
		p.warnNotColocated(col, instance)
	case membersOnly:
		for _, member := range instance.Children {
			p.colocate(member, col.Primary, col)
		}
	default:
		// Quirk collective-primary-has-no-node: a collective primary is not resolved here, and so counts as having no node.
		for _, member := range instance.Children {
			change = change.Plus(p.colocateWithPrimitive(member, col.Primary, col))
		}
	}
	if change != 0 && !membersOnly { // The members' promotion scores can add up to more than INFINITY, which adding 0 would cut off.
		p.Journal.Add(&instance.Priority, change, colocationCause(col, col.Primary))
	}
}
