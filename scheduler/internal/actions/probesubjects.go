package actions

import "example.org/pacelab/scheduler/internal/model"

// subject is a top-level resource that may have to be probed on Pacemaker Remote nodes.
type subject struct {
	*model.Resource
	// bundleNodes is set for a bundle, and holds the only bundle nodes on which a part of it could be.
	bundleNodes *model.NodeSet
}

// remoteSubjects leaves out what is never probed there, since there can be thousands of connections and replicas, each with its node.
func remoteSubjects(c *model.Cluster) (subjects []subject) {
	for _, r := range c.Resources {
		if r.Kind == model.Bundle {
			subjects = append(subjects, subject{r, reachOf(c, r)})
		} else if !r.IsConnection {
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

func (p *prober) considerAll(remotely []subject) {
	// The journal wants a cause for each, though nobody asks why a bundle's node has no probe of what cannot be there.
	if !p.node.PacemakerRemote || (p.Journal.WantsUnprobed() && p.node.Replica() == nil) {
		for _, r := range p.Resources {
			p.consider(r)
		}
		return
	}
	isBundleNode := p.node.IsGuest() && p.node.Discovery == model.DiscoverNever
	for _, s := range remotely {
		if !isBundleNode || s.bundleNodes == nil || s.bundleNodes.Has(p.node) {
			p.consider(s.Resource)
		}
	}
}
