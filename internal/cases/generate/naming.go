package generate

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"example.org/pacelab/scheduler/simulate"
)

// NamedStory is [Story] on a cluster of up to 24 nodes, whose names and ids are in one of the many styles that sites have.
func NamedStory(seed uint64, steps int, schedule simulate.Scheduler) iter.Seq[Step] {
	g := newGenerator(seed, namingStream)
	names := g.styledNames(pick(g, []int{2, 3, 3, 5, 8, 11, 16, 24}))
	cluster := emptyCluster(names)
	id := pick(g, idStyles(g))
	for i, node := range cluster.CIB.Edit().Nodes {
		node.ID = id(i, node.Name)
		cluster.CIB.Status.Nodes[i].ID = node.ID
	}
	cluster.CIB.Header.DC = cluster.CIB.Status.Nodes[0].ID
	return storyOf(seed, steps, schedule, laterPrefix, func() *simulate.Cluster { return furnish(newGenerator(seed, clusterStream), cluster.Clone()) })
}

func (g *generator) styledNames(count int) []string {
	words := strings.Fields(`a b ab start master node host standby web db db1 db10 alpha Alpha2 Zed rsc fence Ørsted 東京 x-1 x_2 true node1 host2 on`)
	formats := []string{
		"n%d", "node%d", "node%02d", "NODE%d", "host-%d", "pcmk-%d.example.com", "db%d.eu-west.acme.org", "rack%[1]d-u%[1]d", "%d", "%dsp1",
		"10.0.0.%d", "ip-172-31-5-%d", "fd00::%d", "vm_%d", "c001n%02d", "h%d",
	}
	if g.chance(10) {
		return g.several(count, words)
	}
	format, names := pick(g, formats), make([]string, count)
	mixed := g.chance(15)
	for i := range names {
		if names[i] = fmt.Sprintf(format, i+1); mixed {
			format = pick(g, formats)
		}
	}
	if g.chance(30) {
		return g.several(count, names)
	}
	return names
}

func idStyles(g *generator) []func(i int, name string) string {
	return []func(int, string) string{
		func(i int, _ string) string { return strconv.Itoa(i + 1) },
		func(i int, _ string) string { return strconv.Itoa(172168434 + 8*i) }, // as corosync makes them from addresses
		func(_ int, name string) string { return name },
		func(i int, _ string) string { return fmt.Sprintf("%08x-7ab1-4c2e-9d3f-%012d", g.between(0, 1<<30), i) },
	}
}
