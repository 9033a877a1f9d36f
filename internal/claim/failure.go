package claim

import (
	"fmt"
	"slices"

	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// listedFailure claims an entry among the failed actions that a status display lists.
type listedFailure struct{ target }

func parseFailure(words []string) (test, error) {
	t, err := parseTarget(words[1:])
	return listedFailure{t}, err
}

func (c listedFailure) holds(outcome *simulate.Course) (bool, error) {
	primitives, err := c.resolve(outcome)
	if err != nil {
		return false, err
	}
	before, err := outcome.StatusBefore()
	return err == nil && slices.ContainsFunc(before.Failures, func(f transition.Failure) bool {
		return primitives.has(f.Resource) && c.allows(f.Node)
	}), err
}

func (listedFailure) observe(outcome *simulate.Course) []string {
	before, err := outcome.StatusBefore()
	if err != nil {
		return []string{err.Error()}
	}
	var lines []string
	for _, f := range before.Failures {
		lines = append(lines, fmt.Sprintf("%s on %s returned %d", f.Key, f.Node, f.Code))
	}
	return listing("failed actions", lines)
}
