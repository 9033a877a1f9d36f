package model

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/rules"
)

// Node is a cluster node or a Pacemaker Remote node.
type Node struct {
	Index int // in order of creation

	Online, Unclean, Pending  bool
	Standby, StandbyByFailure bool
	Maintenance, ShuttingDown bool
	ExpectedUp                bool
	// Seen is false while fencing can still be called off by reaching the node.
	Seen bool
	// NeedsReset says that a remote node must be fenced, or a guest's launcher recovered.
	NeedsReset          bool
	WasFenced           bool
	MaintenanceRecorded bool
	NoProbes            bool
	Replayed            bool
	PacemakerRemote     bool
	TypePing            bool // it is counted for nothing, and is always offline

	// Base and Discovery are what a resource starts with when the node becomes its candidate.
	Base      Entry
	Discovery Discovery
	// Load is the number of primitives assigned so far.
	Load int
	// Priority is the sum over the resources active here.
	Priority int

	Name, ID   string
	Connection *Resource
	Attributes *rules.Table
	Capacity   Amounts
	Running    []*Resource // primitives, in order of discovery
	FailCounts *FailCounts // nil until first needed
}

// FailCounts indexes a node's fail-count and last-failure attributes.
type FailCounts struct {
	ByBaseName map[string][]FailAttribute
}

// FailAttribute is one fail-count or last-failure attribute.
type FailAttribute struct {
	Resource, Value string
	IsCount         bool
}

// Available reports whether the node can take resources.
func (n *Node) Available() bool {
	return n.Online && !n.ShuttingDown && !n.Unclean && !n.Standby && !n.Maintenance
}

// Sound reports whether the node is online and can be trusted.
func (n *Node) Sound() bool { return n.Online && !n.Unclean }

// Launcher returns the resource that a guest or bundle node runs inside, and otherwise nil.
func (n *Node) Launcher() *Resource {
	if n.Connection == nil || !n.PacemakerRemote {
		return nil
	}
	return n.Connection.Launcher
}

// IsGuest reports whether it is a guest or bundle node.
func (n *Node) IsGuest() bool { return n.Launcher() != nil }

// IsRemote reports whether it is a Pacemaker Remote node other than a guest.
func (n *Node) IsRemote() bool { return n.PacemakerRemote && !n.IsGuest() }

// Replica returns the replica whose node this is, or nil.
func (n *Node) Replica() *Replica {
	if n.Connection == nil {
		return nil
	}
	return n.Connection.Replica
}

// FlagSet reports whether an attribute such as shutdown is present and not 0.
func (n *Node) FlagSet(attribute string) bool {
	text, present := n.Attributes.Lookup(attribute)
	return present && text != "0"
}

// AddNode enters a node at its place in the sorted list.
func (c *Cluster) AddNode(id, name string, pacemakerRemote bool) *Node {
	node := &Node{Index: len(c.NodeAt), ID: id, Name: name, PacemakerRemote: pacemakerRemote, Attributes: rules.NewTable(8)}
	if pacemakerRemote {
		node.Attributes.Set("#kind", "remote")
		c.HasRemoteNodes = true
	} else {
		node.Attributes.Set("#kind", "cluster")
	}
	at, _ := slices.BinarySearchFunc(c.Nodes, name, func(other *Node, name string) int { return value.CompareNames(other.Name, name) })
	c.Nodes, c.NodeAt = slices.Insert(c.Nodes, at, node), append(c.NodeAt, node)
	c.nodesByName[strings.ToLower(name)] = node
	if other := c.nodesByID[strings.ToLower(id)]; other == nil || value.CompareNames(name, other.Name) <= 0 {
		c.nodesByID[strings.ToLower(id)] = node
	}
	return node
}

// Hosts lists the nodes that are no bundle's, in natural name order. It is for a cluster that has all its nodes.
func (c *Cluster) Hosts() []*Node {
	if c.hosts == nil {
		c.hosts = slices.DeleteFunc(slices.Clone(c.Nodes), func(n *Node) bool { return n.Replica() != nil })
	}
	return c.hosts
}

// NodeNamed finds a node by name, without case.
func (c *Cluster) NodeNamed(name string) *Node { return c.nodesByName[strings.ToLower(name)] }

// NodeWithID finds a node by id, without case.
func (c *Cluster) NodeWithID(id string) *Node { return c.nodesByID[strings.ToLower(id)] }

// NodeOf finds the node that a state is of, by its id or else its name; or nil.
func (c *Cluster) NodeOf(state *cib.NodeState) *Node {
	if node := c.NodeWithID(state.ID); node != nil {
		return node
	}
	return c.NodeNamed(state.Name)
}
