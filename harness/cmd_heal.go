package harness

func healCommand() command {
	return command{
		name: "heal", usage: []string{"RSC on NODE"}, after: begun, parse: parseHeal,
		doc: "A monitor that has failed, and is still running, succeeds again. That can happen where nothing stops the resource, " +
			"as with `on-fail=block` or when it is unmanaged. It counts as healthy again, but its fail count stays.",
	}
}

func parseHeal(args []string, _ bool) (action, error) {
	if len(args) != 3 || args[1] != "on" {
		return action{}, errUsage
	}
	return action{run: func(s *session) error { return s.cluster.Heal(args[0], args[2]) }}, nil
}
