// Package xmltree reads XML into etree documents, and writes them, the way
// Pacemaker does: text is dropped, comments are kept, and a namespace prefix is
// just part of a name. docs/input.md says why it is not etree's own reader.
package xmltree

import (
	"iter"
	"slices"

	"github.com/beevik/etree"
)

// Lookup finds an attribute. Unlike etree's selectors it knows no namespaces,
// which makes it several times faster.
func Lookup(element *etree.Element, name string) (value string, found bool) {
	for i := range element.Attr {
		if element.Attr[i].Key == name {
			return element.Attr[i].Value, true
		}
	}
	return "", false
}

// Get returns an attribute's value, or "" if it is absent.
func Get(element *etree.Element, name string) string {
	value, _ := Lookup(element, name)
	return value
}

// Has reports whether an attribute is present.
func Has(element *etree.Element, name string) bool {
	_, found := Lookup(element, name)
	return found
}

// New makes an element with attributes given as name, value, name, value...
func New(tag string, attributes ...string) *etree.Element {
	element := &etree.Element{Tag: tag}
	for pair := range slices.Chunk(attributes, 2) {
		element.Attr = append(element.Attr, etree.Attr{Key: pair[0], Value: pair[1]})
	}
	return element
}

// Children yields the child elements.
func Children(parent *etree.Element) iter.Seq[*etree.Element] {
	return func(yield func(*etree.Element) bool) {
		for _, token := range parent.Child {
			if child, ok := token.(*etree.Element); ok && !yield(child) {
				return
			}
		}
	}
}

// Child returns the first child with a name. It is nil if there is none, or if parent is nil.
func Child(parent *etree.Element, tag string) *etree.Element {
	if parent == nil {
		return nil
	}
	for child := range Children(parent) {
		if child.Tag == tag {
			return child
		}
	}
	return nil
}

// Walk visits an element and then its descendants, in document order. The
// visitor may change the children of the element that it is given.
func Walk(element *etree.Element, visit func(*etree.Element)) {
	visit(element)
	for child := range Children(element) {
		Walk(child, visit)
	}
}

// Remove deletes the child elements that match. Unlike a loop over etree's
// RemoveChild, it takes time in proportion to their number.
func Remove(parent *etree.Element, matches func(*etree.Element) bool) {
	kept := slices.DeleteFunc(slices.Clone(parent.Child), func(token etree.Token) bool {
		child, ok := token.(*etree.Element)
		return ok && matches(child)
	})
	if len(kept) < len(parent.Child) {
		SetChildren(parent, kept)
	}
}

// SetChildren gives an element other children, in a slice that is not its own.
func SetChildren(parent *etree.Element, children []etree.Token) {
	for len(parent.Child) > 0 {
		parent.RemoveChildAt(len(parent.Child) - 1)
	}
	for _, child := range children {
		parent.AddChild(child)
	}
}

// Append moves elements to the end of a parent, and returns the parent.
func Append(parent *etree.Element, children ...*etree.Element) *etree.Element {
	for _, child := range children {
		parent.AddChild(child)
	}
	return parent
}

// Become gives an element the name, attributes and children of another, and leaves it in its place.
func Become(element, other *etree.Element) {
	element.Tag, element.Attr = other.Tag, other.Attr
	SetChildren(element, slices.Clone(other.Child))
}
