package simulate

import (
	"errors"
	"fmt"

	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// ErrUnsettled means that a cluster still had something to do after the transitions that it was allowed.
var ErrUnsettled = errors.New("the cluster has not settled")

// DefaultLimit is the limit for those who have no reason for a number. It allows 10 transitions that run to their end and
// trigger no other, which is how a cluster goes round in circles. Those that agents and failures cut short may bring it to 100.
const DefaultLimit = -1

const (
	mostUntriggering = 10
	mostInAll        = 100
)

// Scheduler makes the next graph of a CIB.
type Scheduler func(*cib.CIB) (*transition.Graph, error)

// Schedule is the Scheduler that is built in.
func Schedule(c *cib.CIB) (*transition.Graph, error) {
	next, err := Plan(c)
	if err != nil {
		return nil, err
	}
	return &next.Graph, nil
}

// Planner is a Scheduler that returns all that it decided, for those who keep a record.
type Planner func(*cib.CIB) (*transition.Transition, error)

// Plan is the Planner that is built in.
func Plan(c *cib.CIB) (*transition.Transition, error) {
	return scheduler.Schedule(c, scheduler.Options{})
}

// Settle executes the graphs that a scheduler makes until one is idle, and returns how many were not. It goes on where
// a real cluster would wait for its next recheck, but ends when the controller gives up fencing a node.
// It fails with ErrUnsettled if it would take more transitions than the limit.
func (c *Cluster) Settle(schedule Scheduler, limit int) (transitions int, err error) {
	return c.settle(schedule, limit, func(Outcome) {})
}

func (c *Cluster) settle(schedule Scheduler, limit int, executed func(Outcome)) (transitions int, err error) {
	for untriggering := 0; ; {
		graph, err := schedule(c.CIB)
		if err != nil {
			return transitions, err
		}
		outcome, err := c.Execute(graph)
		if err == nil && (outcome.Idle || outcome.GaveUp) && c.awaitEscalation() {
			outcome.Triggers, outcome.GaveUp = true, false
		}
		executed(outcome)
		if err != nil || (outcome.Idle && !outcome.Triggers) {
			return transitions, err
		} else if outcome.Idle {
			continue
		}
		if transitions++; !outcome.Triggers {
			untriggering++
		}
		switch {
		case limit == DefaultLimit && (untriggering > mostUntriggering || transitions > mostInAll), limit != DefaultLimit && transitions > limit:
			return transitions, fmt.Errorf("%w after %d transitions", ErrUnsettled, transitions-1)
		case outcome.GaveUp:
			return transitions, nil
		}
	}
}

// Follow is Settle with a record, which begins with any rounds that [Cluster.Wait] has kept.
// The record comes with ErrUnsettled and with a [*StallError] too.
func (c *Cluster) Follow(plan Planner, limit int) (*Course, error) {
	course := c.beginCourse(plan)
	_, err := c.settle(course.schedule, limit, course.executed)
	if err == nil && course.last().GaveUp {
		// The last round is what the next recheck would try.
		if _, err = course.schedule(c.CIB); err == nil {
			course.executed(Outcome{GaveUp: true})
		}
	}
	return course.end(c.Clone(), err)
}

// Transit schedules once and executes the graph, as far as any interruptions let it, with a record like that of Follow.
func (c *Cluster) Transit(plan Planner, interruptions ...Interruption) (*Course, error) {
	course := c.beginCourse(plan)
	graph, err := course.schedule(c.CIB)
	if err != nil {
		return nil, err
	}
	outcome, err := c.Execute(graph, interruptions...)
	course.executed(outcome)
	return course.end(c.Clone(), err)
}

// Preview is [Cluster.Transit] on a copy of a CIB, which must not change while the record is in use.
// A graph that cannot be run to its end is an outcome too.
func Preview(document *cib.CIB, plan Planner) (course *Course, stalled bool, err error) {
	c, course := ClusterOf(document.Clone()), &Course{plan: plan}
	if document.Header != c.CIB.Header { // It has been given a date.
		document = c.CIB.Clone()
	}
	graph, err := course.begin(document)
	if err != nil {
		return nil, false, err
	}
	outcome, err := c.Execute(graph)
	course.executed(outcome)
	course, err = course.end(c, err)
	if _, isStall := errors.AsType[*StallError](err); isStall {
		return course, true, nil
	}
	return course, false, err
}

// Discard schedules once and runs nothing, as when an abort comes during the calculation. Its record is like that of Follow.
func (c *Cluster) Discard(plan Planner) (*Course, error) {
	course := c.beginCourse(plan)
	graph, err := course.schedule(c.CIB)
	if err != nil {
		return nil, err
	}
	outcome, _ := c.Clone().Execute(graph) // only to learn whether there was anything to do
	course.executed(Outcome{Idle: outcome.Idle, Triggers: true})
	return course.end(c.Clone(), nil)
}

// Wait lets the cluster settle in the midst of a command, as pcs does when it deletes, moves or restarts a resource.
// The rounds that did something are kept for the next Follow or Transit, so that the outage shows.
func (c *Cluster) Wait(plan Planner) error {
	course, err := c.Follow(plan, DefaultLimit)
	if err != nil {
		return err
	}
	if c.waited = course.Rounds[:len(course.Rounds)-1]; course.last().GaveUp {
		return fmt.Errorf("%w: a node cannot be fenced", ErrUnsettled)
	}
	return nil
}
