package outline

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.org/pacelab/internal/seeded"
	"example.org/pacelab/scheduler/transition"
)

func anyTrace(t *rapid.T) (trace transition.Trace) {
	nodeLists := [][]string{{"n2", "n10", "n1"}, {"n2", "n10", "n1"}, {"n1", "n2", "n10"}, {"n1", "n1"}, {"n3"}}
	score := rapid.SampledFrom([]transition.Score{0, 0, 0, 5, transition.Infinity, transition.Infinity + 1})
	for range rapid.IntRange(0, 8).Draw(t, "rows") {
		nodes := rapid.SampledFrom(nodeLists).Draw(t, "nodes")
		trace = append(trace, transition.TraceRow{
			Kind:     rapid.SampledFrom([]transition.TraceKind{transition.PrimitiveScore, transition.PromotionScore}).Draw(t, "kind"),
			Resource: rapid.SampledFrom([]string{"db:10", "db:2", "web"}).Draw(t, "resource"),
			Nodes:    nodes, Scores: rapid.SliceOfN(score, len(nodes), len(nodes)).Draw(t, "scores"),
		})
	}
	return trace
}

// valuesOf works line by line, and knows nothing of rows.
func valuesOf(trace transition.Trace) map[Cell]string {
	values, last := map[Cell]string{}, map[Cell]string{}
	for line := range trace.Lines() {
		cell, value := Cell{line.Resource, stageOf(line.Kind), line.Node}, line.Score.String()
		if last[cell] == "" {
			values[cell] = value
		} else if last[cell] != value {
			values[cell] += "," + value
		}
		last[cell] = value
	}
	return values
}

func TestRowsHoldEachCellOnceAndInOrder(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		trace := anyTrace(t)
		values := valuesOf(trace)
		var want []Score
		for _, cell := range slices.SortedFunc(maps.Keys(values), Cell.compare) {
			want = append(want, Score{cell, values[cell]})
		}
		if got := slices.Collect(Of(&transition.Transition{Trace: trace}).Scores.All()); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestChangesAreThoseOfTheCells(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		from, to := anyTrace(t), anyTrace(t)
		old, now := valuesOf(from), valuesOf(to)
		var want []ScoreChange
		for _, cell := range slices.SortedFunc(maps.Keys(valuesOf(slices.Concat(from, to))), Cell.compare) {
			if old[cell] != now[cell] {
				want = append(want, ScoreChange{cell, old[cell], now[cell]})
			}
		}
		changes := Compare(Of(&transition.Transition{Trace: from}), Of(&transition.Transition{Trace: to})).Scores
		if got := slices.Collect(changes.All()); !slices.Equal(got, want) || changes.Count() != len(want) || (len(changes) == 0) != (len(want) == 0) {
			t.Fatalf("got %v, counted as %d, want %v", got, changes.Count(), want)
		}
	})
}
