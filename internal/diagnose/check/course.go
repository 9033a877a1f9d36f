package check

import (
	"context"
	"errors"

	"example.org/pacelab/internal/diagnose/invariant"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// maxTransitions is the fewest after which a scenario's settle gives up.
const maxTransitions = 10

// course is what a cluster did until it settled, or was given up on.
type course struct {
	rounds []round // none is idle
	rest   round   // the idle one, if it settled
	stall  error   // a *simulate.StallError, or simulate.ErrUnsettled
	left   *simulate.Cluster
}

// round is one transition.
type round struct {
	simulate.Round
	*state // before it
	broken []invariant.Violation
}

func follow(ctx context.Context, cluster *simulate.Cluster) (*course, error) {
	broken := map[*transition.Transition][]invariant.Violation{}
	followed, err := cluster.Follow(func(input *cib.CIB) (*transition.Transition, error) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		next, err := scheduler.Schedule(input, invariant.Reading())
		if err != nil {
			return nil, err
		}
		broken[next], err = invariant.Check(input, next)
		next.Causes.Inspector.Close()
		next.Causes = nil // They would keep the whole of the run in memory.
		return next, err
	}, simulate.DefaultLimit)
	if _, stalled := errors.AsType[*simulate.StallError](err); err != nil && !stalled && !errors.Is(err, simulate.ErrUnsettled) {
		return nil, err
	}
	c := &course{stall: err, left: cluster}
	for _, r := range followed.Rounds {
		c.rounds = append(c.rounds, round{r, index(r.Transition.Before), broken[r.Transition]})
	}
	if last := len(c.rounds) - 1; err == nil {
		c.rounds, c.rest = c.rounds[:last], c.rounds[last]
	}
	return c, nil
}

// first is the round that the course began with.
func (c *course) first() round {
	if len(c.rounds) == 0 {
		return c.rest
	}
	return c.rounds[0]
}

// last is the round at which the course came to rest, or to a halt.
func (c *course) last() round {
	if c.stall != nil {
		return c.rounds[len(c.rounds)-1]
	}
	return c.rest
}

func (c *course) inputs() []*cib.CIB {
	inputs := []*cib.CIB{c.first().Input}
	for _, r := range c.rounds[min(1, len(c.rounds)):] {
		inputs = append(inputs, r.Input)
	}
	return inputs
}

func (r round) isQuorate() bool { return value.IsTrue(r.Input.Header.HaveQuorum) }
