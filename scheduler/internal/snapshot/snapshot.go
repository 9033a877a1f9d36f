// Package snapshot copies a cluster's present state out of the model, before scheduling changes it.
package snapshot

import (
	"slices"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// snapshot holds the copies by the indexes of their originals.
type snapshot struct {
	cluster   *model.Cluster
	nodes     []transition.NodeStatus
	resources []transition.ResourceStatus
}

// Of returns the state of a cluster whose history has just been replayed. It does not change the cluster.
func Of(c *model.Cluster) *transition.Status {
	s := snapshot{c, make([]transition.NodeStatus, len(c.NodeAt)), make([]transition.ResourceStatus, c.ResourceCount())}
	for _, node := range c.Nodes {
		s.copyNode(node)
	}
	return &transition.Status{
		Nodes: s.nodeList(c.Nodes), Resources: s.copyResources(c.Resources),
		Notes: slices.Clip(c.Notes), Warnings: slices.Clip(c.Warnings),
		Maintenance: c.Options.Maintenance, Failures: failures(c), FailCounts: s.failCounts(),
	}
}

func (s *snapshot) node(n *model.Node) *transition.NodeStatus {
	if n == nil {
		return nil
	}
	return &s.nodes[n.Index]
}

func (s *snapshot) nodeList(nodes []*model.Node) []*transition.NodeStatus {
	list := slices.Grow([]*transition.NodeStatus(nil), len(nodes))
	for _, node := range nodes {
		list = append(list, s.node(node))
	}
	return list
}

func (s *snapshot) resource(r *model.Resource) *transition.ResourceStatus {
	if r == nil {
		return nil
	}
	return &s.resources[r.Index]
}

func (s *snapshot) copyResources(resources []*model.Resource) []*transition.ResourceStatus {
	list := slices.Grow([]*transition.ResourceStatus(nil), len(resources))
	for _, r := range resources {
		list = append(list, s.copyResource(r))
	}
	return list
}

var kinds = [...]cib.ResourceKind{model.Primitive: cib.Primitive, model.Group: cib.Group, model.Clone: cib.Clone, model.Bundle: cib.Bundle}

func (s *snapshot) copyResource(r *model.Resource) *transition.ResourceStatus {
	status := s.resource(r)
	*status = transition.ResourceStatus{
		Kind: kinds[r.Kind], ID: r.ID, ConfiguredID: r.Definition.ID, HistoryName: r.HistoryName,
		Agent: r.Definition.Agent, Description: r.Definition.Description, TargetRole: r.Meta.Get("target-role"),
		Role: r.OverallRole(), Active: s.nodeList(r.Active), Children: s.copyResources(r.Children),
		Unique: r.Unique, Orphan: r.Orphan, Failed: r.Failed, FailureIgnored: r.FailureIgnored,
		Managed: r.Managed, Maintenance: r.Maintenance, Blocked: r.Blocked,
	}
	switch r.Kind {
	case model.Primitive:
		status.Up, status.Implicit = r.IsUp(), value.IsTrue(r.Meta.Get("internal_rsc"))
		status.Current, status.LockNode = s.node(r.CurrentNode()), s.node(r.LockNode)
		status.PendingTask, status.PendingNode = r.PendingTask, s.node(r.PendingNode)
	case model.Clone:
		status.Clone = s.copyClone(r)
	case model.Bundle:
		status.Bundle = s.copyBundle(r)
	}
	return status
}

func (s *snapshot) copyClone(r *model.Resource) *transition.CloneStatus {
	clone := &transition.CloneStatus{Promotable: r.Promotable, Max: r.MaxTotal, MaxPromoted: r.MaxPromoted}
	if children := r.Definition.Children; len(children) > 0 {
		clone.Child = children[0].ID
	}
	if r.Unique {
		return clone
	}
	var active model.NodeSet
	for _, node := range r.Active {
		active.Add(node)
	}
	// In an opt-in cluster there are no candidates yet, as no location has been read.
	hasCandidates := slices.ContainsFunc(r.Candidates.Scores, func(score transition.Score) bool { return score != model.Absent })
	for _, node := range s.cluster.Nodes {
		if !active.Has(node) && (r.Candidates.Has(node) || (!hasCandidates && r.Probed.Has(node))) {
			clone.Vacant = append(clone.Vacant, s.node(node))
		}
	}
	return clone
}

func (s *snapshot) copyBundle(r *model.Resource) *transition.BundleStatus {
	container := r.Definition.Container
	bundle := &transition.BundleStatus{Engine: container.Engine, Image: container.Image}
	for _, replica := range r.Replicas {
		bundle.Replicas = append(bundle.Replicas, transition.ReplicaStatus{
			Address: replica.Address, IP: s.resource(replica.IP), Instance: s.resource(replica.Instance),
			Container: s.resource(replica.Container), Connection: s.resource(replica.Connection),
		})
	}
	return bundle
}
