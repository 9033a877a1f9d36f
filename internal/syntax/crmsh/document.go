package crmsh

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/beevik/etree"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/scheduler/cib"
)

// sectionOf returns the section of the configuration that holds an element, or that is one. It is "" if there is none.
func sectionOf(tag string) string {
	switch tag {
	case optionsTag:
		return "crm_config"
	case "node":
		return "nodes"
	case "primitive", "template", "group", "clone", "master", "bundle":
		return "resources"
	case "rsc_location", "rsc_colocation", "rsc_order", "rsc_ticket":
		return "constraints"
	case "tag":
		return "tags"
	case resourceDefaultsTag, operationDefaultsTag, topologyTag:
		return tag
	}
	return ""
}

// document is the CIB that some statements make by themselves. What they name of the
// editor's CIB has a stand-in, so that the time taken does not depend on that CIB's size.
type document struct {
	editor        *cib.Editor
	configuration *etree.Element
	origins       map[*etree.Element]*Statement
	byID          map[string]*etree.Element
	standIns      map[string]bool
	suffixes      map[string]int    // for a stem, the next suffix to try
	additions     map[string]string // for a set of options or defaults that adds to an earlier one, the id of that
	pairs         map[string]string // nil until pairsByName needs it
}

func newDocument(editor *cib.Editor, statements []*Statement) (*document, error) {
	d := &document{
		editor: editor, configuration: etree.NewElement("configuration"),
		origins: map[*etree.Element]*Statement{}, byID: map[string]*etree.Element{}, standIns: map[string]bool{}, suffixes: map[string]int{},
		additions: map[string]string{},
	}
	for _, tag := range []string{"crm_config", "nodes", "resources", "constraints"} {
		d.section(tag)
	}
	// A group or clone that is shown as XML holds its members, which are shown by themselves too.
	held := map[string]bool{}
	for _, s := range statements {
		if s.Keyword == "xml" && s.element != nil {
			walk(s.element, func(part *etree.Element) {
				if part != s.element && sectionOf(part.Tag) == "resources" {
					held[idOf(part)] = true
				}
			})
		}
	}
	var elements []*etree.Element
	for _, s := range statements {
		if s.element != nil && (sectionOf(s.element.Tag) != "resources" || !held[s.ID]) {
			element := s.element.Copy()
			elements, d.origins[element] = append(elements, element), s
		}
	}
	// Each step sees all that the one before has done, so the order of the statements does not matter.
	for _, step := range []func(*etree.Element) error{d.claimIDs, d.checkUses, d.generateIDs, d.resolveReferences, d.gatherMembers, d.place} {
		for _, element := range elements {
			if err := step(element); err != nil {
				return nil, &StatementError{d.origins[element], err}
			}
		}
	}
	return d, nil
}

func (d *document) section(tag string) *etree.Element {
	if section := d.configuration.SelectElement(tag); section != nil {
		return section
	}
	return d.configuration.CreateElement(tag)
}

// kindOf returns the name of the element that defines a resource or tag, here or in the editor's CIB.
func (d *document) kindOf(id string) string {
	switch element := d.byID[id]; {
	case d.editor.Resource(id) != nil:
		return string(d.editor.Resource(id).Kind)
	case d.editor.Tag(id) != nil:
		return "tag"
	case element != nil && (sectionOf(element.Tag) == "resources" || element.Tag == "tag"):
		return element.Tag
	}
	return ""
}

func (d *document) checkUses(element *etree.Element) error {
	s := d.origins[element]
	if s.Template != "" && d.kindOf(s.Template) != "template" {
		return &admin.NotFoundError{Noun: admin.Template, Name: s.Template, Known: d.names}
	}
	for _, id := range s.Uses {
		if d.kindOf(id) == "" {
			return &admin.NotFoundError{Noun: admin.Resource, Name: id, Known: d.names}
		}
	}
	return nil
}

func (d *document) names() (names []string) {
	for r := range d.editor.Configuration().AllResources() {
		names = append(names, r.ID)
	}
	for _, s := range d.origins {
		names = append(names, s.ID)
	}
	slices.Sort(names)
	return names
}

