package pcs

import (
	"fmt"

	"example.org/pacelab/internal/nearmiss"
	"example.org/pacelab/scheduler/cib"
)

// find picks the item with an id.
func find[T any](items []T, idOf func(T) string, noun, id string) (found T, err error) {
	known := make([]string, len(items))
	for i, item := range items {
		if known[i] = idOf(item); known[i] == id && id != "" {
			return item, nil
		}
	}
	return found, unknown(noun, id, known)
}

func unknown(noun, word string, known []string) error {
	return fmt.Errorf("there is no %s %q%s", noun, word, nearmiss.Hint(word, known))
}

func (e *Editor) resource(id string) (*cib.Resource, error) {
	if r := e.Resource(id); r != nil {
		return r, nil
	}
	var known []string
	for r := range e.Configuration().AllResources() {
		known = append(known, r.ID)
	}
	return nil, unknown("resource", id, known)
}

func (e *Editor) constraint(id string) (cib.Constraint, error) {
	if constraint := e.Constraint(id); constraint != nil {
		return constraint, nil
	}
	return find(e.Configuration().Constraints, func(c cib.Constraint) string { return c.Common().ID }, "constraint", id)
}

func (e *Editor) tag(id string) (*cib.Tag, error) {
	return find(e.Configuration().Tags, func(tag *cib.Tag) string { return tag.ID }, "tag", id)
}

func (e *Editor) resourceOfKind(kind cib.ResourceKind, id string) (*cib.Resource, error) {
	r, err := e.resource(id)
	if err == nil && r.Kind != kind {
		return nil, fmt.Errorf("%q is a %s, not a %s", id, r.Kind, kind)
	}
	return r, err
}
