package model

import (
	"maps"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"example.org/pacelab/internal/seeded"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

func clusterOf(nodes int) *Cluster {
	c := NewCluster(cib.New(), nil, Settings{})
	for i := range nodes {
		c.AddNode(strconv.Itoa(i), "n"+strconv.Itoa(i), false)
	}
	return c
}

func TestSharedTablesChangeIndependently(t *testing.T) {
	type cell struct {
		score     transition.Score
		discovery Discovery
	}
	seeded.Check(t, func(t *rapid.T) {
		c := clusterOf(4)
		if rapid.Bool().Draw(t, "recorded") {
			c.Journal = NewJournal()
		}
		tables, wanted := make([]Candidates, 3), []map[*Node]cell{{}, {}, {}}
		for range 30 {
			at, other := rapid.IntRange(0, 2).Draw(t, "table"), rapid.IntRange(0, 2).Draw(t, "other")
			table, want, node := &tables[at], wanted[at], rapid.SampledFrom(c.NodeAt).Draw(t, "node")
			switch change, old := rapid.IntRange(0, 6).Draw(t, "change"), want[node]; {
			case change == 0:
				*table, wanted[at] = tables[other].Share(), maps.Clone(wanted[other])
			case change == 1 && at != other:
				table.CopyFrom(&tables[other])
				wanted[at] = maps.Clone(wanted[other])
			case !table.Has(node) || change <= 2:
				c.Insert(table, node, Entry{Score: 1})
				want[node] = cell{score: 1}
			case change == 3:
				c.AddScore(table, node.Index, Entry{Score: 10}, &Cause{})
				want[node] = cell{old.score.Plus(10), old.discovery}
			case change == 4:
				c.Banner(Cause{}).Ban(table, node.Index)
				want[node] = cell{-Infinity, old.discovery}
			case change == 5:
				table.SetDiscovery(node.Index, DiscoverExclusive)
				want[node] = cell{old.score, DiscoverExclusive}
			default:
				table.Remove(node)
				delete(want, node)
			}
			for i := range tables {
				got := map[*Node]cell{}
				for node := range c.Each(&tables[i]) {
					got[node] = cell{tables[i].At(node.Index).Score, tables[i].DiscoveryAt(node.Index)}
				}
				if !maps.Equal(got, wanted[i]) {
					t.Fatalf("table %d is %v, want %v", i, got, wanted[i])
				}
			}
		}
	})
}
