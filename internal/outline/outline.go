// Package outline reduces a transition to what a reviewer cares about: its
// decisions, actions, edges and scores, sorted, with no action numbers, dates or
// parameter values. Outlines are what golden files hold and what diffs compare.
package outline

import (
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

// Of outlines a transition that was scheduled with scores, and without optional actions.
func Of(t *transition.Transition) Outline {
	return outlineAs(t, func(text string) string { return text })
}

// outlineAs puts all text, other than the scores themselves, through a function.
func outlineAs(t *transition.Transition, rename func(line string) string) Outline {
	o := Outline{Settings: settingsOf(t), Capacities: capacities(t.Trace), Scores: scoresOf(t.Trace, rename)}
	for _, decision := range t.Decisions {
		o.Decisions = append(o.Decisions, decision.String())
	}
	for _, action := range t.Actions {
		o.Notifications = appendNotifications(o.Notifications, action)
		o.Settings = appendResourceSettings(o.Settings, action)
	}
	for _, lines := range o.plainSections() {
		for i, line := range *lines {
			(*lines)[i] = rename(line)
		}
		*lines = sortedSet(*lines, strings.Compare)
	}
	o.Actions, o.Edges = graphOf(t.Actions, rename)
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

func (o *Outline) plainSections() []*[]string {
	return []*[]string{&o.Decisions, &o.Notifications, &o.Settings, &o.Capacities}
}

func sortedSet[T comparable](list []T, compare func(a, b T) int) []T {
	slices.SortFunc(list, compare)
	return slices.Compact(list)
}
