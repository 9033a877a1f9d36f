package scheduler

import (
	"cmp"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/operation"
	"example.org/pacelab/scheduler/internal/request"
	"example.org/pacelab/scheduler/transition"
)

// Digests are the hashes of the present parameters, with which the scheduler
// compares the recorded ones. Two CIBs that differ only in the values of
// parameters give lists that correspond item by item.
type Digests struct {
	Entries   map[*cib.HistoryEntry][]string
	Unfencing map[*cib.NodeState][]string
}

// ReadDigests hashes the parameters of each recorded operation, and those of each fence device on each node.
func ReadDigests(document *cib.CIB, options Options) (*Digests, error) {
	r, err := begin(document, options)
	if err != nil {
		return nil, err
	}
	c, digests := r.cluster, &Digests{map[*cib.HistoryEntry][]string{}, map[*cib.NodeState][]string{}}
	var devices []*model.Resource
	for primitive := range c.Primitives() {
		if primitive.IsFenceDevice {
			devices = append(devices, primitive)
		}
	}
	for _, state := range document.Status.Nodes {
		node := cmp.Or(c.NodeWithID(state.ID), c.NodeNamed(state.Name))
		if node == nil {
			continue
		}
		for _, device := range devices {
			digests.Unfencing[state] = appendDigests(digests.Unfencing[state], c, device, node, request.UnfencingTask, 0, nil)
		}
		for _, history := range state.Resources {
			resource := cmp.Or(c.Named(history.ID), c.Named(value.BaseName(history.ID)+":0"))
			if resource == nil || resource.Kind != model.Primitive {
				continue
			}
			for _, entry := range history.Entries {
				digests.Entries[entry] = entryDigests(c, resource, node, entry)
			}
		}
	}
	return digests, nil
}

func entryDigests(c *model.Cluster, r *model.Resource, n *model.Node, entry *cib.HistoryEntry) (list []string) {
	task, interval := transition.Task(entry.Operation), value.RecordedInterval(entry.Interval)
	list = appendDigests(list, c, r, n, task, interval, entry)
	if r.IsBundleConnection() && c.AwaitsAddress(r) {
		// Its address is the name of whichever host its container is given.
		for _, host := range c.Nodes {
			if host.Replica() == nil {
				r.Replica.Container.Assigned = host
				list = appendDigests(list, c, r, n, task, interval, entry)
			}
		}
		r.Replica.Container.Assigned = nil
	}
	return list
}

func appendDigests(list []string, c *model.Cluster, r *model.Resource, n *model.Node, task transition.Task, interval value.Millis, entry *cib.HistoryEntry) []string {
	record := operation.Digests(c, r, n, task, interval, entry)
	return append(list, record.Full, record.Restart, operation.SecureDigest(c, r, n, record))
}
