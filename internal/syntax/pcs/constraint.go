package pcs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

const patternPrefix = "regexp%"

// subjects are the distinct resources, tags and patterns that a constraint names.
func subjects(constraint cib.Constraint) (ids []string) {
	if location, ok := constraint.(*cib.Location); ok && location.Pattern != "" {
		return []string{patternPrefix + location.Pattern}
	}
	for _, id := range cib.Subjects(constraint) {
		ids = append(ids, *id)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// handles are the ids by which a constraint can be deleted.
func handles(constraint cib.Constraint) []string {
	if location, ok := constraint.(*cib.Location); ok && location.Rule != nil && location.Rule.ID != "" {
		return []string{location.ID, location.Rule.ID}
	}
	return []string{constraint.Common().ID}
}

func (e *Editor) indexConstraint(constraint cib.Constraint) {
	for _, id := range handles(constraint) {
		store(e, e.constraints, id, constraint)
	}
	for _, id := range subjects(constraint) {
		e.mention(id, constraint)
	}
}

func (e *Editor) mention(id string, constraint cib.Constraint) {
	store(e, e.mentions, id, append(e.mentions[id], constraint))
}

func (e *Editor) unmention(id string, constraint cib.Constraint) {
	list := e.mentions[id]
	store(e, e.mentions, id, list) // undone last, after the list has its item back
	remove(e, &list, constraint)
	e.mentions[id] = list
}

// appendConstraint adds a constraint whose ids have been claimed.
func (e *Editor) appendConstraint(constraint cib.Constraint) {
	push(e, &e.config.Constraints, constraint)
	e.indexConstraint(constraint)
}

func (e *Editor) removeConstraint(constraint cib.Constraint) {
	remove(e, &e.config.Constraints, constraint)
	e.release().constraint(constraint)
	for _, id := range handles(constraint) {
		store(e, e.constraints, id, nil)
	}
	for _, id := range subjects(constraint) {
		e.unmention(id, constraint)
	}
}

func (e *Editor) renameSubject(constraint cib.Constraint, from, to string) {
	for _, id := range cib.Subjects(constraint) {
		if *id == from {
			assign(e, id, to)
		}
	}
	e.unmention(from, constraint)
	e.mention(to, constraint)
}

// dropSubject takes an id out of a constraint's sets, and removes what is left
// empty. A constraint without sets goes altogether.
func (e *Editor) dropSubject(constraint cib.Constraint, id string) {
	base := constraint.Common()
	for at := len(base.Sets) - 1; at >= 0; at-- {
		set := base.Sets[at]
		for slices.Contains(set.Members, id) {
			remove(e, &set.Members, id)
		}
		if len(set.Members) == 0 && set.Ref == "" {
			e.release()(set.ID, "")
			removeAt(e, &base.Sets, at)
		}
	}
	e.unmention(id, constraint)
	if len(base.Sets) == 0 {
		e.removeConstraint(constraint)
	}
}

// checkSubjects vets the resources and tags that a new constraint names.
func (e *Editor) checkSubjects(l *line, ids ...string) error {
	for _, id := range ids {
		if e.tags[id] != nil {
			continue
		}
		r, err := e.resource(id)
		if err != nil {
			return err
		}
		if outer := e.outermost(r); outer != r && outer.Kind != cib.Group && !l.has(flagForce) {
			return l.unlessForced(fmt.Errorf("%q is inside the %s %q: name that instead", id, outer.Kind, outer.ID))
		}
	}
	return nil
}

// addConstraint refuses a duplicate, gives the constraint an id unless it has
// one, and adds it.
func (e *Editor) addConstraint(l *line, constraint cib.Constraint, idParts ...string) error {
	rarest := slices.MinFunc(subjects(constraint), func(a, b string) int { return len(e.mentions[a]) - len(e.mentions[b]) })
	for _, other := range e.mentions[rarest] {
		if duplicates(constraint, other) && !l.has(flagForce) {
			return l.unlessForced(fmt.Errorf("this duplicates the constraint %q", other.Common().ID))
		}
	}
	base := constraint.Common()
	if err := e.settleID(&base.ID, idParts...); err != nil {
		return err
	}
	for _, set := range base.Sets {
		set.ID = e.newID(base.ID + "_set")
	}
	if location, ok := constraint.(*cib.Location); ok && location.Rule != nil {
		if err := e.nameRule(location.Rule, base.ID); err != nil {
			return err
		}
	}
	e.appendConstraint(constraint)
	return nil
}

func duplicates(constraint, other cib.Constraint) bool {
	sameMembers := func(a, b *cib.ResourceSet) bool { return slices.Equal(a.Members, b.Members) }
	if !slices.EqualFunc(constraint.Common().Sets, other.Common().Sets, sameMembers) {
		return false
	}
	switch a := constraint.(type) {
	case *cib.Location:
		b, ok := other.(*cib.Location)
		return ok && a.Rule != nil && b.Rule != nil && sameCondition(a.Rule, b.Rule)
	case *cib.Colocation:
		b, ok := other.(*cib.Colocation)
		return ok && a.Dependent == b.Dependent && a.Primary == b.Primary &&
			sameRole(a.DependentRole, b.DependentRole) && sameRole(a.PrimaryRole, b.PrimaryRole)
	case *cib.Order:
		b, ok := other.(*cib.Order)
		return ok && a.First == b.First && a.Then == b.Then &&
			cmp.Or(a.FirstAction, start) == cmp.Or(b.FirstAction, start) && cmp.Or(a.ThenAction, start) == cmp.Or(b.ThenAction, start)
	case *cib.Ticket:
		b, ok := other.(*cib.Ticket)
		return ok && a.Ticket == b.Ticket && a.Resource == b.Resource && sameRole(a.Role, b.Role)
	}
	return false
}

const (
	started  = "Started"
	promoted = "Promoted"
)

func sameRole(a, b string) bool {
	return transition.ParseRole(cmp.Or(a, started)) == transition.ParseRole(cmp.Or(b, started))
}

// qualified reads [QUALIFIER] RESOURCE, where the qualifier is a role or an action.
func qualified(words []string, noun string, c check) (qualifier, id string, err error) {
	switch len(words) {
	case 1:
		return "", words[0], nil
	case 2:
		qualifier, err = c.apply(noun, words[0])
		return qualifier, words[1], err
	}
	return "", "", fmt.Errorf("expected a resource, with an optional %s before it, not %q", noun, words)
}

// addSetConstraint reads "A B [OPTIONS] set C ... [setoptions OPTIONS]" into a
// constraint whose own options are fields.
func (e *Editor) addSetConstraint(l *line, kind string, constraint cib.Constraint, fields ...field) error {
	head, sections := splitSections(l.words, "set", "setoptions")
	base := constraint.Common()
	var members []string
	for _, s := range append([]section{{"set", head}}, sections...) {
		if s.keyword != "set" {
			continue
		}
		ids, options := splitAtOptions(s.words)
		if len(ids) == 0 {
			return errors.New(`expected resources after "set"`)
		}
		set := &cib.ResourceSet{Members: ids}
		err := fill(options,
			field{"sequential", &set.Sequential, boolean},
			field{"require-all", &set.RequireAll, boolean},
			field{"action", &set.Action, action},
			field{"role", &set.Role, role})
		if err != nil {
			return err
		}
		base.Sets, members = append(base.Sets, set), append(members, ids...)
	}
	if err := e.checkSubjects(l, members...); err != nil {
		return err
	}
	if err := fill(wordsOf(sections, "setoptions"), append(fields, field{"id", &base.ID, anyText})...); err != nil {
		return err
	}
	id := kind + "_set_"
	for _, member := range members[:min(3, len(members))] {
		id += member[:1] + member[len(member)-1:]
	}
	return e.addConstraint(l, constraint, id)
}

func (e *Editor) deleteConstraints(l *line) error {
	if err := l.count(1, many, "ID..."); err != nil {
		return err
	}
	for _, id := range l.words {
		constraint, err := find(e.constraints, "constraint", id)
		if err != nil {
			return err
		}
		e.removeConstraint(constraint)
	}
	return nil
}

// constraintsOn lists the constraints of one kind that name a subject.
func constraintsOn[C cib.Constraint](e *Editor, subject string) (list []C) {
	for _, constraint := range e.mentions[subject] {
		if c, ok := constraint.(C); ok {
			list = append(list, c)
		}
	}
	return list
}
