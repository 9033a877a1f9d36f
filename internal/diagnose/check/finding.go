package check

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/cib"
)

// Finding is one surprise, however many events bring it about. Its Kind says whether it is only advice.
type Finding struct {
	// Number counts the findings from 1, and goes on through the advice.
	Number int `json:"number"`
	subject
	Summary string `json:"summary"`
	// Events bring it about. There are none for a finding in the configuration itself.
	Events []Event `json:"events,omitempty"`
	// Evidence comes from the first of the events.
	Evidence []string `json:"evidence"`
	Remedy   Remedy   `json:"remedy"`
	// Scenario is the file that it was saved as, if any.
	Scenario string `json:"scenario,omitempty"`

	resources []string // the ids of the top-level resources concerned, over all the events
	// options must not refer to the event's course, or it would all be kept.
	options func(resources []string) []Remedy
	witness witness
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

// Name is what a list of accepted findings calls it.
func (s subject) Name() string { return strings.TrimSuffix(string(s.Kind)+"/"+s.ID, "/") }

// gather merges the findings of the trials, worst first, and the advice after them.
func gather(trials []*Trial, standing []*Finding) (findings []*Finding) {
	bySubject := map[subject]*Finding{}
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
	return findings
}

// sortOut divides what was found into findings, advice and what has been accepted, and numbers the first two.
func (r *Result) sortOut(found []*Finding, accepted map[string]string) {
	numbers, arose := map[subject]int{}, map[string]bool{}
	r.Findings, r.Advice = []*Finding{}, []*Finding{}
	for _, f := range found {
		arose[f.Name()] = true
		if reason, isAccepted := accepted[f.Name()]; isAccepted {
			r.Accepted = append(r.Accepted, Acceptance{f.Name(), reason})
			continue
		}
		if f.Number = len(numbers) + 1; f.Kind.IsAdvice() {
			r.Advice = append(r.Advice, f)
		} else {
			r.Findings = append(r.Findings, f)
		}
		numbers[f.subject] = f.Number
	}
	for _, trial := range r.Trials {
		for _, f := range trial.found {
			if list := &trial.Findings; numbers[f.subject] != 0 {
				if f.Kind.IsAdvice() {
					list = &trial.Advice
				}
				*list = slices.Compact(slices.Sorted(slices.Values(append(*list, numbers[f.subject]))))
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(accepted)) {
		if !arose[name] {
			r.Notes = append(r.Notes, name+" is accepted, but does not arise.")
		}
	}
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
