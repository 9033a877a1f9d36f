// Package engine turns a CIB into a transition, with our scheduler or with any crm_simulate program.
package engine

import (
	"context"

	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// Engine is a scheduler. Its methods are safe to call concurrently.
type Engine interface {
	// Schedule returns the scores, decisions and required actions of the next
	// transition, at the CIB's execution date. It does not change the CIB.
	Schedule(context.Context, *cib.CIB) (*transition.Transition, error)
	// Release is the release of Pacemaker that the engine is, or matches.
	Release() Release
	// String names the engine for people.
	String() string
}

// Error is an engine's failure to schedule.
type Error struct {
	// Input is what it was given, if that was a CIB and not a file.
	Input *cib.CIB
	Err   error
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Planner lets a simulated cluster use an engine. Its errors are of the type [*Error].
func Planner(ctx context.Context, e Engine) simulate.Planner {
	return func(c *cib.CIB) (*transition.Transition, error) {
		t, err := e.Schedule(ctx, c)
		if err != nil {
			return nil, &Error{Input: c, Err: err}
		}
		return t, nil
	}
}

// Builtin is pacelab's own scheduler. It decides as the release of the CIB that it is given.
type Builtin struct{}

// Schedule implements [Engine].
func (b Builtin) Schedule(ctx context.Context, c *cib.CIB) (*transition.Transition, error) {
	return b.With(scheduler.Options{Scores: true, Utilization: true}).Schedule(ctx, c)
}

// With returns our scheduler with other parts in its transitions than scores and utilization.
func (Builtin) With(options scheduler.Options) Engine { return builtinWith{options: options} }

type builtinWith struct {
	Builtin
	options scheduler.Options
}

func (b builtinWith) Schedule(ctx context.Context, c *cib.CIB) (*transition.Transition, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return scheduler.Schedule(c, b.options)
}

// Release implements [Engine]. It is the release of a CIB that names no other.
func (Builtin) Release() Release { return Release{3, 0, 0} }

func (Builtin) String() string { return "pacelab" }
