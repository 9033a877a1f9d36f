package check

import (
	"slices"

	"example.org/pacelab/scheduler/transition"
)

// needlessMoves finds the outages that a cluster brings about itself: by going back, by the clock, or for one member's sake.
func (o *observer) needlessMoves() []*Finding {
	var outages []transition.Decision
	var resources []string
	for d, p := range o.decisions() {
		if d.Verb != transition.VerbFence && o.isOutage(d, p) {
			outages, resources = append(outages, d), append(resources, p.top.ID)
		}
	}
	if outages == nil {
		return nil
	}
	var f *Finding
	switch failed := o.event.Resource; o.event.Kind {
	case Rejoin:
		f = o.finding(subject{Kind: FailBack}, "Resources move back to a node that returns, which is a second outage.",
			"If they need not go back, give them more stickiness than draws them there.", outages...)
	case Expire:
		f = o.finding(subject{FailBack, o.before.topID(failed)}, "When its failures expire, "+failed+" moves back to the node on which it failed: a second outage, with nobody watching.",
			"If it need not go back, give it more stickiness than draws it there.", outages...)
	case Clock:
		return []*Finding{o.finding(subject{Kind: ByTheClock}, "A date rule stops or moves resources, with no other event to cause it.",
			"Make sure that an outage at that time is intended.", outages...)}
	default:
		return o.draggedGroup(outages)
	}
	f.resources, f.options = resources, o.base.stickiness
	return []*Finding{f}
}

// isOutage reports whether a decision takes a service away for a while, and is of the sort that the event calls into question.
func (o *observer) isOutage(d transition.Decision, p primitive) bool {
	leaves := p.isSole() && (d.Verb == transition.VerbMove || d.Verb == transition.VerbDemote)
	switch o.event.Kind {
	case Rejoin:
		return leaves && (d.To == o.event.Node || (d.Verb == transition.VerbDemote && o.rest.isPromotedOn(p.top, o.event.Node)))
	case Expire:
		return leaves
	case Clock:
		return leaves || (!p.isPlumbing() && (d.Verb == transition.VerbStop || d.Verb == transition.VerbRestart))
	case Fail, Exhaust:
		return leaves && p.top.ID == o.before.topID(o.event.Resource)
	default:
		return false
	}
}

func (s *state) isPromotedOn(top *transition.ResourceStatus, node string) bool {
	return slices.ContainsFunc(s.primitives, func(p primitive) bool {
		return p.top.ID == top.ID && p.isPromoted() && s.host(p.Active[0].Name) == node
	})
}

// draggedGroup finds a group that moves for its last member, on which no other depends, and which gives up sooner than they do.
func (o *observer) draggedGroup(moves []transition.Decision) []*Finding {
	p := o.before.subjectOf(o.event)
	members := p.top.Children
	if p.top.Clone != nil || len(members) < 2 || members[len(members)-1] != p.ResourceStatus {
		return nil
	}
	// With a failure-timeout too, failing over at once is a plan.
	if !o.base.givesUpSooner(p.ResourceStatus, members[0]) || o.base.settings[p.ConfiguredID].timeout > 0 {
		return nil
	}
	f := o.finding(subject{MemberDrags, p.ID}, "The whole group "+p.top.ID+" moves when its last member, "+p.ID+", reaches its migration-threshold.",
		"If "+p.ID+" is not essential, give it critical=false, or take it out of the group.", moves...)
	f.options = only(o.base.expendable(p.ResourceStatus, "the rest of "+p.top.ID)...)
	return []*Finding{f}
}

// forgottenRestart finds a restart that the next transition no longer sees a reason for.
func (o *observer) forgottenRestart() (found []*Finding) {
	for _, owed := range o.play.owed {
		done := false
		for d := range o.decisions() {
			done = done || (d.Resource == owed.Resource && d.From == owed.From)
		}
		if id := o.before.topID(owed.Resource); !done {
			f := o.finding(subject{ForgottenRestart, id}, id+" should restart when what it is ordered after starts, but does not if the transition is cut short between the two.",
				"If the restart matters, also order the stop of "+id+" before that start.")
			f.Evidence = []string{"The first transition has " + owed.String() + ", and the next does not."}
			found = append(found, f)
		}
	}
	return found
}
