package model

import (
	"slices"

	"example.org/pacelab/scheduler/internal/rules"
)

// nodeParameters are the parameters of a resource whose rules test the node.
type nodeParameters struct {
	byNode []*rules.Table // first for no node, and then by Node.Index
	// variants are the first few different results. What is derived from a table is shared by its address.
	variants []*rules.Table
}

// Parameters evaluates a resource's parameters for a node, which can be nil.
// The result is shared, and the first request for a node fixes it.
func (c *Cluster) Parameters(r *Resource, n *Node) *rules.Table {
	if r.Definition.parameters != nil {
		return r.Definition.parameters
	}
	place := 0
	if n != nil {
		place = 1 + n.Index
	}
	if known := r.parameters; known != nil && place < len(known.byNode) && known.byNode[place] != nil {
		return known.byNode[place]
	}
	table, reads := &c.scratch, c.NodeReads()
	table.Clear()
	for owner := r; owner != nil; owner = owner.Parent {
		context := rules.Context{Scope: owner.Definition.Scope}
		if n != nil {
			context.Node = n.Attributes
		}
		c.Fill(table, rules.Instance, owner.Definition.Parameters, &context)
	}
	if c.NodeReads() == reads {
		r.Definition.parameters = table.Clone()
		return r.Definition.parameters
	}
	if r.parameters == nil {
		r.parameters = &nodeParameters{}
	}
	known := r.parameters
	known.byNode = padded(known.byNode, 1+len(c.NodeAt))
	known.byNode[place] = known.variant(table)
	return known.byNode[place]
}

// variant returns a lasting table with the same contents.
func (p *nodeParameters) variant(table *rules.Table) *rules.Table {
	const mostVariants = 8
	if i := slices.IndexFunc(p.variants, func(known *rules.Table) bool { return slices.Equal(known.Pairs(), table.Pairs()) }); i >= 0 {
		return p.variants[i]
	}
	table = table.Clone()
	if len(p.variants) < mostVariants {
		p.variants = append(p.variants, table)
	}
	return table
}
