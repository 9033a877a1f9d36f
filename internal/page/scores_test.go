package page

import (
	"path/filepath"
	"slices"
	"testing"

	"example.org/pacelab/harness/why"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
)

const reports = "../../harness/why/testdata/"

func viewOfFile(t *testing.T, file string) *view {
	e, err := why.Explain(fixture.Must(cib.Load(file)), scheduler.Options{Scores: true})
	fixture.Check(t, err)
	v := newView(e.Transition, outline.Diff{})
	v.explain(e)
	return v
}

func TestEveryPlacementScoreShowsWhatDecided(t *testing.T) {
	for _, file := range slices.Concat(fixture.Must(filepath.Glob(reports+"*.xml")), fixture.Must(filepath.Glob("../../../shared/cts/xml/*.xml"))) {
		table := viewOfFile(t, file).Scores
		for _, row := range table.Rows {
			for i, cell := range row.Cells {
				if row.Stage != outline.PrimitiveStage || cell.Value == "" || !table.Explained {
					continue
				}
				if cell.Why == nil || cell.Why.Score.String() != cell.Final() {
					t.Errorf("%s: %s on %s shows %s, from %+v", filepath.Base(file), row.Resource, table.Nodes[i], cell.Value, cell.Why)
				}
			}
		}
	}
}

func TestAScoreThatCapacityOverrulesIsShownSo(t *testing.T) {
	page := pageOfWhy(t, fixture.Must(cib.Load(reports+"zero-node-capacity-keeps-vm-stopped.xml")), "")
	wantMention(t, texts(t, page, "td", "against"), "-INFINITY after 0")
}

func TestALoopIsMarked(t *testing.T) {
	var sources []string
	for _, a := range viewOfFile(t, reports+"order-set-against-group-order-makes-loop.xml").Graph.Actions {
		for _, input := range a.Inputs {
			if input.InLoop() {
				sources = append(sources, input.Source)
			}
		}
	}
	wantMention(t, sources, "ordering ord-set")
	wantMention(t, sources, "the order of group grp")
	if viewOfFile(t, reports+"flap-between-clones.xml").Graph.HasLoop() {
		t.Error("a graph that can run has a loop")
	}
}
