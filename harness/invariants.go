package harness

import (
	"slices"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/claim"
	"example.org/pacelab/internal/diagnose/invariant"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler/simulate"
)

// planner schedules for the steps of the session. Our own scheduler adds what the invariants would otherwise schedule again for.
func (s *session) planner() simulate.Planner {
	e := s.options.engine()
	if ours, isOurs := e.(engine.Builtin); isOurs && s.ts != nil {
		options := invariant.Reading()
		options.Scores, options.Utilization = true, true
		e = ours.With(options)
	}
	return engine.Planner(s.ctx, e)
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
