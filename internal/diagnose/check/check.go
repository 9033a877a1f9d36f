// Package check tries events on a cluster, and reports the harm that comes of them.
package check

import (
	"context"
	"slices"

	"example.org/pacelab/scheduler/cib"
)

// Result is what a check found. Its text and JSON hold no parameter values.
type Result struct {
	// Notes say what was assumed, and what could not be tried.
	Notes  []string `json:"notes,omitempty"`
	Trials []*Trial `json:"events"`
	// Findings are harms that the CIB alone proves. Advice rests on something that it cannot show.
	Findings []*Finding   `json:"findings"`
	Advice   []*Finding   `json:"advice"`
	Accepted []Acceptance `json:"accepted,omitempty"`

	base *baseline
}

// Acceptance is a finding, or a piece of advice, that the owner says is intended.
type Acceptance struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// Options adjust a check.
type Options struct {
	// Accept has a reason for each finding that is intended, by its name.
	Accept map[string]string
	// OnTrial, if set, is called after each event, by one goroutine at a time. The total can grow.
	OnTrial func(total int)
}

// Run settles a copy of a cluster, and tries each event on it.
func Run(ctx context.Context, document *cib.CIB, options Options) (*Result, error) {
	base, err := establish(ctx, document.Clone())
	if err != nil {
		return nil, err
	}
	trials, err := base.tryAll(ctx, exhaustiveEffort, options.OnTrial)
	if err != nil {
		return nil, err
	}
	result, found := &Result{Notes: append(base.notes, rebalancingNote(trials)...), Trials: trials, base: base}, base.conclude(trials)
	result.sortOut(found, options.Accept)
	return result, base.prescribe(ctx, slices.Concat(result.Findings, result.Advice), verdict{trials, found})
}

// conclude gathers all that was found. A check that put nothing to the test vouches for nothing.
func (b *baseline) conclude(trials []*Trial) []*Finding {
	found := gather(trials, b.standing)
	// What a single event already brings down needs no advice about several.
	fragile := map[string]bool{}
	for _, f := range found {
		fragile[f.ID] = fragile[f.ID] || f.Kind == LeftStopped || f.Kind == LeftUnpromoted
	}
	found = slices.DeleteFunc(found, func(f *Finding) bool { return (f.Kind == NoSecondChance || f.Kind == SecondLoss) && fragile[f.ID] })
	isTested := len(trials) > 1 && slices.ContainsFunc(b.primitives, func(p primitive) bool { return p.isRunning() && p.Managed && !p.isPlumbing() })
	if isTested || slices.ContainsFunc(found, func(f *Finding) bool { return !f.Kind.IsAdvice() }) {
		return found
	}
	return slices.Insert(found, 0, &Finding{
		subject:  subject{Kind: Untested},
		Summary:  "Nothing could be tested.",
		Evidence: []string{"No resource that the cluster manages is running once it has settled."},
		Remedy:   Remedy{Advice: "Check the cluster with its resources enabled and managed."},
		witness:  asItIs(b.steady.CIB),
	})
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
