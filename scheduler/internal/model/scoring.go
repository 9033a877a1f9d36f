package model

import "example.org/pacelab/scheduler/transition"

// AddScore adds to the score of the candidate with an index. The amount can have a history of its own.
func (c *Cluster) AddScore(t *Candidates, i int, amount Entry, cause *Cause) {
	if c.Journal == nil && !t.shared {
		t.Scores[i] = t.Scores[i].Plus(amount.Score)
		return
	}
	entry := t.At(i)
	c.Journal.AddDerived(&entry, amount.Score, amount.Trail, *cause)
	t.Put(i, entry)
}

// SetScore replaces the score of the candidate with an index. The score can have a history of its own.
func (c *Cluster) SetScore(t *Candidates, i int, score Entry, cause *Cause) {
	entry := t.At(i)
	c.Journal.SetDerived(&entry, score.Score, score.Trail, *cause)
	t.Put(i, entry)
}

// Banner bans one candidate after another for one cause.
type Banner struct {
	cluster *Cluster
	cause   Cause
	// before and after are the last entry to be changed. With thousands of nodes, the next is mostly the same.
	before, after Entry
}

// Banner returns one for a cause.
func (c *Cluster) Banner(cause Cause) *Banner {
	return &Banner{cluster: c, cause: cause, before: Entry{Score: Absent}}
}

// Ban is SetScore for -INFINITY. It is small enough to be inlined in loops over every candidate.
func (b *Banner) Ban(t *Candidates, i int) {
	if b.cluster.Journal == nil && !t.shared {
		t.Scores[i] = -Infinity
	} else {
		b.record(t, i)
	}
}

//go:noinline
func (b *Banner) record(t *Candidates, i int) {
	if entry := t.At(i); entry != b.before {
		b.before, b.after = entry, entry
		b.cluster.Journal.Set(&b.after, -Infinity, b.cause)
	}
	t.Put(i, b.after)
}

// Adjust adds to the score of a resource and its descendants on a node, which
// becomes their candidate if it was not.
func (c *Cluster) Adjust(r *Resource, n *Node, amount transition.Score, cause Cause) {
	for _, child := range r.Children {
		c.Adjust(child, n, amount, cause)
	}
	if !r.Candidates.Has(n) {
		c.Insert(&r.Candidates, n, n.Base)
	}
	c.AddScore(&r.Candidates, n.Index, Entry{Score: amount}, &cause)
}

// Ban keeps a resource and its descendants off a node.
func (c *Cluster) Ban(r *Resource, n *Node, cause Cause) { c.Adjust(r, n, -Infinity, cause) }

// BanEverywhere bans a resource on every node. It loses its assigned node,
// which does not get its capacity back.
func (c *Cluster) BanEverywhere(r *Resource, cause Cause) {
	for _, node := range c.Nodes {
		c.Ban(r, node, cause)
	}
	c.SetAssigned(r, nil)
}

// ReplaceWithBans gives a resource, but not its descendants, a new table with every node banned.
func (c *Cluster) ReplaceWithBans(r *Resource, cause Cause) {
	r.Candidates = Candidates{}
	banner := c.Banner(cause)
	for _, node := range c.Nodes {
		c.Insert(&r.Candidates, node, node.Base)
		banner.Ban(&r.Candidates, node.Index)
	}
}

// BanWhere bans a resource, but not its descendants, on those of its candidates that meet a condition.
func (c *Cluster) BanWhere(r *Resource, cause Cause, condition func(*Node) bool) {
	banner := c.Banner(cause)
	for node := range c.Each(&r.Candidates) {
		if condition(node) {
			banner.Ban(&r.Candidates, node.Index)
		}
	}
}
