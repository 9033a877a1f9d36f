package schema

import (
	"github.com/beevik/etree"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/scheduler/cib/internal/xmltree"
	"example.org/pacelab/scheduler/release"
)

// respell is for Pacemaker 2.1, which does not upgrade to schema 4.0. It rewrites
// just those old forms that mean there what a form of schema 4.0 means, so
// that no reader of a configuration needs to know both.
func (u *upgrade) respell() {
	if u.configuration() == nil {
		return
	}
	u.definitions = nil
	u.dropDisowned()
	xmltree.Walk(u.configuration(), func(element *etree.Element) {
		switch element.Tag {
		case "master":
			// Of sets with equal scores the last wins.
			place := 0
			if u.release.Has(release.MasterElement) {
				place = len(element.Child)
			}
			masterToClone(element, place)
		case "docker", "podman", "rkt":
			renameMasters(element)
		case "constraints":
			u.splitLocations(element)
		case "nvpair":
			if xmltree.Has(element, "id-ref") && xmltree.Has(element, "name") {
				u.needDefinitions()
				u.spellOutRenamingPair(element)
			}
		case optionsTag:
			for pair := range xmltree.Children(element) {
				if xmltree.Get(pair, "name") == option.StonithAction && xmltree.Get(pair, "value") == "poweroff" {
					pair.CreateAttr("value", "off")
				}
			}
		}
	})
}

// keeps reports whether an old form, which only loading can do away with, is to stay.
func (u *upgrade) keeps(form release.Rule) bool {
	return u.release.Has(release.NoUpgrade) && u.release.Has(form)
}

// dropDisowned is for a 2.1 with some rule turned off, by which diff finds the rule behind a difference.
func (u *upgrade) dropDisowned() {
	if (!u.keeps(release.OldClasses) || !u.keeps(release.Rkt)) && u.section("resources") != nil && u.section("constraints") != nil {
		u.needDefinitions()
		u.dropUnsupportedResources()
		u.rehomeDefinitions()
	}
	if !u.keeps(release.CanFail) {
		xmltree.Walk(u.configuration(), func(set *etree.Element) {
			xmltree.Remove(set, func(pair *etree.Element) bool { return set.Tag == metaTag && xmltree.Get(pair, "name") == "can_fail" })
		})
	}
}

// needDefinitions puts off their cost until a document turns out to need them.
func (u *upgrade) needDefinitions() {
	if u.definitions == nil {
		u.definitions = definitionsIn(u.root)
	}
}

func (u *upgrade) splitLocations(constraints *etree.Element) {
	var split []etree.Token
	for _, token := range constraints.Child {
		if location, ok := token.(*etree.Element); ok && location.Tag == "rsc_location" {
			for _, part := range u.splitByRule(location) {
				split = append(split, part)
			}
		} else {
			split = append(split, token)
		}
	}
	xmltree.SetChildren(constraints, split)
}
