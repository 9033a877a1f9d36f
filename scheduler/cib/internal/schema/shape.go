package schema

import (
	"slices"
	"strings"

	"github.com/beevik/etree"
)

// A shape says what one kind of element may hold.
type shape struct {
	members []member
	choices []choice
	// also makes the checks that members and choices cannot express.
	also func(*checker, *etree.Element)
}

// A member is an attribute, or a child element if it has a shape.
type member struct {
	name     string
	allowed  versions
	syntax   *syntax
	shape    *shape
	repeated versions
}

// memberSet has a bit for each of a shape's members.
type memberSet uint32

// A choice is met when, of the members that it mentions, an element has those of exactly one form.
type choice struct {
	mentioned memberSet
	forms     []form
	binding   versions
}

type form struct{ required, optional memberSet }

func attribute(name string, syntax *syntax) member {
	return member{name: name, syntax: syntax, allowed: always}
}

// texts declares attributes that may hold anything.
func texts(names ...string) (members []member) {
	for _, name := range names {
		members = append(members, attribute(name, nil))
	}
	return members
}

func one(tag string, shape *shape) member { return member{name: tag, shape: shape, allowed: always} }

func many(tag string, shape *shape) member { return one(tag, shape).repeatedIn(always) }

func (m member) only(allowed versions) member {
	m.allowed = allowed
	return m
}

func (m member) repeatedIn(repeated versions) member {
	m.repeated = repeated
	return m
}

func element(members ...member) *shape { return new(shape).with(members...) }

func (s *shape) with(members ...member) *shape {
	s.members = append(s.members, members...)
	return s
}

func (s *shape) checking(also func(*checker, *etree.Element)) *shape {
	s.also = also
	return s
}

// needs adds choices, each written as forms between bars. A form lists
// attributes and <children>, with a question mark on those that are optional.
func (s *shape) needs(choices ...string) *shape { return s.needsIn(always, choices...) }

func (s *shape) needsIn(binding versions, choices ...string) *shape {
	for _, text := range choices {
		parsed := choice{binding: binding}
		for alternative := range strings.SplitSeq(text, "|") {
			var f form
			for word := range strings.FieldsSeq(alternative) {
				bit := memberSet(1) << s.find(strings.Trim(word, "<>?"), word[0] == '<')
				if strings.HasSuffix(word, "?") {
					f.optional |= bit
				} else {
					f.required |= bit
				}
			}
			parsed.mentioned |= f.required | f.optional
			parsed.forms = append(parsed.forms, f)
		}
		s.choices = append(s.choices, parsed)
	}
	return s
}

func (s *shape) find(name string, isChild bool) int {
	for i := range s.members {
		if m := &s.members[i]; m.name == name && (m.shape != nil) == isChild {
			return i
		}
	}
	return -1
}

func (s *shape) names(children bool) (names []string) {
	for _, m := range s.members {
		if (m.shape != nil) == children {
			names = append(names, m.name)
		}
	}
	return names
}

// list names some of the members, for a message.
func (s *shape) list(set memberSet) string {
	var names []string
	for i, m := range s.members {
		switch {
		case set&(1<<i) == 0:
		case m.shape != nil:
			names = append(names, "<"+m.name+">")
		default:
			names = append(names, m.name)
		}
	}
	return strings.Join(names, " and ")
}

func (c *choice) metBy(present memberSet) bool {
	present &= c.mentioned
	return slices.ContainsFunc(c.forms, func(f form) bool { return present&^f.optional == f.required })
}

// complaint says how the members present fall short of a choice.
func (s *shape) complaint(c *choice, present memberSet) string {
	present &= c.mentioned
	var missing []string
	for _, f := range c.forms {
		if present&^(f.required|f.optional) == 0 {
			missing = append(missing, s.list(f.required&^present))
		}
	}
	if missing == nil {
		return "cannot have " + s.list(present) + " together"
	}
	return "needs " + strings.Join(missing, ", or ")
}
