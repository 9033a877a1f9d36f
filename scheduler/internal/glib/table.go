// Package glib reproduces two details of the GLib library that show in Pacemaker's
// decisions: the order in which a hash table yields its keys, which breaks a few
// ties, and the course of its sort, which matters where a comparison is not transitive.
package glib

import (
	"iter"
	"math/bits"
)

// Table puts its keys where a GLib hash table does. Each stands for an item, which is a number.
type Table struct {
	slots []slot
	count int
}

type slot struct {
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
func probe(hash uint32, size int, taken func(at int) bool) int {
	at := int(hash * 11 % largestPrimeBelow[min(bits.Len(uint(size))-1, len(largestPrimeBelow)-1)])
	for step := 1; taken(at); step++ {
		at = (at + step) % size
	}
	return at
}

// Insert adds a key that the table does not have.
func (t *Table) Insert(key string, item int) { t.insert(slot{hashOf(key), int32(item)}) }

func (t *Table) insert(entry slot) {
	if t.slots == nil {
		t.slots = make([]slot, 8)
	}
	t.slots[probe(entry.hash, len(t.slots), func(at int) bool { return t.slots[at].hash != 0 })] = entry
	t.count++
	if len(t.slots) <= t.count+t.count/16 {
		t.grow()
	}
}

// grow moves the keys in place, so one that is displaced is settled next.
func (t *Table) grow() {
	oldSize, size := len(t.slots), 1<<bits.Len(uint(float64(t.count)*1.333))
	t.slots = append(t.slots, make([]slot, size-oldSize)...)
	settled := make([]bool, size)
	for from := range oldSize {
		if settled[from] {
			continue
		}
		moving := t.slots[from]
		for t.slots[from] = (slot{}); moving.hash != 0; {
			to := probe(moving.hash, size, func(at int) bool { return settled[at] })
			settled[to], t.slots[to], moving = true, moving, t.slots[to]
		}
	}
}

// Copy inserts the keys, in their order, into a new table.
func (t Table) Copy() (duplicate Table) {
	for _, entry := range t.slots {
		if entry.hash != 0 {
			duplicate.insert(entry)
		}
	}
	return duplicate
}

// Items yields the items in the order of their keys.
func (t Table) Items() iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, entry := range t.slots {
			if entry.hash != 0 && !yield(int(entry.item)) {
				return
			}
		}
	}
}
