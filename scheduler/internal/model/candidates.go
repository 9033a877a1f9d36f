package model

import (
	"iter"
	"slices"

	"example.org/pacelab/scheduler/transition"
)

// Discovery says whether a resource is probed on a node. Modes compare in the order declared.
type Discovery uint8

// The values of resource-discovery.
const (
	DiscoverAlways Discovery = iota
	DiscoverNever
	DiscoverExclusive
)

// Entry is a score, such as that of one resource on one node. Change it only
// through the Journal, which knows why.
type Entry struct {
	Score     transition.Score
	Trail     Trail
	Discovery Discovery
	Present   bool
	// Parked is set while a merge keeps a positive score from turning negative.
	Parked bool
}

// Candidates are the nodes that a resource may be placed on, with their scores.
type Candidates struct {
	Entries []Entry // by Node.Index; can be shorter than the list of nodes
	layout  *layout
	// borrowed says that Entries are another table's, and must not be changed.
	borrowed bool
}

// On returns the entry for a node, or nil if it is not a candidate.
func (t *Candidates) On(n *Node) *Entry {
	if n.Index < len(t.Entries) && t.Entries[n.Index].Present {
		return &t.Entries[n.Index]
	}
	return nil
}

// Allows reports whether the node is a candidate with a score of 0 or more.
func (t *Candidates) Allows(n *Node) bool {
	entry := t.On(n)
	return entry != nil && entry.Score >= 0
}

// CopyFrom makes this table a copy of another, reusing its storage.
func (t *Candidates) CopyFrom(other *Candidates) {
	t.Entries, t.layout = append(t.Entries[:0], other.Entries...), other.layout
	t.CountCopy()
}

// Lend fills a table in the same way as another. The entries are not copied
// until Own or OwnTables, which reading a cluster's state seldom needs.
func (c *Cluster) Lend(from, to *Candidates) {
	*to = Candidates{Entries: from.Entries, layout: from.layout, borrowed: true}
	c.borrowers = append(c.borrowers, to)
}

// Own makes the entries safe to change.
func (t *Candidates) Own() {
	if t.borrowed {
		t.Entries, t.borrowed = slices.Clone(t.Entries), false
	}
}

// OwnTables makes the entries of every table safe to change.
func (c *Cluster) OwnTables() {
	for _, t := range c.borrowers {
		t.Own()
	}
	c.borrowers = nil
}

// CountCopy notes that Pacemaker would have replaced the table with a copy,
// which can change its order.
func (t *Candidates) CountCopy() {
	if t.layout != nil {
		t.layout = t.layout.after(nil)
	}
}

// Insert makes a node a candidate, replacing any entry that it had.
func (c *Cluster) Insert(t *Candidates, n *Node, entry Entry) *Entry {
	t.Own()
	if n.Index >= len(t.Entries) {
		t.Entries = append(t.Entries, make([]Entry, len(c.NodeAt)-len(t.Entries))...)
	}
	if !t.Entries[n.Index].Present {
		if t.layout == nil {
			t.layout = &c.emptyLayout
		}
		t.layout = t.layout.after(n)
	}
	entry.Present = true
	t.Entries[n.Index] = entry
	return &t.Entries[n.Index]
}

// All yields the candidates' entries by Node.Index.
func (t *Candidates) All() iter.Seq2[int, *Entry] {
	return func(yield func(int, *Entry) bool) {
		for i := range t.Entries {
			if entry := &t.Entries[i]; entry.Present && !yield(i, entry) {
				return
			}
		}
	}
}

// Each yields the candidates in no particular order.
func (c *Cluster) Each(t *Candidates) iter.Seq2[*Node, *Entry] {
	return func(yield func(*Node, *Entry) bool) {
		for i := range t.Entries {
			if entry := &t.Entries[i]; entry.Present && !yield(c.NodeAt[i], entry) {
				return
			}
		}
	}
}

// EachByName yields the candidates in natural name order.
func (c *Cluster) EachByName(t *Candidates) iter.Seq2[*Node, *Entry] {
	return func(yield func(*Node, *Entry) bool) {
		for _, node := range c.Nodes {
			if entry := t.On(node); entry != nil && !yield(node, entry) {
				return
			}
		}
	}
}

// Adjust adds to the score of a resource and its descendants on a node, which
// becomes their candidate if it was not.
func (c *Cluster) Adjust(r *Resource, n *Node, amount transition.Score, cause Cause) {
	for _, child := range r.Children {
		c.Adjust(child, n, amount, cause)
	}
	r.Candidates.Own()
	entry := r.Candidates.On(n)
	if entry == nil {
		entry = c.Insert(&r.Candidates, n, n.Base)
	}
	c.Journal.Add(entry, amount, cause)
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
	for _, node := range c.Nodes {
		c.Journal.Set(c.Insert(&r.Candidates, node, node.Base), -Infinity, cause)
	}
}

// BanWhere bans a resource, but not its descendants, on those of its candidates that meet a condition.
func (c *Cluster) BanWhere(r *Resource, cause Cause, condition func(*Node) bool) {
	r.Candidates.Own()
	for node, entry := range c.Each(&r.Candidates) {
		if condition(node) {
			c.Journal.Ban(entry, &cause)
		}
	}
}
