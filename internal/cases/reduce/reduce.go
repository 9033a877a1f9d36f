// Package reduce makes a small, shareable case of a pe-input: it takes parts out
// for as long as some claims hold, and scrubs what is left.
package reduce

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/cases/scrub"
	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/syntax/shell"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/simulate"
)

// Options say what must stay true, and what may be left in the result.
type Options struct {
	// Keep must all hold after one transition. With none, nothing is taken out.
	Keep []Condition
	// While, if set, must stay true as well. It is called concurrently.
	While func(context.Context, *cib.CIB) bool
	// AnyCause lets a decision that is kept come to have another root cause.
	AnyCause bool
	// Engine schedules for them; nil means [engine.Builtin].
	Engine engine.Engine
	// Date replaces the input's own. An input that has none is taken as of now.
	Date time.Time

	KeepNames bool // scrub, but leave host names and addresses
	NoScrub   bool // leave passwords and all else that is not taken out

	// OnProgress, if set, is called each time that the input has shrunk.
	OnProgress func(before, now Size)
	// OnSmaller, if set, gets what it has shrunk to, which is not scrubbed.
	OnSmaller func(*cib.CIB)
}

func (o Options) reduces() bool { return len(o.Keep) > 0 || o.While != nil }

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
	results, err := RunSeries(ctx, []*cib.CIB{input}, options)
	if err != nil {
		return nil, err
	}
	return results[0], nil
}

// RunSeries is [Run] for the inputs of one cluster, whose names and values are replaced alike in all. Only a lone input can be reduced.
func RunSeries(ctx context.Context, inputs []*cib.CIB, options Options) ([]*Result, error) {
	if len(inputs) > 1 && (options.reduces() || !options.Date.IsZero()) {
		return nil, errors.New("claims to keep, and a date, apply to one input and not to several")
	}
	g := goal{conditions: options.Keep, while: options.While, engine: cmp.Or(options.Engine, engine.Engine(engine.Builtin{}))}
	results := make([]*Result, len(inputs))
	for i, input := range inputs {
		settled, err := settle(input, options.Date)
		if err != nil {
			return nil, err
		}
		size := SizeOf(settled)
		result := &Result{CIB: settled, Before: size, After: size, Keep: options.Keep}
		if options.reduces() {
			if result.CIB, err = shrink(ctx, settled, size, g, options); err != nil {
				return nil, err
			}
			result.After = SizeOf(result.CIB)
		}
		results[i] = result
	}
	if options.NoScrub {
		return results, nil
	}
	scrubbing := scrub.Options{KeepNames: options.KeepNames}
	if options.reduces() {
		scrubbing.Origin = inputs[0]
	}
	if err := scrubAll(ctx, results, g, scrubbing); err != nil {
		return nil, fmt.Errorf("nothing was written: %w", err)
	}
	return results, nil
}

// settle returns a copy that leaves nothing to the machine or to a vendor: it has a date, and upstream's release.
func settle(input *cib.CIB, date time.Time) (*cib.CIB, error) {
	settled := input.Clone()
	ToUpstream(settled)
	if date.IsZero() && !input.Date().IsZero() {
		return settled, nil
	} else if date.IsZero() {
		date = time.Now()
	}
	return settled, simulate.ClusterOf(settled).SetTime(date)
}

// ToUpstream turns the input of a vendor's build into one that the release of that number schedules alike,
// by setting the option whose default the vendor has changed.
func ToUpstream(input *cib.CIB) {
	upstream := input.Release.Upstream()
	if upstream.Has(release.SerialFencing) && !input.Release.Has(release.SerialFencing) &&
		cib.LiteralValue(input.Configuration().Options, option.ConcurrentFencing) == "" {
		input.SetOption(option.ConcurrentFencing, "true")
	}
	input.Release = upstream
}

func shrink(ctx context.Context, input *cib.CIB, size Size, g goal, options Options) (*cib.CIB, error) {
	if _, isOurs := g.engine.(engine.Builtin); isOurs && slices.ContainsFunc(g.conditions, func(c Condition) bool { return c.trouble == differs }) {
		return nil, errors.New(`"differs" needs a second scheduler: name one with --engine`)
	}
	g.heedsCauses = !options.AnyCause && slices.ContainsFunc(g.conditions, Condition.isAffirmedClaim)
	s := search{goal: g, best: input.Bare(), before: size, onProgress: options.OnProgress, onSmaller: options.OnSmaller}
	var err error
	if s.goal.causes, err = g.causesIn(ctx, s.best, true); err != nil {
		return nil, fmt.Errorf("there is nothing to reduce: %w", err)
	}
	err = s.run(ctx)
	return s.best, err
}

func scrubAll(ctx context.Context, results []*Result, g goal, options scrub.Options) error {
	originals := make([]*cib.CIB, len(results))
	for i, result := range results {
		originals[i] = result.CIB
	}
	copies, names, err := scrub.Series(originals, options)
	if err != nil {
		return err
	}
	renamed := make([]Condition, len(g.conditions))
	for i, condition := range g.conditions {
		if renamed[i], err = condition.renamed(names); err != nil {
			return err
		}
	}
	for i, result := range results {
		result.CIB, result.Nodes, result.Keep = copies[i], names.Nodes(), renamed
	}
	if g.conditions = renamed; len(renamed) == 0 && g.while == nil {
		return nil
	}
	if err := g.check(ctx, copies[0], true); err != nil {
		return fmt.Errorf("after scrubbing, %w", err)
	}
	return nil
}

func (c Condition) renamed(names *scrub.Renaming) (Condition, error) {
	words, err := shell.Split(c.String())
	if err != nil {
		return c, err
	}
	for i, word := range words {
		words[i] = names.Line(word)
	}
	if c.negated {
		return ParseCondition("! " + shell.Join(words[1:]))
	}
	return ParseCondition(shell.Join(words))
}
