package placement

import (
	"slices"

	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// Pairing says whether instances are paired by where they are going or by where they are.
type Pairing bool

// The pairings.
const (
	ByAssignedNode Pairing = true
	ByCurrentNode  Pairing = false
)

func (pairing Pairing) nodeOf(r *model.Resource) *model.Node {
	if pairing == ByAssignedNode {
		return r.SoleAssignedNode()
	}
	return r.SoleActiveNode()
}

type partnerQuery struct {
	collective *model.Resource
	role       transition.Role
	pairing    Pairing
}

type partnerIndex struct {
	byNode      []*model.Resource
	empty       bool
	arrangement int // the collective's, when it was made
}

// canPair reports whether an instance is not blocked and, unless the role is Unknown, is getting that role.
func canPair(instance *model.Resource, role transition.Role) bool {
	return (role == transition.Unknown || instance.OverallNextRole() == role) && !instance.Any(func(r *model.Resource) bool { return r.Blocked })
}

// instancesByNode returns, by Node.Index, the first instance on each node that can pair.
func (p *Placer) instancesByNode(collective *model.Resource, role transition.Role, pairing Pairing) *partnerIndex {
	query := partnerQuery{collective, role, pairing}
	index := p.partners[query]
	switch {
	case index == nil:
		index = &partnerIndex{byNode: make([]*model.Resource, len(p.NodeAt))}
		p.partners[query] = index
	case index.arrangement == collective.Arrangement:
		return index
	}
	clear(index.byNode)
	index.empty = true
	for _, instance := range collective.Instances() {
		node := pairing.nodeOf(instance)
		if node != nil && index.byNode[node.Index] == nil && canPair(instance, role) {
			index.byNode[node.Index], index.empty = instance, false
		}
	}
	index.arrangement = collective.Arrangement
	return index
}

// Partner finds the instance of a clone or bundle that shares a resource's node
// or, if it has none, is on its best candidate that has one. It can be nil.
func (p *Placer) Partner(r, collective *model.Resource, role transition.Role, pairing Pairing) *model.Resource {
	instances := p.instancesByNode(collective, role, pairing)
	if instances.empty {
		return nil
	}
	return p.partnerOn(r, pairing.nodeOf(r), func(node *model.Node) *model.Resource { return instances.byNode[node.Index] })
}

// partnerByAttribute is Partner for the primary role of a colocation, where any node with the same value of its attribute will do.
func (p *Placer) partnerByAttribute(r, clone *model.Resource, col *model.Colocation) *model.Resource {
	classes := p.classesOf(col.Attribute)
	instances := slices.DeleteFunc(slices.Clone(clone.Children), func(instance *model.Resource) bool {
		return instance.SoleAssignedNode() == nil || !canPair(instance, col.PrimaryRole)
	})
	return p.partnerOn(r, r.SoleAssignedNode(), func(node *model.Node) *model.Resource {
		for _, instance := range instances {
			if classes.on(node, instance) == classes.on(instance.SoleAssignedNode(), instance) {
				return instance
			}
		}
		return nil
	})
}

func (p *Placer) partnerOn(r *model.Resource, node *model.Node, instanceOn func(*model.Node) *model.Resource) *model.Resource {
	if node == nil {
		// Quirk partners-on-banned-nodes: banned and unavailable candidates are tried too.
		node = p.bestNode(&r.Candidates, nil, func(node *model.Node) bool { return instanceOn(node) != nil })
	}
	if node == nil {
		return nil
	}
	return instanceOn(node)
}

// hostOf returns the node of a bundle node's container, which can be nil, and any other node itself.
func hostOf(node *model.Node) *model.Node {
	if node != nil && node.Replica() != nil {
		return node.Replica().Container.Assigned
	}
	return node
}

func (p *Placer) partnerContainer(r, bundle *model.Resource) *model.Resource {
	containers, node := p.instancesByNode(bundle, transition.Unknown, ByAssignedNode).byNode, r.Assigned
	if hostOf(node) == nil {
		node = nil
	}
	return p.partnerOn(r, node, func(node *model.Node) *model.Resource {
		if host := hostOf(node); host != nil {
			return containers[host.Index]
		}
		return nil
	})
}
