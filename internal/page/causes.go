package page

import (
	"cmp"
	"slices"

	"example.org/pacelab/harness/why"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler/transition"
)

// maxExplainedScores bounds the size of a page. A larger score table has its totals only.
const maxExplainedScores = 20_000

// deed is a task of a resource on a node.
type deed struct {
	resource string
	task     transition.Task
	node     string
}

// deeds finds a graph's actions by what they do. A name alone may not tell, since it can use another instance's number.
type deeds struct {
	*graph
	known map[deed]*action
	// bare has the actions that were read back from a dot file, with nothing but their names.
	bare map[string]*action
}

func newDeeds(g *graph, t *transition.Transition) deeds {
	all := deeds{g, make(map[deed]*action, len(t.Actions)), map[string]*action{}}
	for _, a := range t.Actions {
		if name := outline.ActionName(a); a.Resource == nil {
			all.bare[name] = g.byName[name]
		} else if a.Node != nil {
			all.known[deed{a.Resource.Name, a.Task, a.Node.Name}] = g.byName[name]
		}
	}
	return all
}

func (all deeds) find(d deed) *action {
	if a := all.known[d]; a != nil {
		return a
	}
	suffix := "_" + string(d.task) + "_0 " + d.node
	return cmp.Or(all.bare[d.resource+suffix], all.bare[transition.ConfiguredID(d.resource)+suffix])
}

// of returns the actions that carry out a decision, beginning with the one that completes it.
func (all deeds) of(d transition.Decision) []*action {
	source, destination := cmp.Or(d.From, d.To), cmp.Or(d.To, d.From)
	var actions []*action
	add := func(node string, tasks ...transition.Task) {
		for _, task := range tasks {
			actions = append(actions, all.find(deed{d.Resource, task, node}))
		}
	}
	switch d.Verb {
	case transition.VerbFence:
		actions = append(actions, all.byName[string(transition.Fence)+" '"+string(d.Fencing)+"' "+d.To])
	case transition.VerbStop:
		add(source, transition.Stop, transition.Demote)
	default:
		add(destination, transition.Promote, transition.Start, transition.MigrateFrom)
		add(source, transition.MigrateTo, transition.Reload, transition.Stop, transition.Demote)
	}
	return slices.DeleteFunc(actions, func(a *action) bool { return a == nil || a.Change == removed })
}

// explain adds the causes that our scheduler recorded. Another engine may have
// decided otherwise: what only that one did is left unexplained.
func (v *view) explain(e *why.Explainer) {
	reasons := make(map[string]*why.Reason, len(e.Decisions))
	for i := range e.Decisions {
		reasons[e.Decisions[i].Decision.String()] = &e.Decisions[i]
	}
	v.Graph.nameOrderings(e)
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
		scores := e.PlacementScores
		if row.Stage == outline.PromotionStage {
			scores = e.PromotionScores
		}
		for _, scored := range scores(record) {
			column, found := slices.BinarySearchFunc(t.Nodes, scored.Node, compareNames)
			if found && row.Cells[column].explain(&scored) {
				row.Explained, t.Explained = true, true
			}
		}
	}
}

// explain gives a cell the parts of its score, if they are those of the score that it shows. Pacemaker prints
// a score before capacity and the limits on instances have had their say, so the one that decided can be later.
func (c *scoreCell) explain(row *why.Row) bool {
	printed, isScore := transition.ParseScore(c.Final())
	if !isScore || row.Excluded || !row.Passed(printed) {
		return false
	}
	if c.Why = row; printed != row.Score {
		c.Value += "," + row.Score.String()
	}
	return true
}

// nameOrderings says of each edge that our scheduler has too where it comes from.
func (g *graph) nameOrderings(e *why.Explainer) {
	for _, then := range e.Transition.Actions {
		for _, input := range then.Inputs {
			if known := g.byEnds[[2]*action{g.byName[outline.ActionName(input.First)], g.byName[outline.ActionName(then)]}]; known != nil {
				known.Source = e.Ordering(input.First, then)
				known.Implied = known.Source == ""
			}
		}
	}
}
