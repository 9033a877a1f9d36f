package schema

import (
	"slices"

	"github.com/beevik/etree"

	"example.org/pacelab/scheduler/cib/internal/xmltree"
)

const prefixFrom2 = "_2TO3_"

// from2 takes a document from schema 2.10 to 3.0.
func (u *upgrade) from2() {
	u.optionsFrom2()
	xmltree.Walk(u.configuration(), func(element *etree.Element) {
		switch element.Tag {
		case "node":
			if xmltree.Get(element, "type") == "normal" {
				element.CreateAttr("type", "member")
			}
		case "primitive", "template":
			u.primitiveFrom2(element)
		case "rsc_colocation":
			for _, name := range []string{"score-attribute", "score-attribute-mangle"} {
				if element.RemoveAttr(name) != nil {
					u.noteDropped("the attribute "+name, element)
				}
			}
		}
	})
	xmltree.Walk(u.configuration(), func(owner *etree.Element) {
		xmltree.Remove(owner, func(set *etree.Element) bool {
			where := placeOf(owner, set)
			return where != elsewhere && where != otherResourceMeta && where != operationDefaults && xmltree.Child(u.resolve(set), "nvpair") == nil
		})
	})
	u.rehomeDefinitions()
}

func hasRule(set *etree.Element) bool { return xmltree.Child(set, "rule") != nil }

// plainMeta returns an owner's meta-attribute sets that have no rule.
func (u *upgrade) plainMeta(owner *etree.Element) []*etree.Element {
	return slices.DeleteFunc(childrenTagged(owner, metaTag), func(set *etree.Element) bool { return hasRule(u.resolve(set)) })
}

func (u *upgrade) alwaysSets(owner *etree.Element, name string) bool {
	return slices.ContainsFunc(u.plainMeta(owner), func(set *etree.Element) bool {
		return slices.ContainsFunc(childrenTagged(u.resolve(set), "nvpair"), func(pair *etree.Element) bool {
			return xmltree.Get(u.resolve(pair), "name") == name
		})
	})
}

// addMeta appends pairs to the owner's first plain set of its own, or to a new set.
func (u *upgrade) addMeta(owner *etree.Element, newID string, pairs ...*etree.Element) {
	for _, set := range u.plainMeta(owner) {
		if !xmltree.Has(set, "id-ref") {
			xmltree.Append(set, pairs...)
			return
		}
	}
	xmltree.Append(owner, xmltree.Append(xmltree.New(metaTag, "id", newID), pairs...))
}

func (u *upgrade) optionsFrom2() {
	options := u.section("crm_config")
	var resourceDefaults, operationDefaults []*etree.Element
	for set := range xmltree.Children(options) {
		moving := u.convertPairs(options, set, convertPairFrom2)
		if !hasRule(set) {
			resourceDefaults = append(resourceDefaults, moving[toResourceDefaults]...)
			operationDefaults = append(operationDefaults, moving[toOperationDefaults]...)
		} else if len(moving) > 0 {
			u.noteDropped("each rule-based default for resources or operations", set)
		}
	}
	u.addDefaults("op_defaults", prefixFrom2+"-op-defaults", operationDefaults)
	u.addDefaults("rsc_defaults", prefixFrom2+"-rsc-defaults", resourceDefaults)
}

func (u *upgrade) addDefaults(tag, newID string, pairs []*etree.Element) {
	if len(pairs) == 0 {
		return
	}
	if u.section(tag) == nil {
		xmltree.Append(u.configuration(), xmltree.New(tag))
	}
	section := u.section(tag)
	u.addMeta(section, newID, slices.DeleteFunc(pairs, func(pair *etree.Element) bool { return u.alwaysSets(section, xmltree.Get(pair, "name")) })...)
}

func (u *upgrade) primitiveFrom2(primitive *etree.Element) {
	for set := range xmltree.Children(primitive) {
		u.convertPairs(primitive, set, convertPairFrom2)
	}
	operations := xmltree.Child(primitive, "operations")
	if operations == nil {
		return
	}
	var requirement *etree.Element
	for op := range xmltree.Children(operations) {
		requires := u.operationFrom2(op)
		switch name := xmltree.Get(op, "name"); {
		case requires == "":
		case name == "start" || name == "promote":
			id := prefixFrom2 + idOf(op) + "-meta"
			requirement = xmltree.Append(xmltree.New(metaTag, "id", id), xmltree.New("nvpair", "id", id+"-requires", "name", "requires", "value", requires))
		default:
			u.noteDropped("the setting requires", op)
		}
	}
	if requirement != nil && !u.alwaysSets(primitive, "requires") {
		xmltree.Append(primitive, requirement)
	}
}

// operationFrom2 converts an op, and returns the value of requires that it has taken out.
func (u *upgrade) operationFrom2(op *etree.Element) (requires string) {
	for _, set := range slices.Collect(xmltree.Children(op)) {
		moving := u.convertPairs(op, set, convertPairFrom2)
		if pairs := moving[toResourceMeta]; len(pairs) > 0 && requires == "" {
			requires = xmltree.Get(pairs[0], "value")
		}
		switch pairs, id := moving[toOperationMeta], prefixFrom2+idOf(set); {
		case len(pairs) == 0:
		case hasRule(set):
			rule := xmltree.New("rule", "id-ref", idOf(u.resolve(xmltree.Child(set, "rule"))))
			xmltree.Append(op, xmltree.Append(xmltree.Append(xmltree.New(metaTag, "id", id), rule), pairs...))
		default:
			u.addMeta(op, id, pairs...)
		}
	}
	if text, found := xmltree.Lookup(op, "requires"); found {
		op.RemoveAttr("requires")
		return text
	}
	return requires
}
