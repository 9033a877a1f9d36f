package actions

import (
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

func (m *implier) implyClone(clone *model.Resource) {
	m.OrderTasks(clone, stopped, clone, start, model.Ordered)
	m.OrderTasks(clone, start, clone, running, model.FirstGatesThen)
	m.OrderTasks(clone, stop, clone, stopped, model.FirstGatesThen)
	if clone.Promotable {
		m.OrderTasks(clone, demoted, clone, stop, model.Ordered)
		m.OrderTasks(clone, running, clone, promote, model.FirstGatesThen)
	}
	for i, instance := range clone.Children {
		m.imply(instance)
		m.OrderTasks(clone, start, instance, start, model.FirstGatesThen|model.ThenShowsFirst)
		m.OrderTasks(instance, start, clone, running, model.FirstShowsThen)
		m.enclose(clone, stop, instance, stop, stopped)
		if clone.Ordered {
			for _, later := range clone.Children[i+1:] {
				m.OrderTasks(instance, start, later, start, model.Ordered)
				m.OrderTasks(later, stop, instance, stop, model.Ordered)
			}
		}
	}
	if clone.Promotable {
		m.implyPromotion(clone)
	}
}

// enclose puts a part's task between the parent's beginning and its completion.
func (m *implier) enclose(parent *model.Resource, task transition.Task, part *model.Resource, partDone, parentDone transition.Task) {
	m.OrderTasks(parent, task, part, task, model.ThenShowsFirst)
	m.OrderTasks(part, partDone, parent, parentDone, model.FirstShowsThen)
}

func (m *implier) orderRoleChanges(collective *model.Resource) {
	for _, pair := range [][2]transition.Task{
		{stopped, start}, {stopped, promote}, {demoted, stop}, {demoted, start}, {demoted, promote}, {running, promote}, {demote, demoted},
	} {
		m.OrderTasks(collective, pair[0], collective, pair[1], model.Ordered)
	}
}

func (m *implier) implyPromotion(clone *model.Resource) {
	m.orderRoleChanges(clone)
	for i, instance := range clone.Children {
		followsPrevious := clone.Ordered && i > 0
		m.OrderTasks(instance, demote, instance, promote, model.Ordered)
		m.OrderTasks(clone, promote, instance, promote, model.Ordered)
		m.OrderTasks(instance, promote, clone, promoted, model.Ordered)
		if followsPrevious {
			m.OrderTasks(clone.Children[i-1], promote, instance, promote, model.Ordered)
		}
		m.enclose(clone, demote, instance, demote, demoted)
		if followsPrevious {
			m.OrderTasks(instance, demote, clone.Children[i-1], demote, model.Ordered)
		}
	}
}

func (m *implier) implyBundle(bundle *model.Resource) {
	for _, replica := range bundle.Replicas {
		m.implyReplica(bundle, replica)
	}
	inner := bundle.Inner
	if inner == nil {
		return
	}
	m.enclose(bundle, start, inner, running, running)
	m.enclose(bundle, stop, inner, stopped, stopped)
	m.implyClone(inner)
	if inner.Promotable {
		m.orderRoleChanges(bundle)
		m.enclose(bundle, demote, inner, demoted, demoted)
		m.enclose(bundle, promote, inner, promoted, promoted)
	}
}

func (m *implier) implyReplica(bundle *model.Resource, replica *model.Replica) {
	container := replica.Container
	m.implyPrimitive(container)
	m.OrderTasks(bundle, start, container, start, model.FirstGatesThen|model.ThenShowsFirst)
	if replica.Instance != nil {
		m.OrderTasks(bundle, stop, replica.Instance, stop, model.ThenShowsFirst)
	}
	m.OrderTasks(bundle, stop, container, stop, model.ThenShowsFirst)
	m.OrderTasks(container, start, bundle, running, model.FirstShowsThen)
	m.OrderTasks(container, stop, bundle, stopped, model.FirstShowsThen)
	if ip := replica.IP; ip != nil {
		m.implyPrimitive(ip)
		m.OrderTasks(ip, start, container, start, model.FirstGatesThen|model.AllowedOnGuest)
		m.OrderTasks(container, stop, ip, stop, model.ThenNeedsFirst|model.AllowedOnGuest)
		model.Colocate(&model.Colocation{ID: model.ImplicitIP, Dependent: ip, Primary: container, Score: model.Infinity, Influence: true})
	}
	if replica.Connection != nil {
		m.implyPrimitive(replica.Connection)
	}
}
