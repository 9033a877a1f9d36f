package claim

import (
	"example.org/pacelab/scheduler/simulate"
)

// idle claims that nothing was done.
type idle struct{}

func (idle) subject() target { return target{} }

func (idle) holds(outcome *simulate.Course) (bool, error) {
	return outcome.Idle, nil
}

func (idle) observe(outcome *simulate.Course) []string {
	return listing("to do", work(outcome))
}

// unsettled claims that the state left behind needs another transition.
type unsettled struct{}

func (unsettled) subject() target { return target{} }

func (unsettled) holds(outcome *simulate.Course) (bool, error) {
	next, err := outcome.Next()
	return err == nil && !next.Idle, err
}

func (unsettled) observe(outcome *simulate.Course) []string {
	next, err := outcome.Next()
	if err != nil {
		return []string{err.Error()}
	}
	return listing("still to do", work(next))
}

// work leaves out the pseudo-actions of an idle transition.
func work(outcome *simulate.Course) []string {
	if outcome.Idle {
		return nil
	}
	return outcome.Rounds[0].Work()
}
