package schema

import (
	"github.com/beevik/etree"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/scheduler/cib/internal/xmltree"
)

// RestoreOptionNames gives the cluster options that Pacemaker 3.0.2 renamed
// their earlier names, in a valid document. As in 3.0.2, a new name beats the old one.
func RestoreOptionNames(root *etree.Element) {
	u := &upgrade{root: root}
	options := u.section("crm_config")
	if options == nil {
		return
	}
	u.definitions = definitionsIn(root)
	restored, overridden := map[*etree.Element]bool{}, map[string]bool{}
	for set := range xmltree.Children(options) {
		for pair := range xmltree.Children(set) {
			if old := option.OldName(xmltree.Get(pair, "name")); old != "" {
				pair.CreateAttr("name", old)
				restored[pair], overridden[old] = true, overridden[old] || !hasRule(set)
			}
		}
	}
	for set := range xmltree.Children(options) {
		xmltree.Remove(set, func(pair *etree.Element) bool {
			return overridden[xmltree.Get(u.resolve(pair), "name")] && !restored[u.resolve(pair)]
		})
	}
	u.rehomeDefinitions()
}
