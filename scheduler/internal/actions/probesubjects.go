package actions

import "example.org/pacelab/scheduler/internal/model"

// subject is a top-level resource that may have to be probed on Pacemaker Remote nodes.
type subject struct {
	*model.Resource
	// bundleNodes is set for a bundle, and holds the only bundle nodes on which a part of it could be.
	bundleNodes *model.NodeSet
	// exclusiveNodes is set for a connection, or a primitive or group with exclusive discovery, and holds the only nodes on which it is probed.
	exclusiveNodes *model.NodeSet
}

// remoteSubjects leaves out what is never probed there, since there can be thousands of connections and replicas, each with its node.
func remoteSubjects(c *model.Cluster) (subjects []subject) {
	for _, r := range c.Resources {
		switch explained := c.Journal.WantsUnprobed(r); {
		case r.IsConnection && !explained:
		case r.IsConnection:
			subjects = append(subjects, subject{Resource: r, exclusiveNodes: new(model.NodeSet)})
		case r.Kind == model.Bundle:
			subjects = append(subjects, subject{Resource: r, bundleNodes: reachOf(c, r)})
		case r.Kind != model.Clone && r.Exclusive && c.HasRemoteNodes && !explained:
			subjects = append(subjects, subject{Resource: r, exclusiveNodes: exclusiveNodesOf(c, r)})
		default:
			subjects = append(subjects, subject{Resource: r})
		}
	}
	return subjects
}

func reachOf(c *model.Cluster, bundle *model.Resource) *model.NodeSet {
	nodes := new(model.NodeSet)
	for _, part := range bundle.Children {
		if part.IsBundleConnection() {
			nodes.Add(part.Replica.Node)
		} else if part != bundle.Inner && part.GuestConnection() == nil {
			for node := range c.Each(&part.Candidates) {
				nodes.Add(node)
			}
		}
	}
	return nodes
}

func exclusiveNodesOf(c *model.Cluster, r *model.Resource) *model.NodeSet {
	nodes := new(model.NodeSet)
	for part := range r.Tree() {
		for i, node := range c.NodeAt {
			if part.Candidates.DiscoveryAt(i) == model.DiscoverExclusive {
				nodes.Add(node)
			}
		}
	}
	return nodes
}

func (p *prober) considerAll(remotely []subject) {
	if !p.node.PacemakerRemote {
		for _, r := range p.Resources {
			p.consider(r)
		}
		return
	}
	isBundleNode := p.node.IsGuest() && p.node.Discovery == model.DiscoverNever
	for _, s := range remotely {
		switch {
		// The journal can want a cause, though nobody asks why a bundle's node has no probe of what cannot be there.
		case p.Journal.WantsUnprobed(s.Resource) && p.node.Replica() == nil:
			p.consider(s.Resource)
		case isBundleNode && s.bundleNodes != nil && !s.bundleNodes.Has(p.node):
		case s.exclusiveNodes != nil && !s.exclusiveNodes.Has(p.node):
		default:
			p.consider(s.Resource)
		}
	}
}
