package outline

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/transition"
)

// Stage is the kind of assignment during which a score was printed.
type Stage string

// The stages whose scores decide where a resource runs, and what is promoted. The others feed into these.
const (
	PrimitiveStage Stage = "primitive"
	PromotionStage Stage = "promotion"
)

// Cell identifies a score.
type Cell struct {
	Resource string `json:"resource"`
	Stage    Stage  `json:"stage"`
	Node     string `json:"node"`
}

// Score is a resource's score on a node. If the scheduler came back to it with
// another result, Value lists each in turn, separated by commas.
type Score struct {
	Cell
	Value string `json:"value"`
}

// inactive stands for the node in the promotion score of an instance that has none.
const inactive = "(inactive)"

// stageOf is empty for a line that is no score.
func stageOf(kind transition.TraceKind) Stage {
	switch kind {
	case transition.PrimitiveScore:
		return PrimitiveStage
	case transition.GroupScore:
		return "group"
	case transition.CloneScore:
		return "clone"
	case transition.BundleScore:
		return "bundle"
	case transition.PromotionScore:
		return PromotionStage
	}
	return ""
}

func scores(trace []transition.TraceLine) []Score {
	cellAt := func(i int) Cell {
		return Cell{Resource: trace[i].Resource, Stage: stageOf(trace[i].Kind), Node: cmp.Or(trace[i].Node, inactive)}
	}
	list := slices.Grow([]Score(nil), len(trace))
	var before transition.Score
	for _, i := range cellOrder(len(trace), cellAt) {
		cell, score := cellAt(i), trace[i].Score
		switch last := len(list) - 1; {
		case cell.Stage == "":
			continue
		case last < 0 || list[last].Cell != cell:
			list = append(list, Score{cell, score.String()})
		case score != before:
			list[last].Value += "," + score.String()
		}
		before = score
	}
	return list
}

func sortedScores(list []Score) []Score {
	if slices.IsSortedFunc(list, Score.compare) {
		return slices.Compact(list)
	}
	sorted := make([]Score, len(list))
	for to, from := range cellOrder(len(list), func(i int) Cell { return list[i].Cell }) {
		sorted[to] = list[from]
	}
	return sortedSet(sorted, Score.compare)
}

// cellOrder returns the positions of some cells, stably sorted. There can be millions, but
// they come in rows, one for a resource and stage, that mostly list the same nodes alike.
func cellOrder(count int, cellAt func(int) Cell) []int {
	type span struct{ from, to int }
	rows := map[Cell][]span{}
	for from, to := 0, 0; from < count; from = to {
		row := cellAt(from).row()
		for to < count && cellAt(to).row() == row {
			to++
		}
		rows[row] = append(rows[row], span{from, to})
	}
	order := make([]int, 0, count)
	var positions, byNode []int
	var nodes, nodesBefore []string
	for _, row := range slices.SortedFunc(maps.Keys(rows), Cell.compare) {
		positions, nodes, nodesBefore = positions[:0], nodesBefore[:0], nodes
		for _, s := range rows[row] {
			for i := s.from; i < s.to; i++ {
				positions, nodes = append(positions, i), append(nodes, cellAt(i).Node)
			}
		}
		if !slices.Equal(nodes, nodesBefore) {
			byNode = byNode[:0]
			for i := range nodes {
				byNode = append(byNode, i)
			}
			slices.SortFunc(byNode, func(a, b int) int { return cmp.Or(strings.Compare(nodes[a], nodes[b]), a-b) })
		}
		for _, i := range byNode {
			order = append(order, positions[i])
		}
	}
	return order
}

func (c Cell) row() Cell { return Cell{Resource: c.Resource, Stage: c.Stage} }

func (c Cell) compare(other Cell) int {
	if c.Resource != other.Resource {
		return strings.Compare(c.Resource, other.Resource)
	}
	if c.Stage != other.Stage {
		return cmp.Compare(c.Stage, other.Stage)
	}
	return strings.Compare(c.Node, other.Node)
}

func (s Score) compare(other Score) int {
	if order := s.Cell.compare(other.Cell); order != 0 {
		return order
	}
	return strings.Compare(s.Value, other.Value)
}
