package schema

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/scheduler/cib/internal/xmltree"
	"example.org/pacelab/scheduler/release"
)

const prefixFrom3 = "pcmk__3_10_upgrade-"

// from3 takes a document from schema 3.10 to 4.0.
func (u *upgrade) from3() {
	xmltree.Walk(u.root, u.spellOutRenamingPair)
	xmltree.Walk(u.root, u.sortSets)
	u.dropUnsupportedResources()
	u.banPingNodes()
	u.constraintsFrom3()
	u.rehomeDefinitions()
	xmltree.Walk(u.configuration(), u.elementFrom3)
	xmltree.Walk(u.root, func(element *etree.Element) {
		if isSet(element) {
			u.dropIdlePairs(element)
		}
	})
	u.rehomeDefinitions()
}

func (u *upgrade) elementFrom3(element *etree.Element) {
	for set := range xmltree.Children(element) {
		u.convertPairs(element, set, convertPairFrom3)
	}
	switch element.Tag {
	case "master":
		masterToClone(element, 0)
	case "docker", "podman":
		renameMasters(element)
	case "date_spec":
		if element.RemoveAttr("moon") != nil {
			u.noteDropped("the attribute moon", element)
		}
	case "fencing-topology":
		xmltree.Remove(element, func(level *etree.Element) bool {
			tooHigh := fencingIndex(strings.TrimSpace(xmltree.Get(level, "index")))&v4 == 0
			if tooHigh {
				u.note("%s was dropped, because Pacemaker 3.0 has only %d fencing levels", describe(level), lastFencingLevel)
			}
			return tooHigh
		})
	}
}

// masterToClone makes a master a clone, with a set that says it is promotable at some place among its children.
func masterToClone(master *etree.Element, place int) {
	id := prefixFrom3 + "promotable-legacy-" + idOf(master) + "-meta_attributes"
	set := xmltree.Append(xmltree.New(metaTag, "id", id, "score", "INFINITY"),
		xmltree.New("nvpair", "id", id+"-promotable", "name", "promotable", "value", "true"))
	master.Tag = "clone"
	master.InsertChildAt(place, set)
}

func renameMasters(container *etree.Element) {
	if masters := container.SelectAttr("masters"); masters != nil {
		masters.Key = "promoted-max"
	}
}

// spellOutRenamingPair gives a pair that borrows a value under another name that value.
func (u *upgrade) spellOutRenamingPair(pair *etree.Element) {
	definition := u.resolve(pair)
	name, renames := xmltree.Lookup(pair, "name")
	if pair.Tag != "nvpair" || definition == pair || !renames {
		return
	}
	id := prefixFrom3 + idOf(definition) + "-" + name
	if u.definitions[namedElement{"nvpair", id}] != nil {
		xmltree.Become(pair, xmltree.New("nvpair", "id-ref", id))
		return
	}
	xmltree.Become(pair, xmltree.New("nvpair", "id", id, "name", name))
	if text, found := xmltree.Lookup(definition, "value"); found {
		pair.CreateAttr("value", text)
	}
	u.definitions[namedElement{"nvpair", id}] = pair
}

// sortSets moves an element's sets behind its other children, strongest first.
// Unlike the scheduler, it tells apart scores beyond a million.
func (u *upgrade) sortSets(owner *etree.Element) {
	var sets []*etree.Element
	for child := range xmltree.Children(owner) {
		if isSet(child) {
			sets = append(sets, child)
		}
	}
	if sets == nil {
		return
	}
	strength := func(set *etree.Element) float64 {
		set = u.resolve(set)
		if idOf(set) == option.BootstrapSet {
			return math.Inf(1)
		}
		score, _ := strconv.ParseFloat(strings.TrimSpace(xmltree.Get(set, "score")), 64)
		return min(score, math.MaxFloat64)
	}
	slices.SortStableFunc(sets, func(a, b *etree.Element) int { return cmp.Compare(strength(b), strength(a)) })
	xmltree.Remove(owner, isSet)
	xmltree.Append(owner, sets...)
}

