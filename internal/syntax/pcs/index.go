package pcs

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/internal/nearmiss"
	"example.org/pacelab/scheduler/cib"
)

// index lets a line take time in proportion to what it touches.
type index struct {
	taken    map[string]bool // the ids in use
	borrowed map[string]int  // how many id-ref and template attributes name an id
	released []string        // the ids that the present line gave up
	suffixes map[string]int  // for a stem, a suffix below which all are taken

	resources   map[string]*cib.Resource
	parents     map[*cib.Resource]*cib.Resource
	launchers   map[string]*cib.Resource // by guest name; may be stale, so use launcher
	tags        map[string]*cib.Tag
	constraints map[string]cib.Constraint   // by its own id and that of its rule
	mentions    map[string][]cib.Constraint // by subject
}

func (e *Editor) buildIndex() {
	e.index = index{
		taken: map[string]bool{}, borrowed: map[string]int{}, suffixes: map[string]int{},
		resources: map[string]*cib.Resource{}, parents: map[*cib.Resource]*cib.Resource{},
		launchers: map[string]*cib.Resource{}, tags: map[string]*cib.Tag{},
		constraints: map[string]cib.Constraint{}, mentions: map[string][]cib.Constraint{},
	}
	note := idVisitor(func(id, ref string) {
		e.taken[id] = true
		e.borrowed[ref]++
	})
	note.sets(e.config.Options, e.config.ResourceDefaults, e.config.OperationDefaults)
	for _, node := range e.config.Nodes {
		note.sets(node.Attributes, node.Utilization)
	}
	for r, parent := range e.config.AllResources() {
		note.resource(r)
		e.resources[r.ID], e.parents[r] = r, parent
		e.launchers[cib.LiteralValue(r.Meta, metaRemoteNode)] = r
	}
	for _, constraint := range e.config.Constraints {
		note.constraint(constraint)
		e.indexConstraint(constraint)
	}
	for _, tag := range e.config.Tags {
		note(tag.ID, "")
		e.tags[tag.ID] = tag
	}
	for _, level := range e.config.FencingLevels {
		note(level.ID, "")
	}
}

// family yields resources and their descendants, parents first.
func family(roots ...*cib.Resource) iter.Seq[*cib.Resource] {
	return func(yield func(*cib.Resource) bool) {
		for _, root := range roots {
			if !yield(root) {
				return
			}
			for descendant := range family(root.Children...) {
				if !yield(descendant) {
					return
				}
			}
		}
	}
}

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

// claim takes an id that the user chose.
func (e *Editor) claim(id string) error {
	if id == "" || sanitize(id) != id {
		return fmt.Errorf("invalid id %q: use letters, digits, '_', '-' and '.', starting with a letter or '_'", id)
	}
	if e.taken[id] {
		return fmt.Errorf("the id %q is already in use", id)
	}
	store(e, e.taken, id, true)
	return nil
}

// newID joins parts into an id and takes it, adding -1, -2 and so on if it is in use.
func (e *Editor) newID(parts ...string) string {
	stem := sanitize(strings.Join(parts, "-"))
	id := stem
	for n := max(1, e.suffixes[stem]); e.taken[id]; n++ {
		id = stem + "-" + strconv.Itoa(n)
		e.suffixes[stem] = n
	}
	store(e, e.taken, id, true)
	return id
}

// settleID takes the id that the user chose, or else generates one from parts.
func (e *Editor) settleID(id *string, parts ...string) error {
	if *id != "" {
		return e.claim(*id)
	}
	*id = e.newID(parts...)
	return nil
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

func (e *Editor) checkReleased() error {
	for _, id := range e.released {
		if e.borrowed[id] > 0 && !e.taken[id] {
			return fmt.Errorf("%q would be removed, but another element refers to it", id)
		}
	}
	return nil
}

// idVisitor is told of each element's id, and of the id that it borrows its
// content from. Either may be empty.
type idVisitor func(id, ref string)

func (visit idVisitor) sets(lists ...[]*cib.Set) {
	for _, set := range slices.Concat(lists...) {
		visit(set.ID, set.Ref)
		if set.Rule != nil {
			visit.condition(set.Rule)
		}
		visit.pairs(set.Pairs)
	}
}

func (visit idVisitor) pairs(pairs []cib.Pair) {
	for _, pair := range pairs {
		visit(pair.ID, pair.Ref)
	}
}

func (visit idVisitor) condition(condition cib.Condition) {
	switch c := condition.(type) {
	case *cib.Rule:
		visit(c.ID, c.Ref)
		for _, child := range c.Conditions {
			visit.condition(child)
		}
	case *cib.AttributeTest:
		visit(c.ID, "")
	case *cib.DateTest:
		visit(c.ID, "")
		visit(c.Duration.Get("id"), "")
		visit(c.Spec.Get("id"), "")
	case *cib.AgentTest:
		visit(c.ID, "")
	case *cib.OperationTest:
		visit(c.ID, "")
	}
}

func (visit idVisitor) operation(op *cib.Operation) {
	visit(op.Attributes.Get("id"), "")
	visit.sets(op.Meta, op.Parameters)
}

func (visit idVisitor) container(container *cib.Container) {
	for _, port := range container.Ports {
		visit(port.ID, "")
	}
	for _, mount := range container.Mounts {
		visit(mount.ID, "")
	}
}

// resource leaves out the resource's children.
func (visit idVisitor) resource(r *cib.Resource) {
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

func (visit idVisitor) constraint(constraint cib.Constraint) {
	visit(constraint.Common().ID, "")
	for _, set := range constraint.Common().Sets {
		visit(set.ID, set.Ref)
	}
	if location, ok := constraint.(*cib.Location); ok && location.Rule != nil {
		visit.condition(location.Rule)
	}
}

// find looks an id up in a table of the index.
func find[V comparable](table map[string]V, noun, id string) (V, error) {
	var absent V
	if found := table[id]; found != absent {
		return found, nil
	}
	var known []string
	for candidate, value := range table {
		if value != absent {
			known = append(known, candidate)
		}
	}
	return absent, unknown(noun, id, known)
}

func unknown(noun, word string, known []string) error {
	return fmt.Errorf("there is no %s %q%s", noun, word, nearmiss.Hint(word, known))
}

func (e *Editor) resource(id string) (*cib.Resource, error) { return find(e.resources, "resource", id) }

func (e *Editor) resourceOfKind(kind cib.ResourceKind, id string) (*cib.Resource, error) {
	r, err := e.resource(id)
	if err == nil && r.Kind != kind {
		return nil, fmt.Errorf("%q is a %s, not a %s", id, r.Kind, kind)
	}
	return r, err
}
