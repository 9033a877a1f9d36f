package crmsh

import (
	"errors"
	"fmt"
	"slices"

	"github.com/beevik/etree"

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

// document is the CIB that one statement makes by itself. What that names of the
// console's CIB has a stand-in, so that the time taken does not depend on that CIB's size.
type document struct {
	console  *admin.Console
	element  *etree.Element
	ownIDs   map[string]bool
	standIns map[string]bool
	suffixes map[string]int // for a stem, the next suffix to try
}

func newDocument(console *admin.Console, s *Statement) (*document, error) {
	d := &document{console, s.element.Copy(), map[string]bool{}, map[string]bool{}, map[string]int{}}
	if template := console.Resource(s.template); s.template != "" && (template == nil || template.Kind != cib.Template) {
		return nil, admin.Unknown(admin.Template, s.template, nil)
	}
	for _, id := range s.Uses {
		if console.Tag(id) == nil || len(s.members) > 0 {
			if _, err := console.FindResource(id); err != nil {
				return nil, err
			}
		}
	}
	if err := d.settleIDs(); err != nil {
		return nil, err
	}
	walk(d.element, d.resolveReference)
	for _, id := range s.members {
		switch member := console.Resource(id); {
		case member.Kind != cib.Primitive && (member.Kind != cib.Group || d.element.Tag != "clone" && d.element.Tag != "master"):
			return nil, fmt.Errorf("%q is a %s, which a %s cannot hold", id, member.Kind, d.element.Tag)
		case console.Parent(member) != nil:
			return nil, fmt.Errorf("%q is already in %q", id, console.Parent(member).ID)
		case d.standIns[id]:
			return nil, fmt.Errorf("%q is given twice", id)
		}
		d.element.AddChild(d.standIn(id))
	}
	return d, nil
}

func (d *document) standIn(id string) *etree.Element {
	element := etree.NewElement("primitive")
	element.CreateAttr("id", id)
	element.CreateAttr("class", "lsb")
	element.CreateAttr("type", "stand-in")
	d.standIns[id] = true
	return element
}

// read has the document validated and upgraded, as a file would be. The CIB's notes tell what that lost.
func (d *document) read() (*cib.CIB, error) {
	text := etree.NewDocument()
	text.WriteSettings.CanonicalAttrVal = true // or line breaks in values would be lost
	root := text.CreateElement("cib")
	for _, counter := range []string{"admin_epoch", "epoch", "num_updates"} {
		root.CreateAttr(counter, "0")
	}
	configuration := root.CreateElement("configuration")
	for _, tag := range []string{"crm_config", "nodes", "resources", "constraints", "tags"} {
		configuration.CreateElement(tag)
	}
	resources := configuration.SelectElement("resources")
	walk(d.element, func(part *etree.Element) {
		for _, a := range part.Attr {
			refers := slices.Contains([]string{"id-ref", "template", "rsc", "with-rsc", "first", "then"}, a.Key) || a.Key == "id" && part.Tag == "resource_ref"
			if refers && d.console.Taken(a.Value) && !d.standIns[a.Value] && !d.ownIDs[a.Value] {
				resources.AddChild(d.standIn(a.Value))
			}
		}
	})
	if section := sectionOf(d.element.Tag); section == d.element.Tag {
		configuration.AddChild(d.element)
	} else {
		configuration.SelectElement(section).AddChild(d.element)
	}
	data, err := text.WriteToBytes()
	if err != nil {
		return nil, err
	}
	read, err := cib.Loader{Release: d.console.CIB().Release}.Parse(data, "")
	if refusal, ok := errors.AsType[*cib.Error](err); ok {
		return nil, refusal.Cause // its line is in a text that nobody sees
	}
	return read, err
}
