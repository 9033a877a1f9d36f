package pcs

import (
	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/scheduler/cib"
)

// find picks the item with an id.
func find[T any](items []T, idOf func(T) string, noun admin.Noun, id string) (found T, err error) {
	known := make([]string, len(items))
	for i, item := range items {
		if known[i] = idOf(item); known[i] == id && id != "" {
			return item, nil
		}
	}
	return found, admin.Unknown(noun, id, known)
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
