package build

import (
	"slices"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/rules"
	"example.org/pacelab/scheduler/transition"
)

// define merges an element's template and reads its operations. It returns nil
// if the template does not exist.
func (b *Builder) define(element *cib.Resource, scope *rules.Scope) *model.Definition {
	if element.Template != "" {
		template := b.templates[element.Template]
		if template == nil {
			b.Warn(transition.WarnIgnored.Of(element.ID), "%s is ignored: %s is not a template", element.ID, element.Template)
			return nil
		}
		element = mergeTemplate(element, template)
		scope = rules.ResourceScope(element)
	}
	scope = b.ScopeWithin(element, scope)
	definition := &model.Definition{Resource: element, Scope: scope, OpScope: scope}
	operations := element.Operations
	if operations != nil && operations.Ref != "" {
		operations, definition.OpScope = b.operationsWithID(operations.Ref), nil
	}
	if operations != nil {
		definition.Ops = make([]model.Op, len(operations.List))
		for i, op := range operations.List {
			definition.Ops[i] = b.readOp(op)
		}
	}
	return definition
}

func (b *Builder) readOp(element *cib.Operation) model.Op {
	op := model.Op{Operation: element}
	for _, attribute := range element.Attributes {
		switch attribute.Name {
		case "name":
			op.Task = transition.Task(attribute.Value)
		case "role":
			op.Role = transition.ParseRole(attribute.Value)
		case "enabled":
			op.Disabled = value.IsFalse(attribute.Value)
		case "interval":
			var ok bool
			op.Interval, ok = b.Values.Interval(attribute.Value)
			if !ok {
				id := element.Attributes.Get("id")
				b.Warn(transition.WarnReplaced.OfSetting(id, "interval"), "operation %s has the invalid interval %q; 0 is used", id, attribute.Value)
			}
		}
	}
	return op
}

// defineCloned defines an element once for all the instances made from it.
func (b *Builder) defineCloned(element *cib.Resource, scope *rules.Scope) *model.Definition {
	definition, known := b.cloned[element]
	if !known {
		if scope == nil {
			scope = rules.ResourceScope(element)
		}
		definition = b.define(element, scope)
		b.cloned[element] = definition
	}
	return definition
}

func (b *Builder) operationsWithID(id string) *cib.Operations {
	if b.operations == nil {
		b.operations = map[string]*cib.Operations{}
		b.indexOperations(b.configuration.Resources)
	}
	if b.operations[id] == nil {
		b.Warn(transition.WarnIgnored.Of(id), "the reference to %s is ignored: there is no list of operations with that id", id)
	}
	return b.operations[id]
}

func (b *Builder) indexOperations(elements []*cib.Resource) {
	for _, element := range elements {
		if element.Operations != nil {
			b.operations[element.Operations.ID] = element.Operations
		}
		b.indexOperations(element.Children)
	}
}

func mergeTemplate(primitive, template *cib.Resource) *cib.Resource {
	return &cib.Resource{
		Kind: primitive.Kind, ID: primitive.ID, Template: template.ID, Agent: template.Agent, Description: template.Description,
		Meta:        slices.Concat(template.Meta, primitive.Meta),
		Parameters:  slices.Concat(template.Parameters, primitive.Parameters),
		Utilization: slices.Concat(template.Utilization, primitive.Utilization),
		Operations:  mergeOperations(primitive.Operations, template.Operations),
	}
}

// mergeOperations does not compare intervals, so one monitor of the primitive
// displaces all the template's for that role.
func mergeOperations(own, inherited *cib.Operations) *cib.Operations {
	if own == nil {
		return inherited
	}
	if inherited == nil || own.Ref != "" {
		return own
	}
	identity := func(op *cib.Operation) [2]string {
		role := op.Attributes.Get("role")
		if role == "Started" || role == "Unpromoted" || role == "Slave" {
			role = ""
		}
		return [2]string{op.Attributes.Get("name"), role}
	}
	merged := &cib.Operations{List: slices.Clone(own.List)}
	for _, op := range inherited.List {
		if !slices.ContainsFunc(own.List, func(other *cib.Operation) bool { return identity(other) == identity(op) }) {
			merged.List = append(merged.List, op)
		}
	}
	return merged
}
