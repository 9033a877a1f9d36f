package crmsh

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"example.org/pacelab/scheduler/cib"
)

// definesID is false for the elements whose id attribute is a reference, or no XML id.
func definesID(element *etree.Element) bool {
	return element.Tag != "resource_ref" && element.Tag != "obj_ref" && element.Tag != "node"
}

// claimIDs notes the ids that a statement gives.
func (d *document) claimIDs(element *etree.Element) (err error) {
	exempt, err := d.mergeSettings(element)
	walk(element, func(part *etree.Element) {
		id := idOf(part)
		if id == "" || !definesID(part) || err != nil {
			return
		}
		if d.byID[id] != nil || d.editor.Taken(id) && part != exempt {
			err = fmt.Errorf("the id %q is already in use", id)
		}
		d.byID[id] = part
	})
	return err
}

// mergeSettings deals with a statement of options or defaults, which may add to a set that exists.
// If an earlier statement made that set, this one goes by another id until it is merged. If the editor's CIB has it, this one is returned, and may keep the id.
func (d *document) mergeSettings(element *etree.Element) (exempt *etree.Element, err error) {
	existing, usualID := settingsIn(d.editor.Configuration(), element.Tag)
	set := element
	if element.Tag != optionsTag {
		set = element.SelectElement(metaTag)
	}
	if existing == nil || set == nil || set.SelectAttr("id-ref") != nil {
		return nil, nil
	}
	if idOf(set) == "" {
		if element.Tag != optionsTag && len(*existing) > 0 {
			usualID = cmp.Or((*existing)[0].ID, usualID)
		}
		set.CreateAttr("id", usualID)
	}
	earlier := d.byID[idOf(set)]
	if earlier != nil && earlier != set && earlier.Tag == set.Tag && (set == element || earlier.Parent().Tag == element.Tag) {
		set.CreateAttr("id", d.freeID(idOf(set), true))
		d.additions[idOf(set)] = idOf(earlier)
	} else if slices.ContainsFunc(*existing, func(other *cib.Set) bool { return other.ID == idOf(set) }) {
		exempt = set
	} else {
		return nil, nil
	}
	if set.SelectElement("rule") != nil || set.SelectAttr("score") != nil {
		return nil, errors.New("the set exists already: give one with a rule or a score an id of its own")
	}
	return exempt, nil
}

// generateIDs gives crmsh's ids to the elements that lack one.
func (d *document) generateIDs(element *etree.Element) error {
	if element.Tag == topologyTag {
		d.targetEveryNode(element)
	}
	var name func(part *etree.Element, owner string)
	name = func(part *etree.Element, owner string) {
		if stem, numbered := stemOf(part, owner); stem != "" && part.SelectAttr("id") == nil && part.SelectAttr("id-ref") == nil {
			part.CreateAttr("id", d.freeID(stem, numbered))
			d.byID[idOf(part)] = part
		}
		owner = cmp.Or(part.SelectAttrValue("uname", idOf(part)), owner)
		for child := range part.ChildElementsSeq() {
			name(child, owner)
		}
	}
	name(element, "")
	return nil
}

// stemOf returns how an element's id begins, and whether it always has a number. The stem is empty if it needs none.
func stemOf(element *etree.Element, owner string) (stem string, numbered bool) {
	switch element.Tag {
	case optionsTag, parametersTag, metaTag, utilizationTag, "rule", "duration", "date_spec":
		return owner + "-" + element.Tag, false
	case "expression", "date_expression":
		return owner + "-expression", false
	case "nvpair":
		return owner + "-" + element.SelectAttrValue("name", ""), false
	case "op":
		return owner + "-" + element.SelectAttrValue("name", "") + "-" + element.SelectAttrValue("interval", ""), false
	case "resource_set", "port-mapping", "storage-mapping":
		return owner, true
	case "fencing-level":
		return "fencing", false
	}
	return "", false
}

