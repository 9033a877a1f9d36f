package pcs

import (
	"fmt"
	"slices"

	"example.org/pacelab/scheduler/cib"
)

func findPair(set *cib.Set, name string) int {
	return slices.IndexFunc(set.Pairs, func(pair cib.Pair) bool { return pair.Name == name })
}

// editSet adds, changes and removes pairs.
func (e *Editor) editSet(set *cib.Set, options []option) {
	for _, o := range options {
		at := findPair(set, o.name)
		switch {
		case at >= 0 && o.value == "":
			e.release()(set.Pairs[at].ID, "")
			removeAt(e, &set.Pairs, at)
		case at >= 0:
			assign(e, &set.Pairs[at].Value, o.value)
		case o.value != "":
			push(e, &set.Pairs, cib.Pair{ID: e.newID(set.ID, o.name), Name: o.name, Value: o.value})
		}
	}
}

// editFirstSet edits the first of an element's sets that is its own, making one
// with the given id if there is none and there is something to put in it.
func (e *Editor) editFirstSet(sets *[]*cib.Set, id string, options []option) {
	at := slices.IndexFunc(*sets, func(set *cib.Set) bool { return set.Ref == "" })
	if at < 0 {
		if !slices.ContainsFunc(options, func(o option) bool { return o.value != "" }) {
			return
		}
		at = len(*sets)
		push(e, sets, &cib.Set{ID: e.newID(id)})
	}
	e.editSet((*sets)[at], options)
}

// refuseDropped refuses the names that the schema forbids in some kind of set.
func refuseDropped(options []option, names ...string) error {
	for _, o := range options {
		if o.value != "" && slices.Contains(names, o.name) {
			return fmt.Errorf("Pacemaker 3.0 no longer accepts %q", o.name) //nolint:staticcheck // a proper name
		}
	}
	return nil
}

func parseUtilization(words []string) ([]option, error) {
	options, err := parseOptions(words)
	for _, o := range options {
		if o.value != "" && !passes(integer, o.value) {
			return nil, fmt.Errorf("invalid %s %q: utilization is an integer", o.name, o.value)
		}
	}
	return options, err
}
