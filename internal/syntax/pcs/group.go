package pcs

import (
	"fmt"
	"slices"

	"example.org/pacelab/scheduler/cib"
)

// membersOf returns the list that holds a parent's children; nil is the top level.
func (e *Editor) membersOf(parent *cib.Resource) *[]*cib.Resource {
	if parent == nil {
		return &e.config.Resources
	}
	return &parent.Children
}

func (e *Editor) detach(r *cib.Resource) {
	remove(e, e.membersOf(e.parents[r]), r)
	store(e, e.parents, r, nil)
}

// reparent moves a resource to the end of a parent's children.
func (e *Editor) reparent(r, parent *cib.Resource) {
	e.detach(r)
	push(e, e.membersOf(parent), r)
	store(e, e.parents, r, parent)
}

func (e *Editor) outermost(r *cib.Resource) *cib.Resource {
	for e.parents[r] != nil {
		r = e.parents[r]
	}
	return r
}

func (e *Editor) addToGroup(l *line) error {
	if err := l.count(2, many, "GROUP RESOURCE..."); err != nil {
		return err
	}
	if err := checkDistinct(l.words[1:]); err != nil {
		return err
	}
	var members []*cib.Resource
	for _, id := range l.words[1:] {
		r, err := e.resourceOfKind(cib.Primitive, id)
		if err != nil {
			return err
		}
		if parent := e.parents[r]; parent != nil && parent.Kind != cib.Group {
			return fmt.Errorf("%q is in the %s %q", id, parent.Kind, parent.ID)
		}
		members = append(members, r)
	}
	return e.putInGroup(l, l.words[0], members)
}

func (e *Editor) putInGroup(l *line, id string, members []*cib.Resource) error {
	if e.resources[id] == nil {
		if err := e.claim(id); err != nil {
			return err
		}
		e.newResource(cib.Group, id)
	}
	group, err := e.resourceOfKind(cib.Group, id)
	if err != nil {
		return err
	}
	placed := l.has(flagBefore) || l.has(flagAfter)
	for _, r := range members {
		former := e.parents[r]
		if former == group && !placed {
			return fmt.Errorf("%q is already in %q", r.ID, id)
		}
		e.detach(r)
		store(e, e.parents, r, group)
		if former != nil && former != group && len(former.Children) == 0 {
			emptied := e.outermost(former)
			for doomed := range family(emptied) {
				if users := e.mentions[doomed.ID]; len(users) > 0 {
					return fmt.Errorf("%q would be left empty, but the constraint %q names it", doomed.ID, users[0].Common().ID)
				}
			}
			e.deleteResource(emptied)
		}
	}
	at := len(group.Children)
	if placed {
		ids := make([]string, len(group.Children))
		for i, member := range group.Children {
			ids[i] = member.ID
		}
		if at, err = l.position(ids); err != nil {
			return err
		}
	}
	insertAt(e, &group.Children, at, members...)
	return nil
}

func (e *Editor) ungroup(l *line) error {
	if err := l.count(1, many, "GROUP [RESOURCE...]"); err != nil {
		return err
	}
	group, err := e.resourceOfKind(cib.Group, l.words[0])
	if err != nil {
		return err
	}
	// The only member of a cloned group stays cloned.
	var destination *cib.Resource
	if len(group.Children) == 1 {
		destination = e.parents[group]
	}
	if len(l.words) == 1 {
		for _, member := range slices.Clone(group.Children) {
			e.reparent(member, destination)
		}
	}
	for _, id := range l.words[1:] {
		member := e.resources[id]
		if member == nil || e.parents[member] != group {
			return fmt.Errorf("%q is not in %q", id, group.ID)
		}
		e.reparent(member, destination)
	}
	if len(group.Children) == 0 {
		if e.parents[group] != destination {
			return fmt.Errorf("%q is cloned, so it cannot be left empty: unclone it first", group.ID)
		}
		e.deleteResource(group)
	}
	return nil
}
