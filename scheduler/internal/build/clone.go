package build

import (
	"strconv"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

func (b *Builder) completeClone(clone *model.Resource) bool {
	clone.Collective = &model.Collective{
		MaxTotal:   b.countSetting(clone, max(1, len(b.Nodes)), "clone-max"),
		MaxPerNode: b.countSetting(clone, 1, "clone-node-max"),
		Interleave: b.booleanSetting(clone, "interleave", false),
	}
	clone.Ordered = b.booleanSetting(clone, "ordered", false)
	if clone.Promotable {
		clone.MaxPromoted = b.countSetting(clone, 1, "promoted-max", "master-max")
		clone.MaxPromotedPerNode = b.countSetting(clone, 1, "promoted-node-max", "master-node-max")
	}
	if !clone.Unique && clone.MaxPerNode > 1 {
		b.Warn(transition.WarnReplaced.OfSetting(clone.ID, "clone-node-max"),
			"clone-node-max of %s is reduced to 1: it is not globally unique", clone.ID)
		clone.MaxPerNode = 1
	}
	if len(clone.Definition.Children) == 0 {
		b.Warn(transition.WarnIgnored.Of(clone.ID), "clone %s is ignored: it holds no primitive or group", clone.ID)
		return false
	}
	clone.Meta.Default("resource-stickiness", "1")
	clone.Meta.Set("globally-unique", strconv.FormatBool(clone.Unique))
	if !b.hasRoomForClone(clone) {
		return false
	}
	// With clone-max=0 one orphan is built, for history to attach to.
	for len(clone.Children) < max(1, clone.MaxTotal) {
		if b.instance(clone) == nil {
			return false
		}
	}
	return true
}

// countSetting reads the first of the names that is set.
func (b *Builder) countSetting(r *model.Resource, fallback int, names ...string) int {
	for _, name := range names {
		if text, present := r.Meta.Lookup(name); present {
			if n, ok := value.SaturatedInt(text); !ok || n < 0 {
				b.warnInvalid(r, name, "0")
			}
			return value.Count(text, 0)
		}
	}
	return fallback
}

func (b *Builder) instance(clone *model.Resource) *model.Resource {
	number := len(clone.Children)
	instance := b.resource(b.defineCloned(clone.Definition.Children[0], nil), clone, number)
	if instance == nil {
		return nil
	}
	clone.Children = append(clone.Children, instance)
	for r := range instance.Tree() {
		r.Orphan = number >= clone.MaxTotal
	}
	return instance
}

// OrphanInstance adds an instance beyond clone-max.
func (b *Builder) OrphanInstance(clone *model.Resource) *model.Resource {
	b.defaults = nil
	instance := b.instance(clone)
	b.Register(instance)
	return instance
}

// makeAnonymous corrects the clone above a primitive that cannot be unique.
// Quirk one-group-stays-unique: the group instance under construction is not yet attached, and is missed.
func (b *Builder) makeAnonymous(primitive *model.Resource) {
	clone := primitive.Outer
	clone.MaxPerNode, clone.MaxTotal = 1, min(clone.MaxTotal, len(b.Nodes))
	for _, root := range []*model.Resource{clone, primitive} {
		for r := range root.Tree() {
			r.Unique = false
			r.Meta.Set("globally-unique", "false")
		}
	}
}
