package emit

import (
	"slices"

	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// Decisions works out the transition summary. Quirk summary-changes-the-graph: that has side effects which
// the graph shows, since actions without a node get one when they are looked up.
func Decisions(c *model.Cluster) (decisions []transition.Decision) {
	for _, a := range slices.Backward(c.Actions) {
		if a.Resource == nil && a.Required && a.Task == transition.Fence && a.Reason.Text != "" {
			decision := transition.Decision{Verb: transition.VerbFence, To: a.Node.Name, Fencing: a.Fencing, Reason: a.Reason.String()}
			if launcher := a.Node.Launcher(); launcher != nil {
				decision.Resource = launcher.ID
			}
			decisions = append(decisions, decision)
			c.Journal.RecordDecision(a)
		}
	}
	for _, top := range c.Resources {
		if top.Kind != model.Bundle {
			for r := range top.Leaves() {
				decisions = summarize(c, r, decisions)
			}
			continue
		}
		for _, replica := range top.Replicas {
			for _, part := range []*model.Resource{replica.IP, replica.Container, replica.Connection, replica.Instance} {
				if part != nil {
					decisions = summarize(c, part, decisions)
				}
			}
		}
	}
	return decisions
}

// outcome is what happens to one primitive.
type outcome struct {
	*model.Resource
	journal                      *model.Journal
	from, to                     *model.Node
	start, stop, promote, demote *model.Action
	decisions                    []transition.Decision
}

func summarize(c *model.Cluster, r *model.Resource, decisions []transition.Decision) []transition.Decision {
	o := outcome{Resource: r, journal: c.Journal, from: r.CurrentNode(), to: r.Assigned, decisions: decisions}
	if o.from != nil && r.Role == transition.Stopped {
		r.Role = transition.Started
	}
	if !r.Managed || (o.from == nil && (r.Orphan || o.to == nil)) {
		return decisions
	}
	o.start = o.find(transition.Start, o.to)
	if o.start != nil && o.start.Runnable {
		o.stop = o.find(transition.Stop, o.from)
	}
	if o.stop == nil && (o.start == nil || !o.start.Runnable || r.StoppingUnexpected) {
		o.stop = o.find(transition.Stop, nil)
	}
	o.promote, o.demote = o.find(transition.Promote, o.to), o.find(transition.Demote, o.to)
	if r.Role != r.NextRole {
		o.describeRoleChange()
	} else if o.to != nil {
		o.describeSameRole()
	}
	return o.decisions
}

func (o *outcome) find(task transition.Task, node *model.Node) *model.Action {
	if key := o.FindKey(task, 0); key != nil {
		return key.Find(node)
	}
	return nil
}

func isRequired(a *model.Action) bool { return a != nil && a.Required }

// explainer returns the stop if it has a reason, and otherwise the start.
func (o *outcome) explainer(stop *model.Action) *model.Action {
	if o.start == nil || (stop != nil && stop.Reason.Text != "") {
		return stop
	}
	return o.start
}

func (o *outcome) moving() bool { return o.from != nil && o.to != nil && o.from != o.to }

func (o *outcome) describeSameRole() {
	migration := o.find(transition.MigrateFrom, o.to)
	switch {
	case o.from != nil && migration != nil && migration.Runnable:
		o.add(transition.VerbMigrate, o.from, o.to, o.start, nil)
	case o.Reloading:
		o.add(transition.VerbReload, o.from, o.to, o.start, nil)
	case !isRequired(o.start):
		if isRequired(o.demote) && isRequired(o.promote) {
			o.add(transition.VerbRepromote, o.from, o.to, o.promote, o.demote)
		}
	case !o.start.Runnable:
		o.add(transition.VerbStop, o.from, nil, o.stop, o.explainer(o.stop))
	case o.moving() && o.Failed:
		o.add(transition.VerbRecover, o.from, o.to, o.stop, nil)
	case o.moving():
		o.add(transition.VerbMove, o.from, o.to, o.stop, nil)
	case o.Failed:
		o.add(transition.VerbRecover, o.from, nil, o.stop, nil)
	default:
		o.add(transition.VerbRestart, o.from, o.to, o.start, nil)
	}
}

func (o *outcome) describeRoleChange() {
	switch {
	case o.stop != nil && (o.NextRole == transition.Stopped || (o.start != nil && !o.start.Runnable)):
		for _, node := range o.Active {
			stop := o.find(transition.Stop, node)
			o.add(transition.VerbStop, node, nil, stop, o.explainer(stop))
		}
	case o.stop != nil && o.Failed && o.MustStop:
		o.add(transition.VerbRecover, o.from, o.to, o.stop, o.start)
	case o.moving():
		o.add(transition.VerbMove, o.from, o.to, o.stop, nil)
	case o.Reloading:
		o.add(transition.VerbReload, o.from, o.to, o.start, nil)
	case isRequired(o.stop):
		o.add(transition.VerbRestart, o.from, o.to, o.start, nil)
	case o.Role == transition.Promoted:
		o.add(transition.VerbDemote, o.from, o.to, o.demote, nil)
	case o.NextRole == transition.Promoted:
		o.add(transition.VerbPromote, o.from, o.to, o.promote, nil)
	case o.Role == transition.Stopped:
		o.add(transition.VerbStart, o.from, o.to, o.start, nil)
	}
}

// add appends a decision. The subject says whether it is blocked and, unless there is an explainer, why it happens.
func (o *outcome) add(verb transition.Verb, from, to *model.Node, subject, explainer *model.Action) {
	if subject == nil {
		return
	}
	if explainer == nil {
		explainer = subject
	}
	o.journal.RecordDecision(subject)
	o.decisions = model.AppendDoubling(o.decisions, transition.Decision{
		Verb: verb, Resource: o.ID, From: nameOf(from), To: nameOf(to), Role: o.Role, NextRole: o.NextRole,
		Reason: explainer.Reason.String(), Blocked: !subject.Runnable,
	})
}

func nameOf(node *model.Node) string {
	if node == nil {
		return ""
	}
	return node.Name
}
