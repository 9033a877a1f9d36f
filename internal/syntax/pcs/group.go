package pcs

import (
	"fmt"
	"slices"

	"example.org/pacelab/scheduler/cib"
)

func (e *Editor) addToGroup(l *line) error {
	if err := l.count(2, many, "GROUP RESOURCE..."); err != nil {
		return err
	}
	if err := checkDistinct(l.words[1:]); err != nil {
		return err
	}
	var members []*cib.Resource
	for _, id := range l.words[1:] {
		r, err := e.FindKind(cib.Primitive, id)
		if err != nil {
			return err
		}
		if parent := e.Parent(r); parent != nil && parent.Kind != cib.Group {
			return fmt.Errorf("%q is in the %s %q", id, parent.Kind, parent.ID)
		}
		members = append(members, r)
	}
	return e.putInGroup(l, l.words[0], members)
}

func (e *Editor) putInGroup(l *line, id string, members []*cib.Resource) error {
	if e.Resource(id) == nil {
		if err := e.Claim(id); err != nil {
			return err
		}
		e.newResource(cib.Group, id)
	}
	group, err := e.FindKind(cib.Group, id)
	if err != nil {
		return err
	}
	placed := l.has(flagBefore) || l.has(flagAfter)
	for _, r := range members {
		former := e.Parent(r)
		if former == group && !placed {
			return fmt.Errorf("%q is already in %q", r.ID, id)
		}
		e.Reparent(r, group)
		if former != nil && former != group && len(former.Children) == 0 {
			emptied := e.Outermost(former)
			for doomed := range emptied.Family() {
				if users := e.ConstraintsOn(doomed.ID); len(users) > 0 {
					return fmt.Errorf("%q would be left empty, but the constraint %q names it", doomed.ID, users[0].Common().ID)
				}
			}
			e.DeleteResource(emptied)
		}
	}
	if !placed {
		return nil
	}
	others := group.Children[:len(group.Children)-len(members)]
	ids := make([]string, len(others))
	for i, member := range others {
		ids[i] = member.ID
	}
	at, err := l.position(ids)
	cib.Assign(e.Editor, &group.Children, slices.Concat(others[:at], members, others[at:]))
	return err
}

func (e *Editor) ungroup(l *line) error {
	if err := l.count(1, many, "GROUP [RESOURCE...]"); err != nil {
		return err
	}
	group, err := e.FindKind(cib.Group, l.words[0])
	if err != nil {
		return err
	}
	// The only member of a cloned group stays cloned.
	var destination *cib.Resource
	if len(group.Children) == 1 {
		destination = e.Parent(group)
	}
	if len(l.words) == 1 {
		for _, member := range slices.Clone(group.Children) {
			e.Reparent(member, destination)
		}
	}
	for _, id := range l.words[1:] {
		member := e.Resource(id)
		if member == nil || e.Parent(member) != group {
			return fmt.Errorf("%q is not in %q", id, group.ID)
		}
		e.Reparent(member, destination)
	}
	if len(group.Children) == 0 {
		if e.Parent(group) != destination {
			return fmt.Errorf("%q is cloned, so it cannot be left empty: unclone it first", group.ID)
		}
		e.DeleteResource(group)
	}
	return nil
}
