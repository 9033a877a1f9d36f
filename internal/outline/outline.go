// Package outline reduces a transition to what a reviewer cares about: its
// decisions, actions, edges and scores, sorted, with no action numbers, dates or
// parameter values. Outlines are what golden files hold and what diffs compare.
package outline

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// Outline is a transition without its numbering and order. Every list is sorted
// and free of repeats.
type Outline struct {
	Decisions []string
	Actions   []Action
	Edges     []Edge
	// Notifications are the lists of instances and nodes that notified clones are given.
	Notifications []string
	// Settings are those of the graph, and what agents are told of their clones and guests.
	Settings []string
	// Capacities are the amounts that nodes have, and have left.
	Capacities []string
	Scores     Scores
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

// Of outlines a transition that was scheduled with scores, and without optional actions.
func Of(t *transition.Transition) Outline {
	o := unsorted(t)
	o.sort()
	o.Scores = scoresOf(t.Trace, func(name string) string { return name })
	return o
}

// unsorted has all but the scores.
func unsorted(t *transition.Transition) Outline {
	o := Outline{Settings: settingsOf(t), Capacities: capacities(t.Trace)}
	for _, decision := range t.Decisions {
		o.Decisions = append(o.Decisions, decision.String())
	}
	edges := 0
	for _, action := range t.Actions {
		edges += len(action.Inputs)
	}
	o.Actions, o.Edges = slices.Grow(o.Actions, len(t.Actions)), slices.Grow(o.Edges, edges)
	for _, action := range t.Actions {
		name := ActionName(action)
		o.Actions = append(o.Actions, Action{Name: name, Remarks: remarks(action)})
		o.Notifications = appendNotifications(o.Notifications, action)
		o.Settings = appendResourceSettings(o.Settings, action)
		for _, input := range action.Inputs {
			o.Edges = append(o.Edges, Edge{First: ActionName(input.First), Then: name, Idle: !input.Trigger})
		}
	}
	return o
}

// OfCourse outlines each transition of a step.
func OfCourse(course *simulate.Course) []Outline {
	outlines := make([]Outline, len(course.Rounds))
	for i, round := range course.Rounds {
		outlines[i] = Of(round.Transition)
	}
	return outlines
}

// ActionName is an action's name in an outline.
func ActionName(action *transition.Action) string {
	if action.Node == nil {
		return action.Label
	}
	return action.Label + " " + action.Node.Name
}

func (o *Outline) sort() {
	o.Decisions = sortedSet(o.Decisions, strings.Compare)
	o.Actions = sortedSet(o.Actions, Action.compare)
	o.Edges = sortedSet(o.Edges, Edge.compare)
	o.Notifications = sortedSet(o.Notifications, strings.Compare)
	o.Settings = sortedSet(o.Settings, strings.Compare)
	o.Capacities = sortedSet(o.Capacities, strings.Compare)
}

func sortedSet[T comparable](list []T, compare func(a, b T) int) []T {
	slices.SortFunc(list, compare)
	return slices.Compact(list)
}

func (a Action) compare(b Action) int {
	return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Remarks, b.Remarks))
}

func (e Edge) compare(other Edge) int {
	if order := strings.Compare(e.Then, other.Then); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(e.First, other.First), strings.Compare(e.suffix(), other.suffix()))
}
