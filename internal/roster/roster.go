// Package roster suits work that calls the same names again and again in much the same order, as one node's history after
// another calls a cluster's resources. With thousands of names, such work is mostly waiting for memory.
package roster

import (
	"iter"
	"slices"
)

// Map has each name remember the one that followed it, which spares a search. Its zero value is empty.
// Even [Map.Get] changes it, so it is not safe for concurrent use.
type Map[V any] struct {
	places  map[string]int
	entries []entry[V]
	last    int // the place of the name that was called last
}

type entry[V any] struct {
	name  string
	next  int
	value V
}

// WithRoom returns an empty map for about so many names.
func WithRoom[V any](names int) Map[V] {
	return Map[V]{places: make(map[string]int, names), entries: make([]entry[V], 0, names)}
}

// Get returns the value of a name, or else the zero value.
func (m *Map[V]) Get(name string) (value V) {
	if m.call(name) {
		return m.entries[m.last].value
	}
	return value
}

// At returns the value of a name for changing, after entering the name if it is new. The pointer is good until the next is entered.
func (m *Map[V]) At(name string) *V {
	if !m.call(name) {
		if m.places == nil {
			m.places = map[string]int{}
		}
		if len(m.entries) == cap(m.entries) {
			m.entries = slices.Grow(m.entries, len(m.entries)) // append would take many small steps
		}
		m.last, m.places[name] = len(m.entries), len(m.entries)
		m.entries = append(m.entries, entry[V]{name: name, next: m.last})
	}
	return &m.entries[m.last].value
}

// Values yields them in the order in which their names were entered.
func (m *Map[V]) Values() iter.Seq[V] {
	return func(yield func(V) bool) {
		for i := range m.entries {
			if !yield(m.entries[i].value) {
				return
			}
		}
	}
}

// call makes a name the last, if it is known.
func (m *Map[V]) call(name string) (known bool) {
	if len(m.entries) == 0 {
		return false
	}
	last := &m.entries[m.last]
	if m.entries[last.next].name != name {
		if last.name == name {
			return true
		}
		place, known := m.places[name]
		if !known {
			return false
		}
		last.next = place
	}
	m.last = last.next
	return true
}
