// Package outline reduces a transition to what a reviewer cares about: its
// decisions, actions, edges and scores, sorted, with no action numbers, dates or
// parameter values. Outlines are what golden files hold and what diffs compare.
package outline

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/transition"
)

// Outline is a transition without its numbering and order. Every list is sorted
// and free of repeats.
type Outline struct {
	Decisions []string `json:"decisions"`
	Actions   []Action `json:"actions"`
	Edges     []Edge   `json:"edges"`
	// Notifications are the lists of instances and nodes that notified clones are given.
	Notifications []string `json:"notifications,omitempty"`
	// Settings are those of the graph, and what agents are told of their clones and guests.
	Settings []string `json:"settings,omitempty"`
	// Capacities are the amounts that nodes have, and have left.
	Capacities []string `json:"capacities,omitempty"`
	Scores     []Score  `json:"scores"`
}

// Action is an action of the graph, or a required one that cannot run.
type Action struct {
	// Name is that of its vertex in a dot file: web_start_0 n1.
	Name string `json:"name"`
	// Remarks say how it differs from a plain, runnable action: blocked, timeout=40000.
	Remarks string `json:"remarks,omitempty"`
}

// Edge orders two actions, by name.
type Edge struct {
	First string `json:"first"`
	Then  string `json:"then"`
	// Idle marks an ordering that the graph does not wait on, dashed in a dot file.
	Idle bool `json:"idle,omitempty"`
}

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

func stageOf(kind transition.TraceKind) (stage Stage, isScore bool) {
	switch kind {
	case transition.PrimitiveScore:
		return PrimitiveStage, true
	case transition.GroupScore:
		return "group", true
	case transition.CloneScore:
		return "clone", true
	case transition.BundleScore:
		return "bundle", true
	case transition.PromotionScore:
		return PromotionStage, true
	}
	return "", false
}

// Of outlines a transition that was scheduled with scores, and without optional actions.
func Of(t *transition.Transition) Outline {
	o := Outline{Settings: settingsOf(t), Capacities: capacities(t.Trace), Scores: scores(t.Trace)}
	for _, decision := range t.Decisions {
		o.Decisions = append(o.Decisions, decision.String())
	}
	for _, action := range t.Actions {
		name := ActionName(action)
		o.Actions = append(o.Actions, Action{Name: name, Remarks: remarks(action)})
		o.Notifications = appendNotifications(o.Notifications, action)
		o.Settings = appendResourceSettings(o.Settings, action)
		for _, input := range action.Inputs {
			o.Edges = append(o.Edges, Edge{First: ActionName(input.First), Then: name, Idle: !input.Trigger})
		}
	}
	o.sort()
	return o
}

// ActionName is an action's name in an outline.
func ActionName(action *transition.Action) string {
	if action.Node == nil {
		return action.Label
	}
	return action.Label + " " + action.Node.Name
}

func scores(trace []transition.TraceLine) []Score {
	type seen struct {
		index int
		last  transition.Score
	}
	var list []Score
	cells := make(map[Cell]seen, len(trace))
	for _, line := range trace {
		stage, isScore := stageOf(line.Kind)
		if !isScore {
			continue
		}
		cell := Cell{Resource: line.Resource, Stage: stage, Node: cmp.Or(line.Node, inactive)}
		before, repeated := cells[cell]
		if !repeated {
			before.index = len(list)
			list = append(list, Score{Cell: cell, Value: line.Score.String()})
		} else if before.last != line.Score {
			list[before.index].Value += "," + line.Score.String()
		}
		cells[cell] = seen{before.index, line.Score}
	}
	return list
}

func (o *Outline) sort() {
	o.Decisions = sortedSet(o.Decisions, strings.Compare)
	o.Actions = sortedSet(o.Actions, Action.compare)
	o.Edges = sortedSet(o.Edges, Edge.compare)
	o.Notifications = sortedSet(o.Notifications, strings.Compare)
	o.Settings = sortedSet(o.Settings, strings.Compare)
	o.Capacities = sortedSet(o.Capacities, strings.Compare)
	o.Scores = sortedSet(o.Scores, Score.compare)
}

func sortedSet[T comparable](list []T, compare func(a, b T) int) []T {
	slices.SortFunc(list, compare)
	return slices.Compact(list)
}

func (a Action) compare(b Action) int {
	return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Remarks, b.Remarks))
}

func (e Edge) compare(other Edge) int {
	return cmp.Or(strings.Compare(e.Then, other.Then), strings.Compare(e.First, other.First),
		strings.Compare(e.suffix(), other.suffix()))
}

func (c Cell) compare(other Cell) int {
	if c.Resource != other.Resource {
		return strings.Compare(c.Resource, other.Resource)
	}
	return cmp.Or(strings.Compare(string(c.Stage), string(other.Stage)), strings.Compare(c.Node, other.Node))
}

func (s Score) compare(other Score) int {
	if order := s.Cell.compare(other.Cell); order != 0 {
		return order
	}
	return strings.Compare(s.Value, other.Value)
}
