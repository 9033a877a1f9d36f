package harness

func quorumCommand() command {
	return command{
		name: "quorum", usage: []string{"lost|regained"}, after: begun, parse: parseQuorum,
		doc: "The cluster loses or regains quorum, and keeps to that whichever nodes come and go. " +
			"Without such a line it takes more than half of the cluster nodes, or one of two.",
	}
}

func parseQuorum(args []string, _ bool) (action, error) {
	if len(args) != 1 || (args[0] != "lost" && args[0] != "regained") {
		return action{}, errUsage
	}
	return action{run: func(s *session) error {
		s.cluster.SetQuorum(args[0] == "regained")
		return nil
	}}, nil
}
