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
		resources, err := e.FindResources(l.words...)
		for _, r := range resources {
			act(e, r, l)
		}
		return err
	}
}

func (e *Editor) disable(r *cib.Resource, _ *line) {
	e.SetMeta(r, cib.Attribute{Name: metaTargetRole, Value: "Stopped"})
}

// enable treats a clone or bundle and what it holds as one.
func (e *Editor) enable(r *cib.Resource, _ *line) {
	if parent := e.Parent(r); parent != nil && parent.Kind != cib.Group {
		r = parent
	}
	e.SetMeta(r, cib.Attribute{Name: metaTargetRole})
	if r.Kind != cib.Group {
		for _, child := range r.Children {
			e.SetMeta(child, cib.Attribute{Name: metaTargetRole})
		}
	}
}

// unmanage marks the primitives, so that one can later be managed without the rest.
func (e *Editor) unmanage(r *cib.Resource, l *line) {
	for member := range r.Family() {
		if member.Kind == cib.Primitive || member.Kind == cib.Bundle {
			e.SetMeta(member, cib.Attribute{Name: metaManaged, Value: "false"})
		}
		if l.has(flagMonitor) {
			e.switchMonitors(member, cib.Attribute{Name: "enabled", Value: "false"})
		}
	}
}

func (e *Editor) manage(r *cib.Resource, l *line) {
	for parent := e.Parent(r); parent != nil; parent = e.Parent(parent) {
		e.SetMeta(parent, cib.Attribute{Name: metaManaged})
	}
	for member := range r.Family() {
		e.SetMeta(member, cib.Attribute{Name: metaManaged})
		if l.has(flagMonitor) {
			e.switchMonitors(member)
		}
	}
}

// switchMonitors replaces or removes the "enabled" attribute of each monitor.
func (e *Editor) switchMonitors(r *cib.Resource, enabled ...cib.Attribute) {
	for _, op := range r.OwnOperations() {
		if op.Attributes.Get("name") == monitor {
			others := slices.DeleteFunc(slices.Clone(op.Attributes), func(a cib.Attribute) bool { return a.Name == "enabled" })
			cib.Assign(e.Editor, &op.Attributes, append(others, enabled...))
		}
	}
}
