package page

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/harness/outline"
	"example.org/pacelab/harness/why"
	"example.org/pacelab/scheduler/transition"
)

// maxExplainedScores bounds the size of a page. A larger score table has its totals only.
const maxExplainedScores = 20_000

// actionsOf returns the actions that carry out a decision, beginning with the one that completes it.
func (g *graph) actionsOf(d transition.Decision) (actions []*action) {
	if d.Verb == transition.VerbFence {
		if a := g.byName[string(transition.Fence)+" '"+string(d.Fencing)+"' "+d.To]; a != nil {
			actions = append(actions, a)
		}
		return actions
	}
	destination := cmp.Or(d.To, d.From)
	source := cmp.Or(d.From, d.To)
	anonymous, _, _ := strings.Cut(d.Resource, ":")
	for _, step := range []struct {
		task transition.Task
		node string
	}{
		{transition.Promote, destination}, {transition.Start, destination}, {transition.MigrateFrom, destination},
		{transition.MigrateTo, source}, {transition.Reload, source}, {transition.Stop, source}, {transition.Demote, source},
	} {
		if d.Verb == transition.VerbStop && step.task != transition.Stop && step.task != transition.Demote {
			continue // another instance may be starting there, under the same name
		}
		suffix := "_" + string(step.task) + "_0 " + step.node
		if a := cmp.Or(g.byName[d.Resource+suffix], g.byName[anonymous+suffix]); a != nil && a.Change != removed {
			actions = append(actions, a)
		}
	}
	return actions
}

// explain adds the causes that our scheduler recorded. Another engine may have
// decided otherwise: what only that one did is left unexplained.
func (v *view) explain(e *why.Explainer) {
	reasons := make(map[string]*why.Reason, len(e.Decisions))
	for i := range e.Decisions {
		reasons[e.Decisions[i].Decision.String()] = &e.Decisions[i]
	}
	explained, actual := 0, 0
	for _, d := range v.Decisions {
		if d.Change == removed {
			continue
		}
		if actual++; reasons[d.Line] != nil {
			d.Why = reasons[d.Line]
			explained++
			for _, a := range d.Actions {
				a.Why = d.Why.Sentence
			}
		}
	}
	if explained == actual && actual == len(e.Decisions) && len(v.Scores.Rows)*len(v.Scores.Nodes) <= maxExplainedScores {
		v.Scores.explain(e)
	}
}

func (t *scoreTable) explain(e *why.Explainer) {
	records := map[string]*transition.ResourceRecord{}
	for _, top := range e.Resources {
		for r := range top.Tree() {
			records[r.ID] = r
		}
	}
	for _, row := range t.Rows {
		record := records[row.Resource]
		if record == nil || !row.Final() {
			continue
		}
		for _, scored := range e.Scores(record, row.Stage == outline.PromotionStage) {
			column, found := slices.BinarySearchFunc(t.Nodes, scored.Node, compareNames)
			if found && row.Cells[column].Final() == scored.Score.String() {
				row.Cells[column].Why, row.Explained, t.Explained = &scored, true, true
			}
		}
	}
}
