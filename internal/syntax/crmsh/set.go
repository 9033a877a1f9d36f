package crmsh

import (
	"slices"
	"strings"

	"github.com/beevik/etree"
)

const (
	optionsTag           = "cluster_property_set"
	parametersTag        = "instance_attributes"
	metaTag              = "meta_attributes"
	utilizationTag       = "utilization"
	resourceDefaultsTag  = "rsc_defaults"
	operationDefaultsTag = "op_defaults"
)

// setTag returns the element that a keyword begins.
func setTag(keyword string) string {
	switch keyword {
	case "meta", "op_meta":
		return metaTag
	case "utilization":
		return utilizationTag
	}
	return parametersTag
}

// namedSet reads a set, if one of the keywords comes next.
func (p *parser) namedSet(owner *etree.Element, keywords ...string) bool {
	keyword := p.accept(keywords...)
	if keyword != "" {
		p.set(owner.CreateElement(setTag(keyword)))
	}
	return keyword != ""
}

// set reads [$id=ID] [SCORE:] [rule ...] NAME=VALUE..., or $id-ref=ID.
func (p *parser) set(set *etree.Element) {
	p.identity(set)
	p.score(set)
	for p.accept("rule") != "" {
		p.rule(set)
	}
	for p.more() && !p.endsPairs() {
		p.pair(set)
	}
}

func (p *parser) endsPairs() bool {
	return slices.Contains([]string{"params", "meta", "utilization", "attributes", "operations", "op", "op_params", "op_meta"}, p.peek()) ||
		p.Keyword == "bundle" && p.peek() == "primitive"
}

// pair reads [$ID:]NAME[=VALUE], or a reference to another pair, @ID[:NAME].
func (p *parser) pair(set *etree.Element) {
	name, value, hasValue := strings.Cut(p.peek(), "=")
	id, rest, hasID := strings.Cut(name, ":")
	pair := etree.NewElement("nvpair")
	switch {
	case name == "" || strings.ContainsAny(name, " \t\n") || name == "$id" || name == "$id-ref":
		p.unexpected("NAME=VALUE")
	case name[0] == '@' && !hasValue:
		if pair.CreateAttr("id-ref", id[1:]); hasID {
			pair.CreateAttr("name", rest)
		}
	case !hasValue:
		// Pacemaker takes no notice of a name without a value.
		p.Valueless = true
	default:
		if name[0] == '$' && hasID {
			pair.CreateAttr("id", id[1:])
			name = rest
		}
		pair.CreateAttr("name", name)
		pair.CreateAttr("value", value)
	}
	if p.next(""); len(pair.Attr) > 0 {
		set.AddChild(pair)
	}
	p.afterValue = p.afterValue || set.Tag == parametersTag
}

// settings reads cluster options, or a set of defaults, which it puts inside its section.
func (p *parser) settings(tag string) {
	p.element = etree.NewElement(tag)
	set := p.element
	if tag != optionsTag {
		set = set.CreateElement(metaTag)
	}
	if !p.score(set) {
		if id, found := p.label(); found {
			set.CreateAttr("id", id)
		}
	}
	if len(set.Attr) == 0 && !isPair(p.peek()) && p.peek() != "rule" {
		p.unexpected("NAME=VALUE")
	}
	p.set(set)
	p.ID = idOf(set)
}
