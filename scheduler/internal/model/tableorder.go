package model

import (
	"math/bits"
	"slices"

	"example.org/pacelab/scheduler/transition"
)

// hashTable mimics where GLib's hash tables put their keys. Pacemaker iterates
// over such tables, and a few ties are broken by the order that results.
type hashTable struct {
	slots []hashSlot
	count int
}

type hashSlot struct {
	hash uint32 // 0 in an empty slot
	item int32
}

var largestPrimeBelow = [...]uint32{3: 7, 13, 31, 61, 127, 251, 509, 1021, 2039, 4093, 8191, 16381, 32749, 65521, 131071, 262139, 524287, 1048573}

func hashOf(key string) uint32 {
	var hash uint32
	for i := range len(key) {
		hash = 31*hash + uint32(int8(key[i]))
	}
	return max(hash, 2)
}

// probe returns the first slot in the hash's sequence that is not taken.
func probe(hash uint32, size int, taken func(slot int) bool) int {
	slot := int(hash * 11 % largestPrimeBelow[min(bits.Len(uint(size))-1, len(largestPrimeBelow)-1)])
	for step := 1; taken(slot); step++ {
		slot = (slot + step) % size
	}
	return slot
}

func (t *hashTable) insert(entry hashSlot) {
	if t.slots == nil {
		t.slots = make([]hashSlot, 8)
	}
	t.slots[probe(entry.hash, len(t.slots), func(slot int) bool { return t.slots[slot].hash != 0 })] = entry
	if t.count++; len(t.slots) <= t.count+t.count/16 {
		t.grow()
	}
}

// grow moves the keys in place, so one that is displaced is settled next.
func (t *hashTable) grow() {
	oldSize, size := len(t.slots), 1<<bits.Len(uint(float64(t.count)*1.333))
	t.slots = append(t.slots, make([]hashSlot, size-oldSize)...)
	settled := make([]bool, size)
	for from := range oldSize {
		if settled[from] {
			continue
		}
		moving := t.slots[from]
		for t.slots[from] = (hashSlot{}); moving.hash != 0; {
			to := probe(moving.hash, size, func(slot int) bool { return settled[slot] })
			settled[to], t.slots[to], moving = true, moving, t.slots[to]
		}
	}
}

func (t *hashTable) copied() (duplicate hashTable) {
	for _, slot := range t.slots {
		if slot.hash != 0 {
			duplicate.insert(slot)
		}
	}
	return duplicate
}

// InTableOrder returns the pairs in the order of a hash table filled with them.
func InTableOrder(pairs []transition.Attribute) []transition.Attribute {
	var table hashTable
	for i, pair := range pairs {
		table.insert(hashSlot{hashOf(pair.Name), int32(i)})
	}
	ordered := make([]transition.Attribute, 0, len(pairs))
	for _, slot := range table.slots {
		if slot.hash != 0 {
			ordered = append(ordered, pairs[slot.item])
		}
	}
	return ordered
}

// layout is the history of a table of candidates: its insertions and copies.
// Tables with the same history share one, and its order is worked out only on demand.
type layout struct {
	previous *layout
	inserted *Node // nil if this step was a copy
	next     []*layout
	table    *hashTable
}

// after returns the layout after inserting a node or, with nil, after a copy.
func (l *layout) after(inserted *Node) *layout {
	for _, next := range l.next {
		if next.inserted == inserted {
			return next
		}
	}
	next := &layout{previous: l, inserted: inserted}
	l.next = append(l.next, next)
	return next
}

func (l *layout) slots() []hashSlot {
	if l.table != nil {
		return l.table.slots
	}
	var steps []*layout
	known := l
	for ; known.table == nil && known.previous != nil; known = known.previous {
		steps = append(steps, known)
	}
	var table hashTable
	if known.table != nil {
		table = hashTable{slices.Clone(known.table.slots), known.table.count}
	}
	stable := false // whether a further copy would change nothing
	for _, step := range slices.Backward(steps) {
		if step.inserted != nil {
			table.insert(hashSlot{hashOf(step.inserted.ID), int32(step.inserted.Index)})
			stable = false
		} else if !stable {
			duplicate := table.copied()
			stable, table = slices.Equal(duplicate.slots, table.slots), duplicate
		}
	}
	l.table = &table
	return table.slots
}

// NodesInTableOrder returns the candidates in the order of Pacemaker's table of them.
func (c *Cluster) NodesInTableOrder(t *Candidates) (nodes []*Node) {
	if t.layout == nil {
		return nil
	}
	nodes = make([]*Node, 0, len(t.Scores))
	for _, slot := range t.layout.slots() {
		if slot.hash != 0 && t.Scores[slot.item] != Absent {
			nodes = append(nodes, c.NodeAt[slot.item])
		}
	}
	return nodes
}
