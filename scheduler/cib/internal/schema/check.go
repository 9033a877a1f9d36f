package schema

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/beevik/etree"

	"example.org/pacelab/internal/nearmiss"
	"example.org/pacelab/scheduler/cib/internal/xmltree"
)

// A checker validates a document against every version in one pass.
type checker struct {
	valid      versions
	rejections [versionCount]*rejection // the first of each version
	fatal      *rejection               // the first that no version accepts
	ids        map[string]*etree.Element
	references []reference
	// experimental says that the document claims pacemaker-next.
	experimental bool
}

// A rejection words its reason only on demand: most are of versions that the document does not need.
type rejection struct {
	element, earlier *etree.Element
	reason           func() string
}

type reference struct {
	element       *etree.Element
	attribute, id string
}

func check(root *etree.Element) *checker {
	elements := 0
	if configuration := xmltree.Child(root, "configuration"); configuration != nil {
		xmltree.Walk(configuration, func(*etree.Element) { elements++ })
	}
	c := &checker{valid: always, ids: make(map[string]*etree.Element, elements), experimental: xmltree.Get(root, "validate-with") == experimental}
	c.element(root, grammar())
	for _, r := range c.references {
		if c.ids[r.id] == nil {
			c.reject(always, r.element, func() string {
				return fmt.Sprintf("has %s=%.100q, but nothing has that id%s", r.attribute, r.id, nearmiss.Hint(r.id, slices.Collect(maps.Keys(c.ids))))
			})
			break
		}
	}
	return c
}

func (c *checker) reject(in versions, element *etree.Element, reason func() string) {
	c.record(in, rejection{element: element, reason: reason})
}

func (c *checker) record(in versions, r rejection) {
	if in&c.valid == 0 && (in != always || c.fatal != nil) {
		return
	}
	kept := new(r)
	if in == always && c.fatal == nil {
		c.fatal = kept
	}
	for i := range c.rejections {
		if in&c.valid&(1<<i) != 0 {
			c.rejections[i] = kept
		}
	}
	c.valid &^= in
}

func (r *rejection) problem() *Problem {
	if r == nil {
		return nil
	}
	return &Problem{Element: r.element, Reason: r.reason(), Earlier: r.earlier}
}

func (c *checker) problem(version versions) *Problem {
	return c.rejections[bits.TrailingZeros8(uint8(version))].problem()
}

// bestProblem prefers a plain mistake to a form that merely belongs to another version.
func (c *checker) bestProblem(claimed versions) *Problem {
	if c.fatal != nil {
		return c.fatal.problem()
	}
	return c.problem(claimed)
}

const wrongVersion = ", which its schema version does not allow"

func (c *checker) element(element *etree.Element, s *shape) {
	if s == anything {
		return
	}
	present := c.attributes(element, s) | c.children(element, s)
	for i := range s.choices {
		c.choose(element, s, &s.choices[i], present)
	}
	if s.also != nil {
		s.also(c, element)
	}
}

func (c *checker) choose(element *etree.Element, s *shape, wanted *choice, present memberSet) {
	if !wanted.metBy(present) {
		c.reject(wanted.binding, element, func() string { return s.complaint(wanted, present) })
	}
}

func (c *checker) attributes(element *etree.Element, s *shape) (present memberSet) {
	for i := range element.Attr {
		name, text := element.Attr[i].Key, element.Attr[i].Value
		index := s.find(name, false)
		if index < 0 {
			if isExperiment := c.experimental && slices.Contains(instanceAttributes(), name); !isExperiment && !strings.HasPrefix(name, "xmlns:") {
				c.reject(always, element, func() string {
					hint := nearmiss.Hint(name, s.names(false))
					if hint == "" && !IsWord(name) && (xmltree.Has(element, "value") || xmltree.Has(element, "options")) {
						// It may be the rest of a password that has a quote in it.
						return "has an unknown attribute"
					}
					return fmt.Sprintf("has the unknown attribute %.100s%s", name, hint)
				})
			}
			continue
		}
		present |= 1 << index
		m := &s.members[index]
		if m.allowed != always {
			c.reject(always&^m.allowed, element, func() string { return "has the attribute " + name + wrongVersion })
		}
		if m.syntax != nil {
			c.value(element, m, strings.TrimSpace(text))
		}
	}
	return present
}

