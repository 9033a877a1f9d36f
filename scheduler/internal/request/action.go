package request

import (
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/operation"
	"example.org/pacelab/scheduler/transition"
)

// Optional is the need of a request that does not make its action required.
var Optional = model.Cause{}

// Action requests a task of a resource on a node, which can be nil. The need
// says why it is required, or is Optional.
func Action(c *model.Cluster, r *model.Resource, task transition.Task, n *model.Node, need model.Cause) *model.Action {
	return Keyed(c, c.Key(r, task), task, n, need)
}

// Keyed is Action for any key. The task names the action only if it is new.
func Keyed(c *model.Cluster, key *model.Key, task transition.Task, n *model.Node, need model.Cause) *model.Action {
	r, a := key.Resource, key.Find(n)
	if a == nil {
		a = c.NewAction(key, task, n)
		a.Operation = operation.OfAction(c, a)
		if task == transition.Start || task == transition.Promote {
			a.Needs = min(r.Needs, model.NeedsFencing)
		}
	}
	if !r.Managed && a.Node != nil && !a.Pseudo && !a.Recurs() {
		a.Required = false
	} else if need.Given() {
		c.Require(a, need)
	}
	if a.Node != nil && a.Parameters == nil {
		a.Parameters = operation.OwnParameters(c, r, a.Operation, a.Node)
	}
	if !a.Pseudo {
		judgeRunnable(c, a)
	}
	return a
}

// RunsOnDC reports whether the action needs nothing from its node.
func RunsOnDC(a *model.Action) bool { return a.Task == transition.DeleteHistory }

func judgeRunnable(c *model.Cluster, a *model.Action) {
	r, n := a.Resource, a.Node
	switch {
	case n == nil:
		c.Prevent(a, model.Because(transition.CauseNoAction, r, nil))
	case !n.Online && !RunsOnDC(a) && (!n.IsGuest() || n.NeedsReset):
		c.Prevent(a, model.Because(transition.CauseNodeUnavailable, nil, n))
		if a.Task == transition.Stop && r.Managed && !n.Unclean {
			Fencing(c, n, "stop is unrunnable", model.Because(transition.CauseActiveOnLost, r, n))
		}
	case n.Pending && !RunsOnDC(a):
		c.Prevent(a, model.Because(transition.CauseNodeUnavailable, nil, n))
	case a.Needs == model.NeedsNothing:
		a.Reason = model.Reason{} // Quirk reason-is-lost: a restart loses its reason this way.
		if n.IsGuest() && !CanFence(c, n) {
			c.Prevent(a, model.Because(transition.CauseNodeUnavailable, nil, n))
		} else {
			a.Runnable = true
		}
	default:
		judgeQuorum(c, a)
	}
}

func judgeQuorum(c *model.Cluster, a *model.Action) {
	r, noQuorum := a.Resource, model.Cause{Kind: transition.CauseNoQuorum}
	switch policy := c.Options.QuorumPolicy; {
	case c.Quorate || policy == model.QuorumIgnore || policy == model.QuorumFence:
		a.Runnable = true
	case policy == model.QuorumDemote && r.Role >= transition.Unpromoted:
		a.Runnable = true
		if r.NextRole == transition.Promoted {
			c.SetNextRole(r, transition.Unpromoted, noQuorum)
		}
	case policy != model.QuorumFreeze:
		c.Prevent(a, noQuorum)
		a.Reason = model.Reason{Text: "no quorum"}
	case !r.Any(func(r *model.Resource) bool { return r.Kind == model.Primitive && r.IsUp() }) || r.NextRole > r.Role:
		c.Prevent(a, noQuorum)
		a.Reason = model.Reason{Text: "quorum freeze"}
	}
}

// Pseudo requests a runnable pseudo-action of a resource, on no node.
func Pseudo(c *model.Cluster, key *model.Key, task transition.Task, need model.Cause) *model.Action {
	a := Keyed(c, key, task, nil, need)
	a.Pseudo, a.Runnable = true, true
	return a
}

// NamedPseudo finds or creates a pseudo-action that belongs to no resource.
func NamedPseudo(c *model.Cluster, name string, n *model.Node) *model.Action {
	a, _ := c.ClusterAction(name, transition.Task(name), n)
	a.Pseudo = true
	return a
}

// ClearFailCount requests that a resource's failures on a node be forgotten.
func ClearFailCount(c *model.Cluster, r *model.Resource, n *model.Node, cause model.Cause) *model.Action {
	a := Action(c, r, transition.ClearFailCount, n, cause)
	a.SetMeta("op_no_wait", "true")
	return a
}
