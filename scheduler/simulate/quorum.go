package simulate

import (
	"slices"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
)

// ballot counts votes as corosync does by default: one for each configured cluster node, however it left.
type ballot struct{ present, configured int }

// ballotWithout counts as if some more nodes were down.
func (c *Cluster) ballotWithout(absent ...string) (b ballot) {
	voting := map[string]bool{}
	for _, state := range c.CIB.Status.Nodes {
		voting[state.ID] = inCorosync(state) && !slices.Contains(absent, state.Name)
	}
	for _, n := range c.CIB.Configuration().Nodes {
		if isClusterNode(n) {
			b.configured++
			if voting[n.ID] {
				b.present++
			}
		}
	}
	return b
}

func isClusterNode(n *cib.Node) bool { return n.Type != "remote" }

// keepsQuorum reports whether a quorate partition stays so. For two nodes pcs sets two_node, which makes one vote enough.
func (b ballot) keepsQuorum() bool {
	return b.isMajority() || (b.configured == 2 && b.present == 1)
}

// isMajority is what it takes to gain quorum. With two_node comes wait_for_all, so that is both nodes.
func (b ballot) isMajority() bool { return 2*b.present > b.configured }

func (c *Cluster) isQuorate() bool { return value.IsTrue(c.CIB.Header.HaveQuorum) }

// LosesQuorumWithout reports whether the nodes that remain would lose quorum if some others left.
func (c *Cluster) LosesQuorumWithout(nodes ...string) bool {
	return c.isQuorate() && c.ballotWithout().keepsQuorum() && !c.ballotWithout(nodes...).keepsQuorum()
}

// SetQuorum says whether the cluster has quorum. From then on, nodes that come and go do not change that.
func (c *Cluster) SetQuorum(quorate bool) {
	c.quorumIsFixed = true
	c.setQuorum(quorate)
}

// setQuorum marks a loss as a panic, as a controller that has had quorum does. Without that, no-quorum-policy=fence only stops resources.
func (c *Cluster) setQuorum(quorate bool) {
	header := &c.CIB.Header
	if quorate {
		header.HaveQuorum, header.NoQuorumPanic = "1", ""
	} else if c.isQuorate() {
		header.HaveQuorum, header.NoQuorumPanic = "0", "1"
	}
}

// changeMembership makes a cluster node join or leave, and quorum follow. A cluster that is quorate with too
// few votes has a quorum device, or some other option that a CIB does not show, and keeps its quorum.
func (c *Cluster) changeMembership(n *node, m membership) {
	explained := c.ballotWithout().keepsQuorum()
	n.setMembership(m, controllerOrigin)
	c.electController()
	switch votes := c.ballotWithout(); {
	case c.quorumIsFixed:
	case votes.present == 0: // No controller is left that has had quorum.
		c.CIB.Header.HaveQuorum, c.CIB.Header.NoQuorumPanic = "0", ""
	case m == member && votes.isMajority():
		c.setQuorum(true)
	case explained && !votes.keepsQuorum():
		c.setQuorum(false)
	}
}
