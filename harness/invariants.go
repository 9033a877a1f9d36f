package harness

import (
	"context"
	"slices"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/claim"
	"example.org/pacelab/internal/diagnose/invariant"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// checkedEngine is our own scheduler, whose transitions come with what the invariants would otherwise schedule again for.
type checkedEngine struct{ engine.Builtin }

func (checkedEngine) Schedule(ctx context.Context, c *cib.CIB) (*transition.Transition, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	options := invariant.Reading()
	options.Scores, options.Utilization = true, true
	return scheduler.Schedule(c, options)
}

// planner schedules for the steps of the session.
func (s *session) planner() simulate.Planner {
	if _, ours := s.options.engine().(engine.Builtin); ours && s.ts != nil {
		return engine.Planner(s.ctx, checkedEngine{})
	}
	return engine.Planner(s.ctx, s.options.engine())
}

// checkInvariants fails the step that has just run for each invariant that it breaks, unless an expect line after it says so.
func (s *session) checkInvariants() error {
	faults, err := invariant.Faults(s.outcome)
	if len(faults) == 0 {
		return err
	}
	claims := s.claimsOnStep()
	for _, name := range invariant.Names() {
		var details []string
		for _, fault := range faults {
			if fault.Invariant == name && !slices.ContainsFunc(claims, func(c claim.Claim) bool { return c.Admits(s.outcome, fault) }) {
				details = append(details, fault.Message)
			}
		}
		// A graph that cannot run fails its step already, and "!" is how to expect that.
		if details == nil || name == invariant.Runnable {
			continue
		}
		exception := "expect broken " + string(name)
		s.fail(Failure{
			Class: InvariantBroken, Message: "the scheduler breaks the invariant '" + string(name) + "'", Exception: exception, Outcome: s.outcome, valueFree: true,
			Details: append(outline.Shorten(details, detailLimit), "If that is known, say so after this step: "+exception),
		})
	}
	return nil
}

// claimsOnStep lists what the scenario asserts between the running step and the next.
func (s *session) claimsOnStep() (claims []claim.Claim) {
	for _, st := range s.script.under(s.release) {
		if st.Line <= s.source.Line {
			continue
		} else if st.command.reaches != anytime {
			break
		}
		if c, err := claim.Parse(st.args); err == nil && st.command.isClaim() && !st.negated {
			claims = append(claims, c)
		}
	}
	return claims
}
