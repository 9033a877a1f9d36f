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

// checkSubjects vets the resources and tags that a new constraint names.
func (e *Editor) checkSubjects(l *line, ids ...string) error {
	for _, id := range ids {
		if e.Tag(id) != nil {
			continue
		}
		r, err := e.FindResource(id)
		if err != nil {
			return err
		}
		if outer := e.Wrapper(r); outer != nil && !l.has(flagForce) {
			return l.unlessForced(fmt.Errorf("%q is inside the %s %q: name that instead", id, outer.Kind, outer.ID))
		}
	}
	return nil
}

// addConstraint refuses a duplicate, gives the constraint an id unless it has
// one, and adds it.
func (e *Editor) addConstraint(l *line, constraint cib.Constraint, idParts ...string) error {
	rivals := e.ConstraintsOn("") // for a pattern
	for i, id := range cib.Subjects(constraint) {
		if on := e.ConstraintsOn(*id); i == 0 || len(on) < len(rivals) {
			rivals = on
		}
	}
	for _, other := range rivals {
		if duplicates(constraint, other) && !l.has(flagForce) {
			return l.unlessForced(fmt.Errorf("this duplicates the constraint %q", other.Common().ID))
		}
	}
	base := constraint.Common()
	if err := e.SettleID(&base.ID, idParts...); err != nil {
		return err
	}
	for _, set := range base.Sets {
		if err := e.SettleID(&set.ID, base.ID+"_set"); err != nil {
			return err
		}
	}
	if location, ok := constraint.(*cib.Location); ok && location.Rule != nil {
		if err := e.nameRule(location.Rule, base.ID); err != nil {
			return err
		}
	}
	e.AddConstraint(constraint)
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
		return ok && a.Pattern == b.Pattern && a.Rule != nil && b.Rule != nil && sameCondition(a.Rule, b.Rule)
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
			field{"id", &set.ID, anyText},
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
	for _, member := range members[:min(MembersInID, len(members))] {
		id += Initials(member)
	}
	return e.addConstraint(l, constraint, id)
}

// MembersInID is how many of its first members go into the id that pcs gives to a constraint with sets.
const MembersInID = 3

// Initials are the two letters that stand for a member there.
func Initials(member string) string { return member[:1] + member[len(member)-1:] }

func (e *Editor) deleteConstraints(l *line) error {
	if err := l.count(1, many, "ID..."); err != nil {
		return err
	}
	for _, id := range l.words {
		constraint, err := e.constraint(id)
		if err != nil {
			return err
		}
		e.RemoveConstraint(constraint)
	}
	return nil
}

// constraintsOn lists the constraints of one kind that name a subject.
func constraintsOn[C cib.Constraint](e *Editor, subject string) (list []C) {
	for _, constraint := range e.ConstraintsOn(subject) {
		if c, ok := constraint.(C); ok {
			list = append(list, c)
		}
	}
	return list
}
