package cib

import (
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"example.org/pacelab/scheduler/cib/internal/xmltree"
)

// A codec moves data between one element and a typed value, in either
// direction, so that each type describes its XML once, in its bind method.
//
// Encoding lays the value over the element that it was read from, if any. What
// the types do not hold (comments, other attributes and elements, the order of
// all of them) thus survives, and the source is shared but never changed.
// So the result is only for reading downwards: a shared element's parent is in the source.
type codec struct {
	element  *etree.Element
	encoding bool
	bound    int // so many of the first attributes have been decoded
}

// A part is a typed value that stands for one element.
type part interface {
	bind(c codec)
	// key is the id attribute, by which the value finds its source element again.
	key() string
}

func decode(element *etree.Element, bind func(codec)) { bind(codec{element: element}) }

func encode(tag string, source *etree.Element, bind func(codec)) *etree.Element {
	if source == nil {
		return encodeAgain(&etree.Element{Tag: tag}, bind)
	}
	// With no spare capacity, appending an attribute copies the source's.
	element := &etree.Element{Tag: tag, Attr: slices.Clip(source.Attr), Child: slices.Clone(source.Child)}
	bind(codec{element: element, encoding: true})
	return element
}

// encodeAgain reuses an element that has no source.
func encodeAgain(element *etree.Element, bind func(codec)) *etree.Element {
	element.Attr, element.Child = element.Attr[:0], element.Child[:0]
	bind(codec{element: element, encoding: true})
	return element
}

// put sets or removes an attribute, leaving the slice that the source shares as it is.
func (c *codec) put(name string, wanted Optional) {
	attributes := c.element.Attr
	i := slices.IndexFunc(attributes, func(a etree.Attr) bool { return a.Key == name })
	switch {
	case i < 0 && wanted.Present:
		if cap(attributes) == 0 {
			attributes = make([]etree.Attr, 0, usualAttributes(c.element.Tag))
		}
		attributes = append(attributes, etree.Attr{Key: name, Value: wanted.Text})
	case i >= 0 && !wanted.Present:
		attributes = slices.Concat(attributes[:i], attributes[i+1:])
	case i >= 0 && attributes[i].Value != wanted.Text:
		attributes = slices.Clone(attributes)
		attributes[i].Value = wanted.Text
	}
	c.element.Attr = attributes
}

func usualAttributes(tag string) int {
	if tag == entryTag {
		return 18
	}
	return 4
}

// take decodes an attribute. Each is asked for once, and mostly in the order that they stand in.
func (c *codec) take(name string) (text string, found bool) {
	rest := c.element.Attr[c.bound:]
	for i := range rest {
		if rest[i].Key == name {
			if i == 0 {
				c.bound++
			}
			return rest[i].Value, true
		}
	}
	return "", false
}

func (c *codec) text(name string, field *string) {
	if !c.encoding {
		*field, _ = c.take(name)
	} else if xmltree.Get(c.element, name) != *field {
		c.put(name, Optional{Text: *field, Present: *field != ""})
	}
}

// textOrEmpty binds an attribute that is written even when it is empty.
func (c *codec) textOrEmpty(name string, field *string) {
	if c.encoding {
		c.put(name, Some(*field))
	} else {
		*field = xmltree.Get(c.element, name)
	}
}

func (c *codec) optional(name string, field *Optional) {
	if c.encoding {
		c.put(name, *field)
	} else {
		field.Text, field.Present = c.take(name)
	}
}

func (c *codec) counter(name string, field *int) {
	text, present := xmltree.Lookup(c.element, name)
	if n, _ := strconv.Atoi(strings.TrimSpace(text)); !c.encoding {
		*field = n
	} else if n != *field || !present {
		c.put(name, Some(strconv.Itoa(*field)))
	}
}

// attributes binds all of the element's attributes. Decoding never gives nil.
func (c *codec) attributes(field *Attributes) {
	if c.encoding {
		c.element.Attr = make([]etree.Attr, len(*field))
		for i, attribute := range *field {
			c.element.Attr[i] = etree.Attr{Key: attribute.Name, Value: attribute.Value}
		}
		return
	}
	*field = make(Attributes, len(c.element.Attr))
	for i, attribute := range c.element.Attr {
		(*field)[i] = Attribute{attribute.Key, attribute.Value}
	}
}

