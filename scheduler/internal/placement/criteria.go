package placement

import (
	"slices"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/internal/history"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/request"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// ApplyNodeCriteria scores the nodes by everything that does not depend on where other resources go.
func (p *Placer) ApplyNodeCriteria() {
	if p.Options.ShutdownLock {
		for r := range p.Primitives() {
			exempt := r.IsFenceDevice || (r.IsConnection && (r.Launcher == nil || !p.Release.Has(release.GuestConnectionLock)))
			if r.Top.Kind <= model.Group && !exempt {
				p.applyShutdownLock(r)
			}
		}
	}
	for _, location := range slices.Backward(p.Locations) {
		p.applyLocation(location, location.Resource)
	}
	for r := range p.Primitives() {
		p.applyStickiness(r)
	}
	for _, node := range p.Nodes {
		if history.HasFailCounts(p.Cluster, node) {
			p.applyFailureThresholds(node)
		}
	}
	for _, r := range p.Resources {
		p.applyExclusiveDiscovery(r)
	}
}

func (p *Placer) applyShutdownLock(r *model.Resource) {
	switch {
	case r.LockNode != nil && len(r.Active) > 0:
		request.Action(p.Cluster, r, transition.DeleteHistory, r.LockNode, model.Because(transition.CauseShutdownLock, r, r.LockNode))
		r.LockNode, r.LockTime = nil, 0
	case len(r.Active) == 1 && r.Active[0].ShuttingDown && !r.Active[0].Unclean:
		r.LockNode = r.Active[0]
		r.LockTime, _ = value.Int(r.LockNode.Attributes.Get("shutdown"))
		if r.LockTime == 0 {
			r.LockTime = p.Now.Unix()
		}
	}
	if r.LockNode == nil {
		return
	}
	for _, node := range p.Nodes {
		if node != r.LockNode {
			p.Ban(r, node, model.Because(transition.CauseShutdownLock, r, r.LockNode))
		}
	}
	if limit := p.Options.ShutdownLockLimit; limit > 0 {
		p.ProposeRecheck(model.Expires(r.LockTime, limit) + 1)
	}
}

func (p *Placer) applyLocation(location *model.Location, r *model.Resource) {
	if p.addLocation(location, r, &r.Candidates) {
		r.Exclusive = true
	}
	if r.Kind == model.Bundle {
		p.applyBundleLocation(location, r)
		return
	}
	if r.Kind == model.Clone {
		p.applyToInstances(location, r)
		return
	}
	for i, child := range r.Children {
		if i == 1 && r.Colocated {
			location = withoutScores(location)
		}
		p.applyLocation(location, child)
	}
}

// applyToInstances lets the instances that share a table go on sharing one.
func (p *Placer) applyToInstances(location *model.Location, clone *model.Resource) {
	var changed *model.Resource // the last instance to be worked out
	var before model.Candidates
	var wasExclusive bool
	for _, instance := range clone.Children {
		sameTable := instance.Kind == model.Primitive && instance.Candidates.SharesWith(&before)
		if sameTable && instance.NextRole == changed.NextRole && instance.Exclusive == wasExclusive {
			instance.Candidates, instance.Exclusive = changed.Candidates.Share(), changed.Exclusive
		} else {
			before, changed, wasExclusive = instance.Candidates, instance, instance.Exclusive
			p.applyLocation(location, instance)
		}
	}
}

// withoutScores is what later members of a group get, so that a location is not
// counted once for each member when their preferences are merged.
func withoutScores(location *model.Location) *model.Location {
	zeroed := *location
	zeroed.Scores = make([]model.NodeScore, 0, len(location.Scores))
	for _, scored := range slices.Backward(location.Scores) {
		zeroed.Scores = append(zeroed.Scores, model.NodeScore{Node: scored.Node})
	}
	return &zeroed
}

func (p *Placer) applyBundleLocation(location *model.Location, bundle *model.Resource) {
	for _, replica := range bundle.Replicas {
		p.applyLocation(location, replica.Container)
		if replica.IP != nil {
			p.applyLocation(location, replica.IP)
		}
	}
	if inner := bundle.Inner; inner != nil && location.Role == transition.Promoted {
		p.applyLocation(location, inner)
		inner.Locations = append(inner.Locations, location)
	}
}

// addLocation adds a location's scores to a table of the resource's, and
// reports whether it made discovery on some node exclusive.
func (p *Placer) addLocation(location *model.Location, r *model.Resource, table *model.Candidates) (exclusive bool) {
	if location.Role != transition.Unknown && location.Role != r.NextRole {
		return false
	}
	for _, scored := range location.Scores {
		i := scored.Node
		if table.ScoreAt(i) == model.Absent {
			p.Insert(table, p.NodeAt[i], model.Entry{})
		}
		if scored.Score != 0 {
			p.AddScore(table, i, model.Entry{Score: scored.Score}, &location.Cause)
		}
		if location.Discovery > table.DiscoveryAt(i) {
			table.SetDiscovery(i, location.Discovery)
			exclusive = location.Discovery == model.DiscoverExclusive
		}
	}
	return exclusive
}

func (p *Placer) applyStickiness(r *model.Resource) {
	if r.Managed && r.Stickiness > 0 && len(r.Active) == 1 && (p.Options.Symmetric || r.Candidates.Has(r.Active[0])) {
		p.Adjust(r, r.Active[0], r.Stickiness, model.Because(transition.CauseStickiness, r, nil))
	}
}

func (p *Placer) applyFailureThresholds(node *model.Node) {
	var banned *model.Resource // an anonymous clone's instances share one count, and one ban is enough
	for r := range p.Primitives() {
		if !history.ThresholdReached(p.Cluster, r, node) || r.BanTarget() == banned {
			continue
		}
		if clearing := r.FindKey(transition.ClearFailCount, 0); clearing == nil || clearing.On(node) == nil {
			banned = r.BanTarget()
			p.Ban(banned, node, model.Because(transition.CauseFailureLimit, r, node))
		}
	}
}

// applyExclusiveDiscovery bans the nodes that will not be probed. Quirk exclusive-member-is-missed: it does
// not look inside a group that is not itself exclusive.
func (p *Placer) applyExclusiveDiscovery(r *model.Resource) {
	if !r.Exclusive && !r.Outer.Exclusive {
		return
	}
	for _, child := range r.Children {
		p.applyExclusiveDiscovery(child)
	}
	banner := p.Banner(model.Because(transition.CauseDiscovery, r, nil))
	for i := range r.Candidates.NotExclusive() {
		banner.Ban(&r.Candidates, i)
	}
}
