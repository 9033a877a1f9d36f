package check

import (
	"cmp"
	"slices"

	"example.org/pacelab/harness/why"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// reach is what an event has touched: nodes, and units of resources on other nodes.
type reach struct {
	nodes map[string]bool
	units map[place]bool
}

type place struct{ unit, node string }

// bystanders finds what is restarted, moved or demoted though neither it nor what it depends on was touched.
func (o *observer) bystanders() (found []*Finding, err error) {
	touched := reach{map[string]bool{}, map[place]bool{}}
	if o.event.Resource == "" {
		touched.nodes[o.event.Node] = true
		if launcher, isGuest := o.before.byID[o.before.nodes[o.event.Node].Launcher]; isGuest && launcher.isRunning() {
			touched.units[place{launcher.unit, launcher.Active[0].Name}] = true
		}
	}
	for _, r := range o.rounds {
		touched.spread(r)
		var explainer *why.Explainer
		for i, d := range r.Transition.Decisions {
			// What restarts beside a failure is ordered after it, which takes no explaining.
			if !touched.spares(r, d) || (d.Verb == transition.VerbRestart && d.From == o.event.Node) {
				continue
			}
			if explainer == nil {
				if explainer, err = why.Explain(r.Input, scheduler.Options{SkipUnprobed: true}); err != nil {
					return nil, err
				}
			}
			if isRebalancing(explainer, i) {
				o.rebalanced = append(o.rebalanced, r.topID(d.Resource))
			} else if f := o.blame(r, explainer, i); f != nil {
				found = o.addBystander(found, f, d)
			}
		}
		if explainer != nil {
			explainer.Inspector.Close()
		}
		for _, d := range r.Transition.Decisions {
			touched.units[place{r.byID[d.Resource].unit, d.To}] = true
		}
	}
	return found, nil
}

func (o *observer) addBystander(found []*Finding, f *Finding, d transition.Decision) []*Finding {
	at := slices.IndexFunc(found, func(other *Finding) bool { return other.subject == f.subject })
	if at < 0 {
		f.witness = o.showing(append([]string{"settle"}, expectations([]transition.Decision{d})...)...)
		return append(found, f)
	}
	found[at].Evidence, found[at].resources = distinct(append(found[at].Evidence, f.Evidence...)), append(found[at].resources, f.resources...)
	return found
}

// spread takes in what has failed, and the nodes that go down with something else.
func (t reach) spread(r round) {
	for _, p := range r.primitives {
		for _, node := range p.Active {
			if p.Failed {
				t.units[place{p.unit, node.Name}] = true
			}
		}
	}
	disturbed := map[string]bool{}
	for _, d := range r.Transition.Decisions {
		disturbed[d.Resource] = d.Verb != transition.VerbMigrate
	}
	for _, node := range r.Nodes {
		if node.Unclean || node.StandbyByFailure || (node.Kind != transition.ClusterNode && (disturbed[node.Name] || disturbed[node.Launcher])) {
			t.nodes[node.Name] = true
		}
	}
}

// spares reports whether a decision disturbs something that is out of the event's reach.
// What goes to a node that has just arrived is within it: that is failing back, or sharing the load.
func (t reach) spares(r round, d transition.Decision) bool {
	disturbing := []transition.Verb{transition.VerbRestart, transition.VerbMove, transition.VerbMigrate, transition.VerbDemote, transition.VerbRepromote}
	p, known := r.byID[d.Resource]
	if !known || d.Blocked || !slices.Contains(disturbing, d.Verb) || p.isPlumbing() || t.nodes[d.From] || t.nodes[d.To] || t.units[place{p.unit, d.From}] {
		return false
	}
	return d.Verb != transition.VerbDemote || !slices.ContainsFunc(r.Transition.Decisions, func(other transition.Decision) bool {
		return other.NextRole == transition.Promoted && t.nodes[other.To] && r.tops[other.Resource] == p.top
	})
}

// isRebalancing reports whether a resource that nothing was told to keep in place moves just to even out the load.
func isRebalancing(explainer *why.Explainer, i int) bool {
	return explainer.Decisions[i].Links[0].Kind == why.KindTie && explainer.Causes.Decisions[i].Resource.Stickiness == 0
}

// blame goes by the first cause that lies outside a resource. It returns nil for one that merely follows another, which is judged itself.
func (o *observer) blame(r round, explainer *why.Explainer, i int) *Finding {
	reason := explainer.Decisions[i]
	top := r.tops[reason.Decision.Resource]
	f := &Finding{subject: subject{Kind: Bystander}, Evidence: []string{reason.Sentence}, resources: []string{top.ID}}
	for _, link := range reason.Links {
		switch other := r.tops[link.Other]; {
		case other == nil, other == top && link.Kind == transition.CauseDependent:
		case link.Kind == transition.CauseDependent:
			return o.dragged(f, link, top, other)
		case link.Kind == transition.CauseOrdering && other != top && link.Constraint != "" &&
			r.servesOn(other, reason.Decision.From) && !awaitsPromotion(constraintOf(r.Input, link.Constraint)):
			return o.base.flapped(f, link, top, other)
		default:
			return nil
		}
	}
	// A container is restarted in order to recover what fails inside it; and no agent runs here to renew its score.
	if root := reason.Root().Kind; root == transition.CauseFailure || root == transition.CauseNoAgentScore {
		return nil
	}
	if reason.Decision.Verb == transition.VerbRestart || reason.Decision.Verb == transition.VerbRepromote {
		f.ID, f.Summary = top.ID, top.ID+" restarts on a node that the event did not touch."
		f.Remedy.Advice = "Review what it is ordered after."
		return f
	}
	f.Summary = "Resources give up nodes that the event did not touch, because too little holds them there."
	f.Remedy.Advice, f.options = "Give them more stickiness than the scores that draw them away.", o.base.stickiness
	return f
}

// servesOn reports whether a clone or bundle runs on undisturbed: on the node, if it is there, and otherwise somewhere.
func (r round) servesOn(collective *transition.ResourceStatus, node string) bool {
	if collective.Kind != cib.Clone && collective.Kind != cib.Bundle {
		return false
	}
	disturbed := map[string]bool{}
	for _, d := range r.Transition.Decisions {
		if r.tops[d.Resource] == collective && d.Verb != transition.VerbPromote && d.Verb != transition.VerbDemote {
			disturbed[r.host(d.From)], disturbed[r.host(d.To)] = true, true
		}
	}
	return !disturbed[r.host(node)] && slices.ContainsFunc(r.primitives, func(p primitive) bool {
		return p.top == collective && p.isRunning() && !disturbed[r.host(p.Active[0].Name)]
	})
}

// awaitsPromotion reports whether an ordering is on a promoted role, which is one thing wherever it is.
func awaitsPromotion(constraint cib.Constraint) bool {
	onRole := func(action string) bool {
		return action == string(transition.Promote) || action == string(transition.Demote)
	}
	order, isOrder := constraint.(*cib.Order)
	return isOrder && (onRole(order.FirstAction) || slices.ContainsFunc(order.Sets, func(set *cib.ResourceSet) bool { return onRole(set.Action) }))
}

func (b *baseline) flapped(f *Finding, link why.Link, dependent, first *transition.ResourceStatus) *Finding {
	f.ID = link.Constraint
	f.Summary = "Ordering " + f.ID + " restarts " + dependent.ID + " on an untouched node whenever an instance of " + first.ID + " starts on another."
	f.Remedy.Advice = "If it needs " + first.ID + " only in order to start, give the ordering kind=Optional."
	f.options = only(b.unlessSet(dependent, interleave, "true", "Set interleave, so that each instance waits only for the one on its own node.")...)
	return f
}

func (o *observer) dragged(f *Finding, link why.Link, primary, dependent *transition.ResourceStatus) *Finding {
	f.ID = cmp.Or(link.Constraint, primary.ID)
	f.Summary = primary.ID + " gives up a node that the event did not touch for the sake of " + dependent.ID + ", which is colocated with it."
	f.Remedy.Advice = "If " + dependent.ID + " should have no say in where " + primary.ID + " runs, give the colocation influence=false."
	// Where the two give up equally soon, the owner may well mean them to fail over as one.
	if o.event.Kind == Fail && !o.base.givesUpSooner(o.before.subjectOf(o.event).ResourceStatus, firstIn(primary)) {
		f.Kind = DependentDrags
		return f
	}
	stop, stickiness := o.base.expendable(dependent, primary.ID), o.base.stickiness
	f.options = func(resources []string) []Remedy { return slices.Concat(stop, stickiness(resources)) }
	return f
}
