package crmsh

import (
	"errors"
	"slices"

	"example.org/pacelab/scheduler/cib"
)

// Define adds what some statements define, in whatever order they come, or else changes nothing.
// A statement about a node, options or defaults that exist adds to them. What an old form
// loses in the upgrade is told in the CIB's notes. An error of one statement is a *StatementError.
func Define(e *cib.Editor, statements ...*Statement) error {
	var notes []string
	err := e.Change(func() (err error) {
		notes, err = define(e, statements...)
		return err
	})
	if err == nil {
		e.CIB().Notes = append(e.CIB().Notes, notes...)
	}
	return err
}

func define(e *cib.Editor, statements ...*Statement) (notes []string, err error) {
	d, err := newDocument(e, statements)
	if err != nil {
		return nil, err
	}
	defined, notes, err := d.read()
	if err != nil {
		return nil, err
	}
	config := e.Configuration()
	if len(defined.FencingLevels) > 0 && len(config.FencingLevels) > 0 {
		return nil, errors.New("there is a fencing_topology already")
	}
	for _, tag := range []string{optionsTag, resourceDefaultsTag, operationDefaultsTag} {
		existing, _ := settingsIn(config, tag)
		added, _ := settingsIn(defined, tag)
		byID := map[string]*cib.Set{}
		for _, set := range *existing {
			byID[set.ID] = set
		}
		for _, set := range *added {
			id := set.ID
			if earlier, adds := d.additions[id]; adds {
				id = earlier
			}
			if byID[id] != nil && id != "" {
				e.EditSet(byID[id], valuesOf(set)...)
			} else {
				e.AddSet(existing, set)
				byID[id] = set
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
	return notes, nil
}

// addResource returns the resource as the editor has it.
func (d *document) addResource(r *cib.Resource) *cib.Resource {
	if d.standIns[r.ID] {
		return d.editor.Resource(r.ID)
	}
	members := r.Children
	r.Children = nil
	d.editor.AddResource(r)
	for _, member := range members {
		d.editor.Reparent(d.addResource(member), r)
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
