package request

import (
	"slices"
	"strconv"

	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

const priorityDelayName = "priority-fencing-delay"

// CanFence reports whether the cluster is able to fence a node.
func CanFence(c *model.Cluster, n *model.Node) bool { return canFence(c, n, nil) }

// canFence is given the guests that wait for the node, since a broken history can have them run inside each other.
func canFence(c *model.Cluster, n *model.Node, waiting []*model.Node) bool {
	if launcher := n.Launcher(); launcher != nil {
		// A guest is fenced by stopping its launcher, which needs no device.
		waiting = append(waiting, n)
		return !slices.ContainsFunc(launcher.Active, func(host *model.Node) bool {
			return !host.Online && (slices.Contains(waiting, host) || !canFence(c, host, waiting))
		})
	}
	return c.Options.Fencing && c.HasFenceDevice && (c.Quorate || c.Options.QuorumPolicy == model.QuorumIgnore || isFenceableWithoutQuorum(c, n))
}

// isFenceableWithoutQuorum allows only for nodes of this partition. A remote node
// may also be in the other's hands, if a node that could host its connection is there.
func isFenceableWithoutQuorum(c *model.Cluster, n *model.Node) bool {
	if n.Online && n.PacemakerRemote && n.Connection != nil && !c.Options.FenceRemoteWithoutQuorum {
		for host := range c.Each(&n.Connection.Candidates) {
			if !host.Online {
				return false
			}
		}
	}
	return n.Online
}

// Fencing asks for a node to be fenced, whether or not that is possible.
func Fencing(c *model.Cluster, n *model.Node, reason string, cause model.Cause) {
	if markForFencing(c, n, cause) {
		FenceAction(c, n, c.Options.FenceKind, reason, Optional)
	}
}

// FencingAfterLoss is Fencing for a node that dropped out of the cluster, and
// may be trying to fence back: priority-fencing-delay applies.
func FencingAfterLoss(c *model.Cluster, n *model.Node, reason string, cause model.Cause) {
	if markForFencing(c, n, cause) {
		a := FenceAction(c, n, c.Options.FenceKind, reason, Optional)
		if c.Options.PriorityFencingDelay > 0 {
			setPriorityDelay(c, a)
		}
	}
}

// markForFencing reports whether a fence action is called for.
func markForFencing(c *model.Cluster, n *model.Node, cause model.Cause) bool {
	connection := n.Connection
	switch launcher := n.Launcher(); {
	case launcher != nil:
		if launcher.Managed && !launcher.Failed {
			n.NeedsReset = true
			c.Journal.Record(model.Subject{Aspect: model.WhyFenced, Node: n}, cause)
			c.MarkForRecovery(launcher, cause)
		}
		return false
	case n.PacemakerRemote && connection != nil && connection.HadLauncher:
		c.MarkForRecovery(connection, cause)
		return false
	case n.PacemakerRemote:
		n.NeedsReset = n.NeedsReset || connection == nil || connection.Managed
	case n.Unclean:
		return false
	}
	n.Unclean = true
	c.Journal.Record(model.Subject{Aspect: model.WhyFenced, Node: n}, cause)
	return true
}

// FenceAction requests the action that fences or unfences a node. The first reason given sticks.
func FenceAction(c *model.Cluster, n *model.Node, kind transition.FenceKind, reason string, need model.Cause) *model.Action {
	a, created := c.ClusterAction("stonith-"+n.Name+"-"+string(kind), transition.Fence, n)
	if created {
		a.SetMeta("stonith_action", string(kind))
		a.Fencing = kind
		if c.UsesUnfencing {
			changed := checkUnfencingDevices(c, a)
			if changed.Given() {
				need = changed
			}
		}
	}
	if a.Meta.Has(priorityDelayName) {
		setPriorityDelay(c, a)
	}
	if need.Given() && CanFence(c, n) {
		c.Require(a, need)
	}
	a.Explain(reason)
	return a
}

// setPriorityDelay holds back the fencing of the node that runs the most
// important resources, so that in a split it fences the other side first.
func setPriorityDelay(c *model.Cluster, fence *model.Action) {
	target := fence.Node
	total, online, isHighest, allEqual := 0, 0, true, true
	for _, node := range c.Nodes {
		if node.PacemakerRemote || node.TypePing {
			continue
		}
		total++
		if node.Online {
			online++
		}
		isHighest, allEqual = isHighest && node.Priority <= target.Priority, allEqual && node.Priority == target.Priority
	}
	var delay int64
	if !target.PacemakerRemote && !target.TypePing && !target.Online && online <= total/2 && isHighest && !allEqual {
		delay = c.Options.PriorityFencingDelay.Seconds()
	}
	fence.SetMeta(priorityDelayName, strconv.FormatInt(delay, 10))
}
