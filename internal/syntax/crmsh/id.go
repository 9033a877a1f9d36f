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

// settleIDs refuses the given ids that are in use, and gives crmsh's ids to the elements that lack one.
func (d *document) settleIDs() error {
	addition, err := d.nameSettings()
	walk(d.element, func(part *etree.Element) {
		// In these the id is a reference, or no XML id.
		if id := idOf(part); id != "" && part.Tag != "resource_ref" && part.Tag != "obj_ref" && part.Tag != "node" {
			if d.ownIDs[id] = true; d.console.Taken(id) && part != addition {
				err = cmp.Or(err, fmt.Errorf("the id %q is already in use", id))
			}
		}
	})
	var name func(part *etree.Element, owner string)
	name = func(part *etree.Element, owner string) {
		if stem, numbered := stemOf(part, owner); stem != "" && part.SelectAttr("id") == nil && part.SelectAttr("id-ref") == nil {
			part.CreateAttr("id", d.freeID(stem, numbered))
		}
		owner = cmp.Or(part.SelectAttrValue("uname", idOf(part)), owner)
		for child := range part.ChildElementsSeq() {
			name(child, owner)
		}
	}
	name(d.element, "")
	return err
}

// nameSettings gives a set of options or defaults its usual id. It returns the set if that adds to one that exists.
func (d *document) nameSettings() (addition *etree.Element, err error) {
	existing, usualID := settingsIn(d.console.Configuration(), d.element.Tag)
	set := d.element
	if set.Tag != optionsTag {
		set = set.SelectElement(metaTag)
	}
	if existing == nil || set == nil || set.SelectAttr("id-ref") != nil {
		return nil, nil
	}
	if set.Tag != optionsTag && len(*existing) > 0 {
		usualID = cmp.Or((*existing)[0].ID, usualID)
	}
	set.CreateAttr("id", cmp.Or(idOf(set), usualID))
	switch {
	case !slices.ContainsFunc(*existing, func(other *cib.Set) bool { return other.ID == idOf(set) }):
		return nil, nil
	case set.SelectElement("rule") != nil || set.SelectAttr("score") != nil:
		return nil, errors.New("the set exists already: give one with a rule or a score an id of its own")
	}
	return set, nil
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
	for numbered || d.ownIDs[id] || d.console.Taken(id) {
		id, numbered = stem+"-"+strconv.Itoa(d.suffixes[stem]), false
		d.suffixes[stem]++
	}
	d.ownIDs[id] = true
	return id
}

// resolveReference lets $id-ref name a resource, for its first set of the kind or its operations, and
// lets @NAME stand for the one pair with that name. A pair that is borrowed under another name is copied.
func (d *document) resolveReference(part *etree.Element) {
	id := part.SelectAttrValue("id-ref", "")
	if lender := d.console.Resource(id); lender != nil {
		part.CreateAttr("id-ref", cmp.Or(partOf(lender, part.Tag), id+"-"+part.Tag))
	} else if part.Tag == "nvpair" && id != "" && !d.ownIDs[id] {
		var found []cib.Pair
		for set := range d.console.Configuration().AllSets() {
			for _, pair := range set.Pairs {
				if pair.ID == id || pair.Name == id && !d.console.Taken(id) {
					found = append(found, pair)
				}
			}
		}
		if name := part.SelectAttr("name"); len(found) == 1 && name == nil {
			part.CreateAttr("id-ref", found[0].ID)
		} else if len(found) == 1 {
			part.CreateAttr("id", d.freeID(idOf(part.Parent())+"-"+name.Value, false))
			part.CreateAttr("value", found[0].Value)
			part.RemoveAttr("id-ref")
		}
	}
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
