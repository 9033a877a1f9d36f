package schema

import (
	"github.com/beevik/etree"

	"example.org/pacelab/scheduler/cib/internal/xmltree"
)

// oldOptionName returns what a cluster option that Pacemaker 3.0.2 renamed was called before.
func oldOptionName(name string) (old string, isNew bool) {
	old, isNew = map[string]string{
		"fencing-enabled":          "stonith-enabled",
		"fencing-action":           "stonith-action",
		"fencing-timeout":          "stonith-timeout",
		"fencing-watchdog-timeout": "stonith-watchdog-timeout",
		"fencing-max-attempts":     "stonith-max-attempts",
		"fencing-reaction":         "fence-reaction",
		"stop-removed-resources":   "stop-orphan-resources",
		"cancel-removed-actions":   "stop-orphan-actions",
	}[name]
	return old, isNew
}

// IsNewOptionName reports whether a cluster option got its name in Pacemaker 3.0.2.
func IsNewOptionName(name string) bool {
	_, isNew := oldOptionName(name)
	return isNew
}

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
			if old, isNew := oldOptionName(xmltree.Get(pair, "name")); isNew {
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
