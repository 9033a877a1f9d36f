package pcs

import (
	"slices"

	"example.org/pacelab/scheduler/cib"
)

func (e *Editor) deleteResources(l *line) error {
	if err := l.count(1, many, "RESOURCE..."); err != nil {
		return err
	}
	for _, id := range l.words {
		if _, err := e.resource(id); err != nil {
			return err
		}
	}
	for _, id := range l.words {
		if r := e.resources[id]; r != nil { // it may have gone with an earlier one
			e.deleteResource(r)
		}
	}
	return nil
}

// deleteResource removes a resource, what it holds, any group or clone that it
// leaves empty, and every mention of those.
func (e *Editor) deleteResource(r *cib.Resource) {
	for parent := e.parents[r]; parent != nil && parent.Kind != cib.Bundle && len(parent.Children) == 1; parent = e.parents[r] {
		r = parent
	}
	e.detach(r)
	for doomed := range family(r) {
		e.release().resource(doomed)
		store(e, e.resources, doomed.ID, nil)
		e.forget(doomed.ID)
		e.dropDevice(doomed.ID)
		for _, tag := range slices.Clone(e.config.Tags) {
			if remove(e, &tag.Members, doomed.ID); len(tag.Members) == 0 {
				e.forget(tag.ID)
				e.removeTag(tag)
			}
		}
	}
}

// forget takes a resource or tag out of every constraint.
func (e *Editor) forget(id string) {
	for _, constraint := range slices.Backward(slices.Clone(e.mentions[id])) {
		e.dropSubject(constraint, id)
	}
}
