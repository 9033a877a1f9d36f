package actions

import (
	"strings"

	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/request"
	"example.org/pacelab/scheduler/transition"
)

// addRecurringActions starts and cancels monitors. Replaying history has already
// made an optional action for each one that is running.
func addRecurringActions(c *model.Cluster, r *model.Resource) {
	if r.Blocked || r.Maintenance {
		return
	}
	var starting *model.Action
	if node := r.Assigned; node != nil && !node.Maintenance && (r.NextRole != transition.Stopped || !r.Managed) {
		starting = request.Action(c, r, start, node, request.Optional)
	}
	for i := range r.Definition.Ops {
		op := &r.Definition.Ops[i]
		if op.Interval == 0 {
			continue
		}
		if fault := faultOf(r, op); fault != "" {
			id := op.Attributes.Get("id")
			c.Warn(transition.Warning{Kind: transition.WarnOperationUnscheduled, ID: id, Resource: r.Definition.ID},
				"operation %s of %s is not scheduled: %s", id, r.Definition.ID, fault)
			continue
		}
		switch key := c.RecurringKey(r, op.Task, op.Interval); {
		case op.Disabled:
		case op.Role == transition.Stopped:
			monitorWhereStopped(c, key)
		case starting != nil:
			monitorWhereActive(c, key, op.Role, starting)
		}
	}
}

func faultOf(r *model.Resource, op *model.Op) string {
	switch transition.Task(strings.ToLower(string(op.Task))) {
	case start, stop, promote, demote, transition.Reload, transition.MigrateTo, transition.MigrateFrom:
		return string(op.Task) + " cannot recur"
	}
	for i := range r.Definition.Ops {
		if other := &r.Definition.Ops[i]; other != op && other.Interval == op.Interval && strings.EqualFold(string(other.Task), string(op.Task)) {
			return "another has the same name and interval"
		}
	}
	if op.Role == transition.Unknown && op.Attributes.Get("role") != "" {
		return "its role is invalid"
	}
	if op.Role == transition.Stopped && !r.Unique {
		return "an anonymous clone cannot be monitored where it is stopped"
	}
	return ""
}

// cancel turns a recurring action into its own cancellation, which keeps its key and number.
func cancel(c *model.Cluster, key *model.Key, node *model.Node, cause model.Cause) *model.Action {
	a := request.Keyed(c, key, transition.Cancel, node, cause)
	a.Task = transition.Cancel
	a.SetMeta("operation", string(key.Task))
	a.SetMeta("interval", key.Interval.String())
	return a
}

func monitorWhereActive(c *model.Cluster, key *model.Key, role transition.Role, starting *model.Action) {
	r, node := key.Resource, key.Resource.Assigned
	cause, existing := model.Because(transition.CauseOperation, r, node), key.On(node)
	undisturbed := !starting.Required && existing != nil && !existing.Rescheduled
	if fits := role == r.NextRole || (role == transition.Unknown && r.NextRole != transition.Promoted); !fits {
		if undisturbed {
			cancelForRoleChange(c, key, cause)
		}
		return
	}
	if undisturbed {
		cause = request.Optional
	}
	a := request.Keyed(c, key, key.Task, node, cause)
	if !starting.Runnable {
		c.Prevent(a, model.Cause{Kind: transition.CauseOrdering, Action: starting})
	}
	preventOnUnsoundNode(c, a)
	if r.NextRole == transition.Promoted {
		a.Expected = transition.CodePromoted
	}
	if !r.Managed {
		return
	}
	c.Order(c.End(r, start), a.End(), forcesAndGates)
	if r.Reloading {
		c.Order(c.End(r, transition.Reload), a.End(), forcesAndGates)
	}
	if r.NextRole == transition.Promoted {
		c.Order(c.End(r, promote), a.End(), model.Ordered|model.FirstGatesThen)
	} else if r.Role == transition.Promoted {
		c.Order(c.End(r, demote), a.End(), model.Ordered|model.FirstGatesThen)
	}
}

func preventOnUnsoundNode(c *model.Cluster, a *model.Action) {
	if !a.Node.Sound() {
		c.Prevent(a, model.Because(transition.CauseNodeUnavailable, nil, a.Node))
	}
}

func cancelForRoleChange(c *model.Cluster, key *model.Key, cause model.Cause) {
	r := key.Resource
	cancellation := cancel(c, key, r.Assigned, cause).End()
	switch {
	case r.Role == transition.Promoted:
		c.Order(cancellation, c.End(r, demote), model.FirstGatesThen)
	case r.Role < transition.Started:
	case r.NextRole == transition.Promoted:
		c.Order(cancellation, c.End(r, promote), model.FirstGatesThen)
	case r.NextRole == transition.Stopped:
		c.Order(cancellation, c.End(r, stop), model.FirstGatesThen)
	}
}

// monitorWhereStopped checks on every other node, of any kind or state, that the resource stays stopped.
func monitorWhereStopped(c *model.Cluster, key *model.Key) {
	r := key.Resource
	for _, node := range c.Nodes {
		cause, exists := model.Because(transition.CauseOperation, r, node), key.On(node) != nil
		if node == r.Assigned {
			if !exists {
				continue
			}
			cancellation := cancel(c, key, node, cause)
			if r.NextRole == transition.Started || r.NextRole == transition.Unpromoted {
				c.Order(cancellation.End(), c.End(r, start), model.FirstGatesThen)
			}
			continue
		}
		if exists {
			cause = request.Optional
		}
		a := request.Keyed(c, key, key.Task, node, cause)
		a.Expected = transition.CodeNotRunning
		if r.Managed {
			c.Join(c.Key(r, monitor).Find(node), a, model.FirstGatesThen)
		}
		if stopping := c.Key(r, stop).On(node); stopping != nil {
			monitorAfterStop(c, a, stopping)
		}
		preventOnUnsoundNode(c, a)
	}
}

func monitorAfterStop(c *model.Cluster, a, stopping *model.Action) {
	if !stopping.Runnable {
		c.Prevent(a, model.Cause{Kind: transition.CauseOrdering, Action: stopping})
	}
	if a.Resource.Managed {
		c.Order(stopping.End(), a.End(), forcesAndGates)
	} else if stopping.Required {
		a.Required = false
	}
}
