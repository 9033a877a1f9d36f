package why

import (
	"cmp"
	"fmt"
	"slices"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// required says why an action, which can be nil, has to be taken.
func (e *Explainer) required(a *action) *link {
	if a == nil || a.WhyRequired == nil {
		return nil
	}
	return e.ask(question{about: askRequired, action: a}, func() *link {
		r, c := a.Resource, a.WhyRequired
		switch c.Kind {
		case transition.CauseOrdering:
			// An action that cannot run forces the stop of what depends on it.
			if c.Action.Runnable || (c.Action.Required && a.Task != transition.Stop) {
				return e.ordered(a, c, e.required(c.Action))
			}
			return e.ordered(a, c, cmp.Or(e.unrunnable(c.Action), e.required(c.Action)))
		case transition.CauseMember:
			return e.required(c.Action)
		case transition.CausePlacement:
			if from := first(r.Active); from != nil && r.Assigned != nil {
				return clause(c.Kind, r, from, "%s moves from %s to %s", name(r), from.Name, r.Assigned.Name).since(orUnknown(e.passedOver(r, from)))
			}
		case transition.CauseNextRole:
			if a.Task == transition.Start {
				return notRunning(r)
			}
		}
		return e.follow(c, r, a.Node)
	})
}

// unrunnable says why an action, which can be nil, cannot be taken.
func (e *Explainer) unrunnable(a *action) *link {
	if a == nil || a.WhyUnrunnable == nil {
		return nil
	}
	return e.ask(question{about: askUnrunnable, action: a}, func() *link {
		switch c := a.WhyUnrunnable; c.Kind {
		case transition.CauseOrdering:
			return e.ordered(a, c, e.unrunnable(c.Action))
		case transition.CauseColocation:
			return e.colocated(c, a.Resource, "").since(e.unrunnable(c.Action)).through(passageOf(c), c.Resource)
		case transition.CauseMinimum:
			return clause(c.Kind, nil, nil, "ordering %s waits for at least %s to be able to run", c.ID, english.Count(c.Limit, "resource")).
				by(c.ID).since(e.unrunnable(c.Action)).through(e.minimumName(c), nil)
		case transition.CauseMember, transition.CauseNoAction:
			if l := e.unrunnable(c.Action); l != nil {
				return l
			}
			return e.notTaken(c.Resource, a.Task.Beginning(), c.Node)
		case transition.CauseNodeUnavailable:
			if obstacle := last(c.Node.WhyUnfenced); obstacle != nil {
				return e.unfenced(c.Node)
			}
		}
		return e.follow(a.WhyUnrunnable, a.Resource, a.Node)
	})
}

// minimumName names an ordering that counts its firsts, with any clone-min that says how many it needs.
func (e *Explainer) minimumName(c *cause) string {
	const setting = "clone-min"
	if c.Action != nil && c.Action.Resource != nil {
		if clone := collectiveOf(c.Action.Resource); clone != nil && e.sourceOf(clone, setting) != nil {
			return fmt.Sprintf("ordering %s (%s has %s=%d)", c.ID, name(clone), setting, c.Limit)
		}
	}
	return "ordering " + c.ID
}

// notTaken says why a resource has no such action at all.
func (e *Explainer) notTaken(r *resource, task transition.Task, n *node) *link {
	if task == transition.Promote && !r.Any(func(part *resource) bool { return part.Promotable }) {
		return clause(transition.CauseNoAction, r, nil, "%s is not promotable, and so is never promoted", name(r))
	}
	// What holds back an instance that has a node says more than why another has none.
	if clone := collectiveOf(r); clone != nil && clone.Kind == cib.Clone && clone.Parent == nil && n == nil && !r.Any(isPlaced) {
		if l := e.notTaken(clone, task, nil); l.subject != clone {
			return l
		}
	}
	parts := slices.SortedStableFunc(r.Primitives(), func(a, b *resource) int { return count(isPlaced(b)) - count(isPlaced(a)) })
	for _, part := range parts {
		if (part.Orphan && part != r) || (task == transition.Promote && !part.Promotable) {
			continue
		}
		if l := e.heldBack(part, task, n); l != nil {
			return l
		}
	}
	return clause(transition.CauseNoAction, r, nil, "%s has no %s to take", name(r), noun(task))
}

// heldBack says why a primitive does not take an action on a node, which can be nil; it is nil if nothing is in the way.
func (e *Explainer) heldBack(r *resource, task transition.Task, n *node) *link {
	switch {
	case task == transition.Start && r.NextRole == transition.Stopped, task == transition.Promote && r.NextRole != transition.Promoted:
		return e.nextRole(r, nil)
	case !r.Managed:
		return e.unmanaged(r)
	case task == transition.Start && n != nil && r.Assigned != n:
		return e.passedOver(r, n)
	case task == transition.Promote:
		// No promotion is laid out after a start that cannot run.
		if start := actionOf(r, transition.Start, r.Assigned); start != nil && !start.Runnable {
			return e.unrunnable(start)
		}
	}
	if own := actionOf(r, task, r.Assigned); own != nil && !own.Runnable {
		return e.unrunnable(own)
	}
	return nil
}

// ordered links an action to the other one that an ordering ties it to. Orderings
// between a resource's own actions, or with those of its parent, go without saying.
func (e *Explainer) ordered(a *action, c *cause, next *link) *link {
	r, other := a.Resource, c.Action.Resource
	if next == nil {
		return nil
	}
	effect, trigger := describe(a), describe(c.Action)
	switch {
	case c.ID != "" && other == nil && c.Action.Task != transition.Fence:
		return next // The counter of a minimum speaks for itself.
	case c.ID != "":
		constraint := e.constraintName(c.ID) + e.restartTypeText(c.ID, r, other)
		return clause(c.Kind, r, a.Node, "%s makes %s depend on %s", constraint, effect, trigger).by(c.ID).since(next).through(constraint, other)
	case r == nil || other == nil:
	case contains(r, other) || contains(other, r):
		return next
	case sharedGroup(r, other) != nil:
		group := "group " + r.Parent.ConfiguredID
		return clause(c.Kind, r, a.Node, "%s makes %s depend on %s", group, effect, trigger).since(next).through(group, other)
	}
	return clause(c.Kind, r, a.Node, "%s depends on %s", effect, trigger).since(next).through("", other)
}

// restartTypeText names the setting by which 2.1 lets an optional ordering force an action. Either resource can be nil.
func (e *Explainer) restartTypeText(id string, resources ...*resource) string {
	const setting = "restart-type"
	if !e.document.Release.Has(release.RestartType) || !e.isOptional(id) {
		return ""
	}
	for _, r := range resources {
		if r != nil && e.sourceOf(r, setting) != nil {
			return " (" + name(r) + " has " + setting + "=" + e.sourceOf(r, setting).Value + ")"
		}
	}
	return ""
}

func (e *Explainer) constraintName(id string) string {
	if _, isColocation := e.constraints[id].(*cib.Colocation); isColocation {
		return "colocation " + id
	}
	return "ordering " + id
}

func noun(task transition.Task) string {
	switch task = task.Beginning(); task {
	case transition.Promote:
		return "promotion"
	case transition.Demote:
		return "demotion"
	case transition.MigrateTo, transition.MigrateFrom:
		return "migration"
	case transition.Reload:
		return "reload"
	case transition.Notify, transition.NotifyDone:
		return "notifications"
	case transition.Shutdown:
		return "shutdown"
	}
	return string(task)
}

// describe names an action: the start of web on n1.
func describe(a *action) string {
	what := noun(a.Task)
	switch {
	case a.Fencing == transition.FenceOn:
		what = "unfencing"
	case a.Task == transition.Fence:
		what = "fencing"
	case a.Task == transition.Monitor && !a.Recurring:
		what = "probe"
	}
	switch {
	case a.Resource == nil && a.Node == nil:
		return "the step " + what
	case a.Resource == nil:
		return "the " + what + " of " + a.Node.Name
	case a.Node == nil || a.Resource.Kind != cib.Primitive:
		return "the " + what + " of " + name(a.Resource)
	}
	return "the " + what + " of " + name(a.Resource) + " on " + a.Node.Name
}
