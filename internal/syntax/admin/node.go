package admin

import (
	"errors"
	"fmt"
	"slices"

	"example.org/pacelab/scheduler/transition"
)

// ErrLosesQuorum is the error for stopping nodes that the others need.
var ErrLosesQuorum = errors.New("the remaining nodes would lose quorum")

// clusterNodes returns the cluster nodes with some names, or with none all of them, and how many there are in all.
func (c *Console) clusterNodes(names []string) (chosen []*transition.NodeStatus, total int, err error) {
	status, err := c.Status()
	if err != nil {
		return nil, 0, err
	}
	all := slices.DeleteFunc(slices.Clone(status.Nodes), func(n *transition.NodeStatus) bool { return n.Kind != transition.ClusterNode })
	for _, name := range names {
		if err := c.CheckNode(name); err != nil {
			return nil, 0, err
		}
		if !slices.ContainsFunc(all, func(n *transition.NodeStatus) bool { return n.Name == name }) {
			return nil, 0, fmt.Errorf("%q is a Pacemaker Remote node, which is started and stopped as a resource", name)
		}
	}
	total = len(all)
	return slices.DeleteFunc(all, func(n *transition.NodeStatus) bool { return len(names) > 0 && !slices.Contains(names, n.Name) }), total, nil
}

// StartNodes starts the cluster on some nodes, or with no names on all. Those that are up stay as they are.
func (c *Console) StartNodes(names ...string) error {
	nodes, _, err := c.clusterNodes(names)
	for _, node := range nodes {
		if err == nil && !node.Online {
			err = c.Cluster.StartNode(node.Name)
		}
	}
	return err
}

// StopNodes stops the cluster on some nodes, or with no names on all, and waits for that.
// Unless forced, it will not cost the others their quorum.
func (c *Console) StopNodes(force bool, names ...string) error {
	nodes, total, err := c.clusterNodes(names)
	if err == nil && !force && len(nodes) < total && c.Cluster.LosesQuorumWithout(names...) {
		return ErrLosesQuorum
	}
	for _, node := range nodes {
		if err == nil && node.Online {
			err = c.Cluster.StopNode(node.Name)
		}
	}
	c.Wait()
	return err
}

// Fence fences a node with whatever device can, and stops nothing first.
func (c *Console) Fence(name string) error {
	if c.Cluster == nil {
		return ErrNoCluster
	}
	return c.Cluster.FenceNode(name)
}

// ConfirmFenced tells the cluster that a node is off, without checking.
func (c *Console) ConfirmFenced(name string) error {
	if c.Cluster == nil {
		return ErrNoCluster
	}
	return c.Cluster.ConfirmFenced(name)
}
