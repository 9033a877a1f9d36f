package transition

import "example.org/pacelab/scheduler/cib"

// Status is the state of a cluster as its history shows it, before any constraint is read.
type Status struct {
	Nodes     []*NodeStatus     // in natural name order
	Resources []*ResourceStatus // top-level, by descending priority; orphans last
	// Notes are messages about unfencing that arose while the history was read.
	Notes    []string
	Warnings []Warning
}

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
}
