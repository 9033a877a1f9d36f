package actions

import "example.org/pacelab/scheduler/internal/model"

const forcesAndGates = model.FirstForcesThen | model.FirstGatesThen

func (m *implier) implyGroup(group *model.Resource) {
	m.OrderTasks(group, stop, group, stopped, model.FirstGatesThen)
	m.OrderTasks(group, stopped, group, start, model.Ordered)
	m.OrderTasks(group, start, group, running, model.FirstGatesThen)
	var previous, lastActive *model.Resource
	for _, member := range group.Children {
		m.implyPrimitive(member)
		if previous != nil && group.Colocated {
			model.Colocate(&model.Colocation{ID: model.ImplicitGroup, Dependent: member, Primary: previous, Score: model.Infinity, Influence: member.Critical})
		}
		m.orderWithinGroup(group, member)
		if !group.Ordered {
			m.OrderTasks(group, start, member, start, forcesAndGates|model.ThenShowsFirst)
			if group.Outer.Promotable {
				m.OrderTasks(group, promote, member, promote, forcesAndGates|model.ThenShowsFirst)
			}
		} else if previous != nil {
			m.orderAfterPrevious(member, previous, lastActive)
		}
		previous = member
		if len(member.Active) > 0 {
			lastActive = member
		}
	}
}

// orderWithinGroup puts a member's actions between the group's beginnings and completions.
func (m *implier) orderWithinGroup(group, member *model.Resource) {
	down, afterDown := model.ThenShowsFirst, model.FirstShowsThen
	if group.Ordered && member == group.Children[0] {
		down, afterDown = model.Ordered|model.ThenShowsFirst, model.FirstForcesThen
	}
	if group.Outer.Promotable {
		m.OrderTasks(group, demote, member, demote, down)
		m.OrderTasks(member, demote, group, demoted, afterDown)
		m.OrderTasks(member, promote, group, promoted, forcesAndGates|model.FirstShowsThen)
		m.OrderTasks(group, promote, member, promote, model.ThenShowsFirst)
	}
	m.OrderTasks(group, stop, member, stop, down)
	m.OrderTasks(member, stop, group, stopped, afterDown)
	m.OrderTasks(group, start, member, start, model.ThenShowsFirst)
	m.OrderTasks(member, start, group, running, forcesAndGates|model.FirstShowsThen)
}

func (m *implier) orderAfterPrevious(member, previous, lastActive *model.Resource) {
	m.OrderTasks(previous, start, member, start, forcesAndGates)
	m.OrderTasks(member, stop, previous, stop, model.Ordered|model.Restart)
	runsAfterGap := len(member.Active) > 0 && len(previous.Active) == 0
	if runsAfterGap {
		m.OrderTasks(member, stop, previous, start, model.ThenNeedsFirst|model.FirstGatesThen)
	}
	if member.Outer.Promotable {
		m.OrderTasks(previous, promote, member, promote, forcesAndGates)
		m.OrderTasks(member, demote, previous, demote, model.Ordered)
	}
	if runsAfterGap && lastActive != nil {
		m.OrderTasks(member, stop, lastActive, stop, model.Ordered)
	}
}
