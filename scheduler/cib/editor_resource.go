package cib

import (
	"iter"
	"slices"
	"strings"
)

// Family yields a resource and its descendants, parents first.
func (r *Resource) Family() iter.Seq[*Resource] {
	return func(yield func(*Resource) bool) {
		_ = yield(r) && walkResources(r.Children, r, func(descendant, _ *Resource) bool { return yield(descendant) })
	}
}

// Resource returns the resource or template with an id, or nil.
func (e *Editor) Resource(id string) *Resource { return e.resources[id] }

// Parent returns the group, clone or bundle that holds a resource, or nil.
func (e *Editor) Parent(r *Resource) *Resource { return e.parents[r] }

// Outermost returns the top-level resource that is r or holds it.
func (e *Editor) Outermost(r *Resource) *Resource {
	for e.parents[r] != nil {
		r = e.parents[r]
	}
	return r
}

// AddResource appends a top-level resource, with all that it holds. Its ids must have been claimed, or be free.
func (e *Editor) AddResource(r *Resource) {
	push(e, &e.config.Resources, r)
	e.indexResource(r, nil)
}

func (e *Editor) indexResource(r, parent *Resource) {
	e.register().resource(r)
	store(e, e.resources, r.ID, r)
	if parent != nil {
		store(e, e.parents, r, parent)
	}
	e.noteGuest(r)
	for _, child := range r.Children {
		e.indexResource(child, r)
	}
}

// membersOf returns the list that holds a parent's children; nil is the top level.
func (e *Editor) membersOf(parent *Resource) *[]*Resource {
	if parent == nil {
		return &e.config.Resources
	}
	return &parent.Children
}

// Reparent moves a resource to the end of a parent's children, or with nil of the top level.
// What it leaves stays, even if empty.
func (e *Editor) Reparent(r, parent *Resource) {
	Remove(e, e.membersOf(e.parents[r]), r)
	push(e, e.membersOf(parent), r)
	store(e, e.parents, r, parent)
}

// Casualty returns what deleting a resource takes out: that resource, or the
// outermost group or clone that would be left empty.
func (e *Editor) Casualty(r *Resource) *Resource {
	for parent := e.parents[r]; parent != nil && parent.Kind != Bundle && len(parent.Children) == 1; parent = e.parents[r] {
		r = parent
	}
	return r
}

// DeleteResource removes a resource, what it holds, any group or clone that it
// leaves empty, and every mention of those in constraints, tags and fencing levels.
func (e *Editor) DeleteResource(r *Resource) {
	r = e.Casualty(r)
	Remove(e, e.membersOf(e.parents[r]), r)
	store(e, e.parents, r, nil)
	for doomed := range r.Family() {
		e.release().resource(doomed)
		store(e, e.resources, doomed.ID, nil)
		e.forget(doomed.ID)
		e.dropDevice(doomed.ID)
		for _, tag := range slices.Backward(e.config.Tags) {
			if Remove(e, &tag.Members, doomed.ID); len(tag.Members) == 0 {
				e.DeleteTag(tag)
			}
		}
	}
}

// OwnOperations lists those that the resource defines itself, without any of a template or a reference.
func (r *Resource) OwnOperations() []*Operation {
	if r.Operations == nil {
		return nil
	}
	return r.Operations.List
}

// InsertOperation puts an operation into the list of a resource that has one of its own, or none yet.
func (e *Editor) InsertOperation(r *Resource, at int, op *Operation) {
	if r.Operations == nil {
		Assign(e, &r.Operations, &Operations{})
	}
	e.register().operation(op)
	Insert(e, &r.Operations.List, at, op)
}

// RemoveOperation takes an operation from a resource.
func (e *Editor) RemoveOperation(r *Resource, op *Operation) {
	e.release().operation(op)
	Remove(e, &r.Operations.List, op)
}

// Tag returns the tag with an id, or nil.
func (e *Editor) Tag(id string) *Tag { return e.tags[id] }

// AddTag appends a tag. Its id must have been claimed, or be free.
func (e *Editor) AddTag(tag *Tag) {
	e.register()(tag.ID, "")
	store(e, e.tags, tag.ID, tag)
	push(e, &e.config.Tags, tag)
}

// DeleteTag removes a tag, and every mention of it in constraints.
func (e *Editor) DeleteTag(tag *Tag) {
	e.forget(tag.ID)
	e.Release(tag.ID)
	store(e, e.tags, tag.ID, nil)
	Remove(e, &e.config.Tags, tag)
}

// AddLevel appends a fencing level. Its id must have been claimed, or be free.
func (e *Editor) AddLevel(level *FencingLevel) {
	e.register()(level.ID, "")
	push(e, &e.config.FencingLevels, level)
}

// RemoveLevel removes a fencing level.
func (e *Editor) RemoveLevel(level *FencingLevel) {
	e.Release(level.ID)
	Remove(e, &e.config.FencingLevels, level)
}

// dropDevice takes a deleted resource out of the levels that use it.
func (e *Editor) dropDevice(id string) {
	for _, level := range slices.Backward(e.config.FencingLevels) {
		if !strings.Contains(level.Devices, id) {
			continue
		}
		others := slices.DeleteFunc(strings.Split(level.Devices, ","), func(device string) bool { return device == id })
		if Assign(e, &level.Devices, strings.Join(others, ",")); len(others) == 0 {
			e.RemoveLevel(level)
		}
	}
}
