package page

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.org/pacelab/harness/why"
	"example.org/pacelab/internal/outline"
)

// scoreTable has a row for each resource and stage of assignment, and a column for each node.
type scoreTable struct {
	Nodes []string
	Rows  []*scoreRow
	// Changes counts the scores that differ from a golden file.
	Changes   int
	Explained bool // some row is
}

type scoreRow struct {
	Resource  string
	Stage     outline.Stage
	Cells     []scoreCell // by scoreTable.Nodes
	Changed   bool
	Explained bool // some cell is
}

type scoreCell struct {
	Value    string
	Expected string // if it is altered or removed
	Change   change
	Why      *why.Row
}

// Final is the last of the values that the scheduler gave in turn.
func (c scoreCell) Final() string { return c.Value[strings.LastIndex(c.Value, ",")+1:] }

// Earlier lists the others.
func (c scoreCell) Earlier() string { return c.Value[:max(0, strings.LastIndex(c.Value, ","))] }

func newScoreTable(scores outline.Scores, changes outline.ScoreChanges) scoreTable {
	cells := map[outline.Cell]scoreCell{}
	for score := range scores.All() {
		cells[score.Cell] = scoreCell{Value: score.Value}
	}
	for c := range changes.All() {
		cell := scoreCell{Value: c.New, Expected: c.Old, Change: altered}
		if c.Old == "" {
			cell.Change = added
		} else if c.New == "" {
			cell.Change = removed
		}
		cells[c.Cell] = cell
	}

	columns := map[string]int{}
	for cell := range cells {
		columns[cell.Node] = 0
	}
	table := scoreTable{Nodes: slices.SortedFunc(maps.Keys(columns), compareNames), Changes: changes.Count()}
	for i, node := range table.Nodes {
		columns[node] = i
	}
	rows := map[outline.Cell]*scoreRow{}
	for at, cell := range cells {
		key := outline.Cell{Resource: at.Resource, Stage: at.Stage}
		if rows[key] == nil {
			rows[key] = &scoreRow{Resource: at.Resource, Stage: at.Stage, Cells: make([]scoreCell, len(columns))}
		}
		rows[key].Cells[columns[at.Node]] = cell
		rows[key].Changed = rows[key].Changed || cell.Change != unchanged
	}
	table.Rows = slices.SortedFunc(maps.Values(rows), func(a, b *scoreRow) int {
		return cmp.Or(compareNames(a.Resource, b.Resource), cmp.Compare(a.Stage, b.Stage))
	})
	return table
}

// compareNames puts n2 before n10.
func compareNames(a, b string) int {
	const digits = "0123456789"
	return cmp.Or(strings.Compare(strings.TrimRight(a, digits), strings.TrimRight(b, digits)), len(a)-len(b), strings.Compare(a, b))
}

// Final reports whether the row's scores decided a placement or a promotion, rather than fed into one.
func (r *scoreRow) Final() bool {
	return r.Stage == outline.PrimitiveStage || r.Stage == outline.PromotionStage
}

// HasInterim reports whether any row is not final.
func (t scoreTable) HasInterim() bool {
	return slices.ContainsFunc(t.Rows, func(r *scoreRow) bool { return !r.Final() })
}

// Classes are those of the style sheet that apply to the cell.
func (c scoreCell) Classes() string {
	classes := string(c.Change)
	switch last := c.Final(); {
	case strings.HasPrefix(last, "-"):
		classes += " against"
	case last == "0":
		classes += " zero"
	}
	if c.Why != nil && c.Why.Chosen {
		classes += " chosen"
	}
	return strings.TrimSpace(classes)
}
