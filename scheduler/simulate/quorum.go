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
