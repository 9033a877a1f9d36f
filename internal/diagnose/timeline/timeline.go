// Package timeline tells what a cluster did, from its saved scheduler inputs and its logs.
//
// Reading (gather.go) keeps a small snapshot of each input and the telling lines of
// each log. The inputs give the plans and their causes. What became of a plan
// comes from the logs (logged.go) or, failing those, from the history in the next
// input (history.go). The same two sources give the events in between (event.go,
// changes.go), and following all of it gives the outages (outage.go).
package timeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"example.org/pacelab/internal/cases/input"
	"example.org/pacelab/internal/nearmiss"
	"example.org/pacelab/scheduler/cib"
)

// Timeline is what a cluster did. Its lists hold what passes the filter, earliest first.
type Timeline struct {
	Outages     []*Outage     `json:"outages,omitempty"`
	Transitions []*Transition `json:"transitions"`
	Events      []*Event      `json:"events,omitempty"`
	// Inputs counts the distinct inputs that were read, whatever the filter.
	Inputs int `json:"inputs"`
	// Damaged has a message for each file that could not be read.
	Damaged []string `json:"damaged,omitempty"`
	// Skipped has a message for each sound file that may be or hold an input, and was not read.
	Skipped []string `json:"skipped,omitempty"`
	// Notes say what reading assumed or dropped. Each stands once, after the name of the first input that has it.
	Notes []string `json:"notes,omitempty"`

	// Entries are the transitions and the events together.
	Entries []Entry `json:"-"`
	// Spans say where each resource ran, and what state each node was in.
	Spans []*Span `json:"-"`

	total int // transitions, whatever the filter
}

// Entry is either a transition or an event.
type Entry struct {
	Transition *Transition
	Event      *Event
}

// Time is when it happened.
func (e Entry) Time() time.Time {
	if e.Event != nil {
		return e.Event.Time
	}
	return e.Transition.Time
}

// Options say how to read a timeline.
type Options struct {
	Filter
	// Loader chooses the release.
	Loader cib.Loader
	Opener input.Opener
	// Zone is the one in which times are shown. If it is nil, that is the logs', or else the local one.
	Zone *time.Location
	// FullReasons keeps the values of parameters in agents' exit reasons.
	FullReasons bool
	// Progress, if set, hears often what share of the reports has been read, from 0 to 1.
	Progress func(share float64)
}

// Read goes through some archives, folders or files.
func Read(ctx context.Context, reports []string, options Options) (*Timeline, error) {
	g, err := gather(ctx, reports, options)
	if err != nil {
		return nil, err
	}
	snapshots := g.snapshots()
	if len(snapshots) == 0 && len(g.logs.Records) == 0 {
		if g.damaged == nil {
			g.damaged = []string{"there is no pe-input, pe-warn or pe-error file in " + strings.Join(reports, " or ") + ", and no log that tells of a cluster"}
		}
		return nil, errors.New(strings.Join(append(g.damaged, g.skipped...), "\n"))
	}
	s := newStory(g, snapshots)
	if err := errors.Join(require(s.ancestry, "resource", options.Resources), require(s.nodes, "node", options.Nodes)); err != nil {
		return nil, err
	}
	t := &Timeline{Transitions: []*Transition{}, Inputs: len(snapshots), Damaged: slices.Compact(g.damaged), Skipped: g.skipped, Notes: s.notes()}
	zone := cmp.Or(options.Zone, g.logs.Clock.Zone(), time.Local)
	sieve, err := options.sieve(zone, s.ancestry)
	if err != nil {
		return nil, err
	}
	for _, entry := range s.entries {
		if entry.Transition != nil {
			t.total++
		}
		if sieve.entry(entry) {
			t.add(entry, zone)
		}
	}
	for _, outage := range s.outages {
		if outage.Start, outage.End = outage.Start.In(zone), outage.End.In(zone); sieve.outage(outage) {
			t.Outages = append(t.Outages, outage)
		}
	}
	for _, span := range s.spans {
		if span.From, span.To = span.From.In(zone), span.To.In(zone); sieve.span(span) {
			t.Spans = append(t.Spans, span)
		}
	}
	if !options.FullReasons {
		t.editReasons(g.secrets.Hide)
	}
	return t, nil
}

func (t *Timeline) add(entry Entry, zone *time.Location) {
	if t.Entries = append(t.Entries, entry); entry.Event != nil {
		entry.Event.Time = entry.Event.Time.In(zone)
		t.Events = append(t.Events, entry.Event)
	} else {
		entry.Transition.Time = entry.Transition.Time.In(zone)
		t.Transitions = append(t.Transitions, entry.Transition)
	}
}

// DropReasons takes out the agents' exit reasons, which can hold secrets that no input shows.
func (t *Timeline) DropReasons() { t.editReasons(func(string) string { return "" }) }

func (t *Timeline) editReasons(edit func(string) string) {
	edited := map[string]string{"": ""}
	apply := func(reason *string) {
		if _, known := edited[*reason]; !known {
			edited[*reason] = edit(*reason)
		}
		*reason = edited[*reason]
	}
	for _, outage := range t.Outages {
		apply(&outage.ExitReason)
	}
	for _, event := range t.Events {
		apply(&event.ExitReason)
	}
	for _, step := range t.Transitions {
		for _, decision := range step.Decisions {
			for i := range decision.Steps {
				apply(&decision.Steps[i].ExitReason)
			}
		}
	}
}

// require keeps a mistyped filter from passing for a quiet cluster.
func require[V any](known map[string]V, kind string, wanted []string) error {
	for _, name := range wanted {
		if _, found := known[name]; !found {
			return fmt.Errorf("no input has a %s %q%s", kind, name, nearmiss.Hint(name, slices.Sorted(maps.Keys(known))))
		}
	}
	return nil
}
