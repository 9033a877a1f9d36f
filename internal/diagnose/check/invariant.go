package check

import (
	"slices"

	"example.org/pacelab/internal/diagnose/invariant"
)

// brokenInvariants finds transitions that break a promise of the scheduler's, although the configuration does not ask them to.
// One that cannot be run to its end is left to [observer.unrest].
func (o *observer) brokenInvariants() (found []*Finding) {
	for i, r := range append(slices.Clip(o.rounds), o.rest) {
		for _, v := range r.broken {
			if v.Contradiction != "" || v.Invariant == invariant.Runnable || len(v.Resources) == 0 {
				continue
			}
			found = append(found, &Finding{
				subject:  subject{BrokenInvariant, v.Resources[0]},
				Summary:  "The scheduler breaks its own rules for " + v.Resources[0] + ".",
				Evidence: []string{v.String()},
				Remedy:   Remedy{Advice: "This is likely a fault of Pacemaker's. Use --save to get a scenario for a report."},
				witness:  o.showing(append(slices.Repeat([]string{"transition"}, i+1), expectations(r.Transition.Decisions)...)...),
			})
		}
	}
	return found
}
