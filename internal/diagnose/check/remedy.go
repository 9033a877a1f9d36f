package check

import (
	"context"
	"errors"
	"slices"
	"strings"

	"example.org/pacelab/internal/parallel"
	"example.org/pacelab/internal/syntax/pcs"
	"example.org/pacelab/internal/syntax/shell"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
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

const (
	// maxOptions is how many remedies are simulated for one finding.
	maxOptions = 4
	// manyFindings is the number past which first choices are simulated together.
	manyFindings = 8
)

func remedy(advice string, edits ...[]string) Remedy {
	r := Remedy{Advice: advice, edits: edits}
	for _, edit := range edits {
		r.Commands = append(r.Commands, "pcs "+shell.Join(edit))
	}
	if strings.Contains(strings.Join(r.Commands, " "), " pcmk__") {
		r.Advice += " An id that begins with pcmk__ is the one that 'pcs cluster cib-upgrade' gives."
	}
	return r
}

func (r Remedy) sacrificing(resource string) Remedy {
	r.sacrifice = resource
	return r
}

func setMeta(resource *transition.ResourceStatus, setting string) []string {
	if resource.Kind == cib.Bundle {
		return []string{"resource", "bundle", "update", resource.ID, "meta", setting}
	}
	return []string{"resource", "meta", resource.ID, setting}
}

func only(remedies ...Remedy) func([]*transition.ResourceStatus) []Remedy {
	return func([]*transition.ResourceStatus) []Remedy { return remedies }
}

// stickiness offers to hold some resources, and then all, where they are.
func stickiness(resources []*transition.ResourceStatus) []Remedy {
	const setting, few = "resource-stickiness=100", 3
	everything := remedy("Give resources stickiness, so that they stay where they run.", []string{"resource", "defaults", "update", setting})
	var names []string
	var edits [][]string
	for _, resource := range resources {
		if !slices.Contains(names, resource.ID) {
			names, edits = append(names, resource.ID), append(edits, setMeta(resource, setting))
		}
	}
	each := remedy("Give "+list(names)+" stickiness, so that what runs stays where it is.", edits...)
	switch {
	case len(names) == 0:
		return nil
	case len(names) > few:
		return []Remedy{everything, each}
	}
	return []Remedy{each, everything}
}

// proposal is a remedy on trial.
type proposal struct {
	*Finding
	option Remedy
}

// prescribe gives each finding the first of its options that works. The others keep their plain advice.
func (b *baseline) prescribe(ctx context.Context, findings []*Finding) error {
	known, options := map[subject]bool{}, map[*Finding][]Remedy{}
	var firstChoices []proposal
	for _, f := range findings {
		if known[f.subject] = true; f.options != nil {
			options[f] = f.options(f.resources)
		}
		if len(options[f]) > 0 {
			firstChoices = append(firstChoices, proposal{f, options[f][0]})
		}
	}
	if len(firstChoices) > manyFindings {
		b.adopt(ctx, firstChoices, known)
	}
	return parallel.Each(ctx, findings, func(ctx context.Context, _ int, f *Finding) error {
		for i, option := range options[f] {
			if i < maxOptions && f.Remedy.Commands == nil {
				b.adopt(ctx, []proposal{{f, option}}, known)
			}
		}
		return ctx.Err()
	})
}

// adopt simulates some proposals together. Unless that brings a finding that is not known, it adopts those whose finding goes.
func (b *baseline) adopt(ctx context.Context, proposals []proposal, known map[subject]bool) {
	left, err := b.retry(ctx, proposals)
	if err != nil {
		return
	}
	for s := range left {
		if !known[s] && !slices.ContainsFunc(proposals, func(p proposal) bool { return s == subject{LeftStopped, p.option.sacrifice} }) {
			return
		}
	}
	for _, p := range proposals {
		if !left[p.subject] {
			p.Remedy = p.option
		}
	}
}

// retry applies proposals to the input, and returns what is then found, with the first event of each one's finding, and the last of all.
func (b *baseline) retry(ctx context.Context, proposals []proposal) (left map[subject]bool, err error) {
	cluster := b.given.Clone()
	editor, events := pcs.ForCluster(cluster), map[Event]bool{}
	for _, p := range proposals {
		for _, edit := range p.option.edits {
			if err := editor.Apply(edit); err != nil {
				return nil, err
			}
		}
		if len(p.Events) > 0 {
			events[p.Events[0].anywhere()] = true
		}
	}
	if last := proposals[len(proposals)-1].Events; len(last) > 0 {
		events[last[len(last)-1].anywhere()] = true
	}
	changed, err := establish(ctx, cluster.CIB)
	if err != nil {
		return nil, err
	} else if !changed.keeps(b) {
		return nil, errors.New("the remedy stops something")
	}
	trials, err := changed.tryAll(ctx, slices.DeleteFunc(changed.events(), func(e Event) bool { return !events[e.anywhere()] }), Options{})
	if err != nil {
		return nil, err
	}
	left = map[subject]bool{}
	for _, f := range gather(trials, changed.standing) {
		left[f.subject] = true
	}
	return left, nil
}

// keeps reports whether all that ran, or was promoted, in another settled cluster does in this one.
func (b *baseline) keeps(other *baseline) bool {
	return !other.settled || len(lost(other.state, b.state, primitive.isRunning))+len(lost(other.state, b.state, primitive.isPromoted)) == 0
}
