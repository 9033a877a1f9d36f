package transition

import (
	"iter"
	"strings"

	"example.org/pacelab/scheduler/cib"
)

// Status is the state of a cluster as its history shows it, before any constraint is read.
type Status struct {
	Nodes     []*NodeStatus     // in natural name order
	Resources []*ResourceStatus // top-level, by descending priority; orphans last
	// Notes are messages about unfencing that arose while the history was read.
	Notes    []string
	Warnings []Warning

	Maintenance bool // the cluster is in maintenance mode
	// Failures are the failed operations of online nodes, in order of replay.
	Failures []Failure
	// FailCounts has an entry for each online node, in the order of the status section.
	FailCounts []NodeFailCounts
}

// Failure is a history entry that failed, with its values read.
type Failure struct {
	Entry *cib.HistoryEntry
	Node  string
	// Key is the entry's operation key, and Resource the first part of it; empty if the key is malformed.
	Key, Resource string
	Code, Status  int
	When          int64 // Unix seconds; 0 if unknown
	// Masked says that it is a probe which counts as finding its resource stopped.
	Masked bool
}

// NodeFailCounts lists the resources that have failed on a node.
type NodeFailCounts struct {
	Node   *NodeStatus
	Counts []FailCount
}

// FailCount is how often a resource has failed on a node, expired failures included.
type FailCount struct {
	Resource         string // as the history names it
	Count, Threshold Score
	Last             int64 // Unix seconds; 0 if unknown
}

// Health is the worst colour among a node's health attributes.
type Health uint8

// The colours, from best to worst.
const (
	Green Health = iota
	Yellow
	Red
)

func (h Health) String() string { return [...]string{"green", "yellow", "red"}[h] }

// NodeKind tells cluster nodes from the kinds of Pacemaker Remote node.
type NodeKind uint8

// The kinds of node. The nodes of a bundle are guests.
const (
	ClusterNode NodeKind = iota
	RemoteNode
	GuestNode
)

// NodeStatus is the state of one node.
type NodeStatus struct {
	Name, ID                  string
	Kind                      NodeKind
	Online, Unclean, Pending  bool
	Standby, StandbyByFailure bool
	Maintenance, ShuttingDown bool
	Launcher                  string // of a guest node

	// TypePing marks a node of type ping, which only 2.1 has. It never comes online.
	TypePing bool

	ExpectedUp, DC bool
	Health         Health
	Running        int         // the number of primitives active here
	Attributes     []Attribute // permanent, transient and built in; for reading only
	Pings          []Ping      // of the ping resources active here
}

// Ping is the value that a node attribute has when all its ping targets answer.
type Ping struct {
	Attribute string
	Expected  int
}

// ResourceStatus is the state of one resource.
type ResourceStatus struct {
	Kind cib.ResourceKind
	// ID includes any instance number, ConfiguredID does not. HistoryName is the
	// name in the history, if that is not the ID.
	ID, ConfiguredID, HistoryName string
	Agent                         cib.Agent
	Role                          Role
	Active                        []*NodeStatus
	Unique, Orphan, Failed        bool
	// Children are a group's members or a clone's instances. A bundle has each
	// replica's container, IP address and connection, and last its inner clone.
	Children []*ResourceStatus

	Managed, Maintenance, Blocked bool
	FailureIgnored                bool
	// Implicit marks the connection to a guest node, which users do not configure.
	Implicit bool
	// Up says that a primitive may be running: it is active on a node that is not cleanly down, or is unmanaged.
	Up bool
	// TargetRole is the meta-attribute as written, even if inherited.
	TargetRole, Description string
	// Current is the foremost of a primitive's active nodes.
	Current, PendingNode, LockNode *NodeStatus
	PendingTask                    Task

	Clone  *CloneStatus  // of a clone
	Bundle *BundleStatus // of a bundle
}

// Trees yields some resources and their descendants, depth first.
func Trees(roots ...*ResourceStatus) iter.Seq[*ResourceStatus] {
	return func(yield func(*ResourceStatus) bool) { walkStatus(roots, yield) }
}

func walkStatus(resources []*ResourceStatus, yield func(*ResourceStatus) bool) bool {
	for _, r := range resources {
		if !yield(r) || !walkStatus(r.Children, yield) {
			return false
		}
	}
	return true
}

// ConfiguredID takes any instance number off a resource's id: db:1 becomes db.
func ConfiguredID(id string) string {
	configured, _, _ := strings.Cut(id, ":")
	return configured
}

// CloneStatus holds what only a clone has.
type CloneStatus struct {
	Child       string // the configured id of what is cloned
	Promotable  bool
	Max         int
	MaxPromoted int
	// Vacant are the nodes that an anonymous clone could run on, but does not.
	Vacant []*NodeStatus
}

// BundleStatus holds what only a bundle has.
type BundleStatus struct {
	Engine, Image string
	Replicas      []ReplicaStatus
}

// ReplicaStatus is one copy of a bundle. Only Container is always present.
type ReplicaStatus struct {
	Address                             string
	IP, Instance, Container, Connection *ResourceStatus
}
