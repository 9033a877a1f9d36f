package schema

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"example.org/pacelab/scheduler/cib/internal/xmltree"
)

// constraintsFrom3 does away with lifetimes, and with locations that have several rules.
func (u *upgrade) constraintsFrom3() {
	constraints := u.section("constraints")
	var converted []etree.Token
	var lifetimes []*etree.Element
	for _, token := range constraints.Child {
		constraint, isElement := token.(*etree.Element)
		switch {
		case !isElement:
			converted = append(converted, token)
		case constraint.Tag == "rsc_location":
			if xmltree.Child(constraint, "lifetime") != nil {
				u.note("%s has a lifetime, which makes Pacemaker 3.0 ignore the whole constraint", describe(constraint))
			}
			for _, location := range u.splitByRule(constraint) {
				foldLifetime(location)
				converted = append(converted, location)
			}
		default:
			if lifetime := xmltree.Child(constraint, "lifetime"); lifetime != nil {
				lifetimes = append(lifetimes, lifetime)
				u.noteDropped("the lifetime", constraint)
				xmltree.Remove(constraint, tagged("lifetime"))
			}
			converted = append(converted, constraint)
		}
	}
	xmltree.SetChildren(constraints, converted)
	u.shelterRules(lifetimes)
}

// shelterRules keeps the rules of dropped lifetimes that are referred to, in a location that matches no resource.
func (u *upgrade) shelterRules(lifetimes []*etree.Element) {
	if len(lifetimes) == 0 {
		return
	}
	const id = prefixFrom3 + "coloc-order-lifetime-rules"
	referred := map[*etree.Element]bool{}
	xmltree.Walk(u.configuration(), func(element *etree.Element) { referred[u.resolve(element)] = true })
	shelter := xmltree.New("rule", "id", id+"-rule", "score", "-INFINITY")
	for _, lifetime := range lifetimes {
		for _, rule := range lifetime.ChildElements() {
			needed := false
			xmltree.Walk(rule, func(part *etree.Element) { needed = needed || referred[part] })
			if needed {
				xmltree.Append(shelter, rule)
			}
		}
	}
	if len(shelter.Child) > 0 {
		xmltree.Append(u.section("constraints"), xmltree.Append(xmltree.New("rsc_location", "id", id, "rsc-pattern", "a^"), shelter))
	}
}

// SplitFrom reads the id of a location that splitByRule made. Any other id comes back as it is, with no rule number.
func SplitFrom(id string) (original, ruleNumber string) {
	rest, generated := strings.CutPrefix(id, prefixFrom3)
	cut := strings.LastIndexByte(rest, '-')
	if _, err := strconv.Atoi(rest[cut+1:]); !generated || cut < 0 || err != nil {
		return id, ""
	}
	return rest[:cut], rest[cut+1:]
}

func (u *upgrade) splitByRule(location *etree.Element) (locations []*etree.Element) {
	rules := childrenTagged(location, "rule")
	if len(rules) < 2 {
		return []*etree.Element{location}
	}
	children := location.ChildElements()
	for i, rule := range rules {
		part := &etree.Element{Tag: location.Tag, Attr: slices.Clone(location.Attr)}
		part.CreateAttr("id", prefixFrom3+idOf(location)+"-"+strconv.Itoa(i+1))
		for _, child := range children {
			switch {
			case child.Tag == "rule" && child != rule:
			case child == rule || i == 0:
				xmltree.Append(part, child)
			default:
				xmltree.Append(part, u.borrow(child))
			}
		}
		locations = append(locations, part)
	}
	return locations
}

// borrow refers to a resource set, or to the rules of a lifetime, that another constraint defines.
func (u *upgrade) borrow(element *etree.Element) *etree.Element {
	if element.Tag != "lifetime" {
		return xmltree.New(element.Tag, "id-ref", cmp.Or(xmltree.Get(element, "id-ref"), idOf(element)))
	}
	lifetime := xmltree.New(element.Tag)
	for rule := range xmltree.Children(element) {
		xmltree.Append(lifetime, u.borrow(rule))
	}
	return lifetime
}

// foldLifetime joins a location's lifetime to its condition. Quirk: the new
// top-level rule has no score, so the scheduler ignores the constraint.
func foldLifetime(location *etree.Element) {
	lifetime := xmltree.Child(location, "lifetime")
	if lifetime == nil {
		return
	}
	id := prefixFrom3 + idOf(location)
	condition := xmltree.Child(location, "rule")
	if condition == nil {
		condition = xmltree.Append(xmltree.New("rule", "id", id+"-node-score-rule", "score", xmltree.Get(location, "score")),
			xmltree.New("expression", "id", id+"-node-score-rule-expr", "attribute", "#uname", "operation", "eq", "value", xmltree.Get(location, "node")))
	}
	periods := childrenTagged(lifetime, "rule")
	if len(periods) > 1 {
		periods = []*etree.Element{xmltree.Append(xmltree.New("rule", "id", id+"-lifetime-or-rule", "boolean-op", "or"), periods...)}
	}
	location.RemoveAttr("node")
	location.RemoveAttr("score")
	xmltree.Remove(location, func(child *etree.Element) bool { return child == lifetime || child == condition })
	xmltree.Append(location, xmltree.Append(xmltree.New("rule", "id", id+"-lifetime-and-rule", "boolean-op", "and"), condition, periods[0]))
}
