package cib

import (
	"fmt"
	"strconv"
	"strings"
)

// sanitize drops the characters that an id cannot hold.
func sanitize(text string) string {
	kept := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '_' || r == '-' || r == '.' {
			return r
		}
		return -1
	}, text)
	return strings.TrimLeft(kept, "0123456789-.")
}

// IsID reports whether an [Editor] would give an element this id.
func IsID(text string) bool { return text != "" && sanitize(text) == text }

// Taken reports whether an id is in use.
func (e *Editor) Taken(id string) bool { return e.taken[id] }

// Claim takes an id that the user chose.
func (e *Editor) Claim(id string) error {
	if !IsID(id) {
		if name, _, found := strings.Cut(id, "="); found {
			id = name + "=..." // a misplaced parameter, whose value can be a password
		}
		return fmt.Errorf("invalid id %q: use letters, digits, '_', '-' and '.', starting with a letter or '_'", id)
	}
	if e.taken[id] {
		return fmt.Errorf("the id %q is already in use", id)
	}
	store(e, e.taken, id, true)
	return nil
}

// NewID joins parts into an id and takes it, adding -1, -2 and so on if it is in use.
func (e *Editor) NewID(parts ...string) string {
	stem := sanitize(strings.Join(parts, "-"))
	id := stem
	for n := max(1, e.suffixes[stem]); e.taken[id]; n++ {
		id = stem + "-" + strconv.Itoa(n)
		e.suffixes[stem] = n
	}
	store(e, e.taken, id, true)
	return id
}

// SettleID takes the id that the user chose, or else generates one from parts.
func (e *Editor) SettleID(id *string, parts ...string) error {
	if *id != "" {
		return e.Claim(*id)
	}
	*id = e.NewID(parts...)
	return nil
}

// Release gives up the id of an element that was taken out with [Assign] or [Remove].
func (e *Editor) Release(id string) { e.release()(id, "") }

// idVisitor is told of each element's id, and of the id that it borrows its
// content from. Either may be empty.
type idVisitor func(id, ref string)

// register returns a visitor that notes the ids of added elements, whether or not they were claimed.
func (e *Editor) register() idVisitor {
	return func(id, ref string) {
		if id != "" {
			store(e, e.taken, id, true)
		}
		if ref != "" {
			store(e, e.borrowed, ref, e.borrowed[ref]+1)
		}
	}
}

// release returns a visitor that gives up the ids of removed elements.
func (e *Editor) release() idVisitor {
	clear(e.suffixes)
	return func(id, ref string) {
		if id != "" {
			store(e, e.taken, id, false)
			e.released = append(e.released, id)
		}
		if ref != "" {
			store(e, e.borrowed, ref, e.borrowed[ref]-1)
		}
	}
}

func (visit idVisitor) sets(lists ...[]*Set) {
	for _, list := range lists {
		for _, set := range list {
			visit(set.ID, set.Ref)
			if set.Rule != nil {
				visit.condition(set.Rule)
			}
			for _, pair := range set.Pairs {
				visit(pair.ID, pair.Ref)
			}
		}
	}
}

func (visit idVisitor) condition(condition Condition) {
	switch c := condition.(type) {
	case *Rule:
		visit(c.ID, c.Ref)
		for _, child := range c.Conditions {
			visit.condition(child)
		}
	case *AttributeTest:
		visit(c.ID, "")
	case *DateTest:
		visit(c.ID, "")
		visit(c.Duration.Get("id"), "")
		visit(c.Spec.Get("id"), "")
	case *AgentTest:
		visit(c.ID, "")
	case *OperationTest:
		visit(c.ID, "")
	}
}

func (visit idVisitor) operation(op *Operation) {
	visit(op.Attributes.Get("id"), "")
	visit.sets(op.Meta, op.Parameters)
}

func (visit idVisitor) container(container *Container) {
	for _, port := range container.Ports {
		visit(port.ID, "")
	}
	for _, mount := range container.Mounts {
		visit(mount.ID, "")
	}
}

// resource leaves out the resource's children.
func (visit idVisitor) resource(r *Resource) {
	visit(r.ID, r.Template)
	visit.sets(r.Meta, r.Parameters, r.Utilization)
	if r.Operations != nil {
		visit(r.Operations.ID, r.Operations.Ref)
		for _, op := range r.Operations.List {
			visit.operation(op)
		}
	}
	if r.Container != nil {
		visit.container(r.Container)
	}
}

func (visit idVisitor) constraint(constraint Constraint) {
	visit(constraint.Common().ID, "")
	for _, set := range constraint.Common().Sets {
		visit(set.ID, set.Ref)
	}
	for _, rule := range constraint.Common().Lifetime {
		visit.condition(rule)
	}
	if location, ok := constraint.(*Location); ok && location.Rule != nil {
		visit.condition(location.Rule)
	}
}
