// Package compare finds what differs between two inputs, or between two
// schedulers or releases on one input. Its results hold no value that could be a secret.
package compare

import (
	"context"
	"fmt"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// Side is an input and the engine that schedules it.
type Side struct {
	Name   string
	CIB    *cib.CIB
	Engine engine.Engine
}

// withStatus has our own scheduler give the state that it reads anyway.
func (s Side) withStatus() Side {
	if ours, isOurs := s.Engine.(engine.Builtin); isOurs {
		s.Engine = ours.With(scheduler.Options{Scores: true, Utilization: true, Status: true})
	}
	return s
}

// Result is what changed from one side to the other.
type Result struct {
	From          string   `json:"from"`
	To            string   `json:"to"`
	Same          bool     `json:"same"`
	Configuration []Change `json:"configuration,omitempty"`
	State         []Change `json:"state,omitempty"`
	outline.Diff
	// Parameters name those that an action is given differently, where schedulers are compared.
	Parameters []string `json:"parameters,omitempty"`
	// Effects divide the Diff among the rules that make it, where releases are compared.
	Effects []*Effect `json:"effects,omitempty"`
}

// Inputs compares two inputs: what changed in them, and what is decided for them.
func Inputs(ctx context.Context, from, to Side) (*Result, error) {
	configuration := make(chan []Change, 1)
	go func() {
		configuration <- configurationOf(from.CIB.Configuration()).changesTo(configurationOf(to.CIB.Configuration()))
	}()
	r, answers, err := scheduleBoth(ctx, from.withStatus(), to.withStatus())
	if err != nil {
		return nil, err
	}
	var states [2]facts
	for i, side := range []Side{from, to} {
		status := answers[i].Before
		if status == nil {
			if status, err = scheduler.ReadStatus(side.CIB, scheduler.Options{}); err != nil {
				return nil, fmt.Errorf("%s: %w", side.Name, err)
			}
		}
		states[i] = stateOf(side.CIB, status)
	}
	r.Configuration, r.State = <-configuration, states[0].changesTo(states[1])
	r.Same = r.Same && len(r.Configuration)+len(r.State) == 0
	return r, nil
}

// Engines compares what two schedulers decide for one input, which each may have read in its own way.
func Engines(ctx context.Context, from, to Side) (*Result, error) {
	r, both, err := scheduleBoth(ctx, from, to)
	if err != nil {
		return nil, err
	}
	r.Parameters = parameterChanges(both[0].Transition, both[1].Transition)
	r.Same = r.Same && r.Parameters == nil
	return r, nil
}

// answer is what one side decides.
type answer struct {
	*transition.Transition
	outline outline.Outline
}

func scheduleBoth(ctx context.Context, from, to Side) (_ *Result, answers [2]answer, _ error) {
	both, ctx := errgroup.WithContext(ctx)
	for i, side := range []Side{from, to} {
		both.Go(func() error {
			next, err := side.Engine.Schedule(ctx, side.CIB)
			if err != nil {
				return fmt.Errorf("%s: %w", side.Name, err)
			}
			answers[i] = answer{next, outline.Of(next)}
			return nil
		})
	}
	if err := both.Wait(); err != nil {
		return nil, answers, err
	}
	diff := outline.Compare(answers[0].outline, answers[1].outline)
	return &Result{From: from.Name, To: to.Name, Diff: diff, Same: diff.Empty()}, answers, nil
}

// Text describes the differences, causes first. Unless full is set, it cuts long sections short.
func (r *Result) Text(full bool) string {
	if r.Same {
		return "no difference between " + r.From + " and " + r.To + "\n"
	}
	limit := 40
	if full {
		limit = 0
	}
	lines := []string{"--- " + r.From, "+++ " + r.To}
	lines = outline.AppendSection(lines, "configuration:", r.Configuration, limit)
	lines = outline.AppendSection(lines, "state:", r.State, limit)
	switch {
	case r.Empty() && r.Parameters == nil:
		lines = append(lines, "The decisions, graph and scores are the same.")
	case r.Effects == nil:
		lines = append(lines, r.Lines(limit)...)
	case r.Decisions.Empty():
		lines = append(lines, "The decisions are the same.")
	}
	return strings.Join(append(lines, effectLines(r.Effects, limit)...), "\n") + "\n"
}