// freeID adds -0, -1 and so on to a stem that is in use.
func (d *document) freeID(stem string, numbered bool) string {
	stem = strings.Map(func(r rune) rune {
		if cib.IsID("_" + string(r)) {
			return r
		}
		return '.'
	}, stem)
	if !cib.IsID(stem) {
		stem = "_" + stem
	}
	id := stem
	for numbered || d.byID[id] != nil || d.editor.Taken(id) {
		id, numbered = stem+"-"+strconv.Itoa(d.suffixes[stem]), false
		d.suffixes[stem]++
	}
	return id
}

// targetEveryNode repeats the levels that have no target for each cluster node, or if none is known makes them match any.
func (d *document) targetEveryNode(topology *etree.Element) {
	var general, levels []*etree.Element
	for level := range topology.ChildElementsSeq() {
		if slices.ContainsFunc(level.Attr, func(a etree.Attr) bool { return strings.HasPrefix(a.Key, "target") }) {
			levels = append(levels, level)
		} else {
			general = append(general, level)
		}
	}
	key, targets := "target", d.clusterNodes()
	if len(targets) == 0 {
		key, targets = "target-pattern", []string{".*"}
	}
	topology.Child = nil
	for _, target := range targets {
		for _, level := range general {
			level = level.Copy()
			level.CreateAttr(key, target)
			topology.AddChild(level)
		}
	}
	for _, level := range levels {
		topology.AddChild(level.Copy())
	}
}

func (d *document) clusterNodes() (names []string) {
	for _, node := range d.editor.Configuration().Nodes {
		if node.Type != "remote" {
			names = append(names, node.Name)
		}
	}
	for element, s := range d.origins {
		if element.Tag == "node" && element.SelectAttrValue("type", "") != "remote" {
			names = append(names, s.ID)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// resolveReferences lets $id-ref name a resource, for its first set of the kind or its
// operations, and lets @NAME stand for the one pair with that name.
func (d *document) resolveReferences(element *etree.Element) error {
	walk(element, func(part *etree.Element) {
		reference := part.SelectAttr("id-ref")
		if reference == nil {
			return
		}
		id := reference.Value
		switch lender := d.byID[id]; {
		case d.editor.Resource(id) != nil:
			reference.Value = cmp.Or(partOf(d.editor.Resource(id), part.Tag), id+"-"+part.Tag)
		case d.kindOf(id) != "":
			reference.Value = id + "-" + part.Tag
			if lent := lender.SelectElement(part.Tag); lent != nil {
				if idOf(lent) == "" && lent.SelectAttr("id-ref") == nil {
					lent.CreateAttr("id", d.freeID(reference.Value, false))
					d.byID[idOf(lent)] = lent
				}
				reference.Value = lent.SelectAttrValue("id-ref", idOf(lent))
			}
		case part.Tag == "nvpair" && lender == nil && !d.editor.Taken(id):
			reference.Value = cmp.Or(d.pairsByName()[id], id)
		}
	})
	return nil
}

// partOf returns the id of a resource's first set of a kind, or of its operations.
func partOf(r *cib.Resource, tag string) string {
	if tag == "operations" && r.Operations != nil {
		return cmp.Or(r.Operations.Ref, r.Operations.ID)
	}
	sets := map[string][]*cib.Set{parametersTag: r.Parameters, metaTag: r.Meta, utilizationTag: r.Utilization}[tag]
	if len(sets) == 0 {
		return ""
	}
	return cmp.Or(sets[0].Ref, sets[0].ID)
}

// pairsByName gives the id of the pair with each name, or "" if there are several.
func (d *document) pairsByName() map[string]string {
	if d.pairs != nil {
		return d.pairs
	}
	d.pairs = map[string]string{}
	note := func(name, id string) {
		if _, seen := d.pairs[name]; seen {
			id = ""
		}
		d.pairs[name] = id
	}
	for id, element := range d.byID {
		if element.Tag == "nvpair" {
			note(element.SelectAttrValue("name", ""), id)
		}
	}
	for set := range d.editor.Configuration().AllSets() {
		for _, pair := range set.Pairs {
			note(pair.Name, pair.ID)
		}
	}
	return d.pairs
}
