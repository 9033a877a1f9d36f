package actions

import (
	"cmp"
	"slices"

	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/request"
	"example.org/pacelab/scheduler/internal/rules"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// timing says whether a notification comes before or after its task.
type timing string

const (
	before timing = "pre"
	after  timing = "post"
)

func notificationKey(c *model.Cluster, r *model.Resource, kind string, task transition.Task) *model.Key {
	return c.Key(r, transition.Task(kind+"_notify_")+task)
}

func requiredLike(a *model.Action) model.Cause {
	if !a.Required {
		return request.Optional
	}
	return model.Cause{Kind: transition.CauseOrdering, Action: a}
}

// addHalfFrame creates the pseudo-actions that begin and end the notifications before or after an action.
func addHalfFrame(c *model.Cluster, r *model.Resource, when timing, task transition.Task, around *model.Action) (begin, done *model.Action) {
	create := func(kind string, name transition.Task) *model.Action {
		a := request.Pseudo(c, notificationKey(c, r, kind, around.Task), name, requiredLike(around))
		a.Urgent = when == after
		if a.Urgent && !around.Runnable {
			c.Prevent(a, model.Cause{Kind: transition.CauseOrdering, Action: around})
		}
		a.SetMeta("notify_key_type", kind)
		a.SetMeta("notify_key_operation", string(around.Task))
		a.SetMeta("notify_type", string(when))
		a.SetMeta("notify_operation", string(task))
		return a
	}
	begin, done = create(string(when), transition.Notify), create("confirmed-"+string(when), transition.NotifyDone)
	if when == before {
		c.Join(begin, done, model.Ordered)
		c.Join(done, around, model.Ordered)
	} else {
		c.Join(around, begin, model.FirstForcesThen)
		c.Join(begin, done, model.FirstForcesThen)
	}
	return begin, done
}

// addFrame surrounds a phase of a clone with notifications. It returns nil if the clone wants none.
func addFrame(c *model.Cluster, p phase) *model.Frame {
	clone := p.begin.Resource
	if !clone.Notify {
		return nil
	}
	frame := &model.Frame{Task: p.begin.Task}
	frame.Pre, frame.PreDone = addHalfFrame(c, clone, before, frame.Task, p.begin)
	frame.Post, frame.PostDone = addHalfFrame(c, clone, after, frame.Task, p.done)
	c.Join(frame.PreDone, frame.Post, model.Ordered)
	clone.Frames = append(clone.Frames, frame)
	return frame
}

func orderFrames(c *model.Cluster, first, then *model.Frame) {
	if first != nil {
		c.Join(first.PostDone, then.Pre, model.Ordered)
	}
}

// notifyOfFencing tells the survivors about a stop that fencing implies. Quirk anything-can-notify: the resource need not be in a clone.
func notifyOfFencing(c *model.Cluster, r *model.Resource, fencing *model.Action) {
	n := notifier{Cluster: c, frame: &model.Frame{Task: stop}, lists: rules.NewTable(2)}
	n.frame.Post, n.frame.PostDone = addHalfFrame(c, r, after, stop, fencing)
	n.lists.Set("notify_stop_resource", r.ID)
	n.lists.Set("notify_stop_uname", fencing.Node.Name)
	for leaf := range r.Outer.Leaves() {
		n.attachLists(leaf)
		n.notifyOfDescent(leaf)
	}
}

// AddNotifications creates a clone's real notify actions. It runs after propagation, when all else is settled.
func AddNotifications(c *model.Cluster, clone *model.Resource) {
	if len(clone.Frames) == 0 {
		return
	}
	lists, activity := notificationLists(c, clone)
	for _, frame := range clone.Frames {
		n, happening := notifier{Cluster: c, frame: frame, lists: lists}, activity[frame.Task]
		if happening != nil {
			for _, a := range []*model.Action{frame.Pre, frame.PreDone, frame.Post, frame.PostDone} {
				c.Require(a, model.Cause{Kind: transition.CauseMember, Action: happening})
			}
		}
		for leaf := range clone.Leaves() {
			n.attachLists(leaf)
			switch {
			case frame.Task == stop || (frame.Task == demote && happening != nil):
				n.notifyOfDescent(leaf) // Optional ones use up action numbers too.
			case happening != nil:
				n.notifyOfAscent(leaf)
			}
		}
	}
}

// notifier sends the notifications of one frame.
type notifier struct {
	*model.Cluster
	frame *model.Frame
	lists *rules.Table
}

var roleChanges = [...]transition.Task{start, stop, promote, demote}

func (n notifier) attachLists(leaf *model.Resource) {
	for _, task := range roleChanges {
		for _, a := range leaf.ActionsFor(task) {
			if a.Required && a.Node != nil {
				n.giveLists(a)
			}
		}
	}
}

// giveLists replaces the two lists that an action may have from a stop that fencing implies.
func (n notifier) giveLists(a *model.Action) {
	earlier := a.Detailed().Lists
	if earlier == nil || !n.Release.Has(release.FirstNotifyValue) {
		a.Lists = n.lists
	} else if len(earlier.Pairs()) < len(n.lists.Pairs()) {
		a.Lists = earlier.Clone()
		a.Lists.Inherit(n.lists)
	}
}

// notifyOfDescent tells a primitive about a stop or demote. One that stops is not told afterwards.
func (n notifier) notifyOfDescent(leaf *model.Resource) {
	if leaf.Role == transition.Stopped {
		return
	}
	stopping := leaf.Newest(stop, nil)
	for _, node := range leaf.Active {
		if stopping != nil && stopping.Pseudo && (node.Unclean || node.NeedsReset) {
			continue
		}
		n.send(leaf, node, before, n.frame.Pre, n.frame.PreDone)
		if n.frame.Task == demote || stopping == nil || !stopping.Required {
			n.sendAfter(leaf, node)
		}
	}
}

// notifyOfAscent tells a primitive about a start or promote. One that starts is not told beforehand.
func (n notifier) notifyOfAscent(leaf *model.Resource) {
	starting := leaf.Newest(start, nil)
	if leaf.NextRole == transition.Stopped || leaf.Assigned == nil || cannotBeReached(starting) {
		return
	}
	if n.frame.Task == promote || starting == nil || !starting.Required {
		n.send(leaf, leaf.Assigned, before, n.frame.Pre, n.frame.PreDone)
	}
	n.sendAfter(leaf, leaf.Assigned)
}

func cannotBeReached(a *model.Action) bool {
	if a == nil || a.Node == nil || a.Node.Connection == nil {
		return false
	}
	connecting := a.Node.Connection.Newest(start, nil)
	return connecting != nil && !connecting.Runnable
}

func (n notifier) sendAfter(leaf *model.Resource, node *model.Node) {
	n.send(leaf, node, after, n.frame.Post, n.frame.PostDone)
	for _, a := range slices.Backward(leaf.Actions) {
		if a.Recurs() && a.Task != transition.Cancel {
			n.Join(n.frame.PostDone, a, model.Ordered) // Monitors wait until all have been told.
		}
	}
}

func (n notifier) send(leaf *model.Resource, node *model.Node, when timing, begin, done *model.Action) {
	if begin == nil || !begin.Runnable || !node.Online {
		return
	}
	a := request.Keyed(n.Cluster, notificationKey(n.Cluster, leaf, string(when), n.frame.Task), transition.Notify, node, requiredLike(begin))
	details := a.Detailed()
	details.Notice, a.Urgent = cmp.Or(details.Notice, begin), when == after
	n.giveLists(a)
	if begin.Operation != details.Notice.Operation {
		inheritLater(a, begin.Operation.Meta)
	}
	n.Join(begin, a, model.Ordered)
	n.Join(a, done, model.Ordered)
}

// inheritLater adds what a notify action did not get from the first to ask for it. After
// fencing each member of a group asks, and brings the settings of its own notify op.
func inheritLater(a *model.Action, meta *rules.Table) {
	for _, pair := range meta.Pairs() {
		if !a.Notice.Operation.Meta.Has(pair.Name) {
			if a.LaterNotices == nil {
				a.LaterNotices = rules.NewTable(1)
			}
			a.LaterNotices.Default(pair.Name, pair.Value)
		}
	}
}
