package page

import (
	"slices"
	"strings"

	"example.org/pacelab/harness/why"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler/transition"
)

// view is one transition as a page shows it.
type view struct {
	Number    int  // where a page has several in a row, from 1
	NotRun    bool // only a golden file has it
	Open      bool
	Decisions []*decision
	Graph     *graph
	Scores    scoreTable
	// Chosen is the action that is lit up at first, if any.
	Chosen *action
	// Diff is how it differs from a golden file.
	Diff outline.Diff
}

// decision is a line of the transition summary, taken apart for reading.
type decision struct {
	Line                         string
	Verb, Subject, Where, Reason string
	Tone                         tone
	Change                       change
	Blocked                      bool
	Why                          *why.Reason
	Actions                      []*action // those that carry it out, the last first
}

func newView(t *transition.Transition, diff outline.Diff) *view {
	actual := outline.Of(t)
	v := &view{Graph: newGraph(actual, diff), Scores: newScoreTable(actual.Scores, diff.Scores), Diff: diff}
	for _, a := range t.Actions {
		v.Graph.byName[outline.ActionName(a)].Pseudo = a.Pseudo
	}
	deeds := newDeeds(v.Graph, t)
	lines, actions := make([]string, len(t.Decisions)), make(map[string][]*action, len(t.Decisions))
	for i, d := range t.Decisions {
		lines[i] = d.String()
		actions[lines[i]] = deeds.of(d)
	}
	var same []*decision
	for line, how := range merged(lines, diff.Decisions) {
		d := newDecision(line, how)
		if d.Actions = actions[line]; how == unchanged {
			same = append(same, d)
		} else {
			v.Decisions = append(v.Decisions, d)
		}
	}
	slices.SortStableFunc(v.Decisions, func(a, b *decision) int { return strings.Compare(a.Subject, b.Subject) })
	v.Decisions = append(v.Decisions, same...)
	return v
}

// numbered numbers the transitions of a series, unless there is just one.
func numbered(views []*view) []*view {
	for i := 0; i < len(views) && len(views) > 1; i++ {
		views[i].Number = i + 1
	}
	return views
}

// newDecision works from the printed line, which is all that a golden file keeps of a decision.
func newDecision(line string, how change) *decision {
	verb, rest, _ := strings.Cut(line, " ")
	d := &decision{Line: line, Verb: verb, Tone: toneOfVerb(transition.Verb(verb)), Change: how}
	if transition.Verb(verb) == transition.VerbFence {
		kind, rest, _ := strings.Cut(rest, " ")
		d.Subject, rest, _ = strings.Cut(rest, " '")
		d.Where, d.Reason = strings.Trim(kind, "()"), strings.TrimSuffix(rest, "'")
		return d
	}
	d.Subject, rest, _ = strings.Cut(rest, " ( ")
	d.Where, d.Reason, _ = strings.Cut(rest, " )")
	d.Where, d.Reason = strings.ReplaceAll(d.Where, " -> ", " → "), strings.TrimSpace(d.Reason)
	d.Reason, d.Blocked = strings.CutSuffix(d.Reason, " (blocked)")
	if d.Reason == "blocked" {
		d.Reason, d.Blocked = "", true
	}
	return d
}

// ChangedActions are those that differ from the golden file.
func (g *graph) ChangedActions() []*action {
	return slices.DeleteFunc(slices.Clone(g.Actions), func(a *action) bool { return a.Change == unchanged })
}

// ChangedEdges are those that differ from the golden file.
func (g *graph) ChangedEdges() (edges []*edge) {
	for _, a := range g.Actions {
		for _, input := range a.Inputs {
			if input.Change != unchanged {
				edges = append(edges, input)
			}
		}
	}
	return edges
}
