package simulate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// startOfTime is the date of a new cluster: noon UTC on Monday 6 January 2025.
const startOfTime = 1736164800

const controllerOrigin = "pacelab"

// Cluster is a CIB that events and transitions change as they would on a real cluster.
//
// All that a scheduler sees is in the CIB. Its configuration changes only where an agent keeps a permanent attribute.
// Time is the CIB's execution-date, never the clock, and a transition that does anything takes one second.
type Cluster struct {
	// CIB can be edited between calls.
	CIB *cib.CIB

	// What the cluster has yet to find out.
	failures    []Failure
	unnoticed   map[site]ExitCode // what a probe will return
	unreachable map[string]bool   // remote nodes that are down

	// What its daemons and agents remember.
	bookkeeping
	fenceFailures map[string]int             // by target, since it was last fenced
	lingering     map[string]escalation      // nodes whose shutdown is blocked
	cancelled     map[*cib.HistoryEntry]bool // the records of failed monitors that no longer run
	quorumIsFixed bool                       // by SetQuorum

	waited []Round // since the last Follow or Transit
}

// site is a resource, by the name of its history, on a node.
type site struct{ resource, node string }

// NewCluster returns a quorate cluster of online nodes with no resources, at noon UTC on Monday 6 January 2025.
func NewCluster(nodes ...string) (*Cluster, error) { return NewClusterAs(release.Release{}, nodes...) }

// NewClusterAs is NewCluster for another release than 3.0.0.
func NewClusterAs(as release.Release, nodes ...string) (*Cluster, error) {
	c := ClusterOf(cib.NewAs(as))
	configuration := c.CIB.Edit()
	for i, name := range nodes {
		if nodeID(c.CIB, name) != "" {
			return nil, fmt.Errorf("node %s is named twice", name)
		}
		id := strconv.Itoa(i + 1)
		configuration.Nodes = append(configuration.Nodes, &cib.Node{ID: id, Name: name})
		joined := node{NodeState: stateWithID(&c.CIB.Status, id)}
		joined.Name = name
		joined.setMembership(member, controllerOrigin)
	}
	c.setQuorum(true)
	c.electController()
	return c, nil
}

// ClusterOf takes over a CIB. One without a date gets that of a new cluster, or of its latest history if that is later.
func ClusterOf(document *cib.CIB) *Cluster {
	c := &Cluster{
		CIB: document, unnoticed: map[site]ExitCode{}, unreachable: map[string]bool{},
		bookkeeping: bookkeepingOf(document), fenceFailures: map[string]int{}, lingering: map[string]escalation{},
		cancelled: map[*cib.HistoryEntry]bool{},
	}
	if c.now() == 0 {
		date := int64(startOfTime)
		eachEntry(&document.Status, func(_ *cib.NodeState, _ *cib.ResourceHistory, entry *cib.HistoryEntry) {
			date = max(date, integer(entry.LastChange))
		})
		document.Header.ExecutionDate = decimal(date)
	}
	return c
}

func eachEntry(status *cib.Status, visit func(*cib.NodeState, *cib.ResourceHistory, *cib.HistoryEntry)) {
	for _, state := range status.Nodes {
		for _, history := range state.Resources {
			for _, entry := range history.Entries {
				visit(state, history, entry)
			}
		}
	}
}

// Clone returns a cluster that can go its own way.
func (c *Cluster) Clone() *Cluster {
	clone := *c
	clone.CIB, clone.failures, clone.waited = c.CIB.Clone(), slices.Clone(c.failures), slices.Clone(c.waited)
	clone.unnoticed, clone.unreachable = maps.Clone(c.unnoticed), maps.Clone(c.unreachable)
	clone.bookkeeping, clone.fenceFailures, clone.lingering = c.cloneBooks(), maps.Clone(c.fenceFailures), maps.Clone(c.lingering)
	clone.cancelled = maps.Clone(c.cancelled)
	return &clone
}

func (c *Cluster) now() int64 { return integer(c.CIB.Header.ExecutionDate) }

// Now returns the cluster's date.
func (c *Cluster) Now() time.Time { return time.Unix(c.now(), 0).UTC() }

// SetTime changes the cluster's date, which must be after the start of 1970.
// A node whose shutdown has been blocked for its shutdown-escalation then leaves.
func (c *Cluster) SetTime(date time.Time) error {
	if date.Unix() <= 0 {
		return fmt.Errorf("%s is too early: a CIB's date must be after the start of 1970", date.Format(time.DateTime))
	}
	c.CIB.Header.ExecutionDate = decimal(date.Unix())
	c.escalate()
	return nil
}

// ChangeTicket grants, revokes, suspends or activates a ticket.
func (c *Cluster) ChangeTicket(name string, change TicketChange) {
	ticket := ticketState(&c.CIB.Status, name)
	if change.apply(ticket) && change == Grant {
		ticket.LastGranted = decimal(c.now())
	}
}

func (c *Cluster) status() (*transition.Status, error) {
	return scheduler.ReadStatus(c.CIB, scheduler.Options{})
}

// knownNode returns a node as the scheduler sees it.
func (c *Cluster) knownNode(name string) (*transition.NodeStatus, error) {
	status, err := c.status()
	if err != nil {
		return nil, err
	}
	return nodeStatus(status, name)
}

// findNode returns the state of a node that the cluster knows, making one if it has none.
func (c *Cluster) findNode(name string) (*node, error) {
	if at := slices.IndexFunc(c.CIB.Status.Nodes, func(state *cib.NodeState) bool { return state.Name == name }); at >= 0 {
		return &node{NodeState: c.CIB.Status.Nodes[at]}, nil
	}
	known, err := c.knownNode(name)
	if err != nil {
		return nil, err
	}
	return c.addNode(name, known.ID, known.Kind != transition.ClusterNode), nil
}

func (c *Cluster) addNode(name, id string, remote bool) *node {
	n := &node{NodeState: stateWithID(&c.CIB.Status, cmp.Or(id, name))}
	n.Name = name
	if remote {
		n.Remote = "true"
	} else if n.InCCM == "" {
		n.setMembership(cleanlyDown, controllerOrigin)
		// Until it is fenced or joins, it remains a node that nobody has seen.
		n.InCCM = ""
	}
	return n
}

func nodeStatus(status *transition.Status, name string) (*transition.NodeStatus, error) {
	for _, known := range status.Nodes {
		if known.Name == name {
			return known, nil
		}
	}
	return nil, fmt.Errorf("there is no node %s", name)
}
