package simulate

import (
	"fmt"
	"slices"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// fence carries out a fencing of the graph, and reports whether it succeeded.
func (r *run) fence(action *transition.Action) bool {
	target, unfencing := action.Node.Name, action.Fencing == transition.FenceOn
	if !r.fencer.canFence(target, action.Fencing) {
		r.failFencing(action, true)
		return false
	}
	if _, fails := r.takeFailure(awaiting(action)); fails {
		r.failFencing(action, false)
		return false
	}
	// Fencing has no router to tell a remote node by, but only a cluster node has to be configured.
	remote := !slices.ContainsFunc(r.CIB.Configuration().Nodes, func(n *cib.Node) bool { return n.ID == action.Node.ID && isClusterNode(n) })
	n := r.node(target, action.Node.ID, remote)
	if unfencing {
		n.setAttribute("#node-unfenced", r.when)
		n.setAttribute("#digests-all", action.Attributes.Get("CRM_meta_digests_all"))
		n.setAttribute("#digests-secure", action.Attributes.Get("CRM_meta_digests_secure"))
		delete(r.fenceFailures, target)
		r.abort(transition.Infinity)
		return true
	}
	if remote {
		r.dropConnection(target, action.Fencing == transition.FenceOff)
	}
	r.recordFenced(n, remote)
	if action.Extras == nil {
		return true
	}
	for _, id := range action.Extras.Downed {
		if guest := r.nodes[id]; guest != nil && id != n.ID {
			r.recordFenced(guest, true)
		}
	}
	return true
}

// failFencing ends the transition. Another tries again, unless there is no device or the attempts are used up.
func (r *run) failFencing(action *transition.Action, noDevice bool) {
	r.Unexpected = append(r.Unexpected, action)
	r.fenceFailures[action.Node.Name]++
	if noDevice || r.fenceFailures[action.Node.Name] >= r.fencer.fenceAttempts {
		r.halt(transition.Infinity)
		r.GaveUp = true
	} else {
		r.abort(transition.Infinity)
	}
}

func (r *run) recordFenced(n *node, remote bool) {
	hadHistory := n.eraseHistory()
	delete(r.fenceFailures, n.Name)
	if !remote {
		r.leave(n, cleanlyDown)
		return
	}
	r.Idle = r.Idle && !hadHistory
	r.eraseAttributes(n)
	r.forgetUnnoticed(n.Name)
	n.Remote, n.InCCM, n.Fenced = "true", "false", r.when
}

// FenceNode fences a node at an administrator's request, with nothing stopped first. It fails if no device can do that.
func (c *Cluster) FenceNode(name string) error {
	if _, err := c.findNode(name); err != nil {
		return err
	}
	f, err := c.newFencer()
	if err != nil {
		return err
	}
	if !f.canFence(name, transition.FenceReboot) {
		return fmt.Errorf("no other node has a device that can fence %s", name)
	}
	if _, fails := c.takeFailure(func(failure Failure) bool { return failure.Step == Step{Task: transition.Fence, Node: name} }); fails {
		return fmt.Errorf("the fencing of %s failed", name)
	}
	return c.ConfirmFenced(name)
}

// ConfirmFenced tells the cluster that a node has been fenced. One that is still up hears of it, and leaves.
func (c *Cluster) ConfirmFenced(name string) error {
	n, kind, online, err := c.standingOf(name)
	if err != nil {
		return err
	}
	r := c.newRun()
	if online && kind != transition.ClusterNode {
		r.dropConnection(name, kind == transition.RemoteNode)
	}
	r.recordFenced(n, kind != transition.ClusterNode)
	return nil
}
