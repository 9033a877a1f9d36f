package pcs

import (
	"fmt"
	"slices"

	"example.org/pacelab/scheduler/cib"
)

type cloneStyle struct {
	suffix     string // of the generated id
	promotable bool
}

var (
	plainClone      = cloneStyle{"clone", false}
	promotableClone = cloneStyle{"clone", true}
	masterClone     = cloneStyle{"master", true}
)

// cloneStyles are the keywords of "resource create" that make a clone.
func cloneStyles() map[string]cloneStyle {
	return map[string]cloneStyle{"clone": plainClone, "promotable": promotableClone, "master": masterClone}
}

func cloneCommand(style cloneStyle) runner {
	return func(e *Editor, l *line) error {
		if err := l.count(1, many, "RESOURCE [ID] [meta NAME=VALUE...]"); err != nil {
			return err
		}
		r, err := e.FindResource(l.words[0])
		if err != nil {
			return err
		}
		head, sections := splitSections(l.words[1:], "meta")
		_, err = e.clone(r, style, head, wordsOf(sections, "meta"))
		return err
	}
}

// createMaster is the older "resource master", which names the new clone first.
func (e *Editor) createMaster(l *line) error {
	if len(l.words) > 1 && !isOption(l.words[1]) && l.words[1] != "meta" {
		l.words[0], l.words[1] = l.words[1], l.words[0]
	}
	return cloneCommand(masterClone)(e, l)
}

// clone wraps a resource, given an optional id followed by meta-attributes, and
// more of those. Constraints on the resource pass to the clone, but as in pcs
// its place in a set does not.
func (e *Editor) clone(r *cib.Resource, style cloneStyle, words, meta []string) (*cib.Resource, error) {
	switch outer, group := e.Outermost(r), e.Parent(r); {
	case outer != r && outer.Kind != cib.Group:
		return nil, fmt.Errorf("%q is already in the %s %q", r.ID, outer.Kind, outer.ID)
	case r.Kind != cib.Primitive && r.Kind != cib.Group:
		return nil, fmt.Errorf("%q is a %s, which cannot be cloned", r.ID, r.Kind)
	case group != nil && len(group.Children) == 1:
		defer e.DeleteResource(group)
	}
	id := ""
	if len(words) > 0 && !isOption(words[0]) {
		id, words = words[0], words[1:]
	}
	if err := e.SettleID(&id, r.ID, style.suffix); err != nil {
		return nil, err
	}
	clone := e.newResource(cib.Clone, id)
	e.Reparent(r, clone)
	for _, constraint := range slices.Clone(e.ConstraintsOn(r.ID)) {
		if len(constraint.Common().Sets) == 0 {
			e.RenameSubject(constraint, r.ID, id)
		}
	}
	words = slices.Concat(words, meta)
	if style.promotable {
		words = append(words, metaPromotable+"=true")
	}
	return clone, e.editMeta(clone, words)
}

func (e *Editor) unclone(l *line) error {
	if err := l.count(1, 1, "RESOURCE"); err != nil {
		return err
	}
	r, err := e.FindResource(l.words[0])
	if err != nil {
		return err
	}
	clone := e.Outermost(r)
	if clone.Kind != cib.Clone {
		return fmt.Errorf("%q is not cloned", r.ID)
	}
	// One of several members of a cloned group leaves the group, and the rest stay cloned.
	if group := e.Parent(r); group != nil && len(group.Children) > 1 {
		e.Reparent(r, nil)
		return nil
	}
	for _, child := range slices.Clone(clone.Children) {
		e.Reparent(child, nil)
	}
	e.DeleteResource(clone)
	return nil
}
