package cib

import (
	"slices"

	"github.com/beevik/etree"

	"example.org/pacelab/scheduler/cib/internal/xmltree"
)

// indexUntyped notes the ids of alerts and ACLs, which only the source document holds, and what the ACLs name.
func (e *Editor) indexUntyped() {
	if e.cib.source == nil || xmltree.Child(e.cib.source, "configuration") == nil {
		return
	}
	for section := range xmltree.Children(xmltree.Child(e.cib.source, "configuration")) {
		if section.Tag != "alerts" && section.Tag != "acls" {
			continue
		}
		xmltree.Walk(section, func(element *etree.Element) {
			if element.Tag != "acl_target" { // whose id is a user's name
				e.register()(xmltree.Get(element, "id"), "")
			}
			if id := xmltree.Get(element, "reference"); id != "" {
				e.permitted[id] = true
			}
		})
	}
}

// dropPermissions removes the ACL permissions on what a change has deleted, without which the CIB would be invalid.
func (e *Editor) dropPermissions() {
	isGone := func(id string) bool { return e.permitted[id] && !e.taken[id] }
	if !slices.ContainsFunc(e.released, isGone) {
		return
	}
	// Clones share the source, so the path down to the roles is copied.
	e.cib.source = encode("cib", e.cib.source, func(root codec) {
		root.child("configuration", true, func(configuration codec) {
			configuration.child("acls", true, func(acls codec) {
				xmltree.Become(acls.element, acls.element.Copy())
				for role := range xmltree.Children(acls.element) {
					xmltree.Remove(role, func(permission *etree.Element) bool {
						gone := isGone(xmltree.Get(permission, "reference"))
						if gone {
							delete(e.taken, xmltree.Get(permission, "id"))
						}
						return gone
					})
				}
			})
		})
	})
}
