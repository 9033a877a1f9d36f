package harness

import "example.org/pacelab/scheduler/simulate"

func nodeCommand() command {
	return command{
		name: "node", usage: []string{"start|stop|crash NODE"}, after: begun, parse: parseNode,
		doc: `The node joins, running nothing; or it asks to shut down, which takes a transition; or it is lost without warning.
For a remote or guest node, a crash is a failure of its connection. Quorum follows from the cluster nodes that are up.`,
	}
}

func parseNode(args []string, _ bool) (action, error) {
	events := map[string]func(*simulate.Cluster, string) error{
		"start": (*simulate.Cluster).StartNode,
		"stop":  (*simulate.Cluster).StopNode,
		"crash": (*simulate.Cluster).CrashNode,
	}
	if len(args) != 2 || events[args[0]] == nil {
		return action{}, errUsage
	}
	return action{run: func(s *session) error { return events[args[0]](s.cluster, args[1]) }}, nil
}
