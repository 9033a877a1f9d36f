package harness

import (
	"errors"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/internal/syntax/crmsh"
	"example.org/pacelab/internal/syntax/pcs"
)

func pcsCommand() command {
	return toolCommand("pcs", (*pcs.Editor).Apply,
		"Do what pcs would, without pcs. docs/pcs.md lists its commands. A few of them wait for the cluster, "+
			"and the next `transition` or `settle` then begins with what happened meanwhile. With `!`, the line must be refused.")
}

func crmCommand() command {
	return toolCommand("crm", func(e *pcs.Editor, args []string) error { return crmsh.Apply(e.Console, args) },
		"The same for crmsh: `crm configure`, `crm resource`, `crm node` and others that docs/crmsh.md lists.")
}

func crmAttributeCommand() command {
	return toolCommand("crm_attribute", (*pcs.Editor).CRMAttribute, "Set or delete a cluster option, a default or a node's attribute. See docs/crmsh.md.")
}

func crmResourceCommand() command {
	return toolCommand("crm_resource", (*pcs.Editor).CRMResource, "Change, move, ban, restart or clean up a resource. See docs/crmsh.md.")
}

// toolCommand makes a command of an administrator's tool. They all share one editor.
func toolCommand(name string, apply func(*pcs.Editor, []string) error, doc string) command {
	parse := func(args []string, negated bool) (action, error) {
		if len(args) == 0 {
			return action{}, errUsage
		}
		return action{run: func(s *session) error {
			if s.editor == nil {
				s.editor = pcs.ForCluster(s.cluster)
				s.editor.Plan = engine.Planner(s.ctx, s.options.engine())
			}
			err := apply(s.editor, args)
			switch _, clusterFailed := errors.AsType[*admin.WaitError](err); {
			case !negated || clusterFailed:
				return err
			case err == nil:
				return errors.New("the line was not refused")
			}
			return nil
		}}, nil
	}
	return command{name: name, usage: []string{"ARGS..."}, after: begun, negatable: true, parse: parse, doc: doc}
}
