package check

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/harness/why"
	"example.org/pacelab/scheduler/transition"
)

// lost returns a copy of each service that met a condition before, and of which no copy does afterwards.
func lost(before, after *state, condition func(primitive) bool) (copies []primitive) {
	known := after.services(condition)
	for _, p := range before.primitives {
		if condition(p) && !known[p.service()] {
			known[p.service()], copies = true, append(copies, p)
		}
	}
	return copies
}

// loss is a top-level resource of which something no longer runs, or is no longer promoted.
type loss struct {
	primitive // the first that is lost
	kind      Kind
	reasons   []why.Reason
	followers []string // the losses that it causes
}

// losses finds what the event leaves stopped or unpromoted.
func (o *observer) losses() (found []*Finding, err error) {
	if slices.Contains([]EventKind{FailStop, Expire, Clock, Isolated, CutShort}, o.event.Kind) || (o.event.Kind == SecondCrash && !o.rest.isQuorate()) {
		return nil, nil
	}
	losses := listLosses(o.rest.state, lost(o.before, o.rest.state, primitive.isRunning), lost(o.before, o.rest.state, primitive.isPromoted))
	if len(losses) == 0 {
		return nil, nil
	}
	after, err := lookAt(o.rest.Input)
	if err != nil {
		return nil, err
	}
	for _, l := range after.explain(losses) {
		// Only the agent knows what score it would give an instance that has none yet.
		if l.kind == LeftUnpromoted && l.hasRoot(transition.CauseNoAgentScore) {
			continue
		}
		if f := o.judge(l); f != nil {
			found = append(found, f)
		}
	}
	return found, nil
}

// listLosses keeps, of the copies that have stopped or are no longer promoted, one for each top-level resource that anyone misses.
func listLosses(now *state, stopped, unpromoted []primitive) (losses []*loss) {
	seen := map[string]bool{}
	add := func(kind Kind, copies []primitive) {
		for _, p := range copies {
			// A fence device is often barred from the last node, which it would fence; a shutdown lock is a wish to stay stopped.
			status := now.byID[p.ID].ResourceStatus
			if !seen[p.top.ID] && p.Managed && !p.Orphan && !p.isPlumbing() && (status == nil || status.LockNode == nil) {
				seen[p.top.ID], losses = true, append(losses, &loss{primitive: p, kind: kind})
			}
		}
	}
	add(LeftStopped, stopped)
	add(LeftUnpromoted, unpromoted)
	return losses
}

// explain gives each loss its reasons, and keeps those that no other accounts for.
func (o outlook) explain(losses []*loss) []*loss {
	byID := map[string]*loss{}
	for _, l := range losses {
		byID[l.ConfiguredID] = l
	}
	for _, reason := range o.Overview().Reasons {
		if l := byID[reason.Resource]; l != nil && (l.kind == LeftStopped || reason.Topic == why.Unpromoted) {
			l.reasons = append(append(l.reasons, reason), reason.Also...)
		}
	}
	return rootLosses(losses, o.state)
}

// rootLosses keeps the losses that no other accounts for.
func rootLosses(losses []*loss, s *state) []*loss {
	byTop, causeOf := map[string]*loss{}, map[*loss]*loss{}
	for _, l := range losses {
		byTop[l.top.ID] = l
	}
	root := func(l *loss) *loss {
		for causeOf[l] != nil {
			l = causeOf[l]
		}
		return l
	}
	for _, l := range losses {
		for _, link := range l.links() {
			other := cmp.Or(byTop[s.topID(link.Other)], byTop[s.topID(link.Resource)])
			if other != nil && causeOf[l] == nil && root(other) != l {
				causeOf[l] = other
			}
		}
	}
	for _, l := range losses {
		if causeOf[l] != nil {
			root(l).followers = append(root(l).followers, l.top.ID)
		}
	}
	return slices.DeleteFunc(losses, func(l *loss) bool { return causeOf[l] != nil })
}

func (l *loss) links() (links []why.Link) {
	for _, reason := range l.reasons {
		links = append(links, reason.Links...)
	}
	return links
}

