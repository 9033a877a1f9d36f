package cib

import (
	"fmt"
	"slices"
)

// Editor changes a CIB's configuration so that its ids stay unique and nothing
// goes on naming what has been deleted. A change takes time in proportion to
// what it touches, because the editor keeps an index: make a new one if
// anything else edits resources, constraints or tags.
type Editor struct {
	cib    *CIB
	config *Configuration // the one that the index describes

	taken     map[string]bool // the ids in use
	borrowed  map[string]int  // how many id-ref and template attributes name an id
	permitted map[string]bool // the ids that ACL permissions name
	suffixes  map[string]int  // for a stem, a suffix below which all are taken

	resources   map[string]*Resource
	parents     map[*Resource]*Resource
	launchers   map[string]*Resource // by guest name; may be stale, so use Launcher
	tags        map[string]*Tag
	constraints map[string]Constraint   // by its own id and that of its rule
	mentions    map[string][]Constraint // by subject

	removed map[Constraint]bool // those that are still listed; nil outside InBulk

	changing bool
	undo     []func() // of the present change, oldest first
	released []string // the ids that the present change gave up
}

// NewEditor returns an editor of c.
func NewEditor(c *CIB) *Editor {
	e := &Editor{cib: c}
	e.refresh()
	return e
}

// CIB returns what is being edited.
func (e *Editor) CIB() *CIB { return e.cib }

// Configuration returns the configuration, to read, or to change with [Assign], [Insert] and [Remove].
func (e *Editor) Configuration() *Configuration { return e.config }

// Change runs edits that take effect in full or not at all. They are undone if
// they return an error, or remove something that an id-ref or template
// attribute names. Once the CIB has been cloned, edit it only inside Change,
// and look up again whatever was found before.
func (e *Editor) Change(edits func() error) error {
	e.refresh()
	e.changing, e.undo, e.released = true, e.undo[:0], e.released[:0]
	err := edits()
	e.changing = false
	for _, id := range e.released {
		if err == nil && e.borrowed[id] > 0 && !e.taken[id] {
			err = fmt.Errorf("%q would be removed, but another element refers to it", id)
		}
	}
	if err != nil {
		for _, undo := range slices.Backward(e.undo) {
			undo()
		}
		clear(e.suffixes)
		return err
	}
	e.dropPermissions()
	return nil
}

// refresh indexes the fresh copy that Edit returns whenever the CIB has been cloned.
func (e *Editor) refresh() {
	config := e.cib.Edit()
	if config == e.config {
		return
	}
	const idsEach = 4 // of a resource or a constraint, as a guess
	resources, constraints := len(config.Resources), len(config.Constraints)
	*e = Editor{
		cib: e.cib, config: config,
		taken: make(map[string]bool, idsEach*(resources+constraints)), borrowed: map[string]int{}, permitted: map[string]bool{}, suffixes: map[string]int{},
		resources: make(map[string]*Resource, resources), parents: make(map[*Resource]*Resource, resources),
		launchers: map[string]*Resource{}, tags: map[string]*Tag{},
		constraints: make(map[string]Constraint, constraints), mentions: make(map[string][]Constraint, resources),
	}
	e.indexUntyped()
	register := e.register()
	register.sets(config.Options, config.ResourceDefaults, config.OperationDefaults)
	for _, node := range config.Nodes {
		register.sets(node.Attributes, node.Utilization)
	}
	for _, r := range config.Resources {
		e.indexResource(r, nil)
	}
	for _, constraint := range config.Constraints {
		e.indexConstraint(constraint)
	}
	for _, tag := range config.Tags {
		register(tag.ID, "")
		e.tags[tag.ID] = tag
	}
	for _, level := range config.FencingLevels {
		register(level.ID, "")
	}
}

// Assign sets a field of the configuration, in a way that [Editor.Change] can undo.
func Assign[T any](e *Editor, place *T, value T) {
	if e.changing {
		old := *place
		e.undo = append(e.undo, func() { *place = old })
	}
	*place = value
}

// Insert is [Assign] for putting items into a list.
func Insert[T any](e *Editor, list *[]T, at int, items ...T) {
	if at == len(*list) {
		Assign(e, list, append(*list, items...))
		return
	}
	Assign(e, list, slices.Concat((*list)[:at], items, (*list)[at:]))
}

// Remove is [Assign] for taking an item out of a list, if it is there.
func Remove[T comparable](e *Editor, list *[]T, item T) {
	for at, candidate := range slices.Backward(*list) { // recent additions are at the end
		if candidate == item {
			if e.changing {
				e.undo = append(e.undo, func() { *list = slices.Insert(*list, at, item) })
			}
			*list = slices.Delete(*list, at, at+1)
			return
		}
	}
}

func push[T any](e *Editor, list *[]T, item T) { Insert(e, list, len(*list), item) }

// store sets a key of the index. The zero value stands for absence.
func store[K comparable, V any](e *Editor, table map[K]V, key K, value V) {
	if e.changing {
		old := table[key]
		e.undo = append(e.undo, func() { table[key] = old })
	}
	table[key] = value
}
