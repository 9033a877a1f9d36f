package why

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/transition"
)

// predicate words a decision both ways: as it happens, and after "cannot" or "should".
func predicate(d *transition.Decision) (happens, infinitive string) {
	place := " on " + cmp.Or(d.To, d.From)
	if shape := d.Shape(); d.Verb != transition.VerbRecover && (shape == transition.Moving || shape == transition.MovingAndRole) {
		place = " from " + d.From + " to " + d.To
	}
	passive := func(participle string) (string, string) {
		return "is " + participle + place, "be " + participle + place
	}
	switch d.Verb {
	case transition.VerbRecover:
		return passive("recovered")
	case transition.VerbPromote:
		return passive("promoted")
	case transition.VerbDemote:
		return passive("demoted")
	case transition.VerbRepromote:
		return passive("demoted and promoted again")
	}
	verb := strings.ToLower(string(d.Verb))
	return verb + "s" + place, verb + place
}

func (e *Explainer) decision(d *transition.Decision, subject *action) (result Reason) {
	if d.Verb == transition.VerbFence {
		result = e.fencing(subject)
	} else {
		result = e.change(d, subject)
	}
	result.Decision = d
	result.effect, result.where = asListed(d)
	return result
}

func (e *Explainer) fencing(a *action) Reason {
	statement := a.Node.Name + " is fenced"
	if a.Fencing == transition.FenceOn {
		statement = a.Node.Name + " is unfenced"
	}
	return reason(Decided, nil, a.Node, statement, e.required(a))
}

func (e *Explainer) change(d *transition.Decision, subject *action) Reason {
	r := subject.Resource
	from := first(r.Active)
	if i := slices.IndexFunc(r.Active, func(n *node) bool { return n.Name == d.From }); i >= 0 {
		from = r.Active[i]
	}
	happens, infinitive := predicate(d)
	motive, where := e.motive(d.Verb, subject, from), from
	if d.To != "" {
		where = r.Assigned
	}
	result := reason(Decided, r, where, name(r)+" "+happens, motive)
	switch {
	case d.Blocked:
		result = reason(Decided, r, where, name(r)+" cannot "+infinitive, e.unrunnable(subject))
		if d.Verb != transition.VerbStart && motive != nil {
			result.Also = []Reason{reason(Detail, r, where, "It should "+infinitive, motive)}
		}
	case d.Verb == transition.VerbStart && collectiveOf(r) == nil:
		result = e.choice(Decided, r, name(r)+" is not running, and starts on "+d.To)
	case d.Verb == transition.VerbStop && r.NextRole == transition.Stopped && collectiveOf(r) == nil:
		e.addWhyNowhere(&result, r, from, motive)
	case d.Verb == transition.VerbStop && mustLeave(r, from):
		start := actionOf(r, transition.Start, r.Assigned)
		if l := e.unrunnable(start); l != nil {
			result.Also = []Reason{reason(Detail, r, r.Assigned, "It cannot start on "+r.Assigned.Name, l)}
		}
	case (d.Verb == transition.VerbMove || d.Verb == transition.VerbMigrate) && candidate(r, from).LostBy != "":
		if stickiness := e.ruledStickiness(r); stickiness != "" {
			result.extend(", and " + stickiness)
		}
	case d.Verb == transition.VerbRecover && r.Assigned != nil && from != nil && r.Assigned != from:
		result.Also = []Reason{reason(Detail, r, from, "It leaves "+from.Name, e.passedOver(r, from))}
	}
	return result
}

// motive says why a change is wanted.
func (e *Explainer) motive(verb transition.Verb, subject *action, from *node) (l *link) {
	switch r := subject.Resource; verb {
	case transition.VerbStart:
		l = notRunning(r)
	case transition.VerbStop:
		switch {
		case r.NextRole == transition.Stopped:
			l = e.nextRole(r, from)
		case mustLeave(r, from):
			l = e.passedOver(r, from)
		default:
			l = e.unrunnable(actionOf(r, transition.Start, r.Assigned))
		}
	case transition.VerbMove, transition.VerbMigrate:
		l = e.passedOver(r, from)
	case transition.VerbRecover:
		l = e.failed(r)
	case transition.VerbRestart:
		l = e.required(actionOf(r, transition.Stop, from))
	case transition.VerbReload:
		l = e.required(actionOf(r, transition.Reload, from))
	case transition.VerbRepromote:
		l = e.required(actionOf(r, transition.Demote, from))
	case transition.VerbPromote, transition.VerbDemote:
		l = e.nextRole(r, from)
	}
	if l == nil {
		return e.required(subject)
	}
	return l
}

// mustLeave reports whether a primitive has been given another node because it cannot keep its own.
func mustLeave(r *resource, from *node) bool {
	return from != nil && r.Assigned != nil && r.Assigned != from && candidate(r, from).LostBy == ""
}

// actionOf finds a resource's action for a task, by preference a required one on the node. It can be nil.
func actionOf(r *resource, task transition.Task, n *node) (found *action) {
	merit := func(a *action) int { return 2*count(a.Required) + count(a.Node == n) }
	for _, a := range r.Actions {
		if a.Task == task && !a.Recurring && (found == nil || merit(a) > merit(found)) {
			found = a
		}
	}
	return found
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func notRunning(r *resource) *link {
	if collective := collectiveOf(r); collective != nil && r.Assigned != nil {
		return clause(KindNotRunning, r, r.Assigned, "%s is not yet running on %s", name(r), r.Assigned.Name)
	}
	return clause(KindNotRunning, r, nil, "%s is not yet running", name(r))
}
