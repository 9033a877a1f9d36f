package scheduler

import (
	"cmp"
	"iter"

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
	histories := 0 // most have one entry
	for _, state := range document.Status.Nodes {
		histories += len(state.Resources)
	}
	c, digests := r.cluster, &Digests{make(map[*cib.HistoryEntry][]string, histories), map[*cib.NodeState][]string{}}
	devices := fenceDevices(c)
	for state, node := range knownStates(c) {
		for _, device := range devices {
			record := operation.Digests(c, device, node, request.UnfencingTask, 0, nil)
			digests.Unfencing[state] = appendDigests(digests.Unfencing[state], c, device, record)
		}
		for history, resource := range knownHistories(c, state) {
			for _, entry := range history.Entries {
				digests.Entries[entry] = entryDigests(c, resource, node, entry)
			}
		}
	}
	return digests, nil
}

func fenceDevices(c *model.Cluster) (devices []*model.Resource) {
	for primitive := range c.Primitives() {
		if primitive.IsFenceDevice {
			devices = append(devices, primitive)
		}
	}
	return devices
}

// knownStates yields the states of the cluster's nodes.
func knownStates(c *model.Cluster) iter.Seq2[*cib.NodeState, *model.Node] {
	return func(yield func(*cib.NodeState, *model.Node) bool) {
		for _, state := range c.CIB.Status.Nodes {
			if node := cmp.Or(c.NodeWithID(state.ID), c.NodeNamed(state.Name)); node != nil && !yield(state, node) {
				return
			}
		}
	}
}

// knownHistories yields a node's histories of the cluster's primitives.
func knownHistories(c *model.Cluster, state *cib.NodeState) iter.Seq2[*cib.ResourceHistory, *model.Resource] {
	return func(yield func(*cib.ResourceHistory, *model.Resource) bool) {
		for _, history := range state.Resources {
			resource := cmp.Or(c.Named(history.ID), c.Named(value.BaseName(history.ID)+":0"))
			if resource != nil && resource.Kind == model.Primitive && !yield(history, resource) {
				return
			}
		}
	}
}

// digestsFor hashes the present parameters of the operation that an entry records.
func digestsFor(c *model.Cluster, r *model.Resource, n *model.Node, entry *cib.HistoryEntry) *model.DigestRecord {
	return operation.Digests(c, r, n, transition.Task(entry.Operation), value.RecordedInterval(entry.Interval), entry)
}

func entryDigests(c *model.Cluster, r *model.Resource, n *model.Node, entry *cib.HistoryEntry) (list []string) {
	list = appendDigests(list, c, r, digestsFor(c, r, n, entry))
	if r.IsBundleConnection() && c.AwaitsAddress(r) {
		// Its address is the name of whichever host its container is given.
		for _, host := range c.Nodes {
			if host.Replica() == nil {
				r.Replica.Container.Assigned = host
				list = appendDigests(list, c, r, digestsFor(c, r, n, entry))
			}
		}
		r.Replica.Container.Assigned = nil
	}
	return list
}

func appendDigests(list []string, c *model.Cluster, r *model.Resource, record *model.DigestRecord) []string {
	return append(list, record.Full, record.Restart, operation.SecureDigest(c, r, record.Node, record))
}
