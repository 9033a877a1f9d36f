package placement

import (
	"slices"

	"example.org/pacelab/scheduler/internal/glib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// A primary is placed before its dependents, and they must then follow it. So that it
// goes where they can, it first takes on their scores, and those of their dependents.
//
// Each colocation on the way scales what comes through it by its score, as a fraction
// of INFINITY. If web is with db by 500, and prefers n1 by 20000, then db gains
// 20000 * 500/1000000 = 10 there; where web is banned, db loses 500. Through a
// mandatory colocation all comes through whole, and through a negative one it is reversed.
//
// One step takes one source. It plans the additions, and drops them, with all that
// lies beyond that source, if they would leave no usable node: a dependent can steer
// its primary, but never stop it. Otherwise it commits them and goes on from there.
// The result thus depends on the order of the steps. A source is skipped only while a
// step for it is under way, so one that two paths lead to counts twice (see tangle.go).
//
// A clone is in non-negative mode, since dependents should not cost it an instance. A
// score that would turn negative is parked: it passes for a ban until the step is
// over, and then comes back as 1.
//
// Pacemaker copies the table for each step. Here one table is changed in place, and the
// copies are only counted, since they can change its order.

// merge adds the preferences of related resources to one table, each scaled by
// the scores of the colocations along the way.
type merge struct {
	*Placer
	table  *model.Candidates
	only   *model.Node // the table's one candidate, if that is known
	target *model.Resource
	// direction is the list by which the merge goes on from each source.
	direction model.Direction
	// nonNegative keeps dependents from ruling out a node, as clones want.
	nonNegative bool

	number    int32 // 0 until it comes to a source
	revisited int
	copies    glib.Copies // those counted so far
	tangle    *tangle     // nil until it meets one
	inTangle  bool
}

// factor scales preferences. Pacemaker computes it in single precision.
type factor float32

func factorOf(col *model.Colocation) factor { return factor(1).times(col) }

func (f factor) times(col *model.Colocation) factor {
	return factor(f*factor(col.Score)) / factor(model.Infinity)
}

// scale rounds halves away from zero. Quirk small-shares-lose-their-sign: a result that rounds to nothing
// becomes 1 or -1 by the sign of the factor alone.
func (f factor) scale(score transition.Score) transition.Score {
	product, half := float64(factor(f*factor(score))), 0.5
	if product < 0 {
		half = -half
	}
	switch scaled := transition.Score(product + half); {
	case scaled != 0 || score == 0 || f == 0:
		return scaled
	case f > 0:
		return 1
	}
	return -1
}

// rollback says whether a step is dropped if it would leave no usable node.
type rollback bool

const (
	withRollback    rollback = true
	withoutRollback rollback = false
)

// takeOnDependent lets a dependent's preferences bear on where a resource goes.
func (p *Placer) takeOnDependent(r *model.Resource, col *model.Colocation) {
	if !hasInfluence(col, col.Primary) {
		return
	}
	m := merge{Placer: p, target: r, direction: model.AsPrimary, nonNegative: r.Kind == model.Clone}
	m.intoTarget(col.Dependent, col, withRollback)
}

// takeOnPrimary lets the scores of a primary, and of its other dependents, bear on a clone's.
func (p *Placer) takeOnPrimary(clone *model.Resource, col *model.Colocation) {
	m := merge{Placer: p, target: clone, direction: model.AsPrimary}
	m.intoTarget(col.Primary, col, col.Score < model.Infinity)
}

// intoTarget merges into a copy of the target's scores, since a loop that comes back to it must see them as they were.
func (m *merge) intoTarget(source *model.Resource, col *model.Colocation, mayRollBack rollback) {
	m.table = m.copyOf(&m.target.Candidates)
	if m.step(source, col, factorOf(col), mayRollBack, alreadyCopied) {
		m.replaceCandidates(m.target, m.table)
	} else {
		m.release(m.table)
	}
}

// preferencesWithPrimaries returns a resource's scores plus, if it has a usable node, those of
// all that it depends on. The caller releases it.
func (p *Placer) preferencesWithPrimaries(r *model.Resource) *model.Candidates {
	source := r
	if r.Kind == model.Group {
		source = r.LastChild()
	}
	m := merge{Placer: p, table: p.copyOf(&source.Candidates), target: source, direction: model.AsDependent}
	if p.hasUsable(m.table) {
		r.Merging, source.Merging = true, true
		m.walkOn(onward{source, 1})
		r.Merging, source.Merging = false, false
	}
	return m.table
}

// copyState says whether the copy of the table that Pacemaker makes for a step has been counted.
type copyState bool

const (
	alreadyCopied copyState = true
	notYetCopied  copyState = false
)

// step merges one source and, through it, those beyond. It reports whether it was carried out.
func (m *merge) step(source *model.Resource, col *model.Colocation, f factor, mayRollBack rollback, copied copyState) bool {
	if source.Merging || (m.inTangle && !m.spendStep()) {
		return false
	}
	source.Merging = true
	var done bool
	if source.Kind == model.Group {
		done = m.step(source.Children[0], col, f, mayRollBack, copied)
	} else {
		done = m.add(source, col, f, mayRollBack, copied)
	}
	source.Merging = false
	return done
}

// add is step for a source that speaks with its own scores.
func (m *merge) add(source *model.Resource, col *model.Colocation, f factor, mayRollBack rollback, copied copyState) bool {
	usable := m.plan(source, col, f)
	if !usable && bool(mayRollBack) {
		return false
	}
	m.commit(source, col)
	if !copied {
		m.countCopies(1)
	}
	if usable {
		outer := m.Journal.EnterMerge(col)
		m.goOn(onward{source, f})
		m.Journal.LeaveMerge(outer)
	}
	m.unpark()
	return true
}

func (m *merge) countCopies(times glib.Copies) {
	m.table.CountCopies(times)
	m.copies = m.copies.Plus(times)
}

// goOn merges what lies beyond a source that was reached by a colocation.
func (m *merge) goOn(rest onward) {
	switch {
	case m.inTangle:
		m.goOnInTangle(rest)
	case m.revisits(rest.source):
		m.enterTangle(rest, model.Cause{Kind: transition.CauseTangle, Resource: rest.source})
	default:
		m.walkOn(rest)
	}
}

func (m *merge) walkOn(rest onward) {
	for _, col := range Colocations(rest.source, m.direction) {
		if m.follows(col) {
			m.step(col.Other(m.direction), col, rest.factor.times(col), withRollback, notYetCopied)
		}
	}
}

func (m *merge) follows(col *model.Colocation) bool {
	return m.direction == model.AsDependent || hasInfluence(col, col.Primary)
}

// delta is a planned change to one entry of the table.
type delta struct {
	node   int32
	amount transition.Score
	source model.Trail
	parks  bool
}

// plan works out what a source adds to the table, and reports whether a usable node would remain.
func (m *merge) plan(source *model.Resource, col *model.Colocation, f factor) (usable bool) {
	wishes := preferences{Placer: m.Placer, source: source, candidates: &source.Candidates, classes: m.classesOf(col.Attribute)}
	group := source.Parent
	isLaterMember := group != nil && group.Kind == model.Group && group.Children[0] != source
	if isLaterMember && source == col.Dependent && col.Explicit && !m.Release.Has(release.MemberWithoutGroupLocations) {
		// A later member was given the group's locations without their scores.
		wishes.candidates = m.copyOf(wishes.candidates)
		defer m.release(wishes.candidates)
		for _, location := range slices.Backward(group.Locations) {
			m.addLocation(location, source, wishes.candidates)
		}
	}
	classOf, byNode := m.classesFor(wishes.classes, m.target), !seesHosts(m.target) && !seesHosts(source)
	deltas, repels := m.deltas[:0], f < 0 && m.hasOneChoice(col)
	own, alone, available, recording := wishes.candidates, wishes.classes.alone, m.available, m.Journal != nil
	first, scores := 0, m.table.Scores
	if m.only != nil {
		first, scores = m.only.Index, scores[m.only.Index:][:1]
	}
	for i, score := range scores {
		if score <= -model.Infinity {
			continue
		}
		i += first
		// The wish is the source's best score among the nodes that the colocation takes to be the same as this one.
		wish, result := model.Entry{Score: -model.Infinity}, score
		if !byNode || !alone[i] {
			wish = wishes.bestOf(classOf[i])
		} else if own.ScoreAt(i) != model.Absent && available[i] {
			wish = own.At(i)
		}
		// Two negatives would draw the primary to a node that the dependent avoids.
		// That is wanted only if it frees the one node that the dependent can use.
		if wish.Score != 0 && (f >= 0 || wish.Score > 0 || (repels && col.Primary.Stickiness < -wish.Score)) {
			amount := f.scale(wish.Score)
			result = result.Plus(amount)
			switch keepsSign := m.nonNegative && result < 0; {
			case keepsSign && score == 0:
				result = 0
			case result != score || recording:
				deltas = append(deltas, delta{int32(i), amount, wish.Trail, keepsSign && score > 0})
			}
		}
		usable = usable || (result >= 0 && available[i])
	}
	m.deltas = deltas
	return usable
}

// hasOneChoice reports whether the dependent has just one node that it may use.
func (m *merge) hasOneChoice(col *model.Colocation) bool {
	choices := 0
	for _, score := range col.Dependent.Candidates.Scores {
		if score >= 0 {
			choices++
		}
	}
	return choices == 1 && hasInfluence(col, col.Primary)
}

// preferences are a source's scores by the value of a colocation's attribute.
type preferences struct {
	*Placer
	source     *model.Resource
	candidates *model.Candidates
	classes    *valueClasses
	tabulated  bool
}

// bestOf returns the source's best entry among the available nodes of a class.
func (w *preferences) bestOf(class valueClass) model.Entry {
	if !w.tabulated {
		w.tabulated, w.best = true, slices.Grow(w.best[:0], w.classes.count)[:w.classes.count]
		for i := range w.best {
			w.best[i] = model.Entry{Score: -model.Infinity}
		}
		classOf := w.classesFor(w.classes, w.source)
		for i, score := range w.candidates.Scores {
			if score >= w.best[classOf[i]].Score && w.available[i] {
				w.best[classOf[i]] = w.candidates.At(i)
			}
		}
	}
	return w.best[class]
}

// commit carries out the last plan.
func (m *merge) commit(source *model.Resource, col *model.Colocation) {
	cause := model.Cause{Kind: transition.CauseDependent, ID: col.ID, Resource: source}
	for _, d := range m.deltas {
		if i := int(d.node); d.parks {
			m.SetScore(m.table, i, model.Entry{Score: lastResort, Trail: d.source}, &cause)
			m.table.Scores[i], m.parked = -model.Infinity, append(m.parked, d.node)
		} else {
			m.AddScore(m.table, i, model.Entry{Score: d.amount, Trail: d.source}, &cause)
		}
	}
}

const lastResort transition.Score = 1

// unpark leaves a node that dependents would have ruled out as a last resort. Until now it has passed for banned.
func (m *merge) unpark() {
	for _, i := range m.parked {
		m.table.Scores[i] = lastResort
	}
	m.parked = m.parked[:0]
}
