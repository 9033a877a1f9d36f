package engine

import (
	"context"

	"example.org/pacelab/scheduler/simulate"
)

// Outcome is [simulate.Course].
type Outcome = simulate.Course

// Transit is [simulate.Cluster.Transit].
func Transit(ctx context.Context, e Engine, cluster *simulate.Cluster) (*Outcome, error) {
	return cluster.Transit(Planner(ctx, e))
}
