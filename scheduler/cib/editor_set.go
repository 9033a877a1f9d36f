package cib

import (
	"slices"

	"example.org/pacelab/internal/option"
)

// AddSet appends a set to an element's list. Its ids must have been claimed, or be free.
func (e *Editor) AddSet(sets *[]*Set, set *Set) {
	e.register().sets([]*Set{set})
	push(e, sets, set)
}

// RemoveSet takes a set out of an element's list.
func (e *Editor) RemoveSet(sets *[]*Set, set *Set) {
	e.release().sets([]*Set{set})
	Remove(e, sets, set)
}

// EditSet adds and changes pairs. An empty value removes its name.
func (e *Editor) EditSet(set *Set, values ...Attribute) {
	for _, v := range values {
		at := slices.IndexFunc(set.Pairs, func(pair Pair) bool { return pair.Name == v.Name })
		switch {
		case at >= 0 && v.Value == "":
			e.release()(set.Pairs[at].ID, set.Pairs[at].Ref)
			Remove(e, &set.Pairs, set.Pairs[at])
		case at >= 0:
			Assign(e, &set.Pairs[at].Value, v.Value)
		case v.Value != "":
			push(e, &set.Pairs, Pair{ID: e.NewID(set.ID, v.Name), Name: v.Name, Value: v.Value})
		}
	}
}

// EditFirstSet edits the first of an element's sets that is its own, making one
// with the given id if there is none and there is something to put in it.
func (e *Editor) EditFirstSet(sets *[]*Set, id string, values ...Attribute) {
	at := slices.IndexFunc(*sets, func(set *Set) bool { return set.Ref == "" })
	if at < 0 {
		if !slices.ContainsFunc(values, func(v Attribute) bool { return v.Value != "" }) {
			return
		}
		at = len(*sets)
		push(e, sets, &Set{ID: e.NewID(id)})
	}
	e.EditSet((*sets)[at], values...)
}

// SetMeta edits a resource's meta-attributes.
func (e *Editor) SetMeta(r *Resource, values ...Attribute) {
	e.EditFirstSet(&r.Meta, r.ID+"-"+metaTag, values...)
	e.noteGuest(r)
}

// SetParameters edits a resource's parameters.
func (e *Editor) SetParameters(r *Resource, values ...Attribute) {
	e.EditFirstSet(&r.Parameters, r.ID+"-"+instanceTag, values...)
}

// SetUtilization edits what a resource takes of a node's capacity.
func (e *Editor) SetUtilization(r *Resource, values ...Attribute) {
	e.EditFirstSet(&r.Utilization, r.ID+"-"+utilizationTag, values...)
}

// Properties returns the set in which tools put cluster options, making it if there is none.
func (e *Editor) Properties() *Set {
	at := slices.IndexFunc(e.config.Options, func(set *Set) bool { return set.ID == option.BootstrapSet })
	if at < 0 {
		at = slices.IndexFunc(e.config.Options, func(set *Set) bool { return set.Ref == "" && set.Rule == nil })
	}
	if at < 0 {
		at = len(e.config.Options)
		push(e, &e.config.Options, &Set{ID: e.NewID(option.BootstrapSet)})
	}
	return e.config.Options[at]
}
