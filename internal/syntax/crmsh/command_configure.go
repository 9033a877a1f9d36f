package crmsh

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

func configureCommands() map[string]command {
	return map[string]command{
		"commit|verify": {"nothing more", 0, 1, func(*line) error { return nil }}, // each line is verified and committed at once
		"delete|del|rm": {"[--force] ID...", 1, -1, (*line).delete},
		"modgroup":      {"GROUP add RESOURCE [after|before RESOURCE], or GROUP remove RESOURCE", 3, 5, (*line).modifyGroup},
		"monitor":       {"RESOURCE[:ROLE] INTERVAL[:TIMEOUT]", 2, 2, (*line).addMonitor},
		"set":           {"ID.NAME VALUE", 2, 2, (*line).set},
	}
}

// define adds one statement, and does what crmsh does when it is typed rather than loaded.
func (l *line) define() error {
	s, err := parseWords(l.words)
	if err != nil {
		return err
	}
	if err := define(l.Console, s); err != nil {
		return s.blame(err)
	}
	r := l.Resource(s.ID)
	if r == nil || len(s.members) == 0 && r.Kind != cib.Bundle {
		return nil
	}
	for _, member := range r.Children {
		l.handOver(member.ID, r.ID)
	}
	if s.Keyword == "clone" && r.Children[0].Kind == cib.Primitive && !l.Lenient {
		if admin.RoleMonitors(r.Children[0].Agent) != nil {
			l.supply(r, admin.Promotable)
		}
		l.supply(r, "interleave")
	}
	if r.Kind == cib.Group {
		return nil
	}
	return l.CheckLimits()
}

// supply turns on a clone's option that the statement has left open, as crmsh 5.0 does.
func (l *line) supply(clone *cib.Resource, name string) {
	if cib.LiteralValue(clone.Meta, name) == "" {
		l.SetMeta(clone, cib.Attribute{Name: name, Value: "true"})
	}
}

// handOver makes the constraints on one resource name another. One that would then relate a resource to itself goes.
func (l *line) handOver(from, to string) {
	for _, constraint := range slices.Clone(l.ConstraintsOn(from)) {
		subjects := cib.Subjects(constraint)
		if slices.ContainsFunc(subjects, func(id *string) bool { return *id == to }) {
			l.DropSubject(constraint, from)
		} else {
			l.RenameSubject(constraint, from, to)
		}
	}
}

func (l *line) delete() error {
	force := l.takeWord(0, "--force") != "" || l.force
	for _, id := range l.words {
		if r := l.Resource(id); r != nil && r.Kind == cib.Primitive && !force && l.Cluster != nil {
			if active, err := l.FirstActive(id); err != nil || active != "" {
				return cmp.Or(err, fmt.Errorf("%q is running: stop it first (--force overrides this)", id))
			}
		}
		if !l.Taken(id) && !l.IsNode(id) && len(l.partsOf(id)) == 0 && id != "fencing_topology" {
			_, err := l.FindResource(id)
			return err
		}
	}
	for _, id := range l.words {
		if err := l.deleteObject(id); err != nil {
			return err
		}
	}
	return nil
}

// partsOf returns the locations into which the upgrade has split one with several rules.
func (l *line) partsOf(id string) []cib.Constraint {
	return slices.DeleteFunc(slices.Clone(l.Configuration().Constraints), func(c cib.Constraint) bool { return cib.WrittenID(c.Common().ID) != id })
}

// deleteObject does nothing for what has gone with an earlier object.
func (l *line) deleteObject(id string) error {
	config := l.Configuration()
	switch r := l.Resource(id); {
	case r != nil:
		l.deleteResource(r)
	case l.Tag(id) != nil:
		l.DeleteTag(l.Tag(id))
	case l.Constraint(id) != nil:
		l.RemoveConstraint(l.Constraint(id))
	case l.Node(id) != nil:
		l.DeleteNode(l.Node(id))
	case id == "fencing_topology":
		for _, level := range slices.Backward(config.FencingLevels) {
			l.RemoveLevel(level)
		}
	default:
		for _, part := range l.partsOf(id) {
			l.RemoveConstraint(part)
		}
		for _, sets := range []*[]*cib.Set{&config.Options, &config.ResourceDefaults, &config.OperationDefaults} {
			if at := slices.IndexFunc(*sets, func(set *cib.Set) bool { return set.ID == id }); at >= 0 {
				l.RemoveSet(sets, (*sets)[at])
			}
		}
		if l.Taken(id) {
			return fmt.Errorf("%q is only a part of an object", id)
		}
	}
	return nil
}