// child binds the first child with a name. When encoding, wanted says whether there is to be one.
func (c *codec) child(tag string, wanted bool, bind func(codec)) {
	source := xmltree.Child(c.element, tag)
	switch {
	case !c.encoding:
		if source != nil {
			decode(source, bind)
		}
	case !wanted:
		c.omit(tag)
	case source == nil:
		c.element.Child = append(c.element.Child, encode(tag, nil, bind))
	default:
		c.element.Child[slices.Index(c.element.Child, etree.Token(source))] = encode(tag, source, bind)
	}
}

// omit leaves the children with a name out of an encoding.
func (c *codec) omit(tag string) {
	c.element.Child = slices.DeleteFunc(c.element.Child, func(token etree.Token) bool {
		child, ok := token.(*etree.Element)
		return ok && child.Tag == tag
	})
}

// section binds a child that is made when it has contents, and stays when it has lost them.
func (c *codec) section(tag string, contents int, bind func(codec)) {
	c.child(tag, contents > 0 || xmltree.Child(c.element, tag) != nil, bind)
}

// merge encodes count parts in place of the children that the list covers. As
// long as the parts come in the order of those children, each keeps its
// source and its place; the rest are appended.
func (c *codec) merge(covers func(*etree.Element) bool, count int, item func(int) (tag string, value part)) {
	next, kept := 0, c.element.Child[:0]
	for _, token := range c.element.Child {
		if source, ok := token.(*etree.Element); !ok || !covers(source) {
			kept = append(kept, token)
		} else if next < count {
			if tag, value := item(next); tag == source.Tag && value.key() == xmltree.Get(source, "id") {
				kept = append(kept, encode(tag, source, value.bind))
				next++
			}
		}
	}
	for kept = slices.Grow(kept, count-next); next < count; next++ {
		tag, value := item(next)
		kept = append(kept, encode(tag, nil, value.bind))
	}
	c.element.Child = kept
}

type partPointer[T any] interface {
	*T
	part
}

// bindOne binds an optional child.
func bindOne[T any, P partPointer[T]](c codec, tag string, field *P) {
	c.child(tag, *field != nil, func(c codec) {
		if !c.encoding {
			*field = new(T)
		}
		(*field).bind(c)
	})
}

// bindValues binds the children with a name to a slice of values.
func bindValues[T any, P partPointer[T]](c codec, tag string, field *[]T) {
	covers := func(child *etree.Element) bool {
		return child.Tag == tag && (tag != "nvpair" || xmltree.Has(child, "value") || xmltree.Has(child, "id-ref"))
	}
	if c.encoding {
		c.merge(covers, len(*field), func(i int) (string, part) { return tag, P(&(*field)[i]) })
		return
	}
	for child := range xmltree.Children(c.element) {
		if covers(child) {
			if *field == nil {
				*field = make([]T, 0, len(c.element.Child))
			}
			*field = (*field)[:len(*field)+1]
			P(&(*field)[len(*field)-1]).bind(codec{element: child})
		}
	}
}

// bindList binds the children with a name to a slice of pointers.
func bindList[T any, P partPointer[T]](c codec, tag string, field *[]P) {
	if c.encoding {
		c.merge(func(child *etree.Element) bool { return child.Tag == tag }, len(*field), func(i int) (string, part) { return tag, (*field)[i] })
		return
	}
	for child := range xmltree.Children(c.element) {
		if child.Tag == tag {
			item := P(new(T))
			item.bind(codec{element: child})
			*field = append(*field, item)
		}
	}
}

// A variant is a part of a list that mixes kinds of element.
type variant interface {
	part
	tag() string
}

// bindMixed binds the children for which create gives a value.
func bindMixed[T comparable](c codec, field *[]T, create func(tag string) T) {
	var none T
	if c.encoding {
		c.merge(func(child *etree.Element) bool { return create(child.Tag) != none }, len(*field), func(i int) (string, part) {
			item := any((*field)[i]).(variant)
			return item.tag(), item
		})
		return
	}
	for child := range xmltree.Children(c.element) {
		if item := create(child.Tag); item != none {
			any(item).(variant).bind(codec{element: child})
			*field = append(*field, item)
		}
	}
}

// memberID is an element that holds nothing but the id of something else.
type memberID string

func (m *memberID) key() string  { return string(*m) }
func (m *memberID) bind(c codec) { c.text("id", (*string)(m)) }

func (c *codec) members(tag string, field *[]string) {
	if c.encoding {
		c.merge(func(child *etree.Element) bool { return child.Tag == tag }, len(*field), func(i int) (string, part) { return tag, (*memberID)(&(*field)[i]) })
		return
	}
	for child := range xmltree.Children(c.element) {
		if child.Tag == tag {
			*field = append(*field, xmltree.Get(child, "id"))
		}
	}
}
