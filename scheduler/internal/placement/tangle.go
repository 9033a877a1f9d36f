package placement

import (
	"encoding/binary"
	"fmt"
	"slices"

	"example.org/pacelab/scheduler/internal/glib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// A merge counts a resource once for each path that leads to it. In a tangle,
// such as a set of resources that all avoid one another, the number of paths
// doubles with each resource, and Pacemaker walks them all.
//
// Two shortcuts give the same scores without that. Both work only where no loop
// of colocations lies ahead, since then the way by which a source was reached
// does not matter, but only the factor:
//
//   - What a source leads to is a fixed series of additions to each node. Unless
//     a score would saturate or a step be rolled back along the way, its sum can
//     be added at once. Otherwise the merge goes one step down, and tries again.
//   - Walking on from the same source with the same scores makes the same changes. Scores
//     too far below 0 to matter need not be the same.
//
// What neither covers is walked, up to a limit.

const (
	// maxRevisits is how often a merge may come back to sources before it counts as a tangle.
	// Below that the shortcuts cost more than they save, and the journal can record every step.
	maxRevisits = 256
	// A run may take maxTangleSteps steps in tangles. Each counts once more for every nodesPerStep nodes.
	maxTangleSteps = 20_000_000
	nodesPerStep   = 16
	// maxTangleScores bounds what one tangle remembers.
	maxTangleScores = 1 << 18
)

// onward is what remains to be merged once a source itself has been.
type onward struct {
	source *model.Resource
	factor factor
}

// tangle is what one merge remembers.
type tangle struct {
	series map[onward]*series // nil where a loop lies ahead, or there was no room
	walks  map[walk]outcome
	room   int // for so many of each
	// probe finds what a step adds, by planning it for a table of zeros.
	probe merge
}

type walk struct {
	onward
	scores string
}

type outcome struct {
	changes []transition.Score
	copies  glib.Copies
}

// series sums up steps, on the assumption that none is rolled back.
type series struct {
	nodes []additions // by Node.Index
	steps glib.Copies
}

// additions sums up a series of amounts for one node.
type additions struct {
	sum, lowest, highest transition.Score // of the running total
	saturates            bool             // whatever the score; those three mean nothing then
	bans                 bool             // some amount is -INFINITY
	gains, losses        transition.Score // the sums of the positive and of the negative amounts
}

func adding(amount transition.Score) additions {
	gain, loss := max(amount, 0), min(amount, 0)
	return additions{sum: amount, lowest: loss, highest: gain, saturates: amount.Infinite(), bans: amount <= -model.Infinity, gains: gain, losses: loss}
}

func (a additions) then(b additions) additions {
	both := additions{
		sum: a.sum + b.sum, lowest: min(a.lowest, a.sum+b.lowest), highest: max(a.highest, a.sum+b.highest),
		bans: a.bans || b.bans, gains: a.gains.Plus(b.gains), losses: a.losses.Plus(b.losses),
	}
	if a.saturates || b.saturates || both.highest-both.lowest >= 2*model.Infinity {
		both.sum, both.lowest, both.highest, both.saturates = 0, 0, 0, true
	}
	return both
}

// appliedTo returns the score after the additions, the lowest that it is on the way, and whether they can be told.
func (a additions) appliedTo(score transition.Score, nonNegative bool) (result, lowest transition.Score, known bool) {
	switch {
	case score <= -model.Infinity, score >= model.Infinity && !a.bans, nonNegative && score == 0 && a.gains == 0:
		return score, score, true
	case a.bans:
		return -model.Infinity, -model.Infinity, !nonNegative
	}
	lowest, highest := score+a.lowest, score+a.highest
	keepsSign := lowest >= 0 || highest < 0
	return score + a.sum, lowest, !a.saturates && !lowest.Infinite() && !highest.Infinite() && (keepsSign || !nonNegative)
}

// isBystander reports whether a score stays negative and finite, whichever of the additions are made.
// Its exact value then has no bearing on which steps are rolled back.
func (a additions) isBystander(score transition.Score) bool {
	return score+a.gains < 0 && score+a.losses > -model.Infinity
}

// revisits notes that a merge has come to a source, and reports whether it is now in a tangle.
func (m *merge) revisits(source *model.Resource) bool {
	if m.number == 0 {
		m.merges++
		m.number = m.merges
	}
	if source.LastMerge != m.number {
		source.LastMerge = m.number
		return false
	}
	m.revisited++
	return m.revisited > m.maxRevisits
}

// enterTangle is goOn with shortcuts. The journal gets only the net change to each score.
func (m *merge) enterTangle(rest onward, cause model.Cause) {
	if m.tangle == nil {
		zeros := &model.Candidates{Scores: make([]transition.Score, len(m.table.Scores))}
		m.tangle = &tangle{
			series: map[onward]*series{}, walks: map[walk]outcome{}, room: maxTangleScores / (nodesPerStep + len(zeros.Scores)),
			probe: merge{Placer: m.Placer, table: zeros, only: m.only, target: m.target, direction: m.direction},
		}
	}
	journal, before := m.Journal, slices.Clone(m.table.Scores)
	m.Journal, m.inTangle = nil, true
	m.goOnInTangle(rest)
	m.Journal, m.inTangle = journal, false
	for i, after := range m.table.Scores {
		if journal == nil || after == before[i] {
			continue
		}
		m.table.Scores[i] = before[i]
		if change := after - before[i]; before[i].Plus(change) == after && !change.Infinite() {
			m.AddScore(m.table, i, model.Entry{Score: change}, &cause)
		} else {
			m.SetScore(m.table, i, model.Entry{Score: after}, &cause)
		}
	}
}

func (m *merge) goOnInTangle(rest onward) {
	series := m.seriesOf(rest)
	if series == nil || len(m.parked) > 0 {
		m.walkOn(rest)
		return
	}
	if m.addAtOnce(series) {
		return
	}
	t, scores := m.tangle, m.table.Scores
	key := walk{rest, series.pack(scores)}
	if known, walked := t.walks[key]; walked {
		for i, change := range known.changes {
			scores[i] += change
		}
		m.countCopies(known.copies)
		return
	}
	changes, earlier := slices.Clone(scores), m.copies
	m.copies = 0
	m.walkOn(rest)
	for i, after := range m.table.Scores {
		changes[i] = after - changes[i]
	}
	if len(t.walks) >= t.room {
		clear(t.walks)
	}
	t.walks[key] = outcome{changes, m.copies}
	m.copies = m.copies.Plus(earlier)
}

// pack writes down the scores that bear on the course of a series.
func (s *series) pack(scores []transition.Score) string {
	packed := make([]byte, 0, 4*len(scores))
	for i, score := range scores {
		if s.nodes[i].isBystander(score) {
			score = model.Absent + 1
		}
		packed = binary.AppendVarint(packed, int64(score))
	}
	return string(packed)
}

// addAtOnce applies a series if its result can be told, and some node stays usable all the way.
func (m *merge) addAtOnce(s *series) bool {
	usable := false
	for i, score := range m.table.Scores {
		_, lowest, known := s.nodes[i].appliedTo(score, m.nonNegative)
		if !known {
			return false
		}
		usable = usable || (lowest >= 0 && m.available[i])
	}
	if usable {
		for i, score := range m.table.Scores {
			m.table.Scores[i], _, _ = s.nodes[i].appliedTo(score, m.nonNegative)
		}
		m.countCopies(s.steps)
	}
	return usable
}

// seriesOf sums up the steps that follow a source's own. It returns nil if they can lead to a loop.
func (m *merge) seriesOf(rest onward) *series {
	t := m.tangle
	if s, known := t.series[rest]; known || len(t.series) >= t.room {
		return s
	}
	t.series[rest] = nil // for a loop to find
	s := &series{nodes: make([]additions, len(m.table.Scores))}
	for _, col := range Colocations(rest.source, m.direction) {
		if m.follows(col) && !m.extend(s, col, rest.factor.times(col)) {
			return nil
		}
	}
	t.series[rest] = s
	return s
}

// extend adds the step along a colocation to a series, with all those beyond it.
func (m *merge) extend(s *series, col *model.Colocation, f factor) bool {
	source := col.Other(m.direction)
	if source.Kind == model.Group && !source.Merging {
		source = source.Children[0]
	}
	if source.Merging || !m.spendStep() {
		return false
	}
	source.Merging = true
	beyond := m.seriesOf(onward{source, f})
	source.Merging = false
	if beyond == nil {
		return false
	}
	m.tangle.probe.plan(source, col, f)
	for _, d := range m.deltas {
		s.nodes[d.node] = s.nodes[d.node].then(adding(d.amount))
	}
	for i, later := range beyond.nodes {
		s.nodes[i] = s.nodes[i].then(later)
	}
	s.steps = s.steps.Plus(beyond.steps).Plus(1)
	return true
}

// spendStep counts a step in a tangle, and reports whether the run is still within its limit.
func (m *merge) spendStep() bool {
	m.tangleSteps += 1 + len(m.NodeAt)/nodesPerStep
	if m.tangleSteps > maxTangleSteps && m.tooTangled == nil {
		m.tooTangled = fmt.Errorf("too many chains of colocations lead to %s: weighing them all takes more than the limit of %d steps "+
			"(Pacemaker's time doubles with each resource in such a tangle)", m.target.Definition.ID, maxTangleSteps)
	}
	return m.tooTangled == nil
}
