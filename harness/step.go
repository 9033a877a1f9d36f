package harness

import (
	"errors"
	"fmt"
	"strings"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/harness/why"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/simulate"
)

// conclude records the outcome of a transition or settle, and compares it with any golden file.
func (s *session) conclude(name string, outcome *simulate.Course, err error, negated bool) error {
	_, stalled := errors.AsType[*simulate.StallError](err)
	unsettled := errors.Is(err, simulate.ErrUnsettled)
	if err != nil && !stalled && !unsettled {
		return err
	}
	s.outcome = outcome
	step := Step{Source: s.source, Name: name, Decisions: outcome.Summary()}
	step.Command = strings.Clone(step.Command) // The report must not hold on to the whole script.
	if s.options.KeepOutcomes {
		step.Outcome = outcome
	}
	s.result.Steps = append(s.result.Steps, step)
	if name != "" {
		if failure := s.golden.check(name, outcome, s.options.Update); failure != nil {
			s.fail(*failure)
		}
	}
	if s.ts != nil {
		if err := s.checkInvariants(); err != nil {
			return err
		}
	}
	switch {
	case negated && err == nil:
		return errors.New("the cluster did all that it had to, and was expected not to")
	case negated:
		return nil
	case unsettled:
		return fmt.Errorf("%w; it still wants:\n  %s", err, strings.Join(outcome.Rounds[len(outcome.Rounds)-1].Work(), "\n  "))
	case stalled:
		return s.explainStall(outcome.Rounds[len(outcome.Rounds)-1], err)
	}
	return err
}

// explainStall puts the cause before the names of the actions. Another engine's graph need not have our causes.
func (s *session) explainStall(round simulate.Round, stall error) error {
	if _, ours := s.options.engine().(engine.Builtin); ours {
		if explainer, err := why.Explain(round.Input, scheduler.Options{}); err == nil {
			return fmt.Errorf("%s\n%w", explainer.Stall(), stall)
		}
	}
	return stall
}
