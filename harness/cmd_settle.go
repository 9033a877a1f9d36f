package harness

import (
	"fmt"
	"strconv"

	"example.org/pacelab/scheduler/simulate"
)

const maxTransitions = 1000

func settleCommand() command {
	return command{
		name: "settle", usage: []string{"[NAME] [within N]"}, after: begun, reaches: scheduled, negatable: true, parse: parseSettle,
		doc: "Run transitions until nothing is left to do. It fails on an ordering cycle, or if more than N transitions " +
			"have something to do; `! settle` asserts that it does. By default it allows 10 that trigger no other, and 100 in all. " +
			"It ends early if the cluster gives up fencing a node. With NAME, compare every transition, " +
			"and the scores of the settled cluster, with a golden file.",
	}
}

func parseSettle(args []string, negated bool) (action, error) {
	name, rest, err := cutStepName(args, "within")
	if err != nil {
		return action{}, err
	}
	if name == "within" || (len(rest) != 0 && len(rest) != 2) {
		return action{}, errUsage
	}
	limit := simulate.DefaultLimit
	if len(rest) > 0 {
		if limit, err = strconv.Atoi(rest[1]); err != nil || limit < 0 || limit > maxTransitions {
			return action{}, fmt.Errorf("%q is not a number of transitions from 0 to %d", rest[1], maxTransitions)
		}
	}
	return action{golden: name, checks: len(rest) > 0, run: func(s *session) error {
		outcome, err := s.cluster.Follow(s.planner(), limit)
		return s.conclude(name, outcome, err, negated)
	}}, nil
}
