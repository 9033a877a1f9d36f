package placement

import (
	"slices"

	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// chain is the set of resources that must share a node with the one being placed.
type chain struct {
	members []*model.Resource
	// joined holds, by Resource.Index, the last round in which each was a member.
	joined   []int
	round    int
	demand   model.Amounts
	ofClones map[*model.Resource][]*model.Colocation
}

func (c *chain) has(r *model.Resource) bool { return c.joined[r.Index] == c.round }

func movesAsOne(r *model.Resource) bool {
	return r.Kind == model.Group && (r.Colocated || r.Parent != nil)
}

func (c *chain) visit(r *model.Resource) {
	if c.has(r) {
		return
	}
	c.joined[r.Index], c.members = c.round, append(c.members, r)
	if movesAsOne(r) {
		for _, member := range r.Children {
			c.visit(member)
		}
		return
	}
	binds := func(dependent, primary *model.Resource, col *model.Colocation) bool {
		return col.Score >= model.Infinity && !affectsPromotion(dependent, col) && rolesAllowPlacement(dependent, primary, col)
	}
	for _, col := range Colocations(r, model.AsDependent) {
		if binds(r, col.Primary, col) {
			c.visit(col.Primary)
		}
	}
	for _, col := range c.dependentsOf(r) {
		if binds(col.Dependent, r, col) {
			c.visit(col.Dependent)
		}
	}
}

// dependentsOf leaves out those of a clone that are no clones themselves: they need not share one instance.
func (c *chain) dependentsOf(r *model.Resource) []*model.Colocation {
	if r.Kind != model.Clone {
		return Colocations(r, model.AsPrimary)
	}
	list, known := c.ofClones[r]
	if !known || r.Bundled() { // A bundle's colocations reach its clone only late.
		list = slices.DeleteFunc(slices.Clone(Colocations(r, model.AsPrimary)), func(col *model.Colocation) bool { return col.Dependent.Kind != model.Clone })
		c.ofClones[r] = list
	}
	return list
}

func (c *chain) addDemand(r *model.Resource) {
	switch {
	case r.Decided:
	case r.Kind == model.Primitive:
		c.demand = c.demand.Plus(r.Demand, 1)
	case r.Kind == model.Bundle:
		c.addDemand(r.Containers[0])
	case r.Kind == model.Clone:
		if !slices.ContainsFunc(r.Children, func(instance *model.Resource) bool { return instance.Any(c.has) }) {
			c.addDemand(r.Children[0])
		}
		for _, instance := range r.Children {
			if !c.has(instance) && instance.Any(c.has) {
				c.addDemand(instance)
			}
		}
	default:
		for i, member := range r.Children {
			if !c.has(member) && (i == 0 || movesAsOne(r)) {
				c.addDemand(member)
			}
		}
	}
}

func (p *Placer) chainDemand(r *model.Resource) model.Amounts {
	c := &p.chain
	if c.joined == nil {
		c.joined, c.ofClones = make([]int, p.ResourceCount()), map[*model.Resource][]*model.Colocation{}
	}
	c.round++
	c.members, c.demand = c.members[:0], c.demand[:0]
	c.visit(r)
	for _, member := range c.members {
		c.addDemand(member)
	}
	return c.demand
}

// shortage returns the index of an amount that the node lacks, or -1.
func shortage(node *model.Node, demand model.Amounts) int {
	return slices.IndexFunc(demand, func(amount model.Amount) bool { return amount.Value > node.Capacity.Of(amount.Name) })
}

// banWithoutCapacity rules out the nodes that are too full. If no node has room
// for all that must run with the primitive, it suggests the roomiest.
func (p *Placer) banWithoutCapacity(r *model.Resource) (suggested *model.Node) {
	if !p.hasDemand {
		return nil
	}
	usable := func(node *model.Node) bool { return node.Available() && r.Candidates.Allows(node) }
	demand := p.chainDemand(r)
	if !slices.ContainsFunc(p.NodeAt, func(node *model.Node) bool { return usable(node) && shortage(node, demand) < 0 }) {
		demand = r.Demand
		for _, node := range p.NodesInTableOrder(&r.Candidates) {
			if usable(node) && (suggested == nil || p.compareCapacity(node, suggested) < 0) {
				suggested = node
			}
		}
	}
	for node := range p.Each(&r.Candidates) {
		if lacking := shortage(node, demand); lacking >= 0 && usable(node) {
			cause := model.Cause{Kind: transition.CauseUtilization, ID: p.CapacityNames[demand[lacking].Name], Resource: r, Node: node}
			p.Journal.RecordShortage(cause, demand[lacking])
			p.Ban(r, node, cause)
		}
	}
	return suggested
}
