package harness

import (
	"fmt"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/scheduler/release"
)

// skipError ends a scenario that the engine is not expected to pass.
type skipError string

func (e skipError) Error() string { return string(e) }

func needsCommand() command {
	return command{
		name: "needs", usage: []string{"RELEASE", "pacelab"}, first: true, parse: parseNeeds,
		doc: `Skip the scenario under a release older than RELEASE, such as 2.1.7 or 3.0; or on any engine but pacelab's own,
for a case that Pacemaker cannot schedule. It comes before other commands.`,
	}
}

func parseNeeds(args []string, _ bool) (action, error) {
	if len(args) != 1 {
		return action{}, errUsage
	}
	if args[0] == "pacelab" {
		return action{run: func(s *session) error {
			if _, builtin := s.options.engine().(engine.Builtin); !builtin {
				return skipError("needs pacelab's own scheduler")
			}
			return nil
		}}, nil
	}
	needed, err := release.ParseSeries(args[0])
	return action{run: func(s *session) error {
		if s.release.Before(needed.First()) {
			return skipError(fmt.Sprintf("needs Pacemaker %s, not %s", needed.First(), s.release))
		}
		return nil
	}}, err
}
