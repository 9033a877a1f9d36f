package model

import (
	"slices"

	"example.org/pacelab/scheduler/internal/rules"
)

// nodeParameters are the parameters of a resource whose rules test the node.
type nodeParameters struct {
	byNode map[*Node]*rules.Table
	// variants are the first few different results. What is derived from a table is shared by its address.
	variants []*rules.Table
}

// Parameters evaluates a resource's parameters for a node, which can be nil.
// The result is shared, and the first request for a node fixes it.
func (c *Cluster) Parameters(r *Resource, n *Node) *rules.Table {
	if r.Definition.parameters != nil {
		return r.Definition.parameters
	}
	if r.parameters != nil {
		if table := r.parameters.byNode[n]; table != nil {
			return table
		}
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
		r.parameters = &nodeParameters{byNode: make(map[*Node]*rules.Table, min(len(c.Nodes), 32))}
	}
	r.parameters.byNode[n] = r.parameters.variant(table)
	return r.parameters.byNode[n]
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
