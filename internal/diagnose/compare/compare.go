// Package compare finds what differs between two inputs, or between two
// schedulers on one input. Its results hold no value that could be a secret.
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
)

// Side is an input and the engine that schedules it.
type Side struct {
	Name   string
	CIB    *cib.CIB
	Engine engine.Engine
}

// Result is what changed from one side to the other.
type Result struct {
	From          string   `json:"from"`
	To            string   `json:"to"`
	Same          bool     `json:"same"`
	Configuration []Change `json:"configuration,omitempty"`
	State         []Change `json:"state,omitempty"`
	outline.Diff
}

// Sides schedules two sides and compares them.
func Sides(ctx context.Context, from, to Side) (*Result, error) {
	var a, b view
	both, ctx := errgroup.WithContext(ctx)
	both.Go(func() error { return a.read(ctx, from) })
	both.Go(func() error { return b.read(ctx, to) })
	if err := both.Wait(); err != nil {
		return nil, err
	}
	r := &Result{From: from.Name, To: to.Name, Diff: outline.Compare(a.outline, b.outline),
		Configuration: a.configuration.changesTo(b.configuration), State: a.state.changesTo(b.state)}
	r.Same = r.Empty() && len(r.Configuration)+len(r.State) == 0
	return r, nil
}

type view struct {
	outline              outline.Outline
	configuration, state facts
}

func (v *view) read(ctx context.Context, side Side) error {
	next, err := side.Engine.Schedule(ctx, side.CIB)
	if err != nil {
		return fmt.Errorf("%s: %w", side.Name, err)
	}
	status, err := scheduler.ReadStatus(side.CIB, scheduler.Options{})
	if err != nil {
		return fmt.Errorf("%s: %w", side.Name, err)
	}
	*v = view{outline.Of(next), configurationOf(side.CIB.Configuration()), stateOf(side.CIB, status)}
	return nil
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
	if r.Empty() {
		lines = append(lines, "The decisions, graph and scores are the same.")
	}
	return strings.Join(append(lines, r.Lines(limit)...), "\n") + "\n"
}
