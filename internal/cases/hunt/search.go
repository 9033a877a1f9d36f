package hunt

import (
	"context"

	"example.org/pacelab/internal/cases/generate"
	"example.org/pacelab/internal/diagnose/invariant"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// origin is an input, and whether it stems from one of the user's, and so may hold secrets.
type origin struct {
	input   *cib.CIB
	private bool
}

// trial is an input that has been scheduled.
type trial struct {
	origin
	situations    []situation
	symptoms      []symptom
	contradictory bool
	asGiven       bool // it is one of the user's inputs, unchanged
}

// story takes a cluster through random events on our own scheduler. Without an input, the cluster is random too.
type story struct {
	origin
	seed    uint64
	asGiven bool

	trials      []*trial
	transitions int
}

const stepsPerStory = 10

func (s *story) tell(ctx context.Context, as release.Release) {
	if s.input == nil {
		var err error
		if s.input, err = generate.Cluster(s.seed).As(as); err != nil {
			return // that release cannot read it
		}
	}
	schedule := func(c *cib.CIB) (*transition.Graph, error) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		return s.try(c.Clone())
	}
	for range generate.Sequel(s.input, s.seed, stepsPerStory, schedule) {
	}
	if len(s.trials) == 0 || ctx.Err() != nil {
		return
	}
	s.trials[0].asGiven = s.asGiven
	last := s.trials[len(s.trials)-1]
	endless, contradictory := unrest(last.input, func(c *cib.CIB) (*transition.Transition, error) {
		s.transitions++
		return safely(func() (*transition.Transition, error) { return simulate.Plan(c) })
	})
	last.symptoms, last.contradictory = append(last.symptoms, asOurs(endless)...), last.contradictory || contradictory
}

func (s *story) try(input *cib.CIB) (*transition.Graph, error) {
	t := &trial{origin: origin{input, s.private}}
	s.trials, s.transitions = append(s.trials, t), s.transitions+1
	options := invariant.Reading()
	options.Causes = true // They show which rules were exercised.
	next, err := safely(func() (*transition.Transition, error) { return scheduler.Schedule(input, options) })
	if err != nil {
		t.symptoms = asOurs(breakdown(err))
		return nil, err
	}
	t.situations = situationsIn(next)
	broken, contradictory := violations(input, next)
	t.symptoms, t.contradictory = asOurs(broken), contradictory
	return &next.Graph, nil
}
