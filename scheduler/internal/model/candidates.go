package model

import (
	"iter"
	"math"

	"example.org/pacelab/scheduler/internal/glib"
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

// Entry is a score with its history. Change it only through the Journal, which knows why.
type Entry struct {
	Score transition.Score
	Trail Trail
}

// Absent stands in a table of scores for a node that is no candidate. It is below every score.
const Absent transition.Score = math.MinInt32

// Candidates are the nodes that a resource may be placed on, with their scores.
// A clone has as many tables as nodes, so the scores are packed for loops over all of them.
type Candidates struct {
	// These go by Node.Index, and can be shorter than the list of nodes. The last two are empty while all zero.
	Scores    []transition.Score
	trails    []Trail
	discovery []Discovery

	order glib.Order
	// shared says that the lists are other tables' too, and must be copied before a change.
	shared bool
}

// ScoreAt returns the score of the node with an index, or Absent.
func (t *Candidates) ScoreAt(i int) transition.Score {
	if i < len(t.Scores) {
		return t.Scores[i]
	}
	return Absent
}

// At is ScoreAt with the score's history.
func (t *Candidates) At(i int) Entry {
	if i < len(t.trails) {
		return Entry{t.Scores[i], t.trails[i]}
	}
	return Entry{Score: t.ScoreAt(i)}
}

// Has reports whether the node is a candidate.
func (t *Candidates) Has(n *Node) bool { return t.ScoreAt(n.Index) != Absent }

// Allows reports whether the node is a candidate with a score of 0 or more.
func (t *Candidates) Allows(n *Node) bool { return t.ScoreAt(n.Index) >= 0 }

// DiscoveryAt returns the mode of discovery on a candidate.
func (t *Candidates) DiscoveryAt(i int) Discovery {
	if i < len(t.discovery) {
		return t.discovery[i]
	}
	return DiscoverAlways
}

// NotExclusive yields the indexes of the candidates on which discovery is not exclusive.
func (t *Candidates) NotExclusive() iter.Seq[int] {
	return func(yield func(int) bool) {
		discovery := t.discovery
		for i, score := range t.Scores {
			if (i >= len(discovery) || discovery[i] != DiscoverExclusive) && score != Absent && !yield(i) {
				return
			}
		}
	}
}

// SetDiscovery changes the mode of discovery on a candidate.
func (t *Candidates) SetDiscovery(i int, mode Discovery) {
	if t.shared || i >= len(t.discovery) {
		if t.DiscoveryAt(i) == mode {
			return
		}
		t.own()
		t.discovery = padded(t.discovery, len(t.Scores))
	}
	t.discovery[i] = mode
}

// Put replaces the entry of a candidate.
func (t *Candidates) Put(i int, entry Entry) {
	t.own()
	t.Scores[i] = entry.Score
	if entry.Trail != 0 || i < len(t.trails) {
		t.trails = padded(t.trails, len(t.Scores))
		t.trails[i] = entry.Trail
	}
}

// Remove makes a candidate none.
func (t *Candidates) Remove(n *Node) { t.Put(n.Index, Entry{Score: Absent}) }

func padded[T any](list []T, size int) []T { return append(list, make([]T, size-len(list))...) }

// CopyFrom makes this table a copy of another, reusing its storage.
func (t *Candidates) CopyFrom(other *Candidates) {
	t.copyLists(*other)
	t.order = other.order.Copied(1)
}

func (t *Candidates) copyLists(from Candidates) {
	if t.shared {
		*t = Candidates{order: t.order}
	}
	t.Scores, t.trails, t.discovery = append(t.Scores[:0], from.Scores...), append(t.trails[:0], from.trails...), append(t.discovery[:0], from.discovery...)
}

// Share returns a table that is filled in the same way. Nothing is copied until one of them changes.
func (t *Candidates) Share() Candidates {
	t.shared = true
	return *t
}

// SharesWith reports whether two tables still share their lists.
func (t *Candidates) SharesWith(other *Candidates) bool {
	return len(t.Scores) > 0 && len(other.Scores) > 0 && &t.Scores[0] == &other.Scores[0]
}

func (t *Candidates) own() {
	if t.shared {
		t.copyLists(*t)
	}
}

// CountCopies notes that Pacemaker would have replaced the table with a copy so
// many times, which can change its order.
func (t *Candidates) CountCopies(times glib.Copies) { t.order = t.order.Copied(times) }

// Insert makes a node a candidate, replacing any entry that it had.
func (c *Cluster) Insert(t *Candidates, n *Node, entry Entry) {
	t.own()
	if !t.Has(n) {
		t.order = c.histories.Insert(t.order, n.ID, n.Index)
	}
	if known := len(t.Scores); n.Index >= known {
		t.Scores = padded(t.Scores, n.Index+1)
		for i := known; i < len(t.Scores); i++ {
			t.Scores[i] = Absent
		}
	}
	t.Put(n.Index, entry)
	t.SetDiscovery(n.Index, n.Discovery)
}

// Each yields the candidates in no particular order.
func (c *Cluster) Each(t *Candidates) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for i, score := range t.Scores {
			if score != Absent && !yield(c.NodeAt[i]) {
				return
			}
		}
	}
}

// EachByName yields the candidates in natural name order.
func (c *Cluster) EachByName(t *Candidates) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for _, node := range c.Nodes {
			if t.Has(node) && !yield(node) {
				return
			}
		}
	}
}
