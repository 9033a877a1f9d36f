package pcs

import (
	"time"

	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// ForCluster returns an editor that applies pcs lines to a simulated cluster.
func ForCluster(cluster *simulate.Cluster) *Editor {
	return New(cluster.CIB, simulated{cluster})
}

// simulated answers the questions that pcs asks of a running cluster.
type simulated struct{ cluster *simulate.Cluster }

func (c simulated) Now() time.Time { return c.cluster.Now() }

func (c simulated) Status() (*transition.Status, error) {
	return scheduler.ReadStatus(c.cluster.CIB, scheduler.Options{})
}

func (c simulated) Cleanup(request Cleanup) error {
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
