package outline

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// Diff is what differs between two transitions.
type Diff struct {
	Decisions     Change[string] `json:"decisions,omitzero"`
	Actions       Change[Action] `json:"actions,omitzero"`
	Edges         Change[Edge]   `json:"edges,omitzero"`
	Notifications Change[string] `json:"notifications,omitzero"`
	Settings      Change[string] `json:"settings,omitzero"`
	Capacities    Change[string] `json:"capacities,omitzero"`
	Scores        ScoreChanges   `json:"scores,omitzero"`
}

// Change lists what only the old transition has, and what only the new one has.
type Change[T comparable] struct {
	Removed []T `json:"removed,omitempty"`
	Added   []T `json:"added,omitempty"`
}

// Compare returns what changed from one outline to another.
func Compare(from, to Outline) Diff {
	return Diff{
		Decisions:     changeOf(from.Decisions, to.Decisions, strings.Compare),
		Actions:       changeOf(from.Actions, to.Actions, Action.compare),
		Edges:         changeOf(from.Edges, to.Edges, Edge.compare),
		Notifications: changeOf(from.Notifications, to.Notifications, strings.Compare),
		Settings:      changeOf(from.Settings, to.Settings, strings.Compare),
		Capacities:    changeOf(from.Capacities, to.Capacities, strings.Compare),
		Scores:        scoreChanges(from.Scores, to.Scores),
	}
}

// CompareEach compares two runs of transitions, pair by pair. One that a run lacks counts as empty.
func CompareEach(from, to []Outline) []Diff {
	diffs := make([]Diff, max(len(from), len(to)))
	padding := make([]Outline, len(diffs))
	from, to = slices.Concat(from, padding), slices.Concat(to, padding)
	for i := range diffs {
		diffs[i] = Compare(from[i], to[i])
	}
	return diffs
}

// changeOf walks two sorted lists together.
func changeOf[T comparable](from, to []T, compare func(a, b T) int) Change[T] {
	var change Change[T]
	for len(from) > 0 && len(to) > 0 {
		switch {
		case from[0] == to[0]:
			from, to = from[1:], to[1:]
		case compare(from[0], to[0]) < 0:
			change.Removed, from = append(slices.Grow(change.Removed, len(from)), from[0]), from[1:]
		default:
			change.Added, to = append(slices.Grow(change.Added, len(to)), to[0]), to[1:]
		}
	}
	return Change[T]{Removed: append(change.Removed, from...), Added: append(change.Added, to...)}
}

// Empty reports whether nothing was removed or added.
func (c Change[T]) Empty() bool { return len(c.Removed)+len(c.Added) == 0 }

func (c Change[T]) appendSection(lines []string, heading string, limit int) []string {
	return appendSection(lines, heading, len(c.Removed)+len(c.Added), limit, func(yield func(string) bool) {
		for i, sign := range []string{"- ", "+ "} {
			for _, item := range [...][]T{c.Removed, c.Added}[i] {
				if !yield(fmt.Sprint(sign, item)) {
					return
				}
			}
		}
	})
}

// Empty reports whether the two transitions are the same.
func (d Diff) Empty() bool {
	return d.Decisions.Empty() && d.SameGraph() && d.Capacities.Empty() && len(d.Scores) == 0
}

// SameGraph reports whether the controller is given the same in both transitions.
func (d Diff) SameGraph() bool {
	return d.Actions.Empty() && d.Edges.Empty() && d.Notifications.Empty() && d.Settings.Empty()
}

// Lines describes the differences: decisions first, then the graph, then
// scores. Each section is cut at limit lines, unless limit is 0.
func (d Diff) Lines(limit int) []string {
	lines := d.Decisions.appendSection(nil, decisionsHeading, limit)
	lines = d.Actions.appendSection(lines, actionsHeading, limit)
	lines = d.Edges.appendSection(lines, "edges:", limit)
	lines = d.Notifications.appendSection(lines, notificationsHeading, limit)
	lines = d.Settings.appendSection(lines, settingsHeading, limit)
	lines = d.Capacities.appendSection(lines, capacitiesHeading, limit)
	return appendSection(lines, scoresHeading, d.Scores.Count(), limit, d.Scores.All())
}

// AppendSection adds a heading and its items, if there are any, cut as by Shorten.
func AppendSection[Item any](lines []string, heading string, items []Item, limit int) []string {
	return appendSection(lines, heading, len(items), limit, slices.Values(items))
}

func appendSection[Item any](lines []string, heading string, count, limit int, items iter.Seq[Item]) []string {
	var body []string
	for item := range items {
		if len(body) == limit && isCut(count, limit) {
			body = append(body, andMore(count-limit))
			break
		}
		body = append(body, fmt.Sprint(item))
	}
	if len(body) > 0 {
		lines = append(lines, heading)
	}
	for _, line := range body {
		lines = append(lines, "  "+line)
	}
	return lines
}

// Shorten cuts a list of lines at limit, unless that is 0, and says how many it left out.
func Shorten(lines []string, limit int) []string {
	if !isCut(len(lines), limit) {
		return lines
	}
	return append(lines[:limit:limit], andMore(len(lines)-limit))
}

// isCut spares a list that is one over, since saying so would take a line too.
func isCut(count, limit int) bool { return limit != 0 && count > limit+1 }

func andMore(count int) string { return fmt.Sprintf("... and %d more", count) }
