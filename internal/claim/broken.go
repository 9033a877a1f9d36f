package claim

import (
	"fmt"
	"slices"

	"example.org/pacelab/internal/diagnose/invariant"
	"example.org/pacelab/internal/nearmiss"
	"example.org/pacelab/scheduler/simulate"
)

// broken claims that the scheduler breaks an invariant, and not because the configuration contradicts itself.
type broken struct {
	target
	invariant invariant.Name
}

func parseBroken(words []string) (test, error) {
	if len(words) != 2 && len(words) != 3 {
		return nil, errUsage
	}
	c := broken{invariant: invariant.Name(words[1])}
	if len(words) == 3 {
		c.resource = words[2]
	}
	var names []string
	for _, name := range invariant.Names() {
		names = append(names, string(name))
	}
	if !slices.Contains(names, words[1]) {
		return nil, fmt.Errorf("unknown invariant %q%s", words[1], nearmiss.Hint(words[1], names))
	}
	return c, nil
}

// covers returns the test for the violations that the claim is about.
func (c broken) covers(outcome *simulate.Course) (func(invariant.Violation) bool, error) {
	if c.resource == "" {
		return func(v invariant.Violation) bool { return v.Invariant == c.invariant }, nil
	}
	primitives, err := c.resolve(outcome)
	return func(v invariant.Violation) bool {
		return v.Invariant == c.invariant && slices.ContainsFunc(v.Resources, primitives.has)
	}, err
}

func (c broken) holds(outcome *simulate.Course) (bool, error) {
	covers, err := c.covers(outcome)
	if err != nil {
		return false, err
	}
	faults, err := invariant.Faults(outcome)
	return slices.ContainsFunc(faults, covers), err
}

func (broken) observe(outcome *simulate.Course) []string {
	faults, err := invariant.Faults(outcome)
	if err != nil {
		return []string{err.Error()}
	}
	var lines []string
	for _, fault := range faults {
		lines = append(lines, fault.String())
	}
	return listing("broken invariants", lines)
}

// Admits reports whether the claim states a violation in an outcome, and so makes it a known exception.
func (c Claim) Admits(outcome *simulate.Course, v invariant.Violation) bool {
	stated, is := c.test.(broken)
	if !is {
		return false
	}
	covers, err := stated.covers(outcome)
	return err == nil && covers(v)
}
