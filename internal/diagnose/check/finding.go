package check

import (
	"cmp"
	"slices"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// Kind is a sort of surprise.
type Kind string

// The kinds of finding, in the order in which they are reported.
const (
	Cycle            Kind = "cycle"
	NeverSettles     Kind = "never-settles"
	Ignored          Kind = "ignored"
	LeftStopped      Kind = "left-stopped"
	LeftUnpromoted   Kind = "left-unpromoted"
	BlockedShutdown  Kind = "blocked-shutdown"
	Bystander        Kind = "bystander"
	SecondTransition Kind = "second-transition"
	Saturation       Kind = "saturation"
	Unprobed         Kind = "unprobed"
	Leftover         Kind = "leftover"
)

func (k Kind) rank() int {
	return slices.Index([]Kind{Cycle, NeverSettles, Ignored, LeftStopped, LeftUnpromoted, BlockedShutdown,
		Bystander, SecondTransition, Saturation, Unprobed, Leftover}, k)
}

// Finding is one surprise, however many events bring it about.
type Finding struct {
	subject
	Summary string `json:"summary"`
	// Events bring it about. There are none for a finding in the configuration itself.
	Events []Event `json:"events,omitempty"`
	// Evidence comes from the first of the events.
	Evidence []string `json:"evidence"`
	Remedy   Remedy   `json:"remedy"`
	// Scenario is the file that it was saved as, if any.
	Scenario string `json:"scenario,omitempty"`

	resources []*transition.ResourceStatus // the top-level resources concerned, over all the events
	options   func(resources []*transition.ResourceStatus) []Remedy
	witness   witness
}

// subject tells one finding from another.
type subject struct {
	Kind Kind `json:"kind"`
	// ID is the constraint, resource or node at fault, if there is just one.
	ID string `json:"id,omitempty"`
}

// witness is a scenario that shows a finding.
type witness struct {
	input *cib.CIB
	lines []string
}

// gather merges the findings of the trials, and tells each trial the numbers of its own.
func gather(trials []*Trial, standing []*Finding) []*Finding {
	findings, bySubject := []*Finding{}, map[subject]*Finding{}
	merge := func(finding *Finding) *Finding {
		first := bySubject[finding.subject]
		if first == nil {
			bySubject[finding.subject], findings = finding, append(findings, finding)
			return finding
		}
		first.resources = append(first.resources, finding.resources...)
		return first
	}
	for _, finding := range standing {
		merge(finding)
	}
	for _, trial := range trials {
		for _, finding := range trial.found {
			if merged := merge(finding); !slices.Contains(merged.Events, trial.Event) {
				merged.Events = append(merged.Events, trial.Event)
			}
		}
	}
	slices.SortStableFunc(findings, func(a, b *Finding) int { return cmp.Compare(a.Kind.rank(), b.Kind.rank()) })
	for _, trial := range trials {
		for _, finding := range trial.found {
			trial.Findings = append(trial.Findings, 1+slices.Index(findings, bySubject[finding.subject]))
		}
		trial.Findings = slices.Compact(slices.Sorted(slices.Values(trial.Findings)))
	}
	return findings
}

// distinct drops repeats, and keeps the order.
func distinct(names []string) []string {
	seen := make(map[string]bool, len(names))
	return slices.DeleteFunc(names, func(name string) bool {
		repeated := seen[name]
		seen[name] = true
		return repeated
	})
}
