package claim

import "example.org/pacelab/scheduler/simulate"

// deferred claims work that a real cluster would leave until its next recheck.
type deferred struct {
	of test // nil for any work
}

func parseDeferred(words []string) (test, error) {
	if len(words) == 1 {
		return deferred{}, nil
	}
	of, err := Parse(words[1:])
	return deferred{of.test}, err
}

func (c deferred) subject() target {
	if c.of == nil {
		return target{}
	}
	return c.of.subject()
}

func (c deferred) holds(outcome *simulate.Course) (bool, error) {
	if _, err := c.subject().resolve(outcome); err != nil {
		return false, err
	}
	later, err := outcome.Deferred()
	if later == nil || c.of == nil {
		return later != nil, err
	}
	return c.of.holds(later)
}

func (deferred) observe(outcome *simulate.Course) []string {
	later, err := outcome.Deferred()
	if err != nil {
		return []string{err.Error()}
	}
	var lines []string
	if later != nil {
		lines = work(later)
	}
	return listing("left until the next recheck", lines)
}
