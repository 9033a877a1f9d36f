package harness

import (
	"example.org/pacelab/harness/claim"
	"example.org/pacelab/harness/outline"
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
	s.fail(Failure{Message: message, Details: s.explain(c), Outcome: s.outcome})
	return nil
}

// explain returns all that is printed under a failed expect.
func (s *session) explain(c claim.Claim) []string {
	return outline.Shorten(c.Observed(s.ctx, s.outcome), detailLimit)
}
