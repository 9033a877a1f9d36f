package ordering

import (
	"strings"

	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// The actions of a group, clone or bundle do nothing themselves. Along an edge, such an action
// is judged by its children's: it is required if any of theirs is. A clone's can run if any
// instance's can, and a group's only if every member's can.
//
// To ask is not harmless: the answer is also written into the action itself, which makes it
// required or unrunnable for good, and without anything being followed up. So a summary is asked
// for even where the answer is not needed, if Pacemaker would ask there.

// parentAction holds what is looked up again and again for an action of a group, clone or bundle.
// Propagation creates no actions and moves none, so all but the summaries stay valid.
type parentAction struct {
	// task is the name of the children's actions that it stands for.
	task     transition.Task
	children []*model.Resource
	newest   []*model.Action // of each child, on any node; can be nil
	onNode   *model.NodeLists[*model.Action]
	// completion is what others wait for in place of the action; nil if they wait for the action itself.
	completion *model.Action

	summary   summary
	summaryOn []summary // by the node's index
	walkedAt  moment    // the last look at each instance's action
}

// summary is a state derived from children's actions. It holds until one of those changes.
type summary struct {
	model.State
	madeAt moment
}

var completions = [...][2]transition.Task{
	{transition.Start, transition.StartDone}, {transition.Stop, transition.StopDone},
	{transition.Promote, transition.PromoteDone}, {transition.Demote, transition.DemoteDone},
}

// phaseOf returns the beginning and completion that a task is one of, or empty tasks.
func phaseOf(task transition.Task) (begin, done transition.Task) {
	for _, pair := range completions {
		if task == pair[0] || task == pair[1] {
			return pair[0], pair[1]
		}
	}
	return "", ""
}

func (p *Propagator) parent(a *model.Action) *parentAction {
	progress := &p.progress[a.Number]
	if progress.parent != nil {
		return progress.parent
	}
	r, task := a.Resource, a.Task
	if task == transition.Notify || task == transition.NotifyDone {
		task = a.Key.Task[strings.LastIndexByte(string(a.Key.Task), '_')+1:]
	}
	begin, _ := phaseOf(task)
	parent := &parentAction{task: task, children: r.Instances(), completion: completionOf(a)}
	if r.Children[0].Kind == model.Primitive && task != transition.Monitor {
		parent.task = begin // A cloned group's instances have completions of their own.
	}
	if r.Kind == model.Bundle && r.Inner != nil && begin != transition.Start && begin != transition.Stop {
		parent.children = r.Inner.Children
	}
	parent.newest = make([]*model.Action, len(parent.children))
	for i, child := range parent.children {
		parent.newest[i] = child.Newest(parent.task, nil)
	}
	progress.parent = parent
	return parent
}

// completionOf turns "after it starts" into "after it has finished starting".
// Quirk id-hides-completion: a resource whose id contains "notify" is taken for a notification, and left alone.
func completionOf(a *model.Action) *model.Action {
	r := a.Resource
	_, done := phaseOf(a.Task)
	if done == "" || strings.Contains(r.ID, "notify") {
		return nil
	}
	if r.Notify && r.Kind >= model.Clone {
		done = "confirmed-post_notify_" + done
	}
	if found := r.ActionsFor(done); len(found) > 0 && found[len(found)-1] != a {
		return found[len(found)-1]
	}
	return nil
}

// substitute returns the action that an edge should come from in place of first, or nil.
func (p *Propagator) substitute(first, then *model.Action) *model.Action {
	if !first.IsCollective() || then.Resource == nil || first.Resource.Contains(then.Resource) {
		return nil
	}
	return p.parent(first).completion
}

// view returns the state by which an action is judged from another action's node, which can be nil.
func (p *Propagator) view(a *model.Action, otherNode *model.Node) model.State {
	if !a.IsCollective() {
		return a.State
	}
	view := p.Summarize(a)
	if a.Resource.Kind == model.Clone && otherNode != nil {
		runnable := view.Runnable
		view = p.summarizeOn(a, otherNode)
		view.Runnable = view.Runnable || runnable
	}
	return view
}

// stateOn returns the state of a primitive's action, or the summary of a group's for a node, which can be nil.
func (p *Propagator) stateOn(a *model.Action, node *model.Node) model.State {
	switch {
	case a.Resource.Kind == model.Primitive:
		return a.State
	case node == nil:
		return p.Summarize(a)
	}
	return p.summarizeMembers(a, node)
}

// Summarize derives the state of a collective's action from its children's
// alone. Asking can make the action itself required or unrunnable.
func (p *Propagator) Summarize(a *model.Action) model.State { return p.summarizeOn(a, nil) }

// summarizeOn counts only a clone's actions on a node, unless that is nil.
func (p *Propagator) summarizeOn(a *model.Action, node *model.Node) model.State {
	r, parent := a.Resource, p.parent(a)
	known := &parent.summary
	if node != nil {
		if len(parent.actionsOn(node)) < 2 {
			return p.summarizeInstances(a, node) // That is not worth a list of all the nodes.
		}
		if parent.summaryOn == nil {
			parent.summaryOn = make([]summary, len(p.NodeAt))
		}
		known = &parent.summaryOn[node.Index]
	}
	if !p.clock.stillHolds(known.madeAt, r) {
		if r.Kind == model.Group {
			known.State = p.summarizeMembers(a, node)
		} else {
			known.State = p.summarizeInstances(a, node)
		}
		known.madeAt = p.clock.now
	}
	return known.State
}

func memberCause(member *model.Action) model.Cause {
	return model.Cause{Kind: transition.CauseMember, Action: member}
}

func (p *Propagator) summarizeMembers(a *model.Action, node *model.Node) model.State {
	parent, summary := p.parent(a), model.State{Runnable: true, Pseudo: true}
	for i, action := range parent.newest {
		if action != nil && node != nil && action.Node != node {
			action = parent.children[i].Newest(parent.task, node)
		}
		if action == nil {
			if summary.Runnable && parent.task != transition.Stop && parent.task != transition.Demote {
				summary.Runnable = false
				p.Journal.Record(model.Subject{Aspect: model.WhyUnrunnable, Action: a}, model.Because(transition.CauseNoAction, parent.children[i], node))
			}
			continue
		}
		if action.Required {
			summary.Required = true
			p.Require(a, memberCause(action))
		}
		if !action.Runnable && parent.task != a.Task {
			summary.Runnable = false
			p.Prevent(a, memberCause(action))
		}
	}
	return summary
}

// actionsOn returns the newest action of each primitive instance on a node. Those of group instances are on none.
func (parent *parentAction) actionsOn(node *model.Node) []*model.Action {
	if node == nil || parent.children[0].Kind == model.Group {
		return parent.newest
	}
	if parent.onNode == nil {
		parent.onNode = new(model.NodeLists[*model.Action])
		for _, child := range parent.children {
			for i, action := range child.Actions {
				if action.Task == parent.task && action.Node != nil && child.Newest(parent.task, action.Node) == action {
					parent.onNode.Add(action.Node, child.Actions, i)
				}
			}
		}
	}
	return parent.onNode.On(node)
}

func (p *Propagator) summarizeInstances(a *model.Action, node *model.Node) model.State {
	summary := model.State{Pseudo: true}
	var stuck *model.Action
	for _, action := range p.parent(a).actionsOn(node) {
		if action == nil {
			continue
		}
		state := p.stateOn(action, node)
		if state.Required && !summary.Required {
			summary.Required = true
			p.Require(a, memberCause(action))
		}
		summary.Runnable = summary.Runnable || state.Runnable
		if stuck == nil {
			stuck = action
		}
	}
	if !summary.Runnable && node == nil {
		p.Prevent(a, model.Cause{Kind: transition.CauseMember, Resource: a.Resource, Action: stuck})
	}
	return summary
}
