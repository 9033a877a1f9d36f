package crmsh

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"
)

// node reads [ID:] NAME[:TYPE], where crmsh 1 wrote $id=ID.
func (p *parser) node() {
	node := etree.NewElement("node")
	if id, found := p.label(); found && p.more() && !p.endsPairs() {
		node.CreateAttr("id", id)
	} else if found {
		p.words = append([]string{id}, p.words...)
	}
	if p.identity(node); isPair(p.peek()) || p.peek() == "" {
		p.unexpected("a node's name")
	}
	name, kind, typed := strings.Cut(p.next(""), ":")
	p.element, p.ID = node, name
	node.CreateAttr("uname", name)
	if node.CreateAttr("id", cmp.Or(idOf(node), name)); typed && kind != "normal" {
		node.CreateAttr("type", kind)
	}
	if p.attribute(node, "description"); isPair(p.peek()) {
		p.set(node.CreateElement(parametersTag))
	}
	for p.more() {
		if !p.namedSet(node, "attributes", "utilization") {
			p.unexpected("attributes or utilization")
		}
	}
}

const topologyTag = "fencing-topology"

// topology reads [TARGET] DEVICES..., again and again. Levels that come before any
// target are left without one here, and are for every node. crmsh prints an empty topology as its keyword alone.
func (p *parser) topology() {
	p.element = etree.NewElement(topologyTag)
	var target []etree.Attr
	for index := 1; p.more(); index++ {
		if attributes := targetOf(p.peek()); attributes != nil {
			p.next("")
			target, index = attributes, 1
		}
		level := p.element.CreateElement("fencing-level")
		for _, attribute := range target {
			level.CreateAttr(attribute.Key, attribute.Value)
		}
		if targetOf(p.peek()) != nil {
			p.unexpected("a fence device")
		}
		devices := p.next("a fence device")
		level.CreateAttr("index", strconv.Itoa(index))
		level.CreateAttr("devices", devices)
	}
}

func targetOf(word string) []etree.Attr {
	kind, text, found := strings.Cut(word, ":")
	name, value, hasValue := strings.Cut(text, "=")
	switch {
	case found && text == "":
		return []etree.Attr{{Key: "target", Value: kind}}
	case kind == "pattern" && found:
		return []etree.Attr{{Key: "target-pattern", Value: text}}
	case kind == "attr" && hasValue:
		return []etree.Attr{{Key: "target-attribute", Value: name}, {Key: "target-value", Value: value}}
	}
	return nil
}

// targetEveryNode returns a topology in which the levels without a target are repeated for each node, or if none is known match any.
func targetEveryNode(topology *etree.Element, nodes []string) *etree.Element {
	key, result := "target", etree.NewElement(topologyTag)
	if len(nodes) == 0 {
		key, nodes = "target-pattern", []string{".*"}
	}
	levels := topology.ChildElements()
	general := slices.IndexFunc(levels, func(level *etree.Element) bool {
		return slices.ContainsFunc(level.Attr, func(a etree.Attr) bool { return strings.HasPrefix(a.Key, "target") })
	})
	if general < 0 {
		general = len(levels)
	}
	for _, node := range nodes {
		for _, level := range levels[:general] {
			level = level.Copy()
			level.CreateAttr(key, node)
			result.AddChild(level)
		}
	}
	for _, level := range levels[general:] {
		result.AddChild(level.Copy())
	}
	return result
}
