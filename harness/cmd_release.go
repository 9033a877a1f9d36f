package harness

import "example.org/pacelab/scheduler/release"

func releaseCommand() command {
	return command{
		name: "release", usage: []string{"RELEASE"}, first: true, parse: parseRelease,
		doc: "Decide as that release of Pacemaker, such as 2.1.7, and not as 3.0.0. `--release` and `--engine` override it. " +
			"It comes before other commands.",
	}
}

func parseRelease(args []string, _ bool) (action, error) {
	if len(args) != 1 {
		return action{}, errUsage
	}
	named, err := release.Parse(args[0])
	// Conditions and golden files depend on the release, so it is settled before the scenario runs.
	return action{release: &named, run: func(*session) error { return nil }}, err
}
