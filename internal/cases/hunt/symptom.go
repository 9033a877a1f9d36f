package hunt

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/diagnose/compare"
	"example.org/pacelab/internal/diagnose/invariant"
	"example.org/pacelab/internal/english"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// Kind is a way of going wrong: one of these, or the name of an invariant.
type Kind string

// The kinds that are not invariants.
const (
	Crash      Kind = "crash"
	Hang       Kind = "hang"
	Refusal    Kind = "refusal"
	Endless    Kind = "endless" // the cluster never settles
	Difference Kind = "difference"
)

// sort is what a symptom keeps while its input is reduced and renamed.
type sort struct {
	kind    Kind
	pattern string
	// ours says that our own scheduler has it too on that input, as it has the faults of the releases that it follows.
	ours bool
	// known says that it is ours, that the first of several engines has it, or that it is the crash of every release on an ordering of itself.
	known bool
}

// symptom is something wrong in what a scheduler made of an input.
type symptom struct {
	sort
	summary string
	details []string
	engine  engine.Engine
}

// safely turns a panic of our own scheduler into the error of a crash.
func safely(schedule func() (*transition.Transition, error)) (t *transition.Transition, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("pacelab %w: %v", engine.ErrCrashed, cause)
		}
	}()
	return schedule()
}

// breakdown is the symptom of an engine's error, if it has one. What a program printed can quote any part
// of the input, so only the place of a failed assertion is kept.
func breakdown(err error) []symptom {
	switch {
	case errors.Is(err, engine.ErrCrashed):
		place := regexp.MustCompile(`\b\w+\.c:\d+\b`).FindAllString(err.Error(), -1)
		s := symptom{sort: sort{kind: Crash, pattern: strings.Join(place[max(0, len(place)-1):], "")}, summary: "the scheduler crashes"}
		if s.pattern != "" {
			s.summary += ", at " + s.pattern
		}
		return []symptom{s}
	case errors.Is(err, engine.ErrHung):
		return []symptom{{sort: sort{kind: Hang}, summary: "the scheduler gives no answer in time"}}
	case errors.Is(err, engine.ErrRefused):
		return []symptom{{sort: sort{kind: Refusal}, summary: "the scheduler ends with an error on a valid input"}}
	}
	return nil
}

func violations(input *cib.CIB, t *transition.Transition) (symptoms []symptom, contradictory bool) {
	found, _ := invariant.Check(input, t) // It fails only past our own limits, and then has nothing to say.
	for _, v := range found {
		if v.Contradiction != "" {
			contradictory = true
		} else {
			symptoms = append(symptoms, symptom{sort: sort{kind: Kind(v.Invariant), pattern: v.Pattern}, summary: v.Message})
		}
	}
	return symptoms, contradictory
}

// unrest lets a cluster settle with every action succeeding, and has a symptom if it goes on for ever.
func unrest(input *cib.CIB, plan simulate.Planner) (symptoms []symptom, contradictory bool) {
	course, err := simulate.ClusterOf(input.Clone()).Follow(plan, simulate.DefaultLimit)
	if !errors.Is(err, simulate.ErrUnsettled) {
		return nil, false
	}
	last := course.Rounds[len(course.Rounds)-1]
	if reason, err := invariant.Restlessness(last.Input); err != nil || reason != "" {
		return nil, true
	} else if restsInSimulation(last.Input, plan) {
		return nil, false
	}
	// A loop can take two transitions.
	var tasks, work []string
	for _, round := range course.Rounds[len(course.Rounds)-2:] {
		work = append(work, round.Work()...)
		for _, a := range round.Transition.Graph.Synapses {
			if a.Kind != transition.PseudoEvent && a.Task != transition.Notify && (a.Task != transition.Monitor || len(round.Transition.Decisions) == 0) {
				tasks = append(tasks, string(a.Task))
			}
		}
	}
	pattern := english.And.Join(slices.Compact(slices.Sorted(slices.Values(tasks))))
	return []symptom{{
		sort: sort{kind: Endless, pattern: pattern}, summary: "the cluster never settles, but repeats " + pattern,
		details: outline.Shorten(slices.Compact(slices.Sorted(slices.Values(work))), detailLimit),
	}}, false
}

