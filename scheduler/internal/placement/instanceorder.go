package placement

import (
	"cmp"

	"example.org/pacelab/scheduler/internal/glib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// standing is what decides an instance's turn. Nothing changes during a sort, so it is worked out once.
type standing struct {
	*model.Resource
	current           *model.Node
	displaced, failed bool
	colocationScore   transition.Score
	scored            bool
}

// sortInstances sorts by a comparison, which can be nil, and then by who has the best claim to stay where it is.
func (p *Placer) sortInstances(instances []*model.Resource, first func(a, b *model.Resource) int) {
	standings, order := make([]standing, len(instances)), make([]*standing, len(instances))
	for i, r := range instances {
		s := standing{Resource: r, current: r.CurrentNode(), failed: r.Any(func(r *model.Resource) bool { return r.Failed })}
		s.displaced = s.current != nil && !r.Candidates.Allows(s.current)
		standings[i], order[i] = s, &standings[i]
	}
	glib.Sort(order, func(a, b *standing) int {
		if first != nil {
			if result := first(a.Resource, b.Resource); result != 0 {
				return result
			}
		}
		return p.compareStandings(a, b)
	})
	for i, s := range order {
		instances[i] = s.Resource
	}
}

func (p *Placer) compareStandings(a, b *standing) int {
	activeA, activeB := a.current != nil, b.current != nil
	if activeA && activeB && len(a.Active) != len(b.Active) {
		return cmp.Compare(len(a.Active), len(b.Active))
	}
	order := cmp.Or(model.TrueFirst(!a.displaced, !b.displaced), cmp.Compare(b.Priority.Score, a.Priority.Score))
	if order != 0 || a.displaced {
		return order
	}
	if !activeA || !activeB {
		return model.TrueFirst(activeA, activeB)
	}
	parent := a.Parent
	allowedA, allowedB := parent.Candidates.Has(a.current), parent.Candidates.Has(b.current)
	order = cmp.Or(model.TrueFirst(a.current.Available(), b.current.Available()), model.TrueFirst(allowedA, allowedB))
	if order != 0 || !allowedA {
		return order
	}
	if parent.Tally != nil {
		order = cmp.Compare(parent.Tally[a.current.Index], parent.Tally[b.current.Index])
	}
	order = cmp.Or(order, model.TrueFirst(!a.failed, !b.failed))
	if order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(p.colocationScore(b), p.colocationScore(a)), cmp.Compare(a.Instance, b.Instance))
}

// colocationScore is how much the resources colocated with an instance like its current node.
func (p *Placer) colocationScore(s *standing) transition.Score {
	if s.scored {
		return s.colocationScore
	}
	s.scored, s.colocationScore = true, s.current.Base.Score
	thisWith, withThis := Colocations(s.Resource, model.AsDependent), Colocations(s.Resource, model.AsPrimary)
	if len(thisWith)+len(withThis) == 0 {
		return s.colocationScore
	}
	p.Insert(&p.lone, s.current, s.current.Base)
	defer p.lone.Remove(s.current)
	m := merge{Placer: p, table: &p.lone, only: s.current, target: s.Resource, direction: model.AsPrimary}
	for _, col := range thisWith {
		m.step(col.Primary, col, factorOf(col), withoutRollback, alreadyCopied)
	}
	m.nonNegative = true
	for _, col := range withThis {
		if hasInfluence(col, s.Resource) {
			m.step(col.Dependent, col, factorOf(col), withoutRollback, alreadyCopied)
		}
	}
	s.colocationScore = p.lone.Scores[s.current.Index]
	return s.colocationScore
}
