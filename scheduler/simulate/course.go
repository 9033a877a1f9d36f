package simulate

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// Course records what a cluster did in one transition, or while it settled.
// Later changes to the cluster do not affect it.
type Course struct {
	// Rounds is never empty. Where a cluster has settled, the last found nothing to do,
	// or is the fencing that the controller has given up on, and was not run.
	Rounds []Round
	// Idle is true if even the first round found nothing to do.
	Idle bool

	plan          Planner
	resting       bool // nothing has triggered the next round
	left          *Cluster
	before, after func() (*transition.Status, error)
}

// Round is one run of a scheduler, and what came of its graph.
type Round struct {
	Input      *cib.CIB
	Transition *transition.Transition
	Outcome
	// Deferred is true if a real cluster would have gone idle before this round, and left its work until the next recheck.
	Deferred bool
}

// beginCourse opens a record with the rounds that a command has waited for.
func (c *Cluster) beginCourse(plan Planner) *Course {
	course := &Course{Rounds: c.waited, plan: plan}
	c.waited = nil
	return course
}

func (course *Course) schedule(c *cib.CIB) (*transition.Graph, error) { return course.begin(c.Clone()) }

// begin opens a round with an input that will not change.
func (course *Course) begin(input *cib.CIB) (*transition.Graph, error) {
	next, err := course.plan(input)
	if err != nil {
		return nil, err
	}
	course.Rounds = append(course.Rounds, Round{Input: input, Transition: next})
	return &next.Graph, nil
}

func (course *Course) last() *Round { return &course.Rounds[len(course.Rounds)-1] }

func (course *Course) executed(outcome Outcome) {
	course.last().Outcome, course.last().Deferred = outcome, course.resting && !outcome.Idle
	course.resting = !outcome.Triggers && !outcome.Idle
}

// end closes the record with a cluster that will not change. There is none if the scheduler never answered.
func (course *Course) end(left *Cluster, err error) (*Course, error) {
	if len(course.Rounds) == 0 {
		return nil, err
	}
	course.Idle, course.left = len(course.Rounds) == 1 && course.Rounds[0].Idle && err == nil, left
	course.before, course.after = course.Rounds[0].statusBefore(), lazyStatus(course.left.CIB)
	return course, err
}

// statusBefore reads the input only if our scheduler was not asked for the status already.
func (r Round) statusBefore() func() (*transition.Status, error) {
	if status := r.Transition.Before; status != nil {
		return func() (*transition.Status, error) { return status, nil }
	}
	return lazyStatus(r.Input)
}

func lazyStatus(c *cib.CIB) func() (*transition.Status, error) {
	return sync.OnceValues(func() (*transition.Status, error) { return scheduler.ReadStatus(c, scheduler.Options{}) })
}

// StatusBefore is the state that the first round began from, as our own scheduler reads it.
func (course *Course) StatusBefore() (*transition.Status, error) { return course.before() }

// StatusAfter is the state that was left, as our own scheduler reads it.
func (course *Course) StatusAfter() (*transition.Status, error) { return course.after() }

// Left is the CIB that was left. It is for reading.
func (course *Course) Left() *cib.CIB { return course.left.CIB }

// Next tries one more transition, on a copy of the cluster that was left.
func (course *Course) Next() (*Course, error) { return course.left.Clone().Transit(course.plan) }

// Deferred returns the work that a real cluster would leave until its next recheck, or nil if there is none.
// That is the rest of the course from its first deferred round, or else the transition that would follow it.
func (course *Course) Deferred() (*Course, error) {
	if at := slices.IndexFunc(course.Rounds, func(r Round) bool { return r.Deferred }); at >= 0 {
		rest := *course
		rest.Rounds, rest.before = course.Rounds[at:], course.Rounds[at].statusBefore()
		return &rest, nil
	}
	if !course.resting {
		return nil, nil
	}
	next, err := course.Next()
	if err != nil || next.Idle {
		return nil, err
	}
	return next, nil
}

// Summary lists the decisions, with the number of their transition if there were several.
func (course *Course) Summary() []string {
	var lines []string
	for i, round := range course.Rounds {
		prefix := ""
		if len(course.Rounds) > 2 {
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
		name := []string{action.Label}
		if action.Node != nil {
			name = append(name, action.Node.Name)
		}
		lines = append(lines, strings.Join(name, " "))
	}
	return lines
}
