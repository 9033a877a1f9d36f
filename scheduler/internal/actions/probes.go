package actions

import (
	"cmp"
	"slices"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/request"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// prober creates the probes of one node after another.
type prober struct {
	*model.Cluster
	node *model.Node
	// representatives holds, for the clones sorted by instance number so far, the instance that is probed on each node.
	representatives map[*model.Resource][]*model.Resource
	// guardsOthers holds the containers whose probes have been ordered before the starts of the other replicas.
	guardsOthers map[*model.Resource]bool
}

// AddProbes asks for each resource's state wherever it is not known. Scores play no part.
func AddProbes(c *model.Cluster) {
	if !c.Options.Probes {
		for _, node := range c.Nodes {
			c.Journal.Record(model.Subject{Aspect: model.WhyUnprobed, Node: node}, model.Cause{Kind: transition.CauseOption, ID: option.EnableStartupProbes})
		}
		return
	}
	p := &prober{Cluster: c, representatives: map[*model.Resource][]*model.Resource{}, guardsOthers: map[*model.Resource]bool{}}
	remotely := remoteSubjects(c)
	for _, node := range c.Nodes {
		if !node.Online && node.IsRemote() && node.Connection != nil && stateOfConnection(node) == connectionFailed {
			fenceUnreachable(c, node, "the connection is unrecoverable")
		}
		switch {
		case !node.Sound() || node.NoProbes:
		case c.Release.Has(release.ProbeAgain) && isProbingUnfinished(node):
			probeAgain(c, node)
		default:
			p.node = node
			p.considerAll(remotely)
		}
	}
}

// probeComplete is a node attribute that only releases long before 2.1 wrote.
const probeComplete = "probe_complete"

func isProbingUnfinished(node *model.Node) bool {
	text, present := node.Attributes.Lookup(probeComplete)
	return present && !value.IsTrue(text)
}

func probeAgain(c *model.Cluster, node *model.Node) {
	cause := model.Cause{Kind: transition.CauseOption, ID: probeComplete, Node: node}
	a, _ := c.ClusterAction(string(transition.ProbeAgain)+"-"+node.Name, transition.ProbeAgain, node)
	a.SetMeta("op_no_wait", "true")
	c.Require(a, cause)
	c.Journal.Record(model.Subject{Aspect: model.WhyUnprobed, Node: node}, cause)
}

// consider probes a resource if need be, and returns the probe of a primitive.
func (p *prober) consider(r *model.Resource) *model.Action {
	switch {
	case r.Kind == model.Clone:
		p.considerClone(r)
	case r.Kind == model.Bundle:
		for _, replica := range r.Replicas {
			p.considerReplica(r, replica)
		}
	case r.Kind == model.Group:
		for _, member := range r.Children {
			p.consider(member)
		}
	case !r.Orphan && !r.Probed.Has(p.node):
		obstacle := p.obstacle(r)
		if !obstacle.Given() {
			return p.probe(r)
		}
		p.Journal.RecordUnprobed(r, obstacle)
	}
	return nil
}

// obstacle returns what keeps a primitive from being probed, if anything does.
func (p *prober) obstacle(r *model.Resource) model.Cause {
	node := p.node
	discovery := node.Discovery
	if r.Candidates.Has(node) {
		discovery = r.Candidates.DiscoveryAt(node.Index)
	}
	switch launcher := node.Launcher(); {
	case node.PacemakerRemote && (r.IsFenceDevice || r.IsConnection), launcher != nil && r.GuestConnection() != nil:
		return model.Because(transition.CauseRemoteNode, r, node)
	case r.Launcher != nil && !r.IsConnection:
		return model.Because(transition.CauseLauncher, r.Launcher, node)
	case discovery == model.DiscoverNever, (r.Exclusive || r.Outer.Exclusive) && discovery != model.DiscoverExclusive:
		return model.Because(transition.CauseDiscovery, r, node)
	case launcher == nil:
	case launcher.Role == transition.Stopped:
		if launcher.Assigned != nil && !launcher.Probed.Has(launcher.Assigned) {
			p.OrderTasks(launcher, monitor, r.Outer, start, model.Ordered)
		}
		return model.Because(transition.CauseGuestNotUp, launcher, node)
	case guestWillStop(node):
		p.OrderTasks(launcher, stop, r.Outer, start, model.Ordered)
		return model.Because(transition.CauseGuestNotUp, launcher, node)
	}
	return model.Cause{}
}

func guestWillStop(node *model.Node) bool {
	launcher := node.Launcher()
	moves := launcher.Role > transition.Stopped && launcher.Assigned != nil && !launcher.ActiveOn(launcher.Assigned)
	return node.NeedsReset || node.Unclean || launcher.Failed || launcher.NextRole == transition.Stopped || moves
}

func (p *prober) probe(r *model.Resource) *model.Action {
	cause := model.Because(transition.CauseUnknownState, r, p.node)
	probe := request.Action(p.Cluster, r, monitor, p.node, cause)
	p.Require(probe, cause) // even if the resource is unmanaged
	request.AfterUnfencing(p.Cluster, probe, p.node, model.Ordered)
	if !r.ActiveOn(p.node) {
		probe.Expected = transition.CodeNotRunning
	} else if r.Role == transition.Promoted {
		probe.Expected = transition.CodePromoted
	}
	waiter, effects := r, model.Ordered
	if r.Outer.Kind == model.Clone {
		waiter = r.Outer
	}
	if !probe.Runnable && len(waiter.Active) == 0 {
		effects |= model.FirstGatesThen
	}
	p.Order(probe.End(), p.End(waiter, start), effects)
	if waiter.Reloading {
		p.Order(probe.End(), p.End(waiter, transition.Reload), model.Ordered)
	}
	return probe
}

func (p *prober) considerClone(clone *model.Resource) {
	node := p.node
	if table := &clone.Candidates; clone.Exclusive && (!table.Has(node) || table.DiscoveryAt(node.Index) != model.DiscoverExclusive) {
		if table.Has(node) {
			table.Remove(node) // This shows in notify_available_uname.
		}
		p.Journal.RecordUnprobed(clone, model.Because(transition.CauseDiscovery, clone, node))
		return
	}
	if p.representatives[clone] == nil {
		p.sortInstances(clone)
	}
	if clone.Unique {
		for _, instance := range clone.Children {
			p.consider(instance)
		}
		return
	}
	// One probe does for all the instances of an anonymous clone.
	p.consider(cmp.Or(p.representatives[clone][node.Index], clone.Children[0]))
}

// sortInstances restores their numeric order. Where nothing can be probed, they stay in the order of placement.
func (p *prober) sortInstances(clone *model.Resource) {
	slices.SortFunc(clone.Children, func(a, b *model.Resource) int { return cmp.Compare(a.Instance, b.Instance) })
	clone.Rearrange()
	// The first instance that is known on a node stands for all, or else the first that is going there.
	byNode := make([]*model.Resource, len(p.NodeAt))
	for _, instance := range slices.Backward(clone.Children) {
		if node := instance.SoleAssignedNode(); node != nil {
			byNode[node.Index] = instance
		}
	}
	for _, instance := range slices.Backward(clone.Children) {
		for r := range instance.Tree() {
			for i := range r.Probed.Indexes() {
				byNode[i] = instance
			}
		}
	}
	p.representatives[clone] = byNode
}

func (p *prober) considerReplica(bundle *model.Resource, replica *model.Replica) {
	if replica.IP != nil {
		p.consider(replica.IP)
	}
	if replica.Node == p.node {
		p.consider(replica.Instance)
	}
	// No second container may start on a node before it is known that none is there.
	if container := replica.Container; p.consider(container) != nil && bundle.MaxPerNode == 1 && !p.guardsOthers[container] {
		p.guardsOthers[container] = true
		for _, other := range bundle.Containers {
			if other != container {
				p.OrderTasks(container, monitor, other, start, model.Ordered|model.SameNodeOnly)
			}
		}
	}
	if replica.Connection == nil {
		return
	}
	// The address to probe is not known until the container has a place.
	probe := p.consider(replica.Connection)
	if probe != nil {
		p.Order(p.End(replica.Container, start), probe.End(), model.NestedProbe)
	}
}
