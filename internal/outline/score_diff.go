package outline

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"example.org/pacelab/internal/nestedjson"
)

// ScoreChange is a score that differs. Old or New is empty where a transition lacks it.
type ScoreChange struct {
	Cell
	Old string `json:"old,omitempty"`
	New string `json:"new,omitempty"`
}

func (c ScoreChange) String() string {
	return fmt.Sprintf("%s (%s) on %s: %s -> %s", c.Resource, c.Stage, c.Node, cmp.Or(c.Old, "none"), cmp.Or(c.New, "none"))
}

// ScoreChanges are kept as the rows that they are in, since of millions only a few are printed.
type ScoreChanges []rowPair

// rowPair is a row before and after. One that a transition lacks has no columns.
type rowPair struct {
	from, to *row
	count    int // of the changes
}

var noRow = &row{columns: &columns{}}

// scoreChanges walks two sorted lists together.
func scoreChanges(from, to Scores) (changes ScoreChanges) {
	var lastColumns [2]*columns
	var aligned bool
	for len(from)+len(to) > 0 {
		pair := rowPair{from: noRow, to: noRow}
		order := len(to) - len(from)
		if len(from) > 0 && len(to) > 0 {
			order = from[0].heading.compare(to[0].heading)
		}
		if order <= 0 {
			pair.from, from = &from[0], from[1:]
		}
		if order >= 0 {
			pair.to, to = &to[0], to[1:]
		}
		if both := [2]*columns{pair.from.columns, pair.to.columns}; both != lastColumns {
			lastColumns, aligned = both, sameList(both[0].nodes, both[1].nodes)
		}
		if pair.count = pair.countChanges(aligned); pair.count > 0 {
			changes = append(changes, pair)
		}
	}
	return changes
}

// each walks the columns of both rows together, and reports whether it came to their end.
func (p rowPair) each(yield func(ScoreChange) bool) bool {
	from, to := p.from.byName, p.to.byName
	for len(from)+len(to) > 0 {
		var change ScoreChange
		order := len(to) - len(from)
		if len(from) > 0 && len(to) > 0 {
			order = strings.Compare(p.from.nodes[from[0]], p.to.nodes[to[0]])
		}
		if order <= 0 {
			change.Cell, change.Old, from = p.from.heading.on(p.from.nodes[from[0]]), p.from.value(from[0]), from[1:]
		}
		if order >= 0 {
			change.Cell, change.New, to = p.to.heading.on(p.to.nodes[to[0]]), p.to.value(to[0]), to[1:]
		}
		if (order != 0 || change.Old != change.New) && !yield(change) {
			return false
		}
	}
	return true
}

// countChanges is quick for aligned rows, which list the same nodes in the same order.
func (p rowPair) countChanges(aligned bool) (count int) {
	if !aligned || p.from.scores == nil || p.to.scores == nil {
		p.each(func(ScoreChange) bool { count++; return true })
		return count
	}
	for i, old := range p.from.scores {
		if now := p.to.scores[i]; old != now && old.Plus(0) != now.Plus(0) { // Past INFINITY, they are printed alike.
			count++
		}
	}
	return count
}

// All yields the changes in order.
func (c ScoreChanges) All() iter.Seq[ScoreChange] {
	return func(yield func(ScoreChange) bool) {
		for _, pair := range c {
			if !pair.each(yield) {
				return
			}
		}
	}
}

// Count is the number of changes.
func (c ScoreChanges) Count() (count int) {
	for _, pair := range c {
		count += pair.count
	}
	return count
}

// Add appends a change.
func (c *ScoreChanges) Add(change ScoreChange) {
	*c = append(*c, rowPair{new(rowOf([]Score{{change.Cell, change.Old}})), new(rowOf([]Score{{change.Cell, change.New}})), 1})
}

// MarshalJSON writes the list of changes.
func (c ScoreChanges) MarshalJSON() ([]byte, error) {
	return nestedjson.Marshal(slices.Collect(c.All()))
}
