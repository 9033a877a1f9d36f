package why

import (
	"cmp"
	"fmt"
	"slices"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

func candidate(r *resource, n *node) transition.Candidate {
	if r.Choice == nil {
		return transition.Candidate{}
	}
	return r.Choice.Candidate(n)
}

// nodesFor leaves out the nodes of bundles, unless one is the resource's own.
func (e *Explainer) nodesFor(r *resource) []*node {
	own := func(n *node) bool { return n.Bundled && n.Instance == r }
	if i := slices.IndexFunc(e.Nodes, own); i >= 0 {
		return e.Nodes[i : i+1]
	}
	return slices.DeleteFunc(slices.Clone(e.Nodes), func(n *node) bool { return n.Bundled && n != r.Assigned })
}

// firstUsable returns the node whose loss says most about a primitive: one that was open to others.
func (e *Explainer) firstUsable(r *resource) (best *node) {
	merit := func(n *node) int {
		c := candidate(r, n)
		step := decisiveStep(c.Last)
		return 8*count(!isTaken(step)) + 4*count(!isTrivial(step)) + 2*count(c.Available) + count(c.Listed)
	}
	bestMerit := -1
	for _, n := range e.nodesFor(r) {
		if its := merit(n); n != r.Assigned && its > bestMerit {
			best, bestMerit = n, its
		}
	}
	return best
}

// isTrivial reports whether a step rules out a node that nobody would expect the resource on.
func isTrivial(step *transition.Step) bool {
	return step != nil && (step.Cause.Kind == transition.CauseRemoteNode || step.Cause.Kind == transition.CauseBundleNode)
}

// isTaken reports whether a step rules out a node only because another instance has it.
func isTaken(step *transition.Step) bool {
	return step != nil && step.Cause.Kind == transition.CauseNodeLimit
}

// isBarred reports whether a location keeps a resource off a node, whatever else becomes of the resource.
func isBarred(c transition.Candidate) bool {
	step := decisiveStep(c.Last)
	return c.Score < 0 && step != nil && (step.Cause.Kind == transition.CauseLocation || step.Cause.Kind == transition.CauseDiscovery)
}

// unplaced says why a primitive gets no node, and in particular not n, which can be nil.
func (e *Explainer) unplaced(r *resource, n *node) *link {
	if c := last(r.WhyUnplaced); c != nil {
		return e.follow(c, r, n)
	}
	if n == nil {
		n = cmp.Or(first(r.Active), firstPrimitive(instanceOf(r)).Assigned)
	}
	// That another instance has a node does not say why this one has none.
	if n == nil || (isTaken(decisiveStep(candidate(r, n).Last)) && !slices.Contains(r.Active, n)) {
		n = e.firstUsable(r)
	}
	if n == nil {
		return clause(KindOnlyNode, nil, nil, "the cluster has no node")
	}
	return e.passedOver(r, n)
}

// passedOver says why a primitive does not get a node.
func (e *Explainer) passedOver(r *resource, n *node) *link {
	if n == nil || n == r.Assigned {
		return e.chosen(r)
	}
	return e.ask(question{about: askPassedOver, resource: r, node: n}, func() *link {
		switch c := candidate(r, n); {
		case !r.Managed:
			return e.unmanaged(r)
		case r.Assigned == nil && len(r.WhyUnplaced) > 0:
			return e.unplaced(r, n)
		case n.Connection != nil && c.Score < 0:
			// Such a node can be down because of this very resource, so a ban comes first.
			return e.score(c.Last, r, n)
		case !c.Listed && (!n.Online || n.Unclean), c.Listed && !c.Available:
			return e.unavailable(n)
		case !c.Listed:
			return e.notAllowed(r, n)
		case c.Score < 0:
			return e.score(c.Last, r, n)
		case r.Assigned == nil:
			return nil
		case c.LostBy == transition.ByScore:
			winner := candidate(r, r.Assigned)
			return clause(transition.CausePlacement, r, n, "%s scores %s for %s, and %s only %s", r.Assigned.Name, winner.Score, name(r), n.Name, c.Score).
				since(e.advantage(side{r, r.Assigned, winner.Last}, side{r, n, c.Last}))
		}
		return e.tie(r, n)
	})
}

// chosen says why a primitive gets its node.
func (e *Explainer) chosen(r *resource) *link {
	return e.ask(question{about: askChosen, resource: r}, func() *link {
		switch from := first(r.Active); {
		case r.Assigned == nil:
			return e.nextRole(r, nil)
		case !r.Managed:
			return e.unmanaged(r)
		case moves(r):
			return e.passedOver(r, from)
		case collectiveOf(r) != nil && from != nil:
			return clause(KindRunning, r, r.Assigned, "%s is already running on %s", name(r), r.Assigned.Name)
		case collectiveOf(r) != nil:
			return notRunning(r)
		case r.Choice.RunnerUp != nil:
			return e.passedOver(r, r.Choice.RunnerUp)
		}
		other := e.firstUsable(r)
		if other == nil {
			return clause(KindOnlyNode, r, r.Assigned, "%s is the only node", r.Assigned.Name)
		}
		if step := decisiveStep(candidate(r, other).Last); step != nil && step.Cause.Kind == transition.CauseColocation && step.Replaces {
			if c := step.Cause; c.Resource.Kind == cib.Primitive {
				return e.colocated(c, r, whereItIs(c.Resource)).since(e.chosen(c.Resource)).unlessRoutine().through(passageOf(c), c.Resource)
			}
		}
		return clause(KindOnlyNode, r, r.Assigned, "%s is the only node left for %s", r.Assigned.Name, name(r)).since(e.passedOver(r, other))
	})
}

// tie says what set a primitive's node apart from one with the same score.
func (e *Explainer) tie(r *resource, n *node) *link {
	won, lost := candidate(r, r.Assigned), candidate(r, n)
	breaker, rival := tieBreak(r, n), grounds{rival: n}
	if s, saturated := saturation(r, n); saturated {
		return clause(KindSaturation, r, n, "%s loses its preference for %s (location %s) as %s lifts both %s and %[2]s to INFINITY, and %[6]s",
			name(r), n.Name, cib.DescribeID(s.Constraint), s.LiftedBy, r.Assigned.Name, breaker).by(s.Constraint).on(rival)
	}
	if slices.Contains(r.Active, n) && r.Stickiness == 0 {
		return clause(KindTie, r, n, "%s has no stickiness, so %s and %s tie at %s, and %s", name(r), n.Name, r.Assigned.Name, won.Score, breaker).on(rival)
	}
	return clause(KindTie, r, n, "%s scores %s on both %s and %s, and %s", name(r), lost.Score, r.Assigned.Name, n.Name, breaker).on(rival)
}

func tieBreak(r *resource, n *node) string {
	winner, lost := r.Assigned.Name, candidate(r, n)
	switch lost.LostBy {
	case transition.ByCapacity:
		return winner + " has more capacity left"
	case transition.ByLoad:
		return fmt.Sprintf("%s has fewer resources so far (%d against %d)", winner, candidate(r, r.Assigned).Load, lost.Load)
	case transition.ByName:
		return winner + " comes first by name"
	}
	if slices.Contains(r.Active, r.Assigned) {
		return "it is already on " + winner
	}
	return winner + " has the most room for what must run with it"
}

// copiesOf returns the primitive that stands for each instance of a clone or bundle.
func copiesOf(collective *resource) []*resource {
	if collective.Kind == cib.Bundle {
		return collective.Containers
	}
	copies := make([]*resource, len(collective.Children))
	for i, instance := range collective.Children {
		copies[i] = firstPrimitive(instance)
	}
	return copies
}

// witness picks the copy whose choice shows why none is on a node: one that leaves it or whose
// group is there, or else one that found no node at all, or else the last to choose. It can be nil.
func witness(copies []*resource, n *node) (best *resource) {
	merit := func(r *resource) int {
		return 16*count(slices.Contains(r.Active, n)) + 8*count(firstPrimitive(instanceOf(r)).Assigned == n) +
			4*count(!isTaken(decisiveStep(candidate(r, n).Last))) + 2*count(!r.Orphan) + count(r.Assigned == nil)
	}
	bestMerit := 0
	for _, r := range copies {
		if r.Choice == nil && r.WhyUnplaced == nil {
			continue
		}
		if its := merit(r); best == nil || cmp.Or(its-bestMerit, turn(r)-turn(best)) > 0 {
			best, bestMerit = r, its
		}
	}
	return best
}

func turn(r *resource) int {
	if r.Choice == nil {
		return 0
	}
	return r.Choice.Turn
}

// vacant says why a clone or bundle has no instance on a node.
func (e *Explainer) vacant(collective *resource, n *node) *link {
	if n == nil {
		return nil
	}
	return e.ask(question{about: askVacant, resource: collective, node: n}, func() *link {
		return e.vacancy(collective, copiesOf(collective), n)
	})
}

func (e *Explainer) vacancy(collective *resource, copies []*resource, n *node) *link {
	for _, r := range copies {
		if r.Assigned == n {
			return e.unmanaged(r) // A blocked instance does not count.
		}
	}
	r := witness(copies, n)
	switch {
	case r == nil || collective.MaxInstances == 0:
		return clause(transition.CauseTotalLimit, collective, nil, "%s is limited to %s", name(collective), totalLimit(collective))
	case r.Assigned == nil && !isBarred(candidate(r, n)):
		return e.nextRole(r, n)
	case r.Assigned == nil:
		return e.score(candidate(r, n).Last, r, n)
	case candidate(r, n).LostBy == "" || slices.Contains(r.Active, n):
		return e.passedOver(r, n)
	}
	return clause(transition.CauseTotalLimit, collective, n, "%s is limited to %s and the last goes to %s: %s",
		name(collective), totalLimit(collective), r.Assigned.Name, orUnknown(e.passedOver(r, n)).gist(nil))
}