// deleteResource spares the members of a group, clone or bundle. The first of them inherits its constraints.
func (l *line) deleteResource(r *cib.Resource) {
	if len(r.Children) > 0 {
		l.handOver(r.ID, r.Children[0].ID)
	}
	for _, member := range slices.Clone(r.Children) {
		l.Reparent(member, nil)
	}
	l.DeleteResource(r)
}

func (l *line) modifyGroup() error {
	group, err := l.FindKind(cib.Group, l.words[0])
	if err != nil {
		return err
	}
	member, err := l.FindKind(cib.Primitive, l.words[2])
	if err != nil {
		return err
	}
	neighbour, side := slices.Index(group.Children, l.Resource(l.word(4))), slices.Index([]string{"before", "after"}, l.word(3))
	switch parent, verb := l.Parent(member), l.words[1]; {
	case verb == "remove" && len(l.words) == 3 && parent == group && len(group.Children) > 1:
		l.Reparent(member, nil)
	case verb == "remove" && len(l.words) == 3:
		return fmt.Errorf("%q is not one of several members of %q", member.ID, group.ID)
	case verb != "add" || len(l.words) > 3 && (side < 0 || neighbour < 0):
		return errors.New("expected add RESOURCE [after|before MEMBER], or remove RESOURCE")
	case parent != nil:
		return fmt.Errorf("%q is already in %q", member.ID, parent.ID)
	default:
		if l.Reparent(member, group); side >= 0 {
			cib.Remove(l.Editor, &group.Children, member)
			cib.Insert(l.Editor, &group.Children, neighbour+side, member)
		}
	}
	return nil
}

func (l *line) addMonitor() error {
	id, role, _ := strings.Cut(l.words[0], ":")
	interval, timeout, _ := strings.Cut(l.words[1], ":")
	r, err := l.FindKind(cib.Primitive, id)
	_, valid := value.Interval(interval)
	switch {
	case err != nil:
		return err
	case !valid:
		return fmt.Errorf("invalid interval %q", interval)
	case role != "" && transition.ParseRole(role) == transition.Unknown:
		return fmt.Errorf("invalid role %q", role)
	case r.Operations != nil && r.Operations.Ref != "":
		return fmt.Errorf("%q takes its operations from %q", id, r.Operations.Ref)
	}
	attributes := cib.Attributes{
		{Name: "id", Value: l.NewID(id, "monitor", interval)}, {Name: "name", Value: "monitor"}, {Name: "interval", Value: interval},
		{Name: "timeout", Value: timeout}, {Name: "role", Value: spelt(role, roles()...)},
	}
	l.InsertOperation(r, len(r.OwnOperations()), &cib.Operation{Attributes: slices.DeleteFunc(attributes, func(a cib.Attribute) bool { return a.Value == "" })})
	return nil
}

// set changes a parameter, meta-attribute or utilization that a resource has already.
func (l *line) set() error {
	cut := strings.LastIndexByte(l.words[0], '.')
	r, err := l.FindResource(l.words[0][:max(cut, 0)])
	if err != nil {
		return err
	}
	v := cib.Attribute{Name: l.words[0][cut+1:], Value: l.words[1]}
	kinds := []cib.SetKind{cib.ResourceParameters, cib.ResourceMeta, cib.ResourceUtilization}
	for i, sets := range [][]*cib.Set{r.Parameters, r.Meta, r.Utilization} {
		if cib.LiteralValue(sets, v.Name) != "" {
			return l.SetAsCRMResource(r, kinds[i], v, true)
		}
	}
	return fmt.Errorf("%q has no %q to change", r.ID, v.Name)
}
