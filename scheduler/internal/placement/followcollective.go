package placement

import (
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

func (p *Placer) colocateWithClone(r, clone *model.Resource, col *model.Colocation) transition.Score {
	withRole := clone.Promotable && col.PrimaryRole != transition.Unknown
	switch {
	case withRole && !r.Decided:
		p.placeWithRole(r, clone, col)
	case withRole && col.DependentRole == transition.Promoted:
		return p.promoteWithRole(r, clone, col)
	case p.isInterleaved(col, clone):
		return p.colocateWithPartner(r, p.Partner(r, clone, transition.Unknown, ByAssignedNode), clone, col)
	case col.Score >= model.Infinity:
		// Quirk mandatory-clone-ignores-attribute: the node attribute and the roles are ignored.
		instances := p.instancesByNode(clone, transition.Unknown, ByAssignedNode).byNode
		p.BanWhere(r, colocationCause(col, clone), func(node *model.Node) bool { return instances[node.Index] == nil })
	default:
		return p.colocateWithEach(r, clone.Children, col)
	}
	return 0
}

func (p *Placer) isInterleaved(col *model.Colocation, clone *model.Resource) bool {
	dependent := col.Dependent
	if dependent.Kind < model.Clone || !dependent.Interleave {
		return false
	}
	if dependent.MaxPerNode != clone.MaxPerNode {
		p.Warn(transition.WarnSettingIgnored.OfSetting(col.ID, "interleave"),
			"constraint %s is not interleaved: %s and %s allow different numbers of instances on a node", col.ID, dependent.ID, clone.ID)
	}
	return dependent.MaxPerNode == clone.MaxPerNode
}

func (p *Placer) colocateWithPartner(r, partner, collective *model.Resource, col *model.Colocation) transition.Score {
	if partner != nil {
		return p.colocate(r, partner, col)
	}
	if col.Score >= model.Infinity {
		p.ForceNowhere(r, model.Cause{Kind: transition.CauseInterleave, ID: col.ID, Resource: collective})
	}
	return 0
}

// placeWithRole draws a primitive to the instances that are getting the colocation's primary role.
func (p *Placer) placeWithRole(r, clone *model.Resource, col *model.Colocation) {
	mandatory := col.Score >= model.Infinity
	if mandatory && col.DependentRole == transition.Promoted && col.PrimaryRole == transition.Promoted {
		return // Placement is left free, and promotion enforces the colocation.
	}
	classes, holders := p.classesOf(col.Attribute), map[*model.Node]*model.Resource{}
	for _, instance := range clone.Children {
		host := instance.SoleAssignedNode()
		if host == nil || instance.OverallNextRole() != col.PrimaryRole {
			continue
		}
		holders[host] = instance
		if mandatory {
			continue
		}
		wanted, cause := classes.on(host, clone), colocationCause(col, instance)
		for node := range p.Each(&r.Candidates) {
			if classes.on(node, r) == wanted {
				p.AddScore(&r.Candidates, node.Index, model.Entry{Score: col.Score}, &cause)
			}
		}
	}
	if !mandatory {
		return
	}
	// Quirk mandatory-role-adds-its-score: the node attribute is ignored, and the holder's own score is added.
	banner := p.Banner(colocationCause(col, clone))
	for node := range p.Each(&r.Candidates) {
		if holder := holders[node]; holder == nil {
			banner.Ban(&r.Candidates, node.Index)
		} else {
			p.AddScore(&r.Candidates, node.Index, firstAssigned(holder).AssignedEntry, new(colocationCause(col, holder)))
		}
	}
}

func firstAssigned(instance *model.Resource) *model.Resource {
	for _, member := range instance.Children {
		if member.Assigned != nil {
			return member
		}
	}
	return instance
}

func (p *Placer) promoteWithRole(r, clone *model.Resource, col *model.Colocation) (change transition.Score) {
	var primary *model.Resource
	if p.Release.Has(release.PromoteByAttribute) {
		primary = p.partnerByAttribute(r, clone, col)
	} else {
		primary = p.Partner(r, clone, col.PrimaryRole, ByAssignedNode)
	}
	switch {
	case primary != nil:
		change = col.Score
	case col.Score >= model.Infinity:
		change, primary = -model.Infinity, clone
	}
	p.Journal.Add(&r.Priority, change, colocationCause(col, primary))
	return change
}

// colocateWithBundle always leads to the hosts of the containers, never to bundle nodes.
func (p *Placer) colocateWithBundle(r, bundle *model.Resource, col *model.Colocation) transition.Score {
	if col.Dependent.Kind >= model.Clone {
		return p.colocateWithPartner(r, p.partnerContainer(r, bundle), bundle, col)
	}
	if col.Score < model.Infinity {
		return p.colocateWithEach(r, bundle.Containers, col)
	}
	var hosts model.NodeSet
	for _, replica := range bundle.Replicas {
		hasRole := col.PrimaryRole != transition.Promoted || (replica.Instance != nil && replica.Instance.NextRole == transition.Promoted)
		if container := replica.Container; hasRole && container.Assigned != nil && !container.Blocked {
			hosts.Add(container.Assigned)
		}
	}
	p.BanWhere(r, colocationCause(col, bundle), func(node *model.Node) bool { return !hosts.Has(node) })
	return 0
}