// gatherMembers moves the members of a group, clone or bundle into it.
func (d *document) gatherMembers(element *etree.Element) error {
	for _, id := range d.origins[element].members {
		if kind := d.kindOf(id); kind != "primitive" && (kind != "group" || element.Tag != "clone" && element.Tag != "master") {
			return fmt.Errorf("%q is a %s, which a %s cannot hold", id, cmp.Or(kind, "missing resource"), element.Tag)
		}
		if parent := d.editor.Parent(d.editor.Resource(id)); parent != nil {
			return fmt.Errorf("%q is already in %q", id, parent.ID)
		}
		member := d.standIn(id)
		if member.Parent() != nil {
			return fmt.Errorf("%q is already in %q", id, idOf(member.Parent()))
		}
		element.AddChild(member)
	}
	return nil
}

// standIn returns the element with an id, after making one for an id of the editor's CIB. It is nil if neither has it.
func (d *document) standIn(id string) *etree.Element {
	if d.byID[id] == nil && d.editor.Taken(id) {
		element := etree.NewElement("primitive")
		if d.kindOf(id) == "template" {
			element.Tag = "template"
		}
		element.CreateAttr("id", id)
		element.CreateAttr("class", "lsb")
		element.CreateAttr("type", "stand-in")
		d.byID[id], d.standIns[id] = element, true
	}
	return d.byID[id]
}

// place puts an element into its section, with stand-ins for what it names.
func (d *document) place(element *etree.Element) error {
	walk(element, func(part *etree.Element) {
		for _, a := range part.Attr {
			if slices.Contains([]string{"id-ref", "template", "rsc", "with-rsc", "first", "then"}, a.Key) || a.Key == "id" && part.Tag == "resource_ref" {
				if named := d.standIn(a.Value); d.standIns[a.Value] && named.Parent() == nil {
					d.section("resources").AddChild(named)
				}
			}
		}
	})
	switch section := d.section(sectionOf(element.Tag)); {
	case section.Tag == element.Tag:
		for _, child := range element.ChildElements() {
			child = child.Copy()
			d.origins[child] = d.origins[element]
			section.AddChild(child)
		}
	case element.Parent() == nil:
		section.AddChild(element)
	}
	return nil
}

// read has the document validated and upgraded, as a file would be. It returns the notes on what that lost.
func (d *document) read() (*cib.Configuration, []string, error) {
	// Each statement gets a line, so that an error's line tells whose it is.
	lines := []*Statement{nil, nil}
	var breakLines func(*etree.Element)
	breakLines = func(parent *etree.Element) {
		children := parent.ChildElements()
		parent.Child = nil
		for _, child := range children {
			if origin := d.origins[child]; origin != nil {
				parent.CreateText("\n")
				lines = append(lines, origin)
			}
			parent.Child = append(parent.Child, child)
			breakLines(child)
		}
	}
	breakLines(d.configuration)
	text := etree.NewDocument()
	text.WriteSettings.CanonicalAttrVal = true // escapes line breaks
	root := text.CreateElement("cib")
	for _, counter := range []string{"admin_epoch", "epoch", "num_updates"} {
		root.CreateAttr(counter, "0")
	}
	root.AddChild(d.configuration)
	data, err := text.WriteToBytes()
	if err != nil {
		return nil, nil, err
	}
	read, err := cib.Loader{Release: d.editor.CIB().Release}.Parse(data, "")
	if refusal, ok := errors.AsType[*cib.Error](err); ok && refusal.Line < len(lines) && lines[refusal.Line] != nil {
		return nil, nil, &StatementError{lines[refusal.Line], refusal.Cause}
	} else if err != nil {
		return nil, nil, err
	}
	return read.Configuration(), read.Notes, nil
}

// settingsIn returns the sets of the editor's CIB that a statement of options or defaults could add to, and the usual id of such a set.
func settingsIn(config *cib.Configuration, tag string) (sets *[]*cib.Set, usualID string) {
	switch tag {
	case optionsTag:
		return &config.Options, option.BootstrapSet
	case resourceDefaultsTag:
		return &config.ResourceDefaults, "rsc-options"
	case operationDefaultsTag:
		return &config.OperationDefaults, "op-options"
	}
	return nil, ""
}
