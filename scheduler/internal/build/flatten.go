package build

import (
	"slices"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/rules"
)

// flattener spells a configuration out.
type flattener struct {
	*Builder
	decided []string // the sets whose rules have been judged once and for all
}

// Flatten returns the configuration as the scheduler reads it: see scheduler.Flatten.
func (b *Builder) Flatten() (flat *cib.Configuration, decided []string) {
	f, old := &flattener{Builder: b}, b.configuration
	flat = &cib.Configuration{
		Options:          f.merge(rules.Options, old.Options, rules.Context{}),
		Resources:        f.resources(old.Resources, nil),
		ResourceDefaults: f.defaults(old.ResourceDefaults), OperationDefaults: f.defaults(old.OperationDefaults),
		Tags: slices.Clone(old.Tags), FencingLevels: old.FencingLevels,
	}
	for _, element := range old.Nodes {
		node := *element
		node.Attributes, node.Utilization = f.merge(rules.Instance, node.Attributes, rules.Context{}), f.merge(rules.Utilization, node.Utilization, rules.Context{})
		flat.Nodes = append(flat.Nodes, &node)
	}
	named := map[string]bool{}
	for _, constraint := range old.Constraints {
		if location, ok := constraint.(*cib.Location); ok && location.Rule != nil {
			spelt := *location
			spelt.Rule, constraint = f.rule(location.Rule, 0), &spelt
		}
		flat.Constraints = append(flat.Constraints, constraint)
		for _, id := range cib.Subjects(constraint) {
			named[*id] = true
		}
	}
	for _, element := range old.Resources {
		if users := b.TemplateUsers[element.ID]; element.Kind == cib.Template && named[element.ID] {
			flat.Tags = append(flat.Tags, &cib.Tag{ID: element.ID, Members: users})
		}
	}
	return flat, f.decided
}

func (f *flattener) merge(kind rules.SetKind, sets []*cib.Set, context rules.Context) []*cib.Set {
	if len(sets) == 0 {
		return nil
	}
	for _, set := range sets {
		if set.Rule != nil {
			f.decided = append(f.decided, set.ID)
		}
	}
	table, merged := rules.NewTable(0), &cib.Set{}
	f.Fill(table, kind, sets, &context)
	for _, pair := range table.Pairs() {
		merged.Pairs = append(merged.Pairs, cib.Pair{Name: pair.Name, Value: pair.Value})
	}
	return []*cib.Set{merged}
}

// defaults stay apart if any has a rule, which is judged anew for each resource or operation.
func (f *flattener) defaults(sets []*cib.Set) (flat []*cib.Set) {
	if !slices.ContainsFunc(sets, func(set *cib.Set) bool { return set.Rule != nil }) {
		return f.merge(rules.Meta, sets, rules.Context{})
	}
	for _, set := range sets {
		values := f.merge(rules.Meta, []*cib.Set{{Ref: set.Ref, Pairs: set.Pairs}}, rules.Context{})[0]
		values.ID, values.Score, values.Rule = set.ID, set.Score, f.rule(set.Rule, 0)
		flat = append(flat, values)
	}
	return flat
}

func (f *flattener) rule(rule *cib.Rule, depth int) *cib.Rule {
	const deepest = 64 // an unvalidated rule can contain itself
	if rule == nil || depth > deepest {
		return rule
	}
	target := f.Resolve(rule, nil)
	if target == nil {
		return rule
	}
	spelt := *target
	spelt.Conditions = slices.Clone(target.Conditions)
	for i, condition := range spelt.Conditions {
		if nested, isRule := condition.(*cib.Rule); isRule {
			spelt.Conditions[i] = f.rule(nested, depth+1)
		}
	}
	return &spelt
}

func (f *flattener) resources(elements []*cib.Resource, scope *rules.Scope) (flat []*cib.Resource) {
	for _, element := range elements {
		definition := f.define(element, scope)
		if definition == nil || element.Kind == cib.Template {
			continue
		}
		r, context := *definition.Resource, rules.Context{Scope: definition.Scope}
		r.Template, r.Operations, r.Children = "", nil, nil
		r.Meta, r.Parameters = f.merge(rules.Meta, r.Meta, context), f.merge(rules.Instance, r.Parameters, context)
		r.Utilization = f.merge(rules.Utilization, r.Utilization, context)
		if len(definition.Ops) > 0 {
			r.Operations = &cib.Operations{}
		}
		context.Scope = definition.OpScope
		for _, op := range definition.Ops {
			r.Operations.List = append(r.Operations.List, &cib.Operation{
				Attributes: op.Attributes, Meta: f.merge(rules.Meta, op.Meta, context), Parameters: f.merge(rules.Instance, op.Parameters, context),
			})
		}
		for _, child := range element.Children {
			inner := scope
			if inner == nil && element.Kind != cib.Group {
				inner = rules.ResourceScope(child)
			}
			r.Children = append(r.Children, f.resources([]*cib.Resource{child}, inner)...)
		}
		flat = append(flat, &r)
	}
	return flat
}
