// Package reduce makes a small, shareable case of a pe-input: it takes parts out
// for as long as some claims hold, and scrubs what is left.
package reduce

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/cases/scrub"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

// Options say what must stay true, and what may be left in the result.
type Options struct {
	// Keep must all hold after one transition. With none, nothing is taken out.
	Keep []Condition
	// Engine schedules for them; nil means [engine.Builtin].
	Engine engine.Engine
	// Date replaces the input's own. An input that has none is taken as of now.
	Date time.Time

	KeepNames bool // scrub, but leave host names and addresses
	NoScrub   bool // leave passwords and all else that is not taken out

	// OnProgress, if set, is called each time that the input has shrunk.
	OnProgress func(before, now Size)
}

// Result is a reduced input.
type Result struct {
	// CIB has a date, so that it is scheduled alike on any day.
	CIB           *cib.CIB
	Before, After Size
	// Keep are the conditions under the result's names.
	Keep []Condition
	// Nodes maps the node names that were replaced to their replacements.
	Nodes map[string]string
}

// Run reduces and scrubs a CIB, which it does not change. If a condition is
// false to begin with, the error is a [*FalseError].
func Run(ctx context.Context, input *cib.CIB, options Options) (*Result, error) {
	dated, err := withDate(input, options.Date)
	if err != nil {
		return nil, err
	}
	g := goal{options.Keep, cmp.Or(options.Engine, engine.Engine(engine.Builtin{}))}
	result := &Result{CIB: dated, Before: sizeOf(dated), Keep: options.Keep}
	if len(options.Keep) > 0 {
		if result.CIB, err = shrink(ctx, dated, g, options.OnProgress); err != nil {
			return nil, err
		}
	}
	result.After = sizeOf(result.CIB)
	if options.NoScrub {
		return result, nil
	}
	if err := result.scrub(ctx, g, scrub.Options{KeepNames: options.KeepNames, Origin: input}); err != nil {
		return nil, fmt.Errorf("nothing was written: %w", err)
	}
	return result, nil
}

func withDate(input *cib.CIB, date time.Time) (*cib.CIB, error) {
	dated := input.Clone()
	if own, _ := strconv.ParseInt(input.Header.ExecutionDate, 10, 64); date.IsZero() && own != 0 {
		return dated, nil
	} else if date.IsZero() {
		date = time.Now()
	}
	return dated, simulate.ClusterOf(dated).SetTime(date)
}

func shrink(ctx context.Context, input *cib.CIB, g goal, onProgress func(before, now Size)) (*cib.CIB, error) {
	if _, isOurs := g.engine.(engine.Builtin); isOurs && slices.ContainsFunc(g.conditions, func(c Condition) bool { return c.claim == nil }) {
		return nil, errors.New(`"differs" needs a second scheduler: name one with --engine`)
	}
	s := search{goal: g, best: input.Bare(), before: sizeOf(input), onProgress: onProgress}
	if err := g.check(ctx, s.best, true); err != nil {
		return nil, fmt.Errorf("there is nothing to reduce: %w", err)
	}
	err := s.run(ctx)
	return s.best, err
}

func (r *Result) scrub(ctx context.Context, g goal, options scrub.Options) error {
	scrubbed, err := scrub.Scrub(r.CIB, options)
	if err != nil {
		return err
	}
	r.CIB, r.Nodes, r.Keep = scrubbed.CIB, scrubbed.Names.Nodes(), make([]Condition, len(g.conditions))
	for i, condition := range g.conditions {
		if r.Keep[i], err = ParseCondition(scrubbed.Names.Line(condition.String())); err != nil {
			return err
		}
	}
	if g.conditions = r.Keep; len(r.Keep) == 0 {
		return nil
	}
	if err := g.check(ctx, r.CIB, true); err != nil {
		return fmt.Errorf("after scrubbing, %w", err)
	}
	return nil
}
