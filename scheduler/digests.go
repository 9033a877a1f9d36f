package scheduler

import (
	"iter"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/operation"
	"example.org/pacelab/scheduler/internal/request"
	"example.org/pacelab/scheduler/transition"
)

// Digests hashes the present parameters, with which the scheduler compares the recorded ones. Two CIBs that
// differ only in the values of parameters give lists that correspond item by item. It is not safe for concurrent use.
type Digests struct {
	cluster *model.Cluster
	devices []*model.Resource
}

// ReadDigests prepares to hash the parameters of a CIB.
func ReadDigests(document *cib.CIB, options Options) (*Digests, error) {
	r, err := begin(document, options)
	if err != nil {
		return nil, err
	}
	return &Digests{r.cluster, fenceDevices(r.cluster)}, nil
}

// Close lets a later run of the scheduler have its memory.
func (d *Digests) Close() { d.cluster.Close() }

// Unfencing lists the digests of each fence device on a node.
func (d *Digests) Unfencing(state *cib.NodeState) (list []string) {
	if node := d.cluster.NodeOf(state); node != nil {
		for _, device := range d.devices {
			list = appendDigests(list, d.cluster, device, operation.Digests(d.cluster, device, node, request.UnfencingTask, 0, nil))
		}
	}
	return list
}

// AppendEntries adds the digests of the operations that some entries of a history record. Each begins with that of all its parameters.
func (d *Digests) AppendEntries(list []string, state *cib.NodeState, history *cib.ResourceHistory, entries ...*cib.HistoryEntry) []string {
	if node, resource := d.cluster.NodeOf(state), primitiveOf(d.cluster, history); node != nil && resource != nil {
		for _, entry := range entries {
			list = appendEntryDigests(list, d.cluster, resource, node, entry)
		}
	}
	return list
}

func fenceDevices(c *model.Cluster) (devices []*model.Resource) {
	for primitive := range c.Primitives() {
		if primitive.IsFenceDevice {
			devices = append(devices, primitive)
		}
	}
	return devices
}

func primitiveOf(c *model.Cluster, history *cib.ResourceHistory) *model.Resource {
	resource := c.Named(history.ID)
	if resource == nil {
		resource = c.Named(value.BaseName(history.ID) + ":0")
	}
	if resource == nil || resource.Kind != model.Primitive {
		return nil
	}
	return resource
}

// knownStates yields the states of the cluster's nodes.
func knownStates(c *model.Cluster) iter.Seq2[*cib.NodeState, *model.Node] {
	return func(yield func(*cib.NodeState, *model.Node) bool) {
		for _, state := range c.CIB.Status.Nodes {
			if node := c.NodeOf(state); node != nil && !yield(state, node) {
				return
			}
		}
	}
}

// knownHistories yields a node's histories of the cluster's primitives.
func knownHistories(c *model.Cluster, state *cib.NodeState) iter.Seq2[*cib.ResourceHistory, *model.Resource] {
	return func(yield func(*cib.ResourceHistory, *model.Resource) bool) {
		for _, history := range state.Resources {
			if resource := primitiveOf(c, history); resource != nil && !yield(history, resource) {
				return
			}
		}
	}
}

// digestsFor hashes the present parameters of the operation that an entry records.
func digestsFor(c *model.Cluster, r *model.Resource, n *model.Node, entry *cib.HistoryEntry) *model.DigestRecord {
	return operation.Digests(c, r, n, transition.Task(entry.Operation), value.RecordedInterval(entry.Interval), entry)
}

func appendEntryDigests(list []string, c *model.Cluster, r *model.Resource, n *model.Node, entry *cib.HistoryEntry) []string {
	list = appendDigests(list, c, r, digestsFor(c, r, n, entry))
	if r.IsBundleConnection() && c.AwaitsAddress(r) {
		// Its address is the name of whichever host its container is given.
		for _, host := range c.Hosts() {
			r.Replica.Container.Assigned = host
			list = appendDigests(list, c, r, digestsFor(c, r, n, entry))
		}
		r.Replica.Container.Assigned = nil
	}
	return list
}

func appendDigests(list []string, c *model.Cluster, r *model.Resource, record *model.DigestRecord) []string {
	return append(list, record.Full, record.Restart, operation.SecureDigest(c, r, record.Node, record))
}