// restsInSimulation reports whether a cluster comes to rest when its graphs are run as crm_simulate runs them.
// A loop that needs our model of the controller and the agents is not surely the scheduler's.
func restsInSimulation(input *cib.CIB, plan simulate.Planner) bool {
	const transitions = 5
	document := input.Clone()
	for i := range transitions {
		next, err := plan(document)
		if err != nil || !slices.ContainsFunc(next.Graph.Synapses, func(a *transition.Action) bool { return !a.Pseudo && a.Task != transition.Notify }) {
			return true
		}
		status, err := scheduler.ReadStatus(document, scheduler.Options{})
		simulation := simulate.Simulation{CIB: document, Clock: input.Date().Add(time.Duration(i+1) * time.Second)}
		if err != nil || simulation.Execute(&next.Graph, status, nil) != nil {
			return true
		}
	}
	return false
}

const detailLimit = 8

// verdict is what one engine made of an input. It has no transition if the engine failed, or was left to settle.
type verdict struct {
	transition *transition.Transition
	symptoms   []symptom
}

func (v verdict) has(wanted symptom) bool {
	return slices.ContainsFunc(v.symptoms, func(s symptom) bool { return s.sort == wanted.sort })
}

func judge(ctx context.Context, e engine.Engine, input *cib.CIB, settle bool) (v verdict) {
	plan := func(c *cib.CIB) (*transition.Transition, error) {
		return safely(func() (*transition.Transition, error) { return e.Schedule(ctx, c) })
	}
	var err error
	if settle {
		v.symptoms, _ = unrest(input, plan)
	} else if v.transition, err = plan(input); err != nil {
		v.symptoms = breakdown(err)
	} else {
		v.symptoms, _ = violations(input, v.transition)
	}
	return v
}

// examine returns all that is wrong with what some engines make of an input; with none, our own scheduler.
// To see a cluster settle takes many runs, and so is asked for.
func examine(ctx context.Context, engines []engine.Engine, input *cib.CIB, settle bool) (symptoms []symptom) {
	if len(engines) == 0 {
		return asOurs(judge(ctx, reader{}, input, settle).symptoms)
	}
	ours := judge(ctx, engine.Builtin{}, input, settle)
	var results []*transition.Transition
	var baseline verdict
	for i, e := range engines {
		theirs := judge(ctx, e, input, settle)
		if i == 0 && len(engines) > 1 {
			baseline = theirs
		}
		for _, s := range theirs.symptoms {
			shared := ours.has(s)
			s.known = shared || baseline.has(s) || (s.kind == Crash && invariant.OrdersItself(input))
			s.engine, s.ours = e, shared
			symptoms = append(symptoms, s)
		}
		results = append(results, theirs.transition)
	}
	if len(engines) == 1 && isComparable(engines[0]) {
		engines, results = []engine.Engine{engine.Builtin{}, engines[0]}, []*transition.Transition{ours.transition, results[0]}
	}
	// Any other symptom that is new says more than a difference does.
	if slices.Contains(results, nil) || slices.ContainsFunc(symptoms, func(s symptom) bool { return !s.known }) {
		return symptoms
	}
	for i := 1; i < len(results); i++ {
		if difference := compare.Transitions(results[0], results[i]); !difference.Same {
			symptoms = append(symptoms, symptom{
				sort: sort{kind: Difference, pattern: difference.Depth()}, engine: engines[i], details: difference.Lines(detailLimit),
				summary: fmt.Sprintf("its %s differ from those of %s", difference.Depth(), nameOf(engines[0])),
			})
		}
	}
	return symptoms
}

// isComparable reports whether an engine is of a release that ours can stand for.
func isComparable(e engine.Engine) bool {
	return !e.Release().Rules().Before(release.Known()[0])
}

// nameOf names an engine without its path, which is not for sharing.
func nameOf(e engine.Engine) string {
	if e == (engine.Builtin{}) {
		return e.String()
	}
	return "Pacemaker " + e.Release().String()
}

// reader is our own scheduler, with what the invariants need in place of scores.
type reader struct{ engine.Builtin }

func (reader) Schedule(ctx context.Context, c *cib.CIB) (*transition.Transition, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return scheduler.Schedule(c, invariant.Reading())
}

func asOurs(symptoms []symptom) []symptom {
	for i := range symptoms {
		symptoms[i].engine, symptoms[i].ours, symptoms[i].known = engine.Builtin{}, true, true
	}
	return symptoms
}
