// Package check tries every single event on a cluster, and reports what will surprise its owner.
package check

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"example.org/pacelab/internal/parallel"
	"example.org/pacelab/scheduler/cib"
)

// Result is what a check found. Its text and JSON hold no parameter values.
type Result struct {
	// Notes say what was assumed, and what could not be tried.
	Notes    []string   `json:"notes,omitempty"`
	Trials   []*Trial   `json:"events"`
	Findings []*Finding `json:"findings"`
}

// Options adjust a check.
type Options struct {
	// OnTrial, if set, is called after each of the total events, by one goroutine at a time.
	OnTrial func(total int)
}

// Run settles a copy of a cluster, and tries each event on it.
func Run(ctx context.Context, document *cib.CIB, options Options) (*Result, error) {
	base, err := establish(ctx, document.Clone())
	if err != nil {
		return nil, err
	}
	trials, err := base.tryAll(ctx, base.events(), options)
	if err != nil {
		return nil, err
	}
	result := &Result{Notes: append(base.notes, rebalancingNote(trials)...), Trials: trials, Findings: gather(trials, base.standing)}
	return result, base.prescribe(ctx, result.Findings)
}

// tryAll returns the trial of the input itself, and then those of some events.
func (b *baseline) tryAll(ctx context.Context, events []Event, options Options) ([]*Trial, error) {
	trials, progress := make([]*Trial, len(events)), sync.Mutex{}
	err := parallel.Each(ctx, events, func(ctx context.Context, i int, event Event) (err error) {
		if trials[i], err = b.try(ctx, event); err != nil {
			return fmt.Errorf("when %s: %w", event, err)
		}
		if options.OnTrial != nil {
			progress.Lock()
			defer progress.Unlock()
			options.OnTrial(len(events))
		}
		return nil
	})
	return slices.Insert(trials, 0, b.arrival), err
}

// rebalancingNote is no finding: moving what has no stickiness is the default, and some owners want it.
func rebalancingNote(trials []*Trial) []string {
	var resources, events []string
	for _, trial := range trials {
		if len(trial.rebalanced) > 0 {
			resources, events = append(resources, trial.rebalanced...), append(events, trial.Event.String())
		}
	}
	if resources == nil {
		return nil
	}
	return []string{"For want of resource-stickiness, the cluster evens out its load by moving " + list(resources) +
		" between untouched nodes when " + list(events) + "."}
}
