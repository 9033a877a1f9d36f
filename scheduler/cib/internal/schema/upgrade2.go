package schema

import (
	"slices"
	"strconv"

	"github.com/beevik/etree"

	"example.org/pacelab/scheduler/cib/internal/xmltree"
)

const prefixFrom2 = "_2TO3_"

// from2 takes a document from schema 2.10 to 3.0.
func (u *upgrade) from2() {
	u.separateSharedSets()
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
	xmltree.Append(owner, newMeta(newID, pairs...))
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
	} else if len(u.plainMeta(u.section(tag))) == 0 {
		// Quirk: Pacemaker makes a set only together with its section.
		for _, pair := range pairs {
			u.note("the default %s of %s was lost, because Pacemaker finds no set without a rule in <%s> to move it to", xmltree.Get(pair, "name"), describe(pair), tag)
		}
		return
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
		switch set, name := u.operationFrom2(primitive, op), xmltree.Get(op, "name"); {
		case set == nil:
		case name == "start" || name == "promote":
			requirement = set
		default:
			u.noteDropped("the setting requires", op)
		}
	}
	if requirement != nil && !u.alwaysSets(primitive, "requires") {
		xmltree.Append(primitive, requirement)
	}
}

// operationFrom2 converts an op. If that takes out a requires, it returns a set for the primitive that holds it.
func (u *upgrade) operationFrom2(primitive, op *etree.Element) (requirement *etree.Element) {
	metaID := prefixFrom2 + idOf(op) + "-meta"
	for _, set := range slices.Collect(xmltree.Children(op)) {
		moving, id := u.convertPairs(op, set, convertPairFrom2), prefixFrom2+idOf(set)
		if pairs := moving[toResourceMeta]; len(pairs) > 0 && (requirement == nil || set.Tag == metaTag) {
			requirement = newMeta(id, pairs[0])
		}
		switch pairs := moving[toOperationMeta]; {
		case len(pairs) == 0:
		case hasRule(set):
			rule := xmltree.New("rule", "id-ref", idOf(u.resolve(xmltree.Child(set, "rule"))))
			xmltree.Append(op, xmltree.Append(newMeta(id, rule), pairs...))
		default:
			u.addMeta(op, metaID, pairs...)
		}
	}
	if text, found := xmltree.Lookup(op, "requires"); found {
		op.RemoveAttr("requires")
		return newMeta(prefixFrom2+idOf(primitive)+"-meta", xmltree.New("nvpair", "id", metaID+"-requires", "name", "requires", "value", text))
	}
	return requirement
}

func newMeta(id string, children ...*etree.Element) *etree.Element {
	return xmltree.Append(xmltree.New(metaTag, "id", id), children...)
}

// separateSharedSets gives a reference its own copy of a set that is to be
// converted in one way where it is defined and in another where it is borrowed.
func (u *upgrade) separateSharedSets() {
	places := map[*etree.Element]place{}
	var references []*etree.Element
	xmltree.Walk(u.configuration(), func(owner *etree.Element) {
		for set := range xmltree.Children(owner) {
			if isSet(set) {
				if places[set] = placeOf(owner, set); u.resolve(set) != set {
					references = append(references, set)
				}
			}
		}
	})
	copies := map[string]int{}
	for _, reference := range references {
		definition := u.resolve(reference)
		if !slices.ContainsFunc(childrenTagged(definition, "nvpair"), func(pair *etree.Element) bool {
			name, text := xmltree.Get(u.resolve(pair), "name"), xmltree.Get(u.resolve(pair), "value")
			here := convertPairFrom2(places[reference], name, text)
			return here.fate > renamed || here != convertPairFrom2(places[definition], name, text)
		}) {
			continue
		}
		id := "_cibtr-2_" + idOf(definition)
		if copies[id]++; copies[id] > 1 {
			id += "-" + strconv.Itoa(copies[id])
		}
		xmltree.Become(reference, definition.Copy())
		xmltree.Walk(reference, func(part *etree.Element) {
			if xmltree.Has(part, "id") {
				part.CreateAttr("id", "_"+id+"__"+idOf(part))
				u.definitions[namedElement{part.Tag, idOf(part)}] = part
			}
		})
		reference.CreateAttr("id", id)
	}
}
