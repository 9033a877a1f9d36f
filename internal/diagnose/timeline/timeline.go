// Package timeline lists the transitions of a cluster's saved scheduler inputs in time order.
package timeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.org/pacelab/internal/cases/input"
	"example.org/pacelab/internal/nearmiss"
	"example.org/pacelab/internal/terminal"
	"example.org/pacelab/scheduler/cib"
)

// Timeline is what a cluster did.
type Timeline struct {
	// Transitions are those that pass the filter, earliest first.
	Transitions []*Transition `json:"transitions"`
	// Inputs counts the distinct inputs that were read, whatever the filter.
	Inputs int `json:"inputs"`
	// Damaged has a message for each file that could not be read.
	Damaged []string `json:"damaged,omitempty"`
	// Skipped has a message for each sound file that may be or hold an input, and was not read.
	Skipped []string `json:"skipped,omitempty"`
	// Notes say what reading assumed or dropped. Each stands once, after the name of the first input that has it.
	Notes []string `json:"notes,omitempty"`
}

// Options narrow a timeline.
type Options struct {
	Filter
	// Loader chooses the release.
	Loader cib.Loader
	Opener input.Opener
	// Progress, if set, hears often what share of the reports has been read, from 0 to 1.
	Progress func(share float64)
}

// Read schedules, side by side, every input of some archives, folders or files.
func Read(ctx context.Context, reports []string, options Options) (*Timeline, error) {
	r := reader{Options: options, distinct: map[identity]*Transition{}, noted: map[string]string{}, resources: names{}, nodes: names{}}
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	visitor := input.Visitor{
		Input: func(file *input.Source) error {
			workers.Go(func() error { r.add(file); return nil })
			return ctx.Err()
		},
		Skipped: func(name, reason string) { r.skipped = append(r.skipped, terminal.Line(name+": "+reason)) },
	}
	var err error
	meters := options.meters(reports)
	for i := 0; i < len(reports) && err == nil; i++ {
		visitor.Progress = meters[i]
		err = options.Opener.Walk(ctx, reports[i], visitor)
	}
	if err = cmp.Or(workers.Wait(), err); err != nil {
		return nil, err
	}
	return r.finish(reports)
}

// meters turn the bytes read of each report into progress through all of them.
func (o Options) meters(reports []string) []func(int64) {
	meters, total := make([]func(int64), len(reports)), int64(1)
	for i := 0; i < len(reports) && o.Progress != nil; i++ {
		before := total
		total += input.Size(reports[i])
		meters[i] = func(read int64) { o.Progress(min(1, float64(before+read)/float64(total))) }
	}
	return meters
}

type reader struct {
	Options

	mutex            sync.Mutex
	distinct         map[identity]*Transition
	damaged, skipped []string
	noted            map[string]string // for each note, the first input that has it
	resources, nodes names
}

func (r *reader) add(file *input.Source) {
	run, err := schedule(file, r.Loader)
	var t *Transition
	if err == nil {
		t = run.describe(r.Filter)
	}

	r.mutex.Lock()
	defer r.mutex.Unlock()
	if err != nil {
		r.damaged = append(r.damaged, terminal.Line(err.Error()))
		return
	}
	for _, note := range run.notes {
		if first, seen := r.noted[note]; !seen || compareNames(t.Input, first) < 0 {
			r.noted[note] = t.Input
		}
	}
	for resource := range run.ancestry {
		r.resources[resource] = true
	}
	for _, node := range run.Before.Nodes {
		r.nodes[node.Name] = true
	}
	if twin := r.distinct[t.identity]; twin == nil || cmp.Or(cmp.Compare(t.masked, twin.masked), compareNames(t.Input, twin.Input)) < 0 {
		r.distinct[t.identity] = t
	}
}

func (r *reader) finish(reports []string) (*Timeline, error) {
	slices.Sort(r.damaged)
	if len(r.distinct) == 0 {
		if r.damaged == nil {
			r.damaged = []string{"there is no pe-input, pe-warn or pe-error file in " + strings.Join(reports, " or ") + "; only the DC of the moment saves them"}
		}
		return nil, errors.New(strings.Join(append(r.damaged, r.skipped...), "\n"))
	}
	if err := errors.Join(r.resources.require("resource", r.Resources), r.nodes.require("node", r.Nodes)); err != nil {
		return nil, err
	}
	timeline := &Timeline{Transitions: []*Transition{}, Inputs: len(r.distinct), Damaged: slices.Compact(r.damaged), Skipped: r.skipped}
	for note, name := range r.noted {
		timeline.Notes = append(timeline.Notes, terminal.Line(name+": note: "+note))
	}
	slices.Sort(timeline.Notes)
	for _, t := range r.distinct {
		if r.passes(t) {
			timeline.Transitions = append(timeline.Transitions, t)
		}
	}
	slices.SortFunc(timeline.Transitions, func(a, b *Transition) int {
		return cmp.Or(a.Time.Compare(b.Time), slices.Compare(a.identity.version[:], b.identity.version[:]), compareNames(a.Input, b.Input))
	})
	return timeline, nil
}

// compareNames puts pe-input-9 before pe-input-10, and a file before its copy in a nested archive.
func compareNames(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b)) }

type names map[string]bool

// require keeps a mistyped filter from passing for a quiet cluster.
func (known names) require(kind string, wanted []string) error {
	for _, name := range wanted {
		if !known[name] {
			return fmt.Errorf("no input has a %s %q%s", kind, name, nearmiss.Hint(name, slices.Sorted(maps.Keys(known))))
		}
	}
	return nil
}
