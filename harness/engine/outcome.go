package engine

import (
	"context"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// Planner lets a simulated cluster use an engine.
func Planner(ctx context.Context, e Engine) simulate.Planner {
	return func(c *cib.CIB) (*transition.Transition, error) { return e.Schedule(ctx, c) }
}

// Outcome is [simulate.Course].
type Outcome = simulate.Course

// Transit is [simulate.Cluster.Transit].
func Transit(ctx context.Context, e Engine, cluster *simulate.Cluster) (*Outcome, error) {
	return cluster.Transit(Planner(ctx, e))
}
