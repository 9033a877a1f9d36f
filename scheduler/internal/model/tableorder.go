package model

import (
	"example.org/pacelab/scheduler/internal/glib"
	"example.org/pacelab/scheduler/transition"
)

// InTableOrder returns the pairs in the order of a hash table filled with them.
func InTableOrder(pairs []transition.Attribute) []transition.Attribute {
	var table glib.Table
	for i, pair := range pairs {
		table.Insert(pair.Name, i)
	}
	ordered := make([]transition.Attribute, 0, len(pairs))
	for i := range table.Items() {
		ordered = append(ordered, pairs[i])
	}
	return ordered
}

// NodesInTableOrder returns the candidates in the order of Pacemaker's table of them.
func (c *Cluster) NodesInTableOrder(t *Candidates) []*Node {
	nodes := make([]*Node, 0, len(t.Scores))
	for i := range t.order.Items() {
		if t.Scores[i] != Absent {
			nodes = append(nodes, c.NodeAt[i])
		}
	}
	return nodes
}
