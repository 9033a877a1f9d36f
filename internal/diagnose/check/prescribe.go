package check

import (
	"context"
	"errors"
	"slices"

	"example.org/pacelab/internal/syntax/pcs"
)

const (
	// maxOptions is how many remedies are simulated for one finding.
	maxOptions = 4
	// remedyEffort bounds the work of simulating remedies, in events times primitives times nodes. One check more is always allowed.
	remedyEffort = 1_500_000
)

// proposal is a remedy on trial.
type proposal struct {
	*Finding
	option Remedy
}

// prescribe gives each finding the first of its options that works. The others keep their plain advice.
// Each try is a whole check, so where there are too many for that, the first choices are tried together.
func (b *baseline) prescribe(ctx context.Context, findings []*Finding, known verdict) error {
	tries := max(1, remedyEffort/b.effortOf(len(known.trials)))
	var firstChoices []proposal
	options := map[*Finding][]Remedy{}
	for _, f := range findings {
		if f.options != nil {
			options[f] = f.options(f.resources)
		}
		if len(options[f]) > 0 {
			firstChoices = append(firstChoices, proposal{f, options[f][0]})
		}
	}
	if len(firstChoices) > tries {
		// Advice is left out, lest it cost the findings their remedies.
		if firstChoices = slices.DeleteFunc(firstChoices, func(p proposal) bool { return p.Kind.IsAdvice() }); len(firstChoices) > tries {
			b.adopt(ctx, firstChoices, known)
			tries--
		}
	}
	for choice := range maxOptions {
		for _, f := range findings {
			if choice < len(options[f]) && f.Remedy.Commands == nil && tries > 0 && ctx.Err() == nil {
				b.adopt(ctx, []proposal{{f, options[f][choice]}}, known)
				tries--
			}
		}
	}
	return ctx.Err()
}

// verdict is all that a check finds.
type verdict struct {
	trials []*Trial
	found  []*Finding
}

func (v verdict) has(s subject) bool {
	return slices.ContainsFunc(v.found, func(f *Finding) bool { return f.subject == s })
}

// adopt simulates some proposals together. Unless that makes anything worse, it adopts those whose finding goes.
func (b *baseline) adopt(ctx context.Context, proposals []proposal, before verdict) {
	after, err := b.retry(ctx, proposals)
	if err != nil || (b.settled && isWorse(before, after, proposals)) {
		return
	}
	for _, p := range proposals {
		if !after.has(p.subject) {
			if p.Remedy = p.option; len(proposals) > 1 {
				p.Remedy.Advice += " It was simulated together with the other remedies."
			}
		}
	}
}

// isWorse reports whether there is a new finding, or an event now costs a service that it did not, other than one that a proposal gives up.
// To trade one piece of advice for another is no gain either.
func isWorse(before, after verdict, proposals []proposal) bool {
	isGivenUp := func(id string) bool {
		return id != "" && slices.ContainsFunc(proposals, func(p proposal) bool { return p.option.sacrifice == id })
	}
	for _, f := range after.found {
		isMinor := f.Kind.IsAdvice() && (!proposals[0].Kind.IsAdvice() || f.Kind == Stalls)
		if !isMinor && !before.has(f.subject) && !isGivenUp(f.ID) {
			return true
		}
	}
	// A remedy can move resources, so events are matched without their nodes.
	type sort struct {
		kind     EventKind
		resource string
	}
	costs := map[sort][]string{}
	for _, t := range before.trials {
		for _, event := range append([]Event{t.Event}, t.Alike...) {
			key := sort{event.Kind, event.Resource}
			costs[key] = append(costs[key], t.lost...)
		}
	}
	return slices.ContainsFunc(after.trials, func(t *Trial) bool {
		known, wasTried := costs[sort{t.Event.Kind, t.Event.Resource}]
		return wasTried && slices.ContainsFunc(t.lost, func(id string) bool { return !slices.Contains(known, id) && !isGivenUp(id) })
	})
}

// retry applies proposals to the input, and returns what a whole check then finds.
func (b *baseline) retry(ctx context.Context, proposals []proposal) (verdict, error) {
	cluster := b.given.Clone()
	editor := pcs.ForCluster(cluster)
	for _, p := range proposals {
		for _, edit := range p.option.edits {
			if err := editor.Apply(edit); err != nil {
				return verdict{}, err
			}
		}
	}
	changed, err := establish(ctx, cluster.CIB)
	if err != nil {
		return verdict{}, err
	} else if !changed.settled || !changed.keeps(b) {
		return verdict{}, errors.New("the remedy stops something")
	}
	if len(proposals) == 1 && changed.stillShows(ctx, proposals[0].Finding) {
		return verdict{}, errors.New("the remedy does not help")
	}
	trials, err := changed.tryAll(ctx, exhaustiveEffort, nil)
	if err != nil {
		return verdict{}, err
	}
	return verdict{trials, changed.conclude(trials)}, nil
}

// stillShows spares most remedies that fail a whole check, by trying the finding's first and last events alone.
func (b *baseline) stillShows(ctx context.Context, f *Finding) bool {
	found := slices.Concat(b.standing, b.arrival.found)
	for _, event := range b.events() {
		if len(f.Events) > 0 && (event == f.Events[0] || event == f.Events[len(f.Events)-1]) {
			if trial, _ := b.try(ctx, event, memory{}); trial != nil { // The whole check would meet any error again.
				found = append(found, trial.found...)
			}
		}
	}
	return verdict{found: found}.has(f.subject)
}

// keeps reports whether all that ran, or was promoted, in another settled cluster does in this one.
func (b *baseline) keeps(other *baseline) bool {
	return !other.settled || len(lost(other.state, b.state, primitive.isRunning))+len(lost(other.state, b.state, primitive.isPromoted)) == 0
}
