package explain

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/history"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/operation"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// cause is copyCause for those that recur, of which equal ones share one copy.
func (c *copier) cause(recorded model.Cause) *transition.Cause {
	known := c.causes[recorded]
	if known == nil {
		known = c.copyCause(recorded)
		c.causes[recorded] = known
	}
	return known
}

func (c *copier) copyCause(recorded model.Cause) *transition.Cause {
	return c.fillCause(c.copies.New(), recorded)
}

// fillCause copies a cause, with the figures that it refers to, and returns the copy.
func (c *copier) fillCause(cause *transition.Cause, recorded model.Cause) *transition.Cause {
	r := recorded.Resource
	*cause = transition.Cause{
		Kind: recorded.Kind, ID: recorded.ID, Resource: c.resource(r), Node: c.node(recorded.Node),
		Action: c.action(recorded.Action), Entry: c.result(r, recorded.Node, recorded.Entry),
	}
	switch recorded.Kind {
	case transition.CauseColocation:
		cause.Colocation = c.colocation(recorded.ID, r, model.AsPrimary)
	case transition.CauseDependent:
		cause.Colocation = c.colocation(recorded.ID, r, model.AsDependent)
	case transition.CauseUtilization:
		shortage := c.Journal.Shortages[recorded]
		cause.Amount, cause.Limit = shortage.Demand, shortage.Left
		if r != nil && shortage.Demand != r.Demand.Of(slices.Index(c.CapacityNames, recorded.ID)) {
			cause.Kind = transition.CauseSharedUtilization
		}
	case transition.CauseMembership:
		cause.Membership = transition.Membership(recorded.ID)
	case transition.CauseNoQuorum:
		cause.ID = string(c.Options.QuorumPolicy)
	case transition.CauseTargetRole:
		cause.ID = r.TargetRole.String()
	case transition.CauseTicket:
		for _, constraint := range c.CIB.Configuration().Constraints {
			if ticket, isTicket := constraint.(*cib.Ticket); isTicket && ticket.ID == recorded.ID && c.Tickets[ticket.Ticket].Granted {
				cause.Kind = transition.CauseTicketStandby
			}
		}
	case transition.CauseDiscovery:
		cause.ID = discoveryConstraint(r, recorded.Node)
	case transition.CauseFailureLimit:
		cause.Amount, cause.Limit = int64(history.RecordedFailures(c.Cluster, r, recorded.Node).Count), int64(r.MigrationThreshold)
		// The failures of what a resource launches count as its own.
		for _, culprit := range slices.Concat([]*model.Resource{r}, r.Launched) {
			if cause.Entry == nil {
				cause.Entry = c.result(culprit, recorded.Node, c.failures[failureKey{culprit.Definition.ID, recorded.Node}].Entry)
			}
		}
	case transition.CauseChanged:
		if c.Expired[recorded.Entry] {
			cause.Kind = transition.CauseFailureExpired
		} else if recorded.ID == "" {
			cause.Parameters = c.suspectParameters(r, recorded.Node, recorded.Entry)
		}
	case transition.CauseTotalLimit:
		cause.Limit = int64(r.MaxTotal)
	case transition.CauseNodeLimit:
		cause.Limit = int64(r.MaxPerNode)
	case transition.CausePromotedLimit:
		cause.Limit = int64(r.MaxPromoted)
	case transition.CausePromotedNodeLimit:
		cause.Limit = int64(r.MaxPromotedPerNode)
	case transition.CauseMinimum:
		c.addMinimum(cause, recorded.Action)
	}
	return cause
}

// addMinimum turns the action that counts its firsts into one of those that cannot run.
func (c *copier) addMinimum(cause *transition.Cause, counter *model.Action) {
	cause.Limit, cause.Action = int64(counter.Minimum), nil
	for edge := counter.In; edge != nil; edge = edge.NextIn {
		if edge.Effects.Has(model.CountsTowardMinimum) {
			cause.ID = edge.Constraint.ID
			if !edge.First.Runnable {
				cause.Action = c.action(edge.First)
			}
		}
	}
}

