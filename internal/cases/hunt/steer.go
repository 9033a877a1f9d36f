package hunt

import (
	"math/rand/v2"
	"slices"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// situation stands for a rule of the scheduler at work: something that it decided, about what, and for which recorded cause.
type situation struct {
	setting      setting
	task         transition.Task
	from, to     transition.Role
	why, whyNot  transition.CauseKind
	onRemoteNode bool
}

// setting is the kind of a resource, and of what it is in.
type setting uint8

const (
	inGroup setting = 1 << iota
	inClone
	inBundle
	isPromotable
	isConnection
	isCollective
)

func settingOf(r *transition.ResourceRecord) (s setting) {
	if r != nil && r.Kind != cib.Primitive {
		s = isCollective
	}
	for ; r != nil; r = r.Parent {
		switch {
		case r.Kind == cib.Group:
			s |= inGroup
		case r.Kind == cib.Bundle:
			s |= inBundle
		case r.Kind == cib.Clone && r.Promotable:
			s |= inClone | isPromotable
		case r.Kind == cib.Clone:
			s |= inClone
		case r.Agent.Type == "remote":
			s |= isConnection
		}
	}
	return s
}

func kindOf(causes ...*transition.Cause) transition.CauseKind {
	if len(causes) == 0 || causes[len(causes)-1] == nil {
		return ""
	}
	return causes[len(causes)-1].Kind
}

func situationsIn(t *transition.Transition) (all []situation) {
	add := func(s situation) {
		if len(all) == 0 || all[len(all)-1] != s {
			all = append(all, s)
		}
	}
	for _, top := range t.Causes.Resources {
		for r := range top.Primitives() {
			add(situation{setting: settingOf(r), from: r.Role, to: r.NextRole, why: kindOf(r.WhyNextRole...), whyNot: kindOf(r.WhyUnplaced...)})
		}
	}
	for _, a := range t.Causes.Actions {
		// The names of other pseudo-actions hold those of nodes and constraints.
		if a.Required && (a.Resource != nil || !a.Pseudo) {
			add(situation{
				setting: settingOf(a.Resource), task: a.Task, why: kindOf(a.WhyRequired), whyNot: kindOf(a.WhyUnrunnable),
				onRemoteNode: a.Node != nil && a.Node.Connection != nil,
			})
		}
	}
	return all
}

// guide steers towards the situations that have been exercised least.
type guide struct {
	searched  map[situation]bool
	onEngines map[situation]int
	// fruitful are inputs that showed a new situation, and so are likely to be near others.
	fruitful []origin
}

const mostFruitful = 1000

func newGuide() guide { return guide{searched: map[situation]bool{}, onEngines: map[situation]int{}} }

func (g *guide) learn(t *trial, random *rand.Rand) {
	known := len(g.searched)
	for _, s := range t.situations {
		g.searched[s] = true
	}
	switch {
	case len(g.searched) == known || t.contradictory:
	case len(g.fruitful) < mostFruitful:
		g.fruitful = append(g.fruitful, t.origin)
	default:
		g.fruitful[random.IntN(mostFruitful)] = t.origin
	}
}

// rarest chooses the user's own inputs, and so many more that have most to show the engines.
func (g *guide) rarest(trials []*trial, count int) (chosen []*trial) {
	take := func(t *trial) {
		chosen = append(chosen, t)
		for _, s := range t.situations {
			g.onEngines[s]++
		}
	}
	type ranked struct {
		*trial
		rarity float64
	}
	// The best of each stretch is taken, since neighbours are steps of one story and much alike.
	for stretch := range slices.Chunk(trials, len(trials)/count+1) {
		var best ranked
		for _, t := range stretch {
			if t.asGiven {
				take(t)
			} else if rarity := g.rarity(t); best.trial == nil || rarity > best.rarity {
				best = ranked{t, rarity}
			}
		}
		if best.trial != nil {
			take(best.trial)
		}
	}
	return chosen
}

func (g *guide) rarity(t *trial) (rarity float64) {
	for _, s := range t.situations {
		rarity = max(rarity, 1/float64(1+g.onEngines[s])) + 1e-3/float64(1+g.onEngines[s])
	}
	return rarity
}
