package glib

import (
	"iter"
	"math"
	"slices"
)

// Order stands in for a hash table whose order may be asked for later. It keeps
// only the table's history, which tables with the same history share, since
// there are very many tables and the order of few is ever needed.
// The zero value is an empty table, and an Order can be copied as a value.
type Order struct {
	last   *insertion
	copies Copies // since then
}

// Copies counts how often a table has been replaced by a copy of itself.
type Copies uint64

// Plus adds two counts. It stops at a number that no run of Pacemaker could live to reach.
func (n Copies) Plus(other Copies) Copies { return min(n+other, math.MaxUint64/2) }

// Histories holds all the histories that Orders have had.
type Histories struct{ empty insertion }

type insertion struct {
	before   Order
	entry    slot
	next     []*insertion
	versions *versions // nil until it is needed
}

// Insert returns the order after a new key has been put in the table.
func (h *Histories) Insert(o Order, key string, item int) Order {
	if o.last == nil {
		o = Order{last: &h.empty}
	}
	for _, next := range o.last.next {
		if next.entry.item == int32(item) && next.before.copies == o.copies {
			return Order{last: next}
		}
	}
	next := &insertion{before: o, entry: slot{hashOf(key), int32(item)}}
	o.last.next = append(o.last.next, next)
	return Order{last: next}
}

// Copied returns the order after the table has been replaced by a copy so many times.
func (o Order) Copied(times Copies) Order { return Order{o.last, o.copies.Plus(times)} }

// Items yields the items in the order of their keys in the table.
func (o Order) Items() iter.Seq[int] {
	if o.last == nil {
		return Table{}.Items()
	}
	return o.last.resolved().after(o.copies).Items()
}

func (last *insertion) resolved() *versions {
	if last.versions != nil {
		return last.versions
	}
	var steps []*insertion
	known := last
	for ; known.versions == nil && known.before.last != nil; known = known.before.last {
		steps = append(steps, known)
	}
	var table Table
	if known.versions != nil {
		table = known.versions.list[0]
		table.slots = slices.Clone(table.slots)
	}
	for _, step := range slices.Backward(steps) {
		if step.before.copies > 0 {
			table = (&versions{list: []Table{table}}).after(step.before.copies)
		}
		table.insert(step.entry)
	}
	last.versions = &versions{list: []Table{table}}
	return last.versions
}

// versions are a table, its copy, the copy of that, and so on. Where keys collide a copy
// can have another order than its original, but before long an order comes round again.
type versions struct {
	list   []Table
	period Copies // 0 until it is known; the last so many of the list then repeat for ever
}

func (v *versions) after(n Copies) Table {
	for v.period == 0 && n >= Copies(len(v.list)) {
		next := v.list[len(v.list)-1].Copy()
		if i := slices.IndexFunc(v.list, func(t Table) bool { return slices.Equal(t.slots, next.slots) }); i >= 0 {
			v.period = Copies(len(v.list) - i)
		} else {
			v.list = append(v.list, next)
		}
	}
	if length := Copies(len(v.list)); n >= length {
		n = length - v.period + (n-length)%v.period
	}
	return v.list[n]
}
