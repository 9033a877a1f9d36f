package harness

import (
	"fmt"
	"slices"

	"example.org/pacelab/internal/nearmiss"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

func failCommand() command {
	return command{
		name: "fail", usage: []string{"RSC ACTION on NODE [RESULT]", "fencing of NODE"}, after: begun, parse: parseFail,
		doc: "A running `monitor` fails now. Any other action fails once, when it next runs there: `start`, `stop`, `promote`, " +
			"`demote`, `probe`, `migrate_to`, `migrate_from` or `reload-agent`. `asyncmon` is a failure reported now from outside, " +
			"as by `crm_resource --fail`. RSC is a primitive. RESULT is the agent's exit code, 1 by default, or a word " +
			"such as `not-running` or `timeout`. " +
			"If the action never runs, the scenario fails.",
	}
}

func parseFail(args []string, _ bool) (action, error) {
	failure := simulate.Failure{Result: simulate.Result{Code: simulate.GenericError}}
	switch {
	case slices.Contains(args, ""):
		return action{}, errUsage
	case len(args) == 3 && args[0] == "fencing" && args[1] == "of":
		failure.Step = simulate.Step{Task: transition.Fence, Node: args[2]}
	case (len(args) == 4 || len(args) == 5) && args[2] == "on":
		failure.Step = simulate.Step{Resource: args[0], Task: transition.Task(args[1]), Node: args[3]}
	default:
		return action{}, errUsage
	}
	if len(args) == 5 {
		var err error
		if failure.Result, err = simulate.ParseResult(args[4]); err != nil {
			return action{}, err
		}
	}
	return action{run: func(s *session) error { return s.inject(failure) }}, nil
}

// inject refuses to wait for an action that will never run, as a mistyped one would not.
func (s *session) inject(failure simulate.Failure) error {
	awaited := len(s.cluster.Awaited())
	if err := s.cluster.Fail(failure); err != nil || len(s.cluster.Awaited()) == awaited {
		return err
	}
	known := []string{"start", "stop", "promote", "demote", "monitor", "probe", "migrate_to", "migrate_from", "reload-agent"}
	if task := string(failure.Task); failure.Resource != "" && !slices.Contains(known, task) {
		return fmt.Errorf("%s has no action %q%s", failure.Resource, task, nearmiss.Hint(task, known))
	}
	s.planned[failure] = s.source
	return nil
}

// reportUnmetFailures fails each fail line whose action has not run, since the checks after it tested something else.
func (s *session) reportUnmetFailures() {
	if s.cluster == nil {
		return
	}
	for _, failure := range s.cluster.Awaited() {
		s.result.fail(Failure{Source: s.planned[failure], Message: fmt.Sprintf("this failure never happened: no %s ran", failure.Step)})
	}
}
