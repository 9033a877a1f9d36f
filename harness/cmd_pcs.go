package harness

import (
	"time"

	"example.org/pacelab/harness/internal/pcs"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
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
			s.editor = NewEditor(s.cluster)
		}
		return s.editor.Apply(args)
	}}, nil
}

// NewEditor returns an editor that applies pcs lines to a simulated cluster.
func NewEditor(cluster *simulate.Cluster) *pcs.Editor {
	return pcs.New(cluster.CIB, editedCluster{cluster})
}

// editedCluster answers the questions that pcs asks of a running cluster.
type editedCluster struct{ cluster *simulate.Cluster }

func (c editedCluster) Now() time.Time { return c.cluster.Now() }

func (c editedCluster) Status() (*transition.Status, error) {
	return scheduler.ReadStatus(c.cluster.CIB, scheduler.Options{})
}

func (c editedCluster) Cleanup(request pcs.Cleanup) error {
	erase, primitives := c.cluster.Cleanup, request.Primitives
	if request.Refresh {
		erase = c.cluster.Refresh
	} else if request.Operation != "" {
		erase = func(resource, node string) error {
			return c.cluster.CleanupOperation(resource, node, transition.Task(request.Operation), request.Interval)
		}
	}
	if primitives == nil {
		primitives = []string{""} // all of them
	}
	for _, primitive := range primitives {
		if err := erase(primitive, request.Node); err != nil {
			return err
		}
	}
	return nil
}