// dropIdlePairs leaves one pair of each name in a set, and none without a value.
func (u *upgrade) dropIdlePairs(set *etree.Element) {
	isDefault := func(pair *etree.Element) bool { return xmltree.Get(u.resolve(pair), "value") == "#default" }
	nameOf := func(pair *etree.Element) string { return xmltree.Get(u.resolve(pair), "name") }
	winners := map[string]*etree.Element{}
	for pair := range xmltree.Children(set) {
		if winner := winners[nameOf(pair)]; xmltree.Has(u.resolve(pair), "value") && (winner == nil || isDefault(winner) || isDefault(pair)) {
			winners[nameOf(pair)] = pair
		}
	}
	xmltree.Remove(set, func(pair *etree.Element) bool { return pair.Tag == "nvpair" && winners[nameOf(pair)] != pair })
}

func (u *upgrade) dropUnsupportedResources() {
	gone := map[string]bool{}
	var prune func(resource *etree.Element) bool
	prune = func(resource *etree.Element) bool {
		reason := u.unsupported(resource)
		if reason == "" && resource.Tag != "primitive" {
			xmltree.Remove(resource, prune)
			isWrapper := resource.Tag == "group" || resource.Tag == "clone" || resource.Tag == "master"
			if isWrapper && xmltree.Child(resource, "primitive") == nil && xmltree.Child(resource, "group") == nil {
				reason = "nothing is left in it"
			}
		}
		if reason == "" {
			return false
		}
		u.note("%s was dropped, because %s", describe(resource), reason)
		gone[idOf(resource)] = true
		if inner := xmltree.Child(resource, "primitive"); inner != nil {
			gone[idOf(inner)] = true
		}
		return true
	}
	if xmltree.Remove(u.section("resources"), prune); len(gone) > 0 {
		u.dropConstraintsOn(gone)
	}
}

func (u *upgrade) unsupported(resource *etree.Element) (reason string) {
	if template := u.definitions[namedElement{"template", xmltree.Get(resource, "template")}]; template != nil {
		resource = template
	}
	switch class := xmltree.Get(resource, "class"); {
	case (resource.Tag == "primitive" || resource.Tag == "template") && (class == "nagios" || class == "upstart") && !u.keeps(release.OldClasses):
		return "Pacemaker 3.0 does not support " + class + " resources"
	case xmltree.Child(resource, "rkt") != nil && !u.keeps(release.Rkt):
		return "Pacemaker 3.0 does not support rkt containers"
	}
	return ""
}

func (u *upgrade) dropConstraintsOn(gone map[string]bool) {
	constraints := u.section("constraints")
	xmltree.Walk(constraints, func(set *etree.Element) {
		xmltree.Remove(set, func(member *etree.Element) bool { return member.Tag == "resource_ref" && gone[idOf(member)] })
	})
	xmltree.Remove(constraints, func(constraint *etree.Element) bool {
		hadSets := xmltree.Child(constraint, "resource_set") != nil
		xmltree.Remove(constraint, func(set *etree.Element) bool {
			return set.Tag == "resource_set" && xmltree.Child(u.resolve(set), "resource_ref") == nil
		})
		orphaned := hadSets && xmltree.Child(constraint, "resource_set") == nil ||
			slices.ContainsFunc([]string{"rsc", "with-rsc", "first", "then"}, func(name string) bool { return gone[xmltree.Get(constraint, name)] })
		if orphaned {
			u.note("%s was dropped with the resource that it names", describe(constraint))
		}
		return orphaned
	})
}

func (u *upgrade) banPingNodes() {
	for node := range xmltree.Children(u.section("nodes")) {
		if name := xmltree.Get(node, "uname"); xmltree.Get(node, "type") == "ping" {
			node.CreateAttr("type", "member")
			xmltree.Append(u.section("constraints"), xmltree.New("rsc_location", "id", prefixFrom3+"ping-node-ban-"+name,
				"rsc-pattern", ".*", "node", name, "score", "-INFINITY", "resource-discovery", "never"))
		}
	}
}
