package crmsh

import (
	"errors"
	"slices"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/scheduler/cib"
)

// define adds what a statement defines. One about a node, options or defaults that exist adds to them.
func define(console *admin.Console, s *Statement) error {
	if s.element == nil {
		return nil
	}
	if s.element.Tag == topologyTag {
		if len(console.Configuration().FencingLevels) > 0 {
			return errors.New("there is one already: delete it first")
		}
		var nodes []string
		for _, node := range console.Configuration().Nodes {
			if node.Type != "remote" {
				nodes = append(nodes, node.Name)
			}
		}
		s = &Statement{element: targetEveryNode(s.element, nodes)}
	}
	d, err := newDocument(console, s)
	if err != nil {
		return err
	}
	read, err := d.read()
	if err != nil {
		return err
	}
	if len(read.Notes) > 0 && !console.Lenient {
		return errors.New(read.Notes[0])
	}
	d.add(read.Configuration())
	return nil
}

// add takes in every section, since an upgrade can move things from one to another.
func (d *document) add(defined *cib.Configuration) {
	e := d.console.Editor
	for _, tag := range []string{optionsTag, resourceDefaultsTag, operationDefaultsTag} {
		existing, _ := settingsIn(e.Configuration(), tag)
		added, _ := settingsIn(defined, tag)
		for _, set := range *added {
			if at := slices.IndexFunc(*existing, func(other *cib.Set) bool { return other.ID == set.ID }); at >= 0 && set.ID != "" {
				e.EditSet((*existing)[at], valuesOf(set)...)
			} else {
				e.AddSet(existing, set)
			}
		}
	}
	for _, node := range defined.Nodes {
		mergeNode(e, node)
	}
	for _, r := range defined.Resources {
		d.addResource(r)
	}
	for _, tag := range defined.Tags {
		e.AddTag(tag)
	}
	for _, constraint := range defined.Constraints {
		e.AddConstraint(constraint)
	}
	for _, level := range defined.FencingLevels {
		e.AddLevel(level)
	}
}

// settingsIn returns the sets that a statement of options or defaults could add to, and the usual id of such a set.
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

// addResource returns the resource as the editor has it.
func (d *document) addResource(r *cib.Resource) *cib.Resource {
	if d.standIns[r.ID] {
		return d.console.Resource(r.ID)
	}
	members := r.Children
	r.Children = nil
	d.console.AddResource(r)
	for _, member := range members {
		d.console.Reparent(d.addResource(member), r)
	}
	return r
}

func mergeNode(e *cib.Editor, node *cib.Node) {
	existing := e.Node(node.Name)
	if existing == nil {
		e.AddNode(node)
		return
	}
	merge := func(sets *[]*cib.Set, added []*cib.Set) {
		for _, set := range added {
			if at := slices.IndexFunc(*sets, isPlain); at >= 0 && isPlain(set) {
				e.EditSet((*sets)[at], valuesOf(set)...)
			} else {
				e.AddSet(sets, set)
			}
		}
	}
	merge(&existing.Attributes, node.Attributes)
	merge(&existing.Utilization, node.Utilization)
}

func isPlain(set *cib.Set) bool { return set.Ref == "" && set.Rule == nil && set.Score == "" }

func valuesOf(set *cib.Set) (values []cib.Attribute) {
	for _, pair := range set.Pairs {
		if pair.Ref == "" {
			values = append(values, cib.Attribute{Name: pair.Name, Value: pair.Value})
		}
	}
	return values
}
