package check

import (
	"context"
	"errors"
	"slices"

	"example.org/pacelab/harness/internal/shell"
)

// Remedy says what to do about a finding.
type Remedy struct {
	Advice string `json:"advice"`
	// Commands are pcs lines. They have been simulated: the finding went, and no other came.
	Commands []string `json:"commands,omitempty"`

	edits [][]string // the words after "pcs"
	// sacrifice is a resource that the advice owns to leaving stopped.
	sacrifice string
}

// Limits on the simulation of one finding's remedies.
const (
	maxOptions  = 4
	maxRetrials = 4
)

func remedy(advice string, edits ...[]string) Remedy {
	r := Remedy{Advice: advice, edits: edits}
	for _, edit := range edits {
		r.Commands = append(r.Commands, "pcs "+shell.Join(edit))
	}
	return r
}

func (r Remedy) sacrificing(resource string) Remedy {
	r.sacrifice = resource
	return r
}

func setMeta(resources []string, setting string) (edits [][]string) {
	for _, id := range resources {
		edits = append(edits, []string{"resource", "meta", id, setting})
	}
	return edits
}

func only(remedies ...Remedy) func([]string) []Remedy {
	return func([]string) []Remedy { return remedies }
}

// stickiness offers to hold some resources, and then all, where they are.
func stickiness(resources []string) []Remedy {
	const setting, few = "resource-stickiness=100", 3
	everything := remedy("Give resources stickiness, so that they stay where they run.", []string{"resource", "defaults", "update", setting})
	each := remedy("Give "+list(resources)+" stickiness, so that what runs stays where it is.", setMeta(resources, setting)...)
	switch {
	case len(resources) == 0:
		return nil
	case len(resources) > few:
		return []Remedy{everything, each}
	}
	return []Remedy{each, everything}
}

// chooseRemedy returns the first of a finding's options that works, or else its plain advice.
func (b *baseline) chooseRemedy(ctx context.Context, f *Finding, known map[subject]bool) Remedy {
	if f.options != nil {
		options := f.options(f.resources)
		for _, option := range options[:min(len(options), maxOptions)] {
			left, err := b.retry(ctx, option, f.Events)
			spoils := func(other *Finding) bool {
				return other.subject == f.subject || !(known[other.subject] || other.subject == subject{LeftStopped, option.sacrifice})
			}
			if err == nil && !slices.ContainsFunc(left, spoils) {
				return option
			}
		}
	}
	return f.Remedy
}

// retry applies a remedy to the input, and returns what is then found by a spread of the events.
func (b *baseline) retry(ctx context.Context, option Remedy, events []Event) ([]*Finding, error) {
	p := play{Cluster: b.given.Clone()}
	for _, edit := range option.edits {
		if err := p.pcs(edit...); err != nil {
			return nil, err
		}
	}
	changed, err := establish(ctx, p.CIB)
	if err != nil {
		return nil, err
	}
	if !changed.keeps(b) {
		return nil, errors.New("the remedy stops something")
	}
	found, possible := slices.Concat(changed.standing, changed.arrival.found), changed.events()
	for i := 0; i < len(events); i += (len(events) + maxRetrials - 1) / maxRetrials {
		// The remedy may have moved a resource that is to fail.
		at := slices.Index(possible, events[i])
		if at < 0 && events[i].Kind == Fail {
			at = slices.IndexFunc(possible, func(e Event) bool { return e.Resource == events[i].Resource })
		}
		if at >= 0 {
			trial, err := changed.try(ctx, possible[at])
			if err != nil {
				return nil, err
			}
			found = append(found, trial.found...)
		}
	}
	return found, nil
}

// keeps reports whether all that ran, or was promoted, in another settled cluster does in this one.
func (b *baseline) keeps(other *baseline) bool {
	return !other.settled || len(lost(other.state, b.state, primitive.isRunning))+len(lost(other.state, b.state, primitive.isPromoted)) == 0
}