func (l *loss) hasRoot(kind transition.CauseKind) bool {
	return slices.ContainsFunc(l.reasons, func(reason why.Reason) bool { return reason.Root().Kind == kind })
}

// evidence is the loss's reasons, and what goes with it.
func (l *loss) evidence() (lines []string) {
	for _, reason := range l.reasons {
		lines = append(lines, reason.Sentence)
	}
	if lines = distinct(lines); len(l.followers) > 0 {
		lines = append(lines, "With it goes "+list(l.followers)+".")
	}
	return lines
}

// judge says what a loss amounts to, given the event. It is nil for one that is plainly intended.
func (o *observer) judge(l *loss) *Finding {
	f := &Finding{
		subject: subject{l.kind, l.top.ID}, Summary: l.service() + " is left stopped by a single event.", Evidence: l.evidence(),
		Remedy: Remedy{Advice: l.advice()}, options: only(l.remedies()...), witness: o.showing("settle", "expect role "+l.ConfiguredID+" Stopped"),
	}
	if l.kind == LeftUnpromoted {
		f.Summary, f.witness = l.top.ID+" is left with no promoted instance by a single event.", o.showing("settle", "! expect role "+l.ConfiguredID+" Promoted")
	}
	advise := func(s subject, summary, advice string) {
		f.subject, f.Summary, f.Remedy.Advice, f.options = s, summary, advice, nil
	}
	switch pin := o.pinOf(l); {
	case o.event.Kind == PingLostByAll:
		advise(subject{PingStopsAll, o.event.Attribute}, "If the ping target itself goes away, resources stop on every node, though none is better off than another.",
			"If they should keep running then, give the rule score-attribute="+o.event.Attribute+" in place of its ban, or ping several targets.")
	case pin == onPurpose:
		return nil
	case pin == pinned:
		advise(subject{Pinned, l.top.ID}, "The constraints on "+l.top.ID+" leave it nowhere to fail over to.", "If it belongs where it is, accept this. Otherwise allow it another node.")
	case o.event.Kind == ExhaustAll:
		advise(subject{Kind: NeverExpires}, "Failures never expire, so they add up until a resource has reached its migration-threshold on every node, and stops for good.",
			"Set a failure-timeout, or have someone clean up after each failure.")
	case o.event.Kind == SecondCrash:
		advise(subject{SecondLoss, l.top.ID}, l.top.ID+" does not outlive the loss of two nodes, though quorum does.", "If it should, allow it more nodes.")
	case o.event.isCompound():
		advise(subject{NoSecondChance, l.top.ID}, l.top.ID+" does not fail over when a recovery on the spot does not succeed.", l.advice())
	}
	return f
}

func (l *loss) advice() string {
	switch {
	case l.hasRoot(transition.CauseAgentScore), l.hasRoot(transition.CauseNoAgentScore):
		return "The agent sets the promotion scores, and holds the other instances unfit to take over. Find out why: most often their data is not in step."
	case slices.ContainsFunc(l.links(), func(link why.Link) bool { return link.Kind == transition.CauseColocation && link.Repels }):
		return "If the two may share a node when there is no other, give the colocation a finite score, such as -5000."
	}
	return "If that is not intended, lift one of the obstacles above."
}

// remedies lift the obstacles at the roots of a loss that nobody put there for good, one each.
func (l *loss) remedies() (remedies []Remedy) {
	for _, reason := range l.reasons {
		switch root := reason.Root(); {
		case root.Kind == transition.CauseLocation && strings.HasPrefix(root.Constraint, banPrefix):
			remedies = append(remedies, remedy("If it is fit to run there, remove the ban that a move has left.", []string{"constraint", "delete", root.Constraint}))
		case root.Kind == transition.CauseFailureLimit, root.Kind == transition.CauseFailure:
			remedies = append(remedies, remedy("Find out why it failed there, and then clear the failures.", []string{"resource", "cleanup", root.Resource}))
		}
	}
	return remedies
}
