package engine

import (
	"context"
	"fmt"
	"sync"

	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// Round is one run of an engine.
type Round struct {
	Input      *cib.CIB
	Transition *transition.Transition
}

// Outcome records what a cluster did in one transition, or while it settled.
// Later changes to the cluster do not affect it.
type Outcome struct {
	// Rounds is never empty. Where a cluster has settled, the last found nothing to do.
	Rounds []Round
	// Idle is true if even the first round found nothing to do.
	Idle bool

	engine        Engine
	left          *simulate.Cluster
	before, after func() (*transition.Status, error)
}

// Transit schedules once and executes the graph, as far as any interruptions let it.
// If the graph cannot be run to its end, it returns the outcome as well as a [*simulate.StallError].
func Transit(ctx context.Context, e Engine, cluster *simulate.Cluster, interruptions ...simulate.Interruption) (*Outcome, error) {
	o := &Outcome{engine: e}
	graph, err := o.schedule(ctx, cluster.CIB)
	if err != nil {
		return nil, err
	}
	executed, err := cluster.Execute(graph, interruptions...)
	o.finish(cluster, executed.Idle && err == nil)
	return o, err
}

// Settle runs transitions until nothing is left to do. If that takes more than
// limit, or a graph cannot be run to its end, it returns the outcome as well as
// [simulate.ErrUnsettled] or a [*simulate.StallError].
func Settle(ctx context.Context, e Engine, cluster *simulate.Cluster, limit int) (*Outcome, error) {
	o := &Outcome{engine: e}
	transitions, err := cluster.Settle(func(c *cib.CIB) (*transition.Graph, error) { return o.schedule(ctx, c) }, limit)
	if len(o.Rounds) == 0 {
		return nil, err
	}
	o.finish(cluster, transitions == 0 && err == nil)
	return o, err
}

func (o *Outcome) schedule(ctx context.Context, c *cib.CIB) (*transition.Graph, error) {
	input := c.Clone()
	t, err := o.engine.Schedule(ctx, input)
	if err != nil {
		return nil, err
	}
	o.Rounds = append(o.Rounds, Round{Input: input, Transition: t})
	return &t.Graph, nil
}

func (o *Outcome) finish(cluster *simulate.Cluster, idle bool) {
	statusOf := func(c *cib.CIB) func() (*transition.Status, error) {
		return sync.OnceValues(func() (*transition.Status, error) { return scheduler.ReadStatus(c, scheduler.Options{}) })
	}
	o.Idle, o.left = idle, cluster.Clone()
	o.before, o.after = statusOf(o.Rounds[0].Input), statusOf(o.left.CIB)
}

// StatusBefore is the state that the first round began from, as our own scheduler reads it.
func (o *Outcome) StatusBefore() (*transition.Status, error) { return o.before() }

// StatusAfter is the state that was left, as our own scheduler reads it.
func (o *Outcome) StatusAfter() (*transition.Status, error) { return o.after() }

// Next tries one more transition, on a copy of the cluster that was left.
func (o *Outcome) Next(ctx context.Context) (*Outcome, error) {
	return Transit(ctx, o.engine, o.left.Clone())
}

// Summary lists the decisions, with the number of their transition if there were several.
func (o *Outcome) Summary() []string {
	var lines []string
	for i, round := range o.Rounds {
		prefix := ""
		if len(o.Rounds) > 2 {
			prefix = fmt.Sprintf("[%d] ", i+1)
		}
		for _, decision := range round.Transition.Decisions {
			lines = append(lines, prefix+decision.String())
		}
	}
	return lines
}

// Work says what a round set out to do: its decisions, or if it has none, its actions.
func (r Round) Work() []string {
	var lines []string
	for _, decision := range r.Transition.Decisions {
		lines = append(lines, decision.String())
	}
	if lines != nil {
		return lines
	}
	for _, action := range r.Transition.Graph.Synapses {
		lines = append(lines, outline.ActionName(action))
	}
	return lines
}
