package actions

import (
	"cmp"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/request"
	"example.org/pacelab/scheduler/transition"
)

// AddResourceActions creates the actions that take each resource from its role to its next role.
func AddResourceActions(c *model.Cluster) {
	for _, r := range c.Resources {
		addActions(c, r)
	}
}

func addActions(c *model.Cluster, r *model.Resource) {
	switch r.Kind {
	case model.Primitive:
		addPrimitiveActions(c, r)
	case model.Group:
		addGroupActions(c, r)
	case model.Clone:
		addCloneActions(c, r)
	case model.Bundle:
		addBundleActions(c, r)
	}
}

func pseudo(c *model.Cluster, r *model.Resource, task transition.Task, need model.Cause) *model.Action {
	return request.Pseudo(c, c.Key(r, task), task, need)
}

func addGroupActions(c *model.Cluster, group *model.Resource) {
	for _, member := range group.Children {
		addPrimitiveActions(c, member)
	}
	tasks := []transition.Task{start, running, stop, stopped, demote, demoted, promote, promoted}
	if !value.IsTrue(group.Meta.Get("promotable")) {
		tasks = tasks[:4]
	}
	for _, task := range tasks {
		pseudo(c, group, task, request.Optional)
	}
}

// phase is the pair of pseudo-actions around one task of a collective's instances.
type phase struct{ begin, done *model.Action }

func addPhase(c *model.Cluster, collective *model.Resource, begin, done transition.Task, member *model.Action) phase {
	need := request.Optional
	if member != nil {
		need = model.Cause{Kind: transition.CauseMember, Action: member}
	}
	p := phase{pseudo(c, collective, begin, need), pseudo(c, collective, done, need)}
	p.done.Urgent = true
	return p
}

// firstRequired returns a required action of the primitive for a task that meets a condition, or nil.
func firstRequired(r *model.Resource, task transition.Task, condition func(*model.Action) bool) *model.Action {
	for _, a := range r.ActionsFor(task) {
		if a.Required && condition(a) {
			return a
		}
	}
	return nil
}

// addInstanceActions creates the actions of a clone's or bundle's instances, and then its own for starting and stopping.
func addInstanceActions(c *model.Cluster, collective *model.Resource) (starts, stops phase) {
	var starting, stopping *model.Action
	var active, restarting bool
	for _, instance := range collective.Instances() {
		addActions(c, instance)
		for leaf := range instance.Leaves() {
			leafStart := firstRequired(leaf, start, func(a *model.Action) bool { return a.Runnable })
			leafStop := firstRequired(leaf, stop, func(a *model.Action) bool { return a.Runnable || a.Pseudo })
			active, restarting = active || len(leaf.Active) > 0, restarting || (leafStart != nil && leafStop != nil)
			starting, stopping = cmp.Or(starting, leafStart), cmp.Or(stopping, leafStop)
		}
	}
	starts = addPhase(c, collective, start, running, starting)
	if !active && starting == nil {
		c.Prevent(starts.done, model.Because(transition.CauseMember, collective, nil))
	}
	stops = addPhase(c, collective, stop, stopped, stopping)
	stops.begin.Migratable = !restarting
	return starts, stops
}

func addCloneActions(c *model.Cluster, clone *model.Resource) {
	starts, stops := addInstanceActions(c, clone)
	startFrame, stopFrame := addFrame(c, starts), addFrame(c, stops)
	orderFrames(c, stopFrame, startFrame)
	if !clone.Promotable {
		return
	}
	var promoting, demoting *model.Action
	whatever := func(*model.Action) bool { return true }
	for _, instance := range clone.Children {
		// Quirk instances-are-planned-twice: this second run takes an abandoned migration for a resource that is active twice.
		addActions(c, instance)
		for leaf := range instance.Leaves() {
			promoting, demoting = cmp.Or(promoting, firstRequired(leaf, promote, whatever)), cmp.Or(demoting, firstRequired(leaf, demote, whatever))
		}
	}
	promoteFrame := addFrame(c, addPhase(c, clone, promote, promoted, promoting))
	demoteFrame := addFrame(c, addPhase(c, clone, demote, demoted, demoting))
	orderFrames(c, stopFrame, promoteFrame)
	orderFrames(c, startFrame, promoteFrame)
	orderFrames(c, demoteFrame, promoteFrame)
	orderFrames(c, demoteFrame, startFrame)
	orderFrames(c, demoteFrame, stopFrame)
	for _, instance := range clone.Children {
		instance.Priority = clone.Priority
	}
}

func addBundleActions(c *model.Cluster, bundle *model.Resource) {
	for _, replica := range bundle.Replicas {
		for _, part := range []*model.Resource{replica.IP, replica.Container, replica.Connection} {
			if part != nil {
				addPrimitiveActions(c, part)
			}
		}
	}
	addInstanceActions(c, bundle)
	if bundle.Inner == nil {
		return
	}
	addCloneActions(c, bundle.Inner)
	if bundle.Inner.Promotable {
		addPhase(c, bundle, promote, promoted, nil)
		addPhase(c, bundle, demote, demoted, nil)
	}
}
