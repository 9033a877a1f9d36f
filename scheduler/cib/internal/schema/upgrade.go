package schema

import (
	"fmt"
	"slices"

	"github.com/beevik/etree"

	"example.org/pacelab/scheduler/cib/internal/xmltree"
	"example.org/pacelab/scheduler/release"
)

// An upgrade is a document being transformed.
type upgrade struct {
	root        *etree.Element
	release     release.Release
	definitions map[namedElement]*etree.Element // as they were before the present step
	notes       []string
}

func (u *upgrade) note(format string, args ...any) {
	u.notes = append(u.notes, fmt.Sprintf(format, args...))
}

func (u *upgrade) noteDropped(what string, owner *etree.Element) {
	u.note("%s of %s was dropped, because Pacemaker %s does not support it", what, describe(owner), u.release.Nearest())
}

func (u *upgrade) configuration() *etree.Element { return xmltree.Child(u.root, "configuration") }

func (u *upgrade) section(tag string) *etree.Element { return xmltree.Child(u.configuration(), tag) }

func idOf(element *etree.Element) string { return xmltree.Get(element, "id") }

func tagged(tag string) func(*etree.Element) bool {
	return func(element *etree.Element) bool { return element.Tag == tag }
}

func childrenTagged(parent *etree.Element, tag string) []*etree.Element {
	return slices.DeleteFunc(slices.Collect(xmltree.Children(parent)), func(child *etree.Element) bool { return child.Tag != tag })
}

func definitionsIn(root *etree.Element) map[namedElement]*etree.Element {
	definitions := map[namedElement]*etree.Element{}
	xmltree.Walk(xmltree.Child(root, "configuration"), func(element *etree.Element) {
		if id, found := xmltree.Lookup(element, "id"); found {
			definitions[namedElement{element.Tag, id}] = element
		}
	})
	return definitions
}

// resolve returns what an element refers to, or else the element itself.
func (u *upgrade) resolve(element *etree.Element) *etree.Element {
	if id, found := xmltree.Lookup(element, "id-ref"); found {
		if definition := u.definitions[namedElement{element.Tag, id}]; definition != nil {
			return definition
		}
	}
	return element
}

// rehomeDefinitions turns the first reference to each removed definition into that definition.
func (u *upgrade) rehomeDefinitions() {
	present := definitionsIn(u.root)
	xmltree.Walk(u.configuration(), func(element *etree.Element) {
		definition := u.resolve(element)
		if definition == element || present[namedElement{definition.Tag, idOf(definition)}] != nil {
			return
		}
		xmltree.Become(element, definition.Copy())
		xmltree.Walk(element, func(part *etree.Element) {
			switch name := (namedElement{part.Tag, idOf(part)}); {
			case name.id == "":
			case present[name] != nil && referable(part):
				xmltree.Become(part, xmltree.New(part.Tag, "id-ref", name.id))
			default:
				present[name], u.definitions[name] = part, part
			}
		})
	})
}

func referable(element *etree.Element) bool {
	return isSet(element) || element.Tag == "nvpair" || element.Tag == "rule" || element.Tag == "resource_set"
}

// convertPairs renames and drops the pairs of one set, and takes out and
// returns those that are to move, under their new names.
func (u *upgrade) convertPairs(owner, set *etree.Element, convert func(place, string, string) conversion) (moving map[fate][]*etree.Element) {
	where, position := placeOf(owner, set), 0
	if where == elsewhere {
		return nil
	}
	xmltree.Remove(set, func(pair *etree.Element) bool {
		if pair.Tag != "nvpair" {
			return false
		}
		position++
		definition := u.resolve(pair)
		name := xmltree.Get(definition, "name")
		to := convert(where, name, xmltree.Get(definition, "value"))
		// Quirk: a resource's meta-attribute survives renaming only as the first of its set.
		if to.fate == dropped || to.fate == renamed && where == primitiveMeta && position > 1 {
			u.noteDropped("the setting "+name, set)
			return true
		}
		if to.fate == kept {
			return false
		}
		if definition != pair {
			xmltree.Become(pair, xmltree.New("nvpair", "id", idOf(set)+"-"+idOf(definition)))
		}
		pair.CreateAttr("name", to.name)
		if to.value != "" {
			pair.CreateAttr("value", to.value)
		}
		if to.fate == renamed {
			return false
		}
		if moving == nil {
			moving = map[fate][]*etree.Element{}
		}
		moving[to.fate] = append(moving[to.fate], pair)
		return true
	})
	return moving
}

// instanceAttributes aim a constraint at one instance of a clone.
func instanceAttributes() []string {
	return []string{"rsc-instance", "with-rsc-instance", "first-instance", "then-instance"}
}

// dropExperiments removes what only the experimental schemas allowed.
func (u *upgrade) dropExperiments() {
	if constraints := u.section("constraints"); constraints != nil {
		for constraint := range xmltree.Children(constraints) {
			for _, name := range instanceAttributes() {
				if constraint.RemoveAttr(name) != nil {
					u.noteDropped("the attribute "+name, constraint)
				}
			}
		}
	}
}

// from1 rewrites access control lists in the syntax of schema 2.0.
func (u *upgrade) from1() {
	acls := u.section("acls")
	if acls == nil {
		return
	}
	xmltree.Walk(acls, func(element *etree.Element) {
		switch element.Tag {
		case "role_ref":
			element.Tag = "role"
		case "read", "write", "deny":
			xmltree.Become(element, permissionFrom1(element))
		}
	})
	for _, user := range childrenTagged(acls, "acl_user") {
		user.Tag = "acl_target"
		if own := childrenTagged(user, "acl_permission"); len(own) > 0 {
			role := "auto-" + idOf(user)
			xmltree.Remove(user, tagged("acl_permission"))
			xmltree.Append(user, xmltree.New("role", "id", role))
			acls.InsertChildAt(user.Index()+1, xmltree.Append(xmltree.New("acl_role", "id", role), own...))
		}
	}
}

func permissionFrom1(old *etree.Element) *etree.Element {
	permission := xmltree.New("acl_permission", "id", idOf(old), "kind", old.Tag)
	for _, names := range [][2]string{{"ref", "reference"}, {"tag", "object-type"}, {"xpath", "xpath"}} {
		if text, found := xmltree.Lookup(old, names[0]); found {
			permission.CreateAttr(names[1], text)
			break
		}
	}
	if text, found := xmltree.Lookup(old, "attribute"); found && xmltree.Has(permission, "object-type") {
		permission.CreateAttr("attribute", text)
	}
	return permission
}
