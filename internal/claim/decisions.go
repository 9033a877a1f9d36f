package claim

import (
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// Picks returns a test for the decisions that make the claim true, in a cluster like the one that a course began with.
// It returns nil if the claim is not about a line of the summary.
func (c Claim) Picks(course *simulate.Course) func(transition.Decision) bool {
	switch test := c.test.(type) {
	case decided:
		primitives, _ := test.resolve(course) // a claim about nothing picks nothing
		return func(d transition.Decision) bool { return test.matches(d, primitives) }
	case fenced:
		return func(d transition.Decision) bool {
			return d.Verb == transition.VerbFence && d.To == test.node && (d.Fencing == transition.FenceOn) == test.unfence
		}
	}
	return nil
}

// IsDecision reports whether the claim is about a line of the summary.
func (c Claim) IsDecision() bool {
	switch c.test.(type) {
	case decided, fenced:
		return true
	}
	return false
}
