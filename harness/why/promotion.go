package why

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// instanceOf returns a primitive's group, or else the primitive. In a clone, that is the instance.
func instanceOf(r *resource) *resource {
	if r.Parent != nil && r.Parent.Kind == cib.Group {
		return r.Parent
	}
	return r
}

func rankOf(instance *resource) side {
	return side{instance, firstPrimitive(instance).Assigned, instance.Rank.Last}
}

func getsPromoted(instance *resource) bool {
	return firstPrimitive(instance).NextRole == transition.Promoted
}

// promoted says why an instance is chosen for promotion.
func (e *Explainer) promoted(instance *resource) *link {
	wasPromoted := firstPrimitive(instance).Role == transition.Promoted
	var rival *resource
	for _, other := range instance.Parent.Children {
		switch r := firstPrimitive(other); {
		case getsPromoted(other):
		case r.Role == transition.Promoted && !wasPromoted && len(r.Active) > 0:
			if l := e.nextRole(r, r.Active[0]); l != nil {
				return clause(transition.CauseNextRole, r, r.Active[0], "%s gives up the promoted role on %s", name(r), r.Active[0].Name).since(l)
			}
		case r.Assigned != nil && other.Rank.Score >= 0 && (rival == nil || other.Rank.Score > rival.Rank.Score):
			rival = other
		}
	}
	own := rankOf(instance)
	if rival != nil && rival.Rank.Score <= instance.Rank.Score {
		return e.outranks(instance, rival)
	}
	if l := e.score(own.last, instance, own.node); l != nil {
		return l
	}
	return clause(transition.CauseRank, instance, own.node, "%s has the best promotion score on %s", name(instance), nodeName(own.node))
}

// withheld says why a primitive is not promoted, given the obstacle that it met.
func (e *Explainer) withheld(r *resource, obstacle *cause) *link {
	instance := instanceOf(r)
	switch obstacle.Kind {
	case transition.CauseRank:
		rank := instance.Rank
		if rank.Score >= 0 {
			rank = obstacle.Resource.Priority
		}
		return clause(obstacle.Kind, r, r.Assigned, "%s has a promotion score of %s on %s", name(instance), rank.Score, nodeName(r.Assigned)).
			since(e.score(rank.Last, instance, r.Assigned))
	case transition.CausePromotedLimit:
		var weakest *resource
		for _, other := range instance.Parent.Children {
			if getsPromoted(other) && (weakest == nil || other.Rank.Score < weakest.Rank.Score) {
				weakest = other
			}
		}
		if weakest != nil {
			return e.outranks(weakest, instance)
		}
		for other := range instance.Parent.Primitives() {
			if wasChosen(other) {
				return clause(obstacle.Kind, r, nil, "the promoted role of %s goes to an instance that then cannot take it", name(r)).since(e.nextRole(other, nil))
			}
		}
	}
	return e.follow(obstacle, r, r.Assigned)
}

func (e *Explainer) outranks(winner, loser *resource) *link {
	won, lost := rankOf(winner), rankOf(loser)
	where, other := nodeName(won.node), nodeName(lost.node)
	if winner.Rank.Score != loser.Rank.Score {
		return clause(transition.CauseRank, winner, won.node, "%s has a promotion score of %s on %s, and only %s on %s",
			winner.ConfiguredID, winner.Rank.Score, where, loser.Rank.Score, other).since(e.advantage(won, lost))
	}
	breaker := "comes first"
	if firstPrimitive(winner).Role > firstPrimitive(loser).Role {
		breaker = "has the higher role already"
	}
	if won.node == lost.node {
		return clause(KindTie, winner, won.node, "%s and %s both have a promotion score of %s, and the former %s", name(winner), name(loser), winner.Rank.Score, breaker).
			on(grounds{promotion: true})
	}
	return clause(KindTie, winner, won.node, "%s has a promotion score of %s on both %s and %s, and the instance on %[3]s %[5]s",
		winner.ConfiguredID, winner.Rank.Score, where, other, breaker).on(grounds{rival: lost.node, promotion: true})
}

// roleLimit says what kept an instance from the promoted role before any was chosen. It is nil if nothing did.
func (e *Explainer) roleLimit(instance *resource, n *node) *link {
	if firstPrimitive(instance).NextRole != transition.Unpromoted {
		return nil
	}
	for part := range instance.Tree() {
		if c := first(part.WhyNextRole); c != nil && !slices.Contains(part.WhyUnpromoted, c) {
			return e.follow(c, part, n)
		}
	}
	return nil
}

// agentScorePrefix begins the name of the node attribute in which an agent sets its promotion score.
const agentScorePrefix = "master-"

// hasAgentScore reports whether a node has a promotion score for an instance, whether or not the scheduler trusts it.
func (e *Explainer) hasAgentScore(instance *resource, n *node) bool {
	if source := e.sourceOf(firstPrimitive(instance), "container-attribute-target"); source != nil && strings.EqualFold(source.Value, "host") {
		n = cmp.Or(hostOf(n), n)
	}
	return slices.ContainsFunc(e.Inspector.NodeAttributes(n), func(a transition.Attribute) bool { return isAbout(a.Name, agentScorePrefix, instance) })
}

// wasChosen reports whether a primitive was chosen for promotion, whatever became of that.
func wasChosen(r *resource) bool {
	return slices.ContainsFunc(r.WhyNextRole, func(c *cause) bool { return c.Kind == transition.CauseRank && !slices.Contains(r.WhyUnpromoted, c) })
}
