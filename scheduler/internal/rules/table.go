package rules

import (
	"maps"
	"slices"

	"example.org/pacelab/scheduler/transition"
)

// Table maps names to values and remembers their order. A nil Table is empty.
type Table struct {
	pairs []transition.Attribute
	index map[string]int // only once a scan would be slow
}

const indexedSize = 48

// NewTable returns a table with room for the given number of names.
func NewTable(size int) *Table { return &Table{pairs: make([]transition.Attribute, 0, size)} }

// TableIn returns an empty table that uses the room of a list.
func TableIn(room []transition.Attribute) Table { return Table{pairs: room[:0]} }

// Pairs returns the contents in order of insertion, for reading only.
func (t *Table) Pairs() []transition.Attribute {
	if t == nil {
		return nil
	}
	return t.pairs
}

func (t *Table) find(name string) int {
	if t == nil {
		return -1
	}
	if t.index != nil {
		return t.index[name] - 1
	}
	for i := range t.pairs {
		if t.pairs[i].Name == name {
			return i
		}
	}
	return -1
}

// Lookup finds a value.
func (t *Table) Lookup(name string) (text string, found bool) {
	if i := t.find(name); i >= 0 {
		return t.pairs[i].Value, true
	}
	return "", false
}

// Get returns a value, or "" if there is none.
func (t *Table) Get(name string) string {
	text, _ := t.Lookup(name)
	return text
}

// Has reports whether the name has a value.
func (t *Table) Has(name string) bool { return t.find(name) >= 0 }

// Set stores a value, replacing any other.
func (t *Table) Set(name, text string) {
	if i := t.find(name); i >= 0 {
		t.pairs[i].Value = text
	} else {
		t.push(name, text)
	}
}

// Default stores a value unless the name has one.
func (t *Table) Default(name, text string) {
	if t.find(name) < 0 {
		t.push(name, text)
	}
}

// Inherit stores each of the other table's values whose name has none.
func (t *Table) Inherit(other *Table) {
	for _, pair := range other.Pairs() {
		t.Default(pair.Name, pair.Value)
	}
}

// Clone returns an independent copy.
func (t *Table) Clone() *Table { return &Table{slices.Clone(t.pairs), maps.Clone(t.index)} }

// Clear empties the table, and keeps its storage.
func (t *Table) Clear() { t.pairs, t.index = t.pairs[:0], nil }

// Delete removes a name.
func (t *Table) Delete(name string) {
	if i := t.find(name); i >= 0 {
		t.pairs, t.index = slices.Delete(t.pairs, i, i+1), nil
	}
}

func (t *Table) push(name, text string) {
	t.pairs = append(t.pairs, transition.Attribute{Name: name, Value: text})
	switch {
	case t.index != nil:
		t.index[name] = len(t.pairs)
	case len(t.pairs) > indexedSize:
		t.index = make(map[string]int, 2*len(t.pairs))
		for i, pair := range t.pairs {
			t.index[pair.Name] = i + 1
		}
	}
}
