// Package reach compares two schedulers on many inputs, to show how far a change reaches: which kinds of
// difference there are, on which inputs, and the smallest example of each. Its text holds no value that could be a secret.
package reach

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/cases/reduce"
	"example.org/pacelab/internal/diagnose/compare"
	"example.org/pacelab/internal/english"
	"example.org/pacelab/internal/parallel"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// Sample is an input that can be read as any release.
type Sample struct {
	Name string
	Load func(cib.Loader) (*cib.CIB, error)
}

// Scheduler is an engine, and the way in which it reads an input.
type Scheduler struct {
	engine.Engine
	Loader cib.Loader
}

// IsBuiltin reports whether the engine is our own.
func (s Scheduler) IsBuiltin() bool { return s.Engine == engine.Builtin{} }

func (s Scheduler) name() string {
	switch {
	case !s.IsBuiltin():
		return s.String()
	case s.Loader.Own:
		return s.String() + " as each input's own release"
	}
	return s.String() + " as " + s.Loader.Release.String()
}

// Read loads a sample. The release that wrote it stands for its vendor's build, or an upgrade would seem to change what the vendor chose.
func (s Scheduler) Read(sample Sample) (*cib.CIB, error) {
	document, err := sample.Load(s.Loader)
	if err != nil || !s.IsBuiltin() {
		return document, err
	}
	if writer, named := document.Writer(); named && writer != document.Release && writer.Upstream() == document.Release {
		return sample.Load(cib.Loader{Release: writer})
	}
	return document, nil
}

// Report is the reach of a change.
type Report struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Inputs counts those that were compared, and Differing those of them that are in some group.
	Inputs    int      `json:"inputs"`
	Differing int      `json:"differing"`
	Groups    []*Group `json:"groups"`
	// Skipped has the error of each input that neither scheduler takes.
	Skipped []error `json:"-"`
}

// Group is the inputs that differ in one way.
type Group struct {
	Kind    string   `json:"kind"`
	Inputs  []string `json:"inputs"`
	Example *Example `json:"example"`

	smallest Sample
	size     int
}

// pair is the two schedulers.
type pair [2]Scheduler

// Measure compares two schedulers on some samples. It tells progress how many are done.
func Measure(ctx context.Context, from, to Scheduler, samples []Sample, progress func(done int)) (*Report, error) {
	both, findings := pair{from, to}, make([]finding, len(samples))
	var done atomic.Int64
	err := parallel.Each(ctx, samples, func(ctx context.Context, i int, sample Sample) error {
		findings[i] = both.compare(ctx, sample)
		findings[i].results = nil // There can be thousands.
		progress(int(done.Add(1)))
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	r := &Report{From: from.name(), To: to.name(), Groups: []*Group{}}
	for i, f := range findings {
		r.add(samples[i], f)
	}
	slices.SortStableFunc(r.Groups, func(a, b *Group) int { return len(b.Inputs) - len(a.Inputs) })
	return r, parallel.Each(ctx, r.Groups, func(ctx context.Context, _ int, g *Group) error {
		g.Example = both.exemplify(ctx, g.smallest, g.Kind)
		return ctx.Err()
	})
}

func (r *Report) add(sample Sample, f finding) {
	if f.err != nil {
		r.Skipped = append(r.Skipped, f.err)
		return
	}
	if r.Inputs++; f.kinds != nil {
		r.Differing++
	}
	for _, kind := range f.kinds {
		at := slices.IndexFunc(r.Groups, func(g *Group) bool { return g.Kind == kind })
		if at < 0 {
			at, r.Groups = len(r.Groups), append(r.Groups, &Group{Kind: kind})
		}
		g := r.Groups[at]
		if g.Inputs = append(g.Inputs, sample.Name); len(g.Inputs) == 1 || f.size < g.size {
			g.smallest, g.size = sample, f.size
		}
	}
}

// finding is how one input differs.
type finding struct {
	kinds   []string
	results map[string]*compare.Result // by kind; none where a scheduler failed
	size    int
	err     error
}

func (p pair) compare(ctx context.Context, sample Sample) (f finding) {
	var (
		sides       [2]compare.Side
		transitions [2]*transition.Transition
		errs        [2]error
	)
	for i, s := range p {
		sides[i] = compare.Side{Name: sample.Name, Engine: s.Engine}
		if sides[i].CIB, errs[i] = s.Read(sample); errs[i] == nil {
			f.size = reduce.SizeOf(sides[i].CIB).Total()
			transitions[i], errs[i] = s.Schedule(ctx, sides[i].CIB)
		}
	}
	if errs[0] != nil && errs[1] != nil && failure(errs[0]) == failure(errs[1]) {
		if sides[0].CIB == nil {
			return finding{err: errs[0]}
		}
		return finding{err: errors.New(sample.Name + ": each scheduler " + failure(errs[0]))}
	}
	for i, which := range []string{"the first ", "the second "} {
		if errs[i] != nil {
			f.kinds = append(f.kinds, which+failure(errs[i]))
		}
	}
	if f.kinds != nil {
		return f
	}
	result := compare.Transitions(transitions[0], transitions[1])
	if result.Same {
		return f
	}
	f.results = map[string]*compare.Result{}
	for _, effect := range p.effects(ctx, sample, sides) {
		var names []string
		for _, rule := range effect.Rules {
			names = append(names, rule.Name)
		}
		kind := "because of " + strings.Join(names, " with ")
		f.kinds, f.results[kind] = append(f.kinds, kind), &compare.Result{Diff: effect.Diff}
	}
	if f.kinds == nil {
		kind := kindOf(result, transitions)
		f.kinds, f.results[kind] = []string{kind}, result
	}
	return f
}

// effects are those of the rules in which two releases differ. There are none between programs, whose rules cannot be switched.
func (p pair) effects(ctx context.Context, sample Sample, sides [2]compare.Side) []*compare.Effect {
	if !p[0].IsBuiltin() || !p[1].IsBuiltin() {
		return nil
	}
	result, err := compare.Releases(ctx, sides[0], sides[1], func(r release.Release) (*cib.CIB, error) { return sample.Load(cib.Loader{Release: r}) })
	if err != nil {
		return nil
	}
	return result.Effects
}

func failure(err error) string {
	switch {
	case errors.Is(err, engine.ErrCrashed):
		return "crashes"
	case errors.Is(err, engine.ErrHung):
		return "hangs"
	}
	return "refuses the input"
}

// kindOf names the weightiest part that differs and, of decisions, the verbs.
func kindOf(result *compare.Result, transitions [2]*transition.Transition) string {
	if result.Decisions.Empty() {
		return result.Depth() + " differ"
	}
	verbs := func(t *transition.Transition, lines []string) string {
		var verbs []string
		for _, decision := range t.Decisions {
			if _, changed := slices.BinarySearch(lines, decision.String()); changed {
				verbs = append(verbs, string(decision.Verb))
			}
		}
		slices.Sort(verbs)
		return cmp.Or(english.And.Join(slices.Compact(verbs)), "nothing")
	}
	return "decisions differ: " + verbs(transitions[1], result.Decisions.Added) + " in place of " + verbs(transitions[0], result.Decisions.Removed)
}
