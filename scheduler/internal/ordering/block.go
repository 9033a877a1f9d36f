package ordering

import (
	"slices"

	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/placement"
	"example.org/pacelab/scheduler/transition"
)

// blockDependents keeps what must run with a resource from starting if that resource turns out to be unable to.
func (p *Propagator) blockDependents(a *model.Action) {
	if a.Runnable || (a.Task != transition.Start && a.Task != transition.Promote) {
		return
	}
	top := a.Resource.Top
	dependents := placement.Colocations(top, model.AsPrimary)
	if len(dependents) == 0 {
		return
	}
	for _, child := range top.Children {
		if action := child.Newest(a.Task, nil); action == nil || action.Runnable {
			return
		}
	}
	for _, col := range dependents {
		if col.Score < model.Infinity || (a.Task == transition.Promote && col.PrimaryRole != transition.Promoted) {
			continue
		}
		task := transition.Start
		if col.DependentRole == transition.Promoted {
			task = transition.Promote
		}
		for r := range col.Dependent.Tree() {
			for _, blocked := range slices.Backward(r.ActionsFor(task)) {
				if p.Prevent(blocked, model.Cause{Kind: transition.CauseColocation, ID: col.ID, Resource: a.Resource, Action: a}) {
					blocked.Explain("colocation with " + a.Resource.ID)
					p.blockDependents(blocked)
					p.update(blocked)
				}
			}
		}
	}
}
