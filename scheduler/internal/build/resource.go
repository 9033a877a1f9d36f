package build

import (
	"strconv"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/rules"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

const notAnInstance = -1

func kindOf(element cib.ResourceKind) (kind model.Kind, known bool) {
	switch element {
	case cib.Primitive:
		return model.Primitive, true
	case cib.Group:
		return model.Group, true
	case cib.Clone:
		return model.Clone, true
	case cib.Bundle:
		return model.Bundle, true
	}
	return 0, false
}

// resource builds a resource with its children. It returns nil if that cannot be done.
func (b *Builder) resource(definition *model.Definition, parent *model.Resource, instance int) *model.Resource {
	if definition == nil {
		return nil
	}
	kind, known := kindOf(definition.Kind)
	if !known {
		b.Warn(transition.WarnIgnored.Of(definition.ID), "%s is ignored: %s is not a kind of resource", definition.ID, definition.Kind)
		return nil
	}
	r := b.NewResource(kind, definition.ID, definition, parent)
	r.Instance = instance
	if instance != notAnInstance {
		r.ID += ":" + strconv.Itoa(instance)
	}
	b.evaluateMeta(r)
	if b.Release.Has(release.EagerParameters) {
		b.Parameters(r, nil) // The dates in their rules now count toward the recheck time.
	}
	b.deriveSettings(r)
	if !b.complete(r) {
		return nil
	}
	if b.Options.Symmetric || (r.IsConnection && r.Meta.Has("container")) {
		b.addDefaultCandidates(r)
	}
	r.Demand = b.amounts(nil, definition.ID, definition.Utilization, definition.Scope)
	if definition.Template != "" && instance <= 0 { // once for all of a clone's instances
		b.TemplateUsers[definition.Template] = append(b.TemplateUsers[definition.Template], definition.ID)
	}
	return r
}

func (b *Builder) addDefaultCandidates(r *model.Resource) {
	if b.defaults == nil {
		b.defaults = &model.Candidates{}
		for _, node := range b.Nodes {
			if node.Discovery != model.DiscoverNever || !b.Options.Symmetric {
				b.Insert(b.defaults, node, node.Base)
			}
		}
	}
	r.Candidates = b.defaults.Share()
}

func (b *Builder) complete(r *model.Resource) bool {
	switch r.Kind {
	case model.Group:
		return b.completeGroup(r)
	case model.Clone:
		return b.completeClone(r)
	case model.Bundle:
		return b.completeBundle(r)
	}
	return b.completePrimitive(r)
}

// evaluateMeta fills the table from the strongest source to the weakest.
func (b *Builder) evaluateMeta(r *model.Resource) {
	definition, meta := r.Definition, b.NewTable(4)
	if definition.Description != "" {
		meta.Set("description", definition.Description)
	}
	if r.Instance != notAnInstance {
		meta.Set("clone", strconv.Itoa(r.Instance))
	}
	context := rules.Context{Scope: definition.Scope, OfResource: true, Agent: definition.Agent}
	b.Fill(meta, rules.Meta, definition.Meta, &context)
	var inherited rules.Table
	for ancestor := r.Parent; ancestor != nil; ancestor = ancestor.Parent {
		context.Scope = ancestor.Definition.Scope
		b.Fill(&inherited, rules.Meta, ancestor.Definition.Meta, &context)
	}
	meta.Inherit(&inherited)
	context.Scope = nil
	b.Fill(meta, rules.Meta, b.configuration.ResourceDefaults, &context)
	if r.Parent != nil {
		meta.Inherit(r.Parent.Meta)
	}
	r.Meta = meta
}

func (b *Builder) completePrimitive(r *model.Resource) bool {
	id, class := r.Definition.ID, r.Definition.Agent.Class
	if strings.EqualFold(class, "ocf") {
		return true
	}
	if r.Unique && r.Outer.Kind == model.Clone && !r.IsFenceDevice {
		b.Warn(transition.WarnReplaced.OfSetting(r.Outer.ID, "globally-unique"),
			"%s is made anonymous: %s is of class %s, which cannot be globally unique", r.Outer.ID, id, class)
		b.makeAnonymous(r)
	}
	if r.Outer.Promotable {
		b.Warn(transition.WarnIgnored.Of(id), "%s is ignored: resources of class %s cannot be promoted", id, class)
		return false
	}
	return true
}

func (b *Builder) completeGroup(group *model.Resource) bool {
	// Quirk clone-unorders-its-group: ordered=false on an enclosing clone, where it is about instances, counts here too.
	group.Ordered = !value.IsFalse(group.Meta.Get("ordered"))
	group.Colocated = !value.IsFalse(group.Meta.Get("collocated"))
	define := b.define
	if group.Instance != notAnInstance {
		define = b.defineCloned
	}
	for _, element := range group.Definition.Children {
		member := b.resource(define(element, group.Definition.Scope), group, group.Instance)
		if member != nil {
			group.Children = append(group.Children, member)
		}
	}
	if len(group.Children) == 0 {
		b.Warn(transition.WarnIgnored.Of(group.Definition.ID), "group %s is ignored: it has no usable member", group.Definition.ID)
	}
	return len(group.Children) > 0
}

// Orphan adds a resource for history that matches nothing in the configuration.
func (b *Builder) Orphan(history *cib.ResourceHistory) *model.Resource {
	element := &cib.Resource{Kind: cib.Primitive, ID: history.ID, Agent: history.Agent}
	if history.Container != "" {
		element.Meta = []*cib.Set{{Pairs: []cib.Pair{{Name: "container", Value: history.Container}}}}
	}
	b.defaults = nil
	r := b.resource(b.define(element, nil), nil, notAnInstance)
	cause := model.Because(transition.CauseOrphan, r, nil)
	if r.IsConnection {
		node := b.remoteNode(r.ID)
		b.linkConnection(r)
		node.ShuttingDown = true
		b.Journal.Record(model.Subject{Aspect: model.WhyUnavailable, Node: node}, cause)
	}
	r.Orphan, r.HadLauncher = true, history.Container != ""
	b.AddResource(r)
	if b.Options.StopOrphanResources {
		b.BanEverywhere(r, cause)
	} else {
		b.Unmanage(r, cause)
	}
	return r
}
