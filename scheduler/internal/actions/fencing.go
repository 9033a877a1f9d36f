package actions

import (
	"slices"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/request"
	"example.org/pacelab/scheduler/transition"
)

// AddFencingAndShutdowns takes down the nodes that are unclean or have asked to leave. The DC goes last.
func AddFencingAndShutdowns(c *model.Cluster) {
	anyManaged := slices.ContainsFunc(c.Resources, func(r *model.Resource) bool { return r.Any(func(r *model.Resource) bool { return r.Managed }) })
	var fencings, shutdowns []*model.Action // of other nodes than the DC
	var ofDC *model.Action
	for _, node := range c.Nodes {
		mayFence := anyManaged && request.CanFence(c, node)
		if node.Unclean && !mayFence {
			c.Journal.Record(model.Subject{Aspect: model.WhyUnfenced, Node: node}, obstacleToFencing(c, anyManaged))
		}
		var a *model.Action
		switch {
		case node.IsGuest():
			if node.NeedsReset && mayFence {
				fenceGuest(c, node)
			}
		case node.Unclean && mayFence:
			a = request.FenceAction(c, node, c.Options.FenceKind, "node is unclean", model.Because(transition.CauseUnclean, nil, node))
			orderAroundFencing(c, a)
		case !node.PacemakerRemote && node.Online && node.ShuttingDown:
			a = shutDown(c, node)
		}
		switch {
		case a == nil:
		case node == c.DC:
			ofDC = a
		case a.Task == transition.Shutdown:
			shutdowns = append(shutdowns, a)
		case c.Options.ConcurrentFencing || len(fencings) == 0:
			fencings = append(fencings, a)
		default:
			c.Join(fencings[0], a, model.Ordered)
			fencings[0] = a
		}
	}
	// A fenced DC does not wait for shutdowns, which could make a loop.
	if ofDC != nil && ofDC.Task == transition.Shutdown {
		fencings = append(fencings, shutdowns...)
	}
	for _, a := range slices.Backward(fencings) {
		c.Join(a, ofDC, model.Ordered)
	}
}

func obstacleToFencing(c *model.Cluster, anyManaged bool) model.Cause {
	switch {
	case !c.Options.Fencing:
		return model.Cause{Kind: transition.CauseOption, ID: option.StonithEnabled}
	case !c.HasFenceDevice:
		return model.Cause{Kind: transition.CauseNoFenceDevice}
	case !anyManaged:
		return model.Cause{Kind: transition.CauseUnmanaged}
	}
	return model.Cause{Kind: transition.CauseNoQuorum}
}

// fenceGuest marks the moment at which a guest is known to be down. Nothing is executed.
func fenceGuest(c *model.Cluster, node *model.Node) {
	launcher, kind := node.Launcher(), transition.FenceOff
	if launcher.Newest(start, nil) != nil {
		kind = transition.FenceReboot
	}
	cause := model.Because(transition.CauseUnclean, nil, node)
	fencing := request.FenceAction(c, node, kind, "guest is unclean", cause)
	fencing.Pseudo, fencing.Runnable = true, true
	switch stopping := launcher.Newest(stop, nil); {
	case stopping == nil:
		c.Join(node.Connection.Newest(stop, nil), fencing, model.Ordered)
	case stopping.Pseudo: // Quirk guest-fencing-goes-by-name: only if the fenced host's name sorts before the guest's.
		c.Join(request.FenceAction(c, stopping.Node, c.Options.FenceKind, "", cause), fencing, forcesAndGates)
	default:
		c.Join(stopping, fencing, forcesAndGates)
	}
	orderAroundFencing(c, fencing)
}

func orderAroundFencing(c *model.Cluster, fencing *model.Action) {
	for r := range c.Primitives() {
		if r.Managed {
			orderStartsAfter(c, r, fencing)
			implyStop(c, r, fencing)
		}
	}
}

// orderStartsAfter makes the only edges that there are so far from a fencing to a start or promote.
func orderStartsAfter(c *model.Cluster, r *model.Resource, fencing *model.Action) {
	node := fencing.Node
	for _, a := range slices.Backward(r.Actions) {
		if a.Needs == model.NeedsFencing {
			c.JoinUnchecked(fencing, a, model.Ordered)
		} else if a.Needs == model.NeedsQuorum && a.Task == start && r.Candidates.Has(node) && !stateKnownOn(r, node) {
			c.JoinUnchecked(fencing, a, model.Ordered|model.FirstGatesThen) // It might be running there.
		}
	}
}

func stateKnownOn(r *model.Resource, node *model.Node) bool {
	return r.Probed.Has(node) || (r.Parent != nil && r.Parent.IsAnonymousClone() && r.Parent.Probed.Has(node))
}

// implyStop lets fencing stand in for a resource's stop and demote on the fenced node.
func implyStop(c *model.Cluster, r *model.Resource, fencing *model.Action) {
	node := fencing.Node
	waits := r.Needs >= model.NeedsFencing || node.IsGuest()
	stopping := c.Key(r, stop).Find(node)
	if stopping != nil {
		stopping.Pseudo, stopping.Runnable = true, true
		if waits && !r.Bundled() {
			c.Join(fencing, stopping, model.AllowedOnGuest)
		}
		if waits {
			c.Join(fencing, r.Outer.Newest(stop, nil), model.AllowedOnGuest)
		}
		if r.Notify {
			notifyOfFencing(c, r, fencing)
		}
	}
	demoting := c.Key(r, demote).Find(node)
	if demoting != nil && (!node.Sound() || r.Failed) {
		demoting.Pseudo, demoting.Runnable = true, true
		if waits && !r.Bundled() {
			c.Join(fencing, demoting, model.Ordered|model.AllowedOnGuest)
		}
	}
}

// shutDown stops everything on a node first. A blocked resource holds that up; one that is merely unmanaged does not.
func shutDown(c *model.Cluster, node *model.Node) *model.Action {
	cause := model.Because(transition.CauseShutdown, nil, node)
	shutdown, _ := c.ClusterAction("do_shutdown-"+node.Name, transition.Shutdown, node)
	c.Require(shutdown, cause)
	shutdown.SetMeta("op_no_wait", "true")
	for _, a := range slices.Backward(c.Actions) {
		if r := a.Resource; a.Node == node && a.Task == stop && !node.Maintenance && !r.Maintenance && (r.Managed || r.Blocked) {
			c.Require(a, cause)
			c.Order(a.End(), shutdown.End(), model.Ordered|model.FirstGatesThen)
		}
	}
	return shutdown
}