func (c *checker) value(element *etree.Element, m *member, text string) {
	if accepted := m.syntax.accepts(text); accepted != always {
		c.reject(always&^accepted, element, func() string {
			if accepted != 0 {
				return fmt.Sprintf("has %s=%q%s", m.name, text, wrongVersion) // a keyword of another version
			}
			return fmt.Sprintf("has an invalid %s, which must be %s", m.name, m.syntax.expected)
		})
	}
	switch m.syntax.identity {
	case refersToID:
		c.references = append(c.references, reference{element, m.name, text})
	case definesID:
		if earlier := c.ids[text]; earlier != nil {
			c.record(always, rejection{element, earlier, func() string { return "has a duplicate id, already used by <" + earlier.Tag + ">" }})
		} else {
			c.ids[text] = element
		}
	}
}

func (c *checker) children(parent *etree.Element, s *shape) (present memberSet) {
	for child := range xmltree.Children(parent) {
		index := s.find(child.Tag, true)
		if index < 0 {
			c.reject(always, child, func() string {
				return "does not belong in " + describe(parent) + nearmiss.Hint(child.Tag, s.names(true))
			})
			continue
		}
		m := &s.members[index]
		if m.allowed != always {
			c.reject(always&^m.allowed, child, func() string { return "is an element" + wrongVersion[1:] })
		}
		if present&(1<<index) != 0 && m.repeated != always {
			c.reject(always&^m.repeated, child, func() string { return "is the second of its kind in " + describe(parent) + ", which takes one" })
		}
		present |= 1 << index
		c.element(child, m.shape)
		if where := placeOf(parent, child); where != elsewhere {
			c.pairs(child, where)
		}
	}
	return present
}

// pairs rejects the names that a later schema retires.
func (c *checker) pairs(set *etree.Element, where place) {
	for pair := range xmltree.Children(set) {
		name, text := xmltree.Get(pair, "name"), xmltree.Get(pair, "value")
		if in := convertPairFrom2(where, name, text).rejectedBy | convertPairFrom3(where, name, text).rejectedBy; in != 0 {
			c.reject(in, pair, func() string { return "sets " + name + " in a way" + wrongVersion[1:] })
		}
	}
}

// byAttribute checks that, of the members listed in all, an element has the form that goes with an attribute's value.
func byAttribute(name string, s *shape, forms map[string]string, all string) func(*checker, *etree.Element) {
	parse := func(text string) choice { return (&shape{members: s.members}).needs(text).choices[0] }
	choices := map[string]*choice{}
	for word, text := range forms {
		choices[word] = new(parse(text))
		choices[word].mentioned = parse(all).mentioned
	}
	return func(c *checker, element *etree.Element) {
		var present memberSet
		for i, m := range s.members {
			if m.shape == nil && xmltree.Has(element, m.name) || m.shape != nil && xmltree.Child(element, m.name) != nil {
				present |= 1 << i
			}
		}
		if word := strings.TrimSpace(xmltree.Get(element, name)); choices[word] != nil && !choices[word].metBy(present) {
			c.reject(always, element, func() string {
				return fmt.Sprintf("with %s=%q takes only %s", name, word, strings.ReplaceAll(forms[word], "?", " (optional)"))
			})
		}
	}
}

func needsCondition(c *checker, rule *etree.Element) {
	for range xmltree.Children(rule) {
		return
	}
	if !xmltree.Has(rule, "id-ref") {
		c.reject(always, rule, func() string { return "needs an expression or a nested rule" })
	}
}

func needsProviderOnlyForOCF(c *checker, resource *etree.Element) {
	switch class, has := strings.TrimSpace(xmltree.Get(resource, "class")), xmltree.Has(resource, "provider"); {
	case class == "ocf" && !has:
		c.reject(always, resource, func() string { return "needs provider, since its class is ocf" })
	case class != "ocf" && has:
		c.reject(always, resource, func() string { return "cannot have provider, since its class is not ocf" })
	}
}

func needsSetsBeforeRule(c *checker, location *etree.Element) {
	afterRule := false
	for child := range xmltree.Children(location) {
		if afterRule = afterRule || child.Tag == "rule"; afterRule && child.Tag == "resource_set" {
			c.reject(always, child, func() string { return "must come before the rule of " + describe(location) })
		}
	}
}
