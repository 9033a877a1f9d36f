package harness

import (
	"example.org/pacelab/harness/engine"
	"example.org/pacelab/harness/why"
	"example.org/pacelab/internal/claim"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler"
)

func expectCommand() command {
	return command{
		name: "expect", usage: []string{"CLAIM"}, after: scheduled, negatable: true, parse: parseExpect,
		doc: "Assert a claim about the last `transition` or `settle`, or about the state that it left. After `settle`, any of its " +
			"transitions counts. `! expect` asserts that the claim is false. A scenario goes on after a failed `expect`.",
	}
}

func parseExpect(args []string, negated bool) (action, error) {
	c, err := claim.Parse(args)
	return action{checks: true, run: func(s *session) error { return s.expect(c, !negated) }}, err
}

func (s *session) expect(c claim.Claim, wanted bool) error {
	holds, err := c.Holds(s.ctx, s.outcome)
	if err != nil || holds == wanted {
		return err
	}
	message := "this is not so"
	if holds {
		message = "this is so, and was expected not to be"
	}
	s.fail(Failure{Message: message, Details: s.explain(c), valueFree: true, Outcome: s.outcome})
	return nil
}

// explain returns all that is printed under a failed expect.
func (s *session) explain(c claim.Claim) []string {
	details := outline.Shorten(c.Observed(s.ctx, s.outcome), detailLimit)
	// Another engine's decisions need not have our causes.
	if _, ours := s.options.engine().(engine.Builtin); !ours {
		return details
	}
	var sentences []string
	said := map[string]bool{}
	for i, round := range s.outcome.Rounds {
		explainer, err := why.Explain(round.Input, scheduler.Options{})
		if err != nil {
			return details
		}
		// A last round with nothing to do only says why things stay as the others left them.
		if i == 0 || len(explainer.Decisions) > 0 {
			for _, sentence := range explainer.Sentences(c.Resource()) {
				if !said[sentence] {
					said[sentence], sentences = true, append(sentences, sentence)
				}
			}
		}
	}
	if sentences == nil {
		return details
	}
	details = append(details, "why:")
	for _, sentence := range outline.Shorten(sentences, detailLimit) {
		details = append(details, "  "+sentence)
	}
	return details
}
