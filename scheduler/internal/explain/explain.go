// Package explain copies a run's journal into plain data.
package explain

import (
	"slices"

	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// copier holds the record of each part of the model, by the part's own index.
type copier struct {
	*model.Cluster
	nodes     []transition.NodeRecord
	resources []transition.ResourceRecord
	actions   []transition.ActionRecord

	copies      model.Arena[transition.Cause]
	causes      map[model.Cause]*transition.Cause
	colocations map[colocationEnd]*transition.ColocationRecord
	failures    map[failureKey]model.Failure
}

// Causes returns the records of a finished run. Its actions, and all reasons, are there only if it kept a journal.
func Causes(cluster *model.Cluster) *transition.Causes {
	c := &copier{
		Cluster:   cluster,
		nodes:     make([]transition.NodeRecord, len(cluster.NodeAt)),
		resources: make([]transition.ResourceRecord, cluster.ResourceCount()),
	}
	causes := &transition.Causes{
		Nodes: each(c.Nodes, c.node), Resources: each(c.Resources, c.resource), Colocations: c.indexColocations(),
		FencingEnabled: c.Options.Fencing, StartFailureIsFatal: c.Options.StartFailureIsFatal, Inspector: &inspector{copier: c},
	}
	for i, node := range c.Nodes {
		c.copyNode(node, i)
	}
	for _, top := range c.Resources {
		for r := range top.Tree() {
			c.copyResource(r)
		}
	}
	if c.Journal != nil {
		c.copyJournal(causes)
	}
	return causes
}

func (c *copier) copyJournal(causes *transition.Causes) {
	c.actions, c.causes = make([]transition.ActionRecord, len(c.Actions)), map[model.Cause]*transition.Cause{}
	c.indexFailures()
	causes.Actions, causes.Decisions = each(c.Actions, c.action), each(c.Journal.Decisions, c.action)
	for _, top := range c.Resources {
		for r := range top.Tree() {
			record := c.resource(r)
			record.Actions, record.Choice = each(r.Actions, c.action), c.choice(c.Journal.Choices[r])
			record.Rank, record.Priority = c.Journal.Tally(r.Rank), c.Journal.Tally(c.Journal.Priorities[r])
		}
	}
	for _, a := range c.Actions {
		c.copyAction(a)
	}
	for recorded := range c.Journal.StepCauses.All() {
		c.fillCause(&recorded.Copy, recorded.Cause)
	}
	c.copyFacts()
}

func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

func (c *copier) node(n *model.Node) *transition.NodeRecord {
	if n == nil {
		return nil
	}
	return &c.nodes[n.Index]
}

func (c *copier) resource(r *model.Resource) *transition.ResourceRecord {
	if r == nil {
		return nil
	}
	return &c.resources[r.Index]
}

func (c *copier) action(a *model.Action) *transition.ActionRecord {
	if a == nil {
		return nil
	}
	return &c.actions[a.Number-1]
}

func (c *copier) copyNode(n *model.Node, position int) {
	*c.node(n) = transition.NodeRecord{
		Name: n.Name, Index: position, Connection: c.resource(n.Connection), Bundled: n.Replica() != nil,
		Online: n.Online, Pending: n.Pending, Standby: n.Standby, Maintenance: n.Maintenance, ShuttingDown: n.ShuttingDown,
		Unclean: n.Unclean || (n.IsGuest() && n.NeedsReset),
	}
	if replica := n.Replica(); replica != nil {
		c.node(n).Instance = c.resource(replica.Instance)
	}
}

func (c *copier) copyResource(r *model.Resource) {
	record := c.resource(r)
	*record = transition.ResourceRecord{
		ID: r.ID, ConfiguredID: r.Definition.ID, Kind: r.Definition.Kind, Agent: r.Definition.Agent,
		Parent: c.resource(r.Parent), Children: each(r.Children, c.resource), Launcher: c.resource(r.Launcher), Inside: c.resource(r.Inside()),
		Managed: r.Managed, Unique: r.Unique, Promotable: r.Promotable, Orphan: r.Orphan, Failed: r.Failed, Stickiness: r.Stickiness,
		Role: r.Role, NextRole: r.NextRole, Active: each(r.Active, c.node), Assigned: c.node(r.Assigned),
	}
	if r.Collective != nil {
		record.MaxInstances, record.Containers = r.MaxTotal, each(r.Containers, c.resource)
	}
}

func (c *copier) choice(recorded *model.Choice) *transition.Choice {
	if recorded == nil {
		return nil
	}
	return &transition.Choice{Turn: recorded.Turn, RunnerUp: c.node(recorded.RunnerUp), Candidate: func(record *transition.NodeRecord) transition.Candidate {
		node := c.Nodes[record.Index]
		if !recorded.Table.Has(node) {
			return transition.Candidate{}
		}
		candidate := transition.Candidate{Tally: c.Journal.Tally(recorded.Table.At(node.Index)), Listed: true, Available: recorded.Available[node.Index]}
		if i, found := slices.BinarySearchFunc(recorded.Contest, node.Index, func(c model.Contestant, index int) int { return int(c.Index) - index }); found {
			candidate.Load, candidate.LostBy = int(recorded.Contest[i].Load), recorded.Contest[i].LostBy
		}
		return candidate
	}}
}

func (c *copier) copyAction(a *model.Action) {
	record := c.action(a)
	*record = transition.ActionRecord{
		Number: a.Number, Task: a.Task, Resource: c.resource(a.Resource), Node: c.node(a.Node),
		Recurring: a.Recurs(), Pseudo: a.Pseudo, Required: a.Required, Runnable: a.Runnable, Migrating: a.Migratable,
	}
	if a.Details != nil {
		record.Fencing = a.Fencing
	}
	if a.Rescheduled {
		record.Rescheduled = c.copyCause(model.Because(transition.CauseChanged, a.Resource, a.Node))
		record.Rescheduled.Entry = &transition.OperationResult{Resource: record.Resource, Task: a.Task, Recurring: true}
	}
	for edge := a.In; edge != nil; edge = edge.NextIn {
		if edge.Constraint != nil && edge.Effects != 0 {
			record.Ordered = append(record.Ordered, transition.Precedence{First: c.action(edge.First), Constraint: edge.Constraint.ID})
		}
	}
	slices.Reverse(record.Ordered)
}

func (c *copier) copyFacts() {
	for fact := range c.Journal.Facts.All() {
		switch fact.Aspect {
		case model.WhyRequired:
			c.action(fact.Action).WhyRequired = c.copyCause(fact.Cause)
		case model.WhyUnrunnable:
			c.action(fact.Action).WhyUnrunnable = c.copyCause(fact.Cause)
		default:
			if list, cause := c.causesOf(fact.Subject), c.cause(fact.Cause); len(*list) == 0 || (*list)[len(*list)-1] != cause {
				*list = append(*list, cause)
			}
		}
	}
	for omission := range c.Journal.Unprobed.All() {
		r := c.resource(omission.Resource)
		r.WhyUnprobed = append(r.WhyUnprobed, c.copyCause(omission.Cause))
	}
}

// causesOf returns the list for an aspect of a resource or a node.
func (c *copier) causesOf(subject model.Subject) *[]*transition.Cause {
	switch r, n := c.resource(subject.Resource), c.node(subject.Node); subject.Aspect {
	case model.WhyNextRole:
		return &r.WhyNextRole
	case model.WhyFailed:
		return &r.WhyFailed
	case model.WhyUnmanaged:
		return &r.WhyUnmanaged
	case model.WhyUnplaced:
		return &r.WhyUnplaced
	case model.WhyUnpromoted:
		return &r.WhyUnpromoted
	case model.WhyFenced:
		return &n.WhyUnclean
	case model.WhyUnfenced:
		return &n.WhyUnfenced
	case model.WhyUnavailable:
		return &n.WhyUnavailable
	default:
		return &n.WhyUnprobed
	}
}
