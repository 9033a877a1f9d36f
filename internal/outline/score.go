package outline

import (
	"cmp"
	"iter"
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

// Scores are sorted by cell. There can be millions, so they stay in the rows in which they were printed.
type Scores []row

// All yields the scores in order.
func (s Scores) All() iter.Seq[Score] {
	return func(yield func(Score) bool) {
		for i := range s {
			r := &s[i]
			for _, column := range r.byName {
				if !yield(Score{r.heading.on(r.nodes[column]), r.value(column)}) {
					return
				}
			}
		}
	}
}

// scoresOf sorts the scores of a trace, with the names of resources and nodes put through a function.
func scoresOf(trace transition.Trace, rename func(string) string) Scores {
	rows := make(Scores, 0, len(trace))
	var nodes []string
	var shared *columns
	for _, printed := range trace {
		if !printed.Kind.IsScore() {
			continue
		}
		if !sameList(printed.Nodes, nodes) {
			names := make([]string, len(printed.Nodes))
			for i, node := range printed.Nodes {
				names[i] = rename(cmp.Or(node, inactive))
			}
			shared = columnsOf(names)
		}
		nodes = printed.Nodes
		rows = append(rows, row{heading: Cell{Resource: rename(printed.Resource), Stage: stageOf(printed.Kind)}, columns: shared, scores: printed.Scores})
	}
	return rows.joined(inTurn)
}

// joined sorts rows, and makes one of those with the same heading. Join is given their scores, stably sorted.
func (s Scores) joined(join func([]Score) []Score) (joined Scores) {
	order := make([]int, len(s))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(s[a].heading.compare(s[b].heading), a-b) })
	joined = slices.Grow(joined, len(s))
	var parts Scores
	for i, at := range order {
		if len(parts) == 0 || !parts[len(parts)-1].repeats(&s[at]) {
			parts = append(parts, s[at])
		}
		if i+1 < len(order) && s[order[i+1]].heading == s[at].heading {
			continue
		}
		if len(parts) > 1 || !parts[0].distinct {
			parts[0] = rowOf(join(slices.SortedStableFunc(parts.All(), func(a, b Score) int { return strings.Compare(a.Node, b.Node) })))
		}
		joined, parts = append(joined, parts[0]), parts[:0]
	}
	return joined
}

// inTurn gives each cell one value, which lists the scores that it had.
func inTurn(scores []Score) (cells []Score) {
	for i, score := range scores {
		if i == 0 || score.Node != scores[i-1].Node {
			cells = append(cells, score)
		} else if score.Value != scores[i-1].Value {
			cells[len(cells)-1].Value += "," + score.Value
		}
	}
	return cells
}

func (c Cell) on(node string) Cell { return Cell{c.Resource, c.Stage, node} }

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
	return cmp.Or(s.Cell.compare(other.Cell), strings.Compare(s.Value, other.Value))
}
