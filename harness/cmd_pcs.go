package harness

import (
	"example.org/pacelab/internal/syntax/pcs"
)

func pcsCommand() command {
	return command{
		name: "pcs", usage: []string{"ARGS..."}, after: begun, parse: parsePCS,
		doc: "Change the configuration as pcs would, without pcs. docs/pcs.md lists its commands.",
	}
}

func parsePCS(args []string, _ bool) (action, error) {
	if len(args) == 0 {
		return action{}, errUsage
	}
	return action{run: func(s *session) error {
		if s.editor == nil {
			s.editor = pcs.ForCluster(s.cluster)
		}
		return s.editor.Apply(args)
	}}, nil
}
