package pcs

import (
	"slices"

	"example.org/pacelab/scheduler/cib"
)

// eachResource makes a command that acts on a list of resources and tags.
func eachResource(act func(*Editor, *cib.Resource, *line)) runner {
	return func(e *Editor, l *line) error {
		if err := l.count(1, many, "RESOURCE..."); err != nil {
			return err
		}
		for _, word := range l.words {
			ids := []string{word}
			if tag := e.tags[word]; tag != nil {
				ids = tag.Members
			}
			for _, id := range ids {
				r, err := e.resource(id)
				if err != nil {
					return err
				}
				act(e, r, l)
			}
		}
		return nil
	}
}

func (e *Editor) disable(r *cib.Resource, _ *line) { e.setMeta(r, option{metaTargetRole, "Stopped"}) }

// enable treats a clone or bundle and what it holds as one.
func (e *Editor) enable(r *cib.Resource, _ *line) {
	if parent := e.parents[r]; parent != nil && parent.Kind != cib.Group {
		r = parent
	}
	e.setMeta(r, option{metaTargetRole, ""})
	if r.Kind != cib.Group {
		for _, child := range r.Children {
			e.setMeta(child, option{metaTargetRole, ""})
		}
	}
}

// unmanage marks the primitives, so that one can later be managed without the rest.
func (e *Editor) unmanage(r *cib.Resource, l *line) {
	for member := range family(r) {
		if member.Kind == cib.Primitive || member.Kind == cib.Bundle {
			e.setMeta(member, option{metaManaged, "false"})
		}
		if l.has(flagMonitor) {
			e.switchMonitors(member, cib.Attribute{Name: "enabled", Value: "false"})
		}
	}
}

func (e *Editor) manage(r *cib.Resource, l *line) {
	for parent := e.parents[r]; parent != nil; parent = e.parents[parent] {
		e.setMeta(parent, option{metaManaged, ""})
	}
	for member := range family(r) {
		e.setMeta(member, option{metaManaged, ""})
		if l.has(flagMonitor) {
			e.switchMonitors(member)
		}
	}
}

// switchMonitors replaces or removes the "enabled" attribute of each monitor.
func (e *Editor) switchMonitors(r *cib.Resource, enabled ...cib.Attribute) {
	for _, op := range operationsOf(r) {
		if op.Attributes.Get("name") == monitor {
			others := slices.DeleteFunc(slices.Clone(op.Attributes), func(a cib.Attribute) bool { return a.Name == "enabled" })
			assign(e, &op.Attributes, append(others, enabled...))
		}
	}
}