// discoveryConstraint finds the location that turns discovery off on a node, or else one that makes it exclusive.
func discoveryConstraint(r *model.Resource, n *model.Node) (exclusive string) {
	for ; r != nil; r = r.Parent {
		for _, location := range r.Locations {
			covers := slices.ContainsFunc(location.Scores, func(scored model.NodeScore) bool { return n != nil && scored.Node == n.Index })
			if location.Discovery == model.DiscoverNever && covers {
				return location.Cause.ID
			}
			if location.Discovery == model.DiscoverExclusive && exclusive == "" {
				exclusive = location.Cause.ID
			}
		}
	}
	return exclusive
}

func (c *copier) result(r *model.Resource, n *model.Node, entry *cib.HistoryEntry) *transition.OperationResult {
	if entry == nil {
		return nil
	}
	task, interval := transition.Task(entry.Operation), value.RecordedInterval(entry.Interval)
	meta := operation.Of(c.Cluster, r, task, interval, n).Meta
	result := &transition.OperationResult{Resource: c.resource(r), Task: task, Recurring: interval != 0, Entry: entry, OnFail: meta.Get("on-fail")}
	if c.Release.Has(release.RoleAfterFailure) {
		result.RoleAfterFailure = meta.Get("role_after_failure")
	}
	result.Code, _ = value.Int32(entry.Code)
	result.Status, _ = value.Int32(entry.Status)
	return result
}

// suspectParameters names those that can differ from what an entry, which can be nil, ran with.
// An entry with a digest of the parameters that need a restart shows on which side of that list the change is.
func (c *copier) suspectParameters(r *model.Resource, n *model.Node, entry *cib.HistoryEntry) (names []string) {
	for _, parameter := range c.Parameters(r, n).Pairs() {
		names = append(names, parameter.Name)
	}
	if entry == nil || entry.RestartDigest == "" || !entry.RestartParameters.Present {
		return names
	}
	present := operation.Digests(c.Cluster, r, n, transition.Task(entry.Operation), value.RecordedInterval(entry.Interval), entry)
	listed, listChanged := strings.Fields(entry.RestartParameters.Text), present.Restart != entry.RestartDigest
	return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(listed, name) != listChanged })
}

// failureKey leaves out instance numbers, as the fail counts of an anonymous clone do.
type failureKey struct {
	id   string
	node *model.Node
}

func (c *copier) indexFailures() {
	c.failures = map[failureKey]model.Failure{}
	for _, failure := range c.Failures {
		c.failures[failureKey{failure.Resource.Definition.ID, failure.Node}] = failure
	}
}

// colocationEnd identifies a colocation by one of its resources, since a constraint with sets makes many.
type colocationEnd struct {
	id       string
	resource *model.Resource
	as       model.Direction
}

func (c *copier) indexColocations() (all []*transition.ColocationRecord) {
	c.colocations = map[colocationEnd]*transition.ColocationRecord{}
	for _, top := range c.Resources {
		for r := range top.Tree() {
			for _, col := range r.ThisWith {
				record := &transition.ColocationRecord{
					ID: col.ID, Dependent: c.resource(r), Primary: c.resource(col.Primary),
					DependentRole: col.DependentRole, PrimaryRole: col.PrimaryRole, Score: col.Score, Implicit: !col.Explicit,
				}
				if col.Attribute != model.NodeNameAttribute {
					record.Attribute = col.Attribute
				}
				c.colocations[colocationEnd{col.ID, r, model.AsDependent}] = record
				c.colocations[colocationEnd{col.ID, col.Primary, model.AsPrimary}] = record
				c.colocations[colocationEnd{id: col.ID}] = record
				all = append(all, record)
			}
		}
	}
	return all
}

// colocation finds the one with this id that has the resource, or what contains it, at one end.
func (c *copier) colocation(id string, r *model.Resource, as model.Direction) *transition.ColocationRecord {
	for ; r != nil; r = r.Parent {
		if found := c.colocations[colocationEnd{id, r, as}]; found != nil {
			return found
		}
	}
	return c.colocations[colocationEnd{id: id}]
}
