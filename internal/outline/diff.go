package outline

import (
	"cmp"
	"fmt"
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
	Scores        []ScoreChange  `json:"scores,omitempty"`
}

// Change lists what only the old transition has, and what only the new one has.
type Change[T comparable] struct {
	Removed []T `json:"removed,omitempty"`
	Added   []T `json:"added,omitempty"`
}

// ScoreChange is a score that differs. Old or New is empty where a transition lacks it.
type ScoreChange struct {
	Cell
	Old string `json:"old,omitempty"`
	New string `json:"new,omitempty"`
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
			change.Removed, from = append(change.Removed, from[0]), from[1:]
		default:
			change.Added, to = append(change.Added, to[0]), to[1:]
		}
	}
	return Change[T]{Removed: append(change.Removed, from...), Added: append(change.Added, to...)}
}

// scoreChanges walks two sorted lists together.
func scoreChanges(from, to []Score) (changes []ScoreChange) {
	for len(from)+len(to) > 0 {
		var change ScoreChange
		switch both := len(from) > 0 && len(to) > 0; {
		case both && from[0] == to[0]:
			from, to = from[1:], to[1:]
			continue
		case both && from[0].Cell == to[0].Cell:
			change, from, to = ScoreChange{from[0].Cell, from[0].Value, to[0].Value}, from[1:], to[1:]
		case len(to) == 0 || (both && from[0].Cell.compare(to[0].Cell) < 0):
			change, from = ScoreChange{Cell: from[0].Cell, Old: from[0].Value}, from[1:]
		default:
			change, to = ScoreChange{Cell: to[0].Cell, New: to[0].Value}, to[1:]
		}
		if len(changes) == cap(changes) {
			changes = slices.Grow(changes, len(changes)) // append alone would copy millions many times
		}
		changes = append(changes, change)
	}
	return changes
}

// Empty reports whether nothing was removed or added.
func (c Change[T]) Empty() bool { return len(c.Removed)+len(c.Added) == 0 }

func (c Change[T]) lines() []string {
	var lines []string
	for _, item := range c.Removed {
		lines = append(lines, fmt.Sprint("- ", item))
	}
	for _, item := range c.Added {
		lines = append(lines, fmt.Sprint("+ ", item))
	}
	return lines
}

func (c ScoreChange) String() string {
	return fmt.Sprintf("%s (%s) on %s: %s -> %s", c.Resource, c.Stage, c.Node, cmp.Or(c.Old, "none"), cmp.Or(c.New, "none"))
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
	lines := AppendSection(nil, decisionsHeading, d.Decisions.lines(), limit)
	lines = AppendSection(lines, actionsHeading, d.Actions.lines(), limit)
	lines = AppendSection(lines, "edges:", d.Edges.lines(), limit)
	lines = AppendSection(lines, notificationsHeading, d.Notifications.lines(), limit)
	lines = AppendSection(lines, settingsHeading, d.Settings.lines(), limit)
	lines = AppendSection(lines, capacitiesHeading, d.Capacities.lines(), limit)
	return AppendSection(lines, scoresHeading, d.Scores, limit)
}

// AppendSection adds a heading and its items, if there are any, cut as by Shorten.
func AppendSection[Item any](lines []string, heading string, items []Item, limit int) []string {
	body := make([]string, len(items))
	for i, item := range items {
		if limit == 0 || i <= limit { // Shorten only counts the rest.
			body[i] = fmt.Sprint(item)
		}
	}
	if len(body) > 0 {
		lines = append(lines, heading)
	}
	for _, line := range Shorten(body, limit) {
		lines = append(lines, "  "+line)
	}
	return lines
}

// Shorten cuts a list of lines at limit, unless that is 0, and says how many it left out.
func Shorten(lines []string, limit int) []string {
	if limit == 0 || len(lines) <= limit+1 {
		return lines
	}
	return append(lines[:limit:limit], fmt.Sprintf("... and %d more", len(lines)-limit))
}
