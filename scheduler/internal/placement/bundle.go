package placement

import (
	"slices"

	"example.org/pacelab/scheduler/internal/history"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// maxNestedRequests ends a cycle of colocations that keeps coming back to a
// bundle while it is being assigned. Pacemaker overflows its stack there.
const maxNestedRequests = 256

// assignBundle places the containers, and then each replica's other parts.
// Quirk bundle-is-assigned-again: it runs in full on every request, even if the bundle is decided.
func (p *Placer) assignBundle(bundle *model.Resource, preferred *model.Node, mode finality) {
	if p.bundleRequests[bundle] == maxNestedRequests {
		return
	}
	p.bundleRequests[bundle]++
	if p.bundleRequests[bundle] == 1 {
		defer delete(p.bundleRequests, bundle)
	}
	bundle.InProgress = true
	p.traceScores(transition.BundleScore, bundle)
	containers := slices.Clone(bundle.Containers)
	if slices.ContainsFunc(containers, func(r *model.Resource) bool { return !r.Decided }) {
		p.sortInstances(containers, nil)
	}
	p.placeInstances(bundle, containers)
	for _, replica := range bundle.Replicas {
		if replica.IP != nil {
			p.assign(replica.IP, preferred, mode)
		}
		if replica.Connection != nil {
			followHostConnection(replica)
			p.assign(replica.Connection, preferred, mode)
			p.assignInnerInstance(replica, mode)
		}
	}
	if inner := bundle.Inner; inner != nil {
		for node := range p.Each(&inner.Candidates) {
			score := -model.Infinity
			if replica := node.Replica(); replica != nil && replica.Container.Parent == bundle {
				score = 0
			}
			p.SetScore(&inner.Candidates, node.Index, model.Entry{Score: score}, new(model.Because(transition.CauseBundleNode, bundle, node)))
		}
		p.assign(inner, preferred, mode)
	}
	bundle.Decided, bundle.InProgress = true, false
}

// followHostConnection has a container on a remote node reached from the same cluster node as its host.
func followHostConnection(replica *model.Replica) {
	host := replica.Container.Assigned
	if host == nil || !host.PacemakerRemote || host.Connection == nil {
		return
	}
	// An assignment further up may be going through these lists.
	replica.Connection.ThisWith, host.Connection.WithThis = slices.Clip(replica.Connection.ThisWith), slices.Clip(host.Connection.WithThis)
	model.Colocate(&model.Colocation{
		ID: model.ImplicitRemoteHost, Dependent: replica.Connection, Primary: host.Connection, Score: model.Infinity, Influence: true,
	})
}

func (p *Placer) assignInnerInstance(replica *model.Replica, mode finality) {
	instance := replica.Instance
	for node := range p.Each(&instance.Candidates) {
		cause := model.Because(transition.CauseBundleNode, instance.Top, node)
		if node != replica.Node {
			p.Banner(cause).Ban(&instance.Candidates, node.Index)
		} else if !history.ThresholdReached(p.Cluster, instance, node) {
			p.SetScore(&instance.Candidates, node.Index, model.Entry{Score: model.Infinity}, &cause) // This overrides every other ban.
		}
	}
	instance.Parent.InProgress = true // so that the inner clone is not assigned first
	p.assign(instance, replica.Node, mode)
	instance.Parent.InProgress = false
}
