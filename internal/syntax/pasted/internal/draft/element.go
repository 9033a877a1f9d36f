// Package draft gathers the pieces of configuration that a text holds, in the
// shape of the XML that they stand for, and makes one document of them.
// Validating it, and upgrading its old forms, is left to the loader of CIBs.
package draft

import (
	"iter"
	"slices"

	"example.org/pacelab/scheduler/cib"
)

// Element is an XML element, and the line of the text that gave it.
type Element struct {
	Tag        string
	Attributes cib.Attributes
	Children   []*Element
	Line       int
	// Doubtful marks a member of a group that may only have been listed after it, since the indentation is lost;
	// or a statement whose last line may only have followed it.
	Doubtful bool
	// Partial marks a statement of crmsh that is known to lack some of its lines.
	Partial bool
}

// New returns an element. Its attributes are given as names and values in turn, and left out if empty.
func New(line int, tag string, attributes ...string) *Element {
	e := &Element{Tag: tag, Line: line}
	for pair := range slices.Chunk(attributes, 2) {
		if pair[1] != "" {
			e.Attributes = append(e.Attributes, cib.Attribute{Name: pair[0], Value: pair[1]})
		}
	}
	return e
}

// Get returns the value of an attribute, or "".
func (e *Element) Get(name string) string { return e.Attributes.Get(name) }

// ID returns the id, or "".
func (e *Element) ID() string { return e.Get("id") }

// Set gives an attribute a value.
func (e *Element) Set(name, value string) {
	if at := slices.IndexFunc(e.Attributes, func(a cib.Attribute) bool { return a.Name == name }); at >= 0 {
		e.Attributes[at].Value = value
	} else {
		e.Attributes = append(e.Attributes, cib.Attribute{Name: name, Value: value})
	}
}

// Add appends a child, and returns it.
func (e *Element) Add(child *Element) *Element {
	e.Children = append(e.Children, child)
	return child
}

// Child returns the first child with a tag, or nil.
func (e *Element) Child(tag string) *Element {
	for _, child := range e.Children {
		if child.Tag == tag {
			return child
		}
	}
	return nil
}

// Ensure returns the first child with a tag, adding one if there is none.
func (e *Element) Ensure(tag string) *Element {
	if child := e.Child(tag); child != nil {
		return child
	}
	return e.Add(New(e.Line, tag))
}

// AddPair appends an nvpair, whose value can be empty.
func (e *Element) AddPair(line int, name, value string) *Element {
	pair := e.Add(New(line, "nvpair", "name", name))
	pair.Set("value", value)
	return pair
}

// Value returns the first value that the sets with a tag give to a name.
func (e *Element) Value(tag, name string) string {
	for _, set := range e.Children {
		for _, pair := range set.Children {
			if set.Tag == tag && pair.Get("name") == name {
				return pair.Get("value")
			}
		}
	}
	return ""
}

// All yields the element and all that it holds, parents first.
func (e *Element) All() iter.Seq[*Element] {
	return func(yield func(*Element) bool) { e.walk(yield) }
}

func (e *Element) walk(yield func(*Element) bool) bool {
	return yield(e) && !slices.ContainsFunc(e.Children, func(child *Element) bool { return !child.walk(yield) })
}

// Tags that several readers use.
const (
	Parameters  = "instance_attributes"
	Meta        = "meta_attributes"
	Utilization = "utilization"
	Options     = "cluster_property_set"
	// Reference stands in a group, clone or bundle for a member that is defined elsewhere, if at all.
	Reference = "resource_ref"
)
