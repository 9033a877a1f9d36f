package check

import (
	"context"
	"errors"
	"slices"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// maxTransitions is what a scenario's settle allows.
const maxTransitions = 10

// course is what a cluster did until it settled, or was given up on.
type course struct {
	rounds []round // none is idle
	rest   round   // the idle one, if it settled
	stall  error   // a *simulate.StallError, or simulate.ErrUnsettled
}

// round is one transition.
type round struct {
	engine.Round
	*state  // before it
	outcome simulate.Outcome
}

func follow(ctx context.Context, cluster *simulate.Cluster) (*course, error) {
	c := &course{}
	for len(c.rounds) <= maxTransitions {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		input := cluster.CIB.Clone()
		next, err := scheduler.Schedule(input, scheduler.Options{Status: true})
		if err != nil {
			return nil, err
		}
		r := round{Round: engine.Round{Input: input, Transition: next}, state: index(next.Before)}
		r.outcome, err = cluster.Execute(&next.Graph)
		if _, stalled := errors.AsType[*simulate.StallError](err); stalled {
			c.rounds, c.stall = append(c.rounds, r), err
			return c, nil
		} else if err != nil || r.outcome.Idle {
			c.rest = r
			return c, err
		}
		c.rounds = append(c.rounds, r)
	}
	c.stall = simulate.ErrUnsettled
	return c, nil
}

// first is the round that the course began with.
func (c *course) first() round {
	if len(c.rounds) == 0 {
		return c.rest
	}
	return c.rounds[0]
}

func (c *course) inputs() []*cib.CIB {
	inputs := []*cib.CIB{c.first().Input}
	for _, r := range c.rounds[min(1, len(c.rounds)):] {
		inputs = append(inputs, r.Input)
	}
	return inputs
}

// triggersAnother reports whether a controller would run the scheduler again after the round.
// It does after an unexpected result, and when a node, an attribute or the history changes under it.
func (r round) triggersAnother() bool {
	return len(r.outcome.Unexpected) > 0 || r.hasPendingWork() || slices.ContainsFunc(r.Transition.Graph.Synapses, func(a *transition.Action) bool {
		switch a.Task {
		case transition.Fence, transition.Shutdown, transition.ClearFailCount, transition.Delete, transition.DeleteHistory:
			return true
		case transition.Start, transition.Stop, transition.Promote, transition.Demote:
			if a.Resource != nil {
				// A connection brings its node up or down, and these agents set attributes.
				p, known := r.byID[a.Resource.Name]
				return known && (p.Agent.IsConnection() || p.promotable || p.Agent.Type == "ping" || p.Agent.Type == "attribute")
			}
		default:
		}
		return false
	})
}

func (r round) hasPendingWork() bool {
	return slices.ContainsFunc(r.primitives, func(p primitive) bool { return p.PendingTask != "" })
}
