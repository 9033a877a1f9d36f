package simulate

import (
	"fmt"
	"maps"
	"slices"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

const shutdownAttribute = "shutdown"

// isMember reports whether the state is that of a cluster node that is up.
func isMember(state *cib.NodeState) bool {
	return inCorosync(state) && (state.Controller == "online" || integer(state.Controller) > 0)
}

func inCorosync(state *cib.NodeState) bool {
	return state.Remote != "true" && (value.IsTrue(state.InCCM) || integer(state.InCCM) > 0)
}

// isAway reports whether the state is that of a cluster node that is not up.
func isAway(state *cib.NodeState) bool {
	return state.Remote != "true" && state.Controller != "" && !isMember(state)
}

// electController makes the first member the DC, unless the DC is up.
func (c *Cluster) electController() {
	nodes := c.CIB.Status.Nodes
	if slices.ContainsFunc(nodes, func(state *cib.NodeState) bool { return state.ID == c.CIB.Header.DC && isMember(state) }) {
		return
	}
	if at := slices.IndexFunc(nodes, isMember); at >= 0 {
		c.CIB.Header.DC = nodes[at].ID
	}
}

// standingOf finds a node, and says what it is and whether it is up.
func (c *Cluster) standingOf(name string) (n *node, kind transition.NodeKind, online bool, err error) {
	if n, err = c.findNode(name); err != nil {
		return nil, 0, false, err
	}
	if isMember(n.NodeState) || isAway(n.NodeState) {
		return n, transition.ClusterNode, isMember(n.NodeState), nil
	}
	known, err := c.knownNode(name)
	if err != nil {
		return nil, 0, false, err
	}
	return n, known.Kind, known.Online, nil
}

// nodeEvent finds the node of an event that needs it to be up, or down.
func (c *Cluster) nodeEvent(name string, up bool) (*node, transition.NodeKind, error) {
	n, kind, online, err := c.standingOf(name)
	switch {
	case err != nil:
		return nil, 0, err
	case up && !online:
		return nil, 0, fmt.Errorf("node %s is not online", name)
	case !up && online:
		return nil, 0, fmt.Errorf("node %s is online already", name)
	}
	return n, kind, nil
}

// StartNode makes a node join, running nothing. A remote or guest node becomes reachable, and the
// failures of its connection are forgotten, so that the next transition can connect to it.
func (c *Cluster) StartNode(name string) error {
	n, kind, err := c.nodeEvent(name, false)
	if err != nil {
		return err
	}
	n.keepOnlyLocks()
	c.eraseAgentsAttributes(n)
	n.removeAttributes(func(name string) bool {
		return name == shutdownAttribute || name == "terminate" || failedResource(name) != ""
	})
	if kind == transition.ClusterNode {
		c.changeMembership(n, member)
		return nil
	}
	delete(c.unreachable, name)
	return c.Cleanup(name, "")
}

// StopNode makes a node ask to shut down, which takes a transition. A remote node then stays
// unreachable until it is started. A guest, whose life is the cluster's to decide, is reconnected.
func (c *Cluster) StopNode(name string) error {
	n, kind, err := c.nodeEvent(name, true)
	if err != nil {
		return err
	}
	n.setAttribute(shutdownAttribute, decimal(c.now()))
	if kind == transition.RemoteNode {
		c.unreachable[name] = true
	}
	return nil
}

// CrashNode loses a node without warning. For a remote or guest node that is a failure of its connection.
// Only a guest comes back without being started, when the cluster recovers it.
func (c *Cluster) CrashNode(name string) error {
	n, kind, err := c.nodeEvent(name, true)
	if err != nil {
		return err
	}
	if kind == transition.ClusterNode {
		c.leave(n, lost)
	} else {
		c.newRun().dropConnection(name, kind == transition.RemoteNode)
	}
	return nil
}

// leave records that a cluster node is gone. Its history stays until it is fenced or comes back.
func (c *Cluster) leave(n *node, how membership) {
	c.changeMembership(n, how)
	c.eraseAttributes(n)
	c.forgetUnnoticed(n.Name)
	delete(c.lingering, n.Name)
}

// eraseAttributes takes from a node its transient attributes, and the values that were on their way to it.
func (c *Cluster) eraseAttributes(n *node) {
	n.eraseAttributes()
	maps.DeleteFunc(c.late, func(at nodeAttribute, _ write) bool { return at.node == n.Name })
}

func (c *Cluster) forgetUnnoticed(nodeName string) {
	maps.DeleteFunc(c.unnoticed, func(at site, _ ExitCode) bool { return at.node == nodeName })
}
