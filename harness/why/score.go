package why

import (
	"slices"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// effective returns the steps that count toward a score: those since it was last replaced.
// A replacement that merely repeats a ban does not hide the ban's first cause.
func effective(last *transition.Step) []*transition.Step { return appendEffective(nil, last) }

func appendEffective(steps []*transition.Step, last *transition.Step) []*transition.Step {
	for step := last; step != nil; step = step.Previous {
		steps = append(steps, step)
		if repeats := step.Previous != nil && step.Previous.Result == step.Result && step.Result.Infinite(); step.Replaces && !repeats {
			break
		}
	}
	slices.Reverse(steps)
	return steps
}

// decisiveStep returns the step that did most to make a score, or nil if it has none.
func decisiveStep(last *transition.Step) (best *transition.Step) {
	var room [16]*transition.Step // It is asked for each instance on each node.
	for _, step := range appendEffective(room[:0], last) {
		switch {
		case last.Result.Infinite():
			// A bundle's node is closed to all from the start, so a later ban says more.
			if step.Result == last.Result && (best == nil || step.Amount == last.Result) {
				if best = step; step.Cause.Kind != transition.CauseBundleNode || step.Result > 0 {
					return step
				}
			}
		case best == nil, last.Result >= 0 && step.Amount > best.Amount, last.Result < 0 && step.Amount < best.Amount:
			best = step
		}
	}
	return best
}

// score says what did most to make a resource's score on a node. The step is the score's last, and can be nil.
func (e *Explainer) score(last *transition.Step, r *resource, n *node) *link {
	if last == nil {
		return nil
	}
	return e.ask(question{about: askScore, resource: r, node: n, step: last}, func() *link { return e.step(decisiveStep(last), r, n) })
}

// side is one of two scores that are compared.
type side struct {
	resource *resource
	node     *node
	last     *transition.Step
}

// origin identifies where contributions to two scores come from.
type origin struct {
	kind         transition.CauseKind
	id, resource string
}

func originOf(c *cause) origin {
	if c.Resource == nil {
		return origin{kind: c.Kind, id: c.ID}
	}
	kind := c.Kind
	if kind == transition.CauseNoAgentScore {
		kind = transition.CauseAgentScore
	}
	return origin{kind, c.ID, c.Resource.ConfiguredID}
}

// change is what a step did to its score.
func change(step *transition.Step) int64 {
	if step.Previous == nil {
		return int64(step.Result)
	}
	return int64(step.Result - step.Previous.Result)
}

// advantage says what does most to put the winner's score above the loser's.
func (e *Explainer) advantage(winner, loser side) *link {
	type lead struct {
		gained, forfeited int64 // what it adds to the winner, and takes from the loser
		won, lost         *transition.Step
	}
	leads := map[origin]*lead{}
	var inOrder []*lead
	leadOf := func(step *transition.Step) *lead {
		key := originOf(step.Cause)
		if leads[key] == nil {
			leads[key] = &lead{}
			inOrder = append(inOrder, leads[key])
		}
		return leads[key]
	}
	for _, step := range winner.last.Trail() {
		l := leadOf(step)
		l.gained, l.won = l.gained+change(step), step
	}
	for _, step := range loser.last.Trail() {
		l := leadOf(step)
		l.forfeited, l.lost = l.forfeited-change(step), step
	}
	best := &lead{}
	for _, l := range inOrder {
		if l.gained+l.forfeited > best.gained+best.forfeited {
			best = l
		}
	}
	switch won, lost := best.won, best.lost; {
	case won == nil && lost == nil:
		return e.score(winner.last, winner.resource, winner.node)
	case won != nil && lost != nil && won.Cause.Kind == transition.CauseRank:
		return e.advantage(side{winner.resource, winner.node, won.Source}, side{loser.resource, loser.node, lost.Source})
	case won != nil && lost != nil && won.Cause.Kind == transition.CauseAgentScore && lost.Cause.Kind == transition.CauseAgentScore:
		return clause(won.Cause.Kind, winner.resource, winner.node, "the agent of %s set a promotion score of %s on %s, against %s on %s",
			name(won.Cause.Resource), won.Amount, nodeName(winner.node), lost.Amount, nodeName(loser.node)).on(grounds{instead: min(0, lost.Amount-1)})
	case best.gained >= best.forfeited:
		return e.step(won, winner.resource, winner.node)
	}
	return e.step(best.lost, loser.resource, loser.node)
}

// step traces one contribution to a resource's score on a node.
func (e *Explainer) step(step *transition.Step, r *resource, n *node) *link {
	c := step.Cause
	gives := func(giver, grounds string) *link {
		if step.Amount <= -transition.Infinity {
			return clause(c.Kind, r, n, "%s bans %s from %s%s", giver, name(r), nodeName(n), grounds)
		}
		return clause(c.Kind, r, n, "%s gives %s a score of %s on %s%s", giver, name(r), step.Amount, nodeName(n), grounds)
	}
	switch c.Kind {
	case transition.CauseLocation:
		location, why := e.locationName(c.ID), e.locationGrounds(c.ID, r, n)
		if e.isForPromotion(c.ID) {
			return clause(c.Kind, r, n, "%s gives %s a promotion score of %s on %s%s", location, name(r), step.Amount, nodeName(n), why).by(c.ID)
		}
		return gives(location, why).by(c.ID)
	case transition.CauseHealth:
		return gives("node health", e.healthText(c.Node)).at(c.Node)
	case transition.CauseNodeScore:
		return gives("the node's own score", "").at(c.Node)
	case transition.CauseStickiness:
		return clause(c.Kind, c.Resource, n, "%s has a stickiness of %s on %s, where it runs%s", name(c.Resource), step.Amount, nodeName(n), e.whence(c.Resource, stickinessName)).
			setIn(e.sourceOf(c.Resource, stickinessName), stickinessName)
	case transition.CauseAgentScore:
		return clause(c.Kind, c.Resource, c.Node, "the agent of %s set a promotion score of %s on %s", name(c.Resource), step.Amount, c.Node.Name).
			on(grounds{instead: reversed(step.Amount)})
	case transition.CauseNoAgentScore:
		if c.Node.Bundled && hostOf(c.Node) == nil {
			container := c.Node.Connection.Launcher
			return clause(transition.CauseLauncher, c.Resource, c.Node, "%s has no promotion score on %s, whose container is not to run", name(c.Resource), c.Node.Name).
				since(e.nextRole(container, nil))
		}
		if e.hasAgentScore(c.Resource, c.Node) {
			return clause(c.Kind, c.Resource, c.Node, "the promotion score of %s on %s does not count while its state there is not known", name(c.Resource), c.Node.Name).
				on(grounds{instead: transition.Infinity})
		}
		return clause(c.Kind, c.Resource, c.Node, "the agent of %s has set no promotion score on %s", name(c.Resource), c.Node.Name).on(grounds{instead: transition.Infinity})
	case transition.CauseNextRole:
		if l := e.roleLimit(c.Resource, n); l != nil {
			return l
		}
	case transition.CauseColocation:
		return e.followsPrimary(step, r, n)
	case transition.CauseDependent:
		return e.heedsDependent(step, r, n)
	case transition.CauseTangle:
		return tangled(step, r, n)
	case transition.CauseParentBan, transition.CauseRank:
		if step.Source != nil {
			return e.score(step.Source, c.Resource, n)
		}
	}
	return e.follow(c, r, n)
}

func reversed(promotionScore transition.Score) transition.Score {
	if promotionScore > 0 {
		return -1
	}
	return transition.Infinity
}

func (e *Explainer) isForPromotion(id string) bool {
	location, _ := e.constraints[id].(*cib.Location)
	if location != nil && location.Rule != nil {
		return transition.ParseRole(location.Rule.Role) == transition.Promoted
	}
	return location != nil && transition.ParseRole(location.Role) == transition.Promoted
}
