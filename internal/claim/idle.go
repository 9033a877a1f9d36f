package claim

import (
	"context"

	"example.org/pacelab/harness/engine"
)

// idle claims that nothing was done.
type idle struct{}

func (idle) subject() target { return target{} }

func (idle) holds(_ context.Context, outcome *engine.Outcome) (bool, error) {
	return outcome.Idle, nil
}

func (idle) observe(_ context.Context, outcome *engine.Outcome) []string {
	return listing("to do", work(outcome))
}

// unsettled claims that the state left behind needs another transition.
type unsettled struct{}

func (unsettled) subject() target { return target{} }

func (unsettled) holds(ctx context.Context, outcome *engine.Outcome) (bool, error) {
	next, err := outcome.Next(ctx)
	return err == nil && !next.Idle, err
}

func (unsettled) observe(ctx context.Context, outcome *engine.Outcome) []string {
	next, err := outcome.Next(ctx)
	if err != nil {
		return []string{err.Error()}
	}
	return listing("still to do", work(next))
}

// work leaves out the pseudo-actions of an idle transition.
func work(outcome *engine.Outcome) []string {
	if outcome.Idle {
		return nil
	}
	return outcome.Rounds[0].Work()
}
