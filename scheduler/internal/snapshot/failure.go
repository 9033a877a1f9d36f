package snapshot

import (
	"cmp"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/history"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

func failures(c *model.Cluster) []transition.Failure {
	var list []transition.Failure
	for _, failed := range c.Failures {
		entry := failed.Entry
		failure := transition.Failure{
			Entry: entry, Node: failed.Node.Name, Key: cmp.Or(entry.Key, entry.ID),
			Code: int(natural(entry.Code)), Status: int(natural(entry.Status)), When: natural(entry.LastChange),
		}
		failure.Resource, _, _, _ = value.SplitOperationKey(failure.Key)
		failure.Masked = entry.Operation == string(transition.Monitor) && value.RecordedInterval(entry.Interval) == 0 &&
			transition.MasksProbe(transition.ExitCode(failure.Code), transition.ExecutionStatus(failure.Status))
		list = append(list, failure)
	}
	return list
}

// natural reads a number, taking an invalid or negative one for 0.
func natural(text string) int64 {
	n, _ := value.Int(text)
	return max(n, 0)
}

func (s *snapshot) failCounts() []transition.NodeFailCounts {
	var list []transition.NodeFailCounts
	for _, state := range s.cluster.CIB.Status.Nodes {
		node := s.cluster.NodeWithID(state.ID)
		if node == nil || !node.Online {
			continue
		}
		counts := transition.NodeFailCounts{Node: s.node(node)}
		if history.HasFailCounts(s.cluster, node) {
			counts.Counts = failCountsOn(s.cluster, node, state)
		}
		list = append(list, counts)
	}
	return list
}

func failCountsOn(c *model.Cluster, node *model.Node, state *cib.NodeState) (counts []transition.FailCount) {
	for _, recorded := range state.Resources {
		r := c.Named(recorded.ID)
		if r == nil {
			continue
		}
		if failed := history.RecordedFailures(c, r, node); failed.Count != 0 {
			counts = append(counts, transition.FailCount{
				Resource: recorded.ID, Count: transition.Score(failed.Count), Threshold: r.MigrationThreshold, Last: failed.Last,
			})
		}
	}
	return counts
}
