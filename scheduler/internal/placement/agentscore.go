package placement

import (
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// agentScores reads the promotion scores that a clone's agents have set as node attributes.
type agentScores struct {
	*Placer
	copies map[*model.Definition]*copies
}

// copies is what is known of all the instances of one primitive.
type copies struct {
	active, probed model.NodeSet
	attribute      string // without instance number
}

const agentScorePrefix = "master-"

func (p *Placer) agentScoresOf(clone *model.Resource) agentScores {
	scores := agentScores{p, map[*model.Definition]*copies{}}
	for leaf := range clone.Leaves() {
		known := scores.copies[leaf.Definition]
		if known == nil {
			known = &copies{attribute: agentScorePrefix + value.BaseName(leaf.ID)}
			scores.copies[leaf.Definition] = known
		}
		for _, node := range leaf.Active {
			known.active.Add(node)
		}
		known.probed.AddAll(&leaf.Probed)
	}
	return scores
}

// of returns an instance's score on a node. For a group that is the plain sum over its members.
func (s agentScores) of(instance *model.Resource, node *model.Node) (sum transition.Score, set bool) {
	for leaf := range instance.Leaves() {
		if !leaf.Candidates.Allows(node) || !s.isKnown(leaf, node) {
			continue
		}
		host := model.Host(leaf.Decided)
		text, present := leaf.AttributeOn(node, agentScorePrefix+leaf.NameInHistory(), host)
		if !present && !leaf.Unique {
			text, present = leaf.AttributeOn(node, s.copies[leaf.Definition].attribute, host)
		}
		score, _ := s.ParseScore(text)
		sum, set = sum+score, set || present
	}
	return sum, set
}

// isKnown reports whether a primitive's state on a node is known well enough to trust its score there.
func (s agentScores) isKnown(leaf *model.Resource, node *model.Node) bool {
	if (len(leaf.Active) == 0 && leaf.Probed.Empty()) || leaf.Probed.Has(node) || leaf.ActiveOn(node) {
		return true
	}
	known := s.copies[leaf.Definition]
	return !leaf.Unique && !known.active.Has(node) && known.probed.Has(node)
}

// addAgentScores draws instances to the nodes where they could be promoted, and lets the best of them choose first.
// Quirk group-scores-attract-nothing: in a cloned group only the group's own scores change, and those place nothing.
func (p *Placer) addAgentScores(clone *model.Resource) {
	scores := p.agentScoresOf(clone)
	for _, instance := range clone.Children {
		for node := range p.Each(&instance.Candidates) {
			if !node.Available() {
				continue
			}
			score, _ := scores.of(instance, node)
			cause := model.Because(transition.CauseAgentScore, instance, node)
			if score > 0 {
				p.AddScore(&instance.Candidates, node.Index, model.Entry{Score: score}, &cause)
			}
			if score > instance.Priority.Score {
				p.Journal.Set(&instance.Priority, score, cause)
			}
		}
	}
}
