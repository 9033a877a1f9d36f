package harness

func runningCommand() command {
	return command{
		name: "running", usage: []string{"RSC on NODE [promoted]"}, after: begun, parse: parseRunning,
		doc: "The primitive was started by hand. Only a probe on that node finds it.",
	}
}

func parseRunning(args []string, _ bool) (action, error) {
	promoted := len(args) == 4 && args[3] == "promoted"
	if (len(args) != 3 && !promoted) || args[1] != "on" {
		return action{}, errUsage
	}
	return action{run: func(s *session) error { return s.cluster.SetRunning(args[0], args[2], promoted) }}, nil
}
