package outline

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/transition"
)

// row has the scores of a resource at a stage.
type row struct {
	heading Cell // without a node
	*columns
	// One of these has an item for each column. Only a row that had to be pieced together has values.
	scores []transition.Score
	values []string
}

// columns are shared by the rows that list the same nodes.
type columns struct {
	nodes    []string
	byName   []int // positions in nodes
	letters  int   // in all the names
	distinct bool
}

func columnsOf(nodes []string) *columns {
	c := &columns{nodes: nodes, byName: make([]int, len(nodes)), distinct: true}
	for i := range c.byName {
		c.byName[i], c.letters = i, c.letters+len(nodes[i])
	}
	slices.SortFunc(c.byName, func(a, b int) int { return cmp.Or(strings.Compare(nodes[a], nodes[b]), a-b) })
	for i := 1; i < len(nodes); i++ {
		c.distinct = c.distinct && nodes[c.byName[i-1]] != nodes[c.byName[i]]
	}
	return c
}

func (r *row) value(column int) string {
	if r.values != nil {
		return r.values[column]
	}
	return r.scores[column].String()
}

// rowOf makes a row of scores that have one heading.
func rowOf(scores []Score) row {
	nodes, values := make([]string, len(scores)), make([]string, len(scores))
	for i, score := range scores {
		nodes[i], values[i] = score.Node, score.Value
	}
	return row{heading: scores[0].on(""), columns: columnsOf(nodes), values: values}
}

// repeats is true only of rows that say the same, though not of all such.
func (r *row) repeats(other *row) bool {
	return r.distinct && sameList(r.nodes, other.nodes) && sameList(r.scores, other.scores) && sameList(r.values, other.values)
}

// sameList is slices.Equal, and quick for a list that is shared.
func sameList[T comparable](a, b []T) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0] || slices.Equal(a, b))
}
