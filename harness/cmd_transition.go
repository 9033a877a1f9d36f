package harness

import (
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

func transitionCommand() command {
	return command{
		name: "transition", usage: []string{"[NAME]", "[NAME] until|pending 'ACTION RSC [on NODE]'", "[NAME] until planned"},
		after: begun, reaches: scheduled, negatable: true, parse: parseTransition,
		doc: "Schedule once and execute the graph, as a controller would: an action that fails, a probe that finds " +
			"something running, or an attribute that an agent changes ends the transition early. With NAME, compare the decisions, graph and scores with a golden file.\n\n" +
			"`until` stops once that action has run, and `pending` leaves it in flight until the next transition has been " +
			"scheduled; what waits for it does not run. ACTION is one that `fail` takes; `'fence NODE'` works too. " +
			"`until planned` runs nothing, as when a change comes while the scheduler is still at work.\n\n" +
			"`! transition` asserts that the graph cannot be run to its end, as with an ordering cycle.",
	}
}

func parseTransition(args []string, negated bool) (action, error) {
	name, rest, err := cutStepName(args, "until", "pending")
	if err != nil {
		return action{}, err
	}
	if slices.Equal(rest, []string{"until", "planned"}) {
		return action{golden: name, run: func(s *session) error {
			outcome, err := s.cluster.Discard(s.planner())
			return s.conclude(name, outcome, err, negated)
		}}, nil
	}
	var interruptions []simulate.Interruption
	if len(rest) > 0 {
		step, err := parseStep(strings.Fields(strings.Join(rest[1:], " ")))
		if err != nil {
			return action{}, err
		}
		interruptions = append(interruptions, simulate.Interruption{Step: step, Pending: rest[0] == "pending"})
	}
	return action{golden: name, run: func(s *session) error {
		outcome, err := s.cluster.Transit(s.planner(), interruptions...)
		return s.conclude(name, outcome, err, negated)
	}}, nil
}

// cutStepName takes any name from the start of args. What is left is empty, or begins with one of the keywords.
func cutStepName(args []string, keywords ...string) (name string, rest []string, err error) {
	// A keyword is a name too, if it stands alone or before another.
	if len(args) == 0 || (len(args) > 1 && slices.Contains(keywords, args[0]) && !slices.Contains(keywords, args[1])) {
		return "", args, nil
	}
	name, rest = args[0], args[1:]
	if len(rest) > 0 && !slices.Contains(keywords, rest[0]) {
		return "", nil, errUsage
	}
	if name == "" || name[0] == '.' || len(name) > 100 || strings.ContainsFunc(name, notInName) {
		return "", nil, fmt.Errorf("the name %q is refused: it is that of a file, so use up to 100 letters, digits, - and _", name)
	}
	return name, rest, nil
}

func parseStep(words []string) (simulate.Step, error) {
	switch {
	case len(words) == 2 && words[0] == "fence":
		return simulate.Step{Task: transition.Fence, Node: words[1]}, nil
	case len(words) == 2:
		return simulate.Step{Task: transition.Task(words[0]), Resource: words[1]}, nil
	case len(words) == 4 && words[2] == "on":
		return simulate.Step{Task: transition.Task(words[0]), Resource: words[1], Node: words[3]}, nil
	}
	return simulate.Step{}, errUsage
}
