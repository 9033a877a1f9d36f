package check

import (
	"cmp"
	"slices"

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
	losses := o.listLosses()
	if len(losses) == 0 {
		return nil, nil
	}
	after, err := lookAt(o.rest.Input)
	if err != nil {
		return nil, err
	}
	for _, reason := range after.Overview().Reasons {
		for _, l := range losses {
			if reason.Resource == l.ConfiguredID && (l.kind == LeftStopped || reason.Topic == why.Unpromoted) {
				l.reasons = append(append(l.reasons, reason), reason.Also...)
			}
		}
	}
	for _, l := range rootLosses(losses, after.state) {
		// Only the agent knows what score it would give an instance that has none yet.
		if l.kind == LeftStopped || !l.hasRoot(transition.CauseNoAgentScore) {
			found = append(found, o.lossFinding(l))
		}
	}
	return found, nil
}

func (o *observer) listLosses() (losses []*loss) {
	seen := map[string]bool{}
	add := func(kind Kind, copies []primitive) {
		for _, p := range copies {
			// A fence device is often barred from the last node, which it would fence; a shutdown lock is a wish to stay stopped.
			now := o.rest.byID[p.ID].ResourceStatus
			if !seen[p.top.ID] && p.Managed && !p.Orphan && !p.isPlumbing() && (now == nil || now.LockNode == nil) {
				seen[p.top.ID], losses = true, append(losses, &loss{primitive: p, kind: kind})
			}
		}
	}
	add(LeftStopped, lost(o.before, o.rest.state, primitive.isRunning))
	add(LeftUnpromoted, lost(o.before, o.rest.state, primitive.isPromoted))
	return losses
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

func (o *observer) lossFinding(l *loss) *Finding {
	f := &Finding{
		subject: subject{l.kind, l.top.ID},
		Summary: l.service() + " is left stopped by a single event.",
		Remedy:  Remedy{Advice: "If that is not intended, lift one of the obstacles above."},
		witness: o.showing("settle", "expect role "+l.ConfiguredID+" Stopped"),
		options: only(l.remedies(o.before)...),
	}
	if l.kind == LeftUnpromoted {
		f.Summary, f.witness = l.top.ID+" is left with no promoted instance by a single event.", o.showing("settle", "! expect role "+l.ConfiguredID+" Promoted")
	}
	for _, reason := range l.reasons {
		f.Evidence = append(f.Evidence, reason.Sentence)
	}
	if f.Evidence = distinct(f.Evidence); len(l.followers) > 0 {
		f.Evidence = append(f.Evidence, "With it goes "+list(l.followers)+".")
	}
	return f
}

// remedies lift the obstacles at the roots of a loss, one each.
func (l *loss) remedies(s *state) (remedies []Remedy) {
	for _, reason := range l.reasons {
		switch root := reason.Root(); root.Kind {
		case transition.CauseLocation:
			remedies = append(remedies, remedy("If it is fit to run there, remove the ban.", []string{"constraint", "delete", root.Constraint}))
		case why.KindNotAllowed:
			remedies = append(remedies, remedy("If it is fit to run there, allow it a second node.",
				[]string{"constraint", "location", s.topID(root.Resource), "prefers", root.Node + "=0"}))
		case transition.CauseFailureLimit, transition.CauseFailure:
			remedies = append(remedies, remedy("Find out why it failed there, and then clear the failures.", []string{"resource", "cleanup", root.Resource}))
		default:
		}
	}
	return remedies
}
