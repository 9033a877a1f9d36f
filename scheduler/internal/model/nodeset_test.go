package model

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.org/pacelab/internal/seeded"
)

func TestNodeSetListsWhatWasAdded(t *testing.T) {
	c := clusterOf(200)
	seeded.Check(t, func(t *rapid.T) {
		var set NodeSet
		added := rapid.SliceOfDistinct(rapid.IntRange(0, len(c.NodeAt)-1), rapid.ID).Draw(t, "indexes")
		for _, i := range added {
			set.Add(c.NodeAt[i])
		}
		if got := slices.Collect(set.Indexes()); !slices.Equal(got, slices.Sorted(slices.Values(added))) {
			t.Fatalf("got %v", got)
		}
	})
}

func TestNodeListsKeepEachNodesItemsInOrder(t *testing.T) {
	c := clusterOf(20)
	seeded.Check(t, func(t *rapid.T) {
		var lists NodeLists[int]
		indexes := rapid.SliceOf(rapid.IntRange(0, len(c.NodeAt)-1)).Draw(t, "nodes")
		items, want := make([]int, len(indexes)), make([][]int, len(c.NodeAt))
		for i, index := range indexes {
			items[i], want[index] = i, append(want[index], i)
		}
		for i, index := range indexes {
			lists.Add(c.NodeAt[index], items, i)
		}
		for _, node := range c.NodeAt {
			if got := lists.On(node); !slices.Equal(got, want[node.Index]) {
				t.Fatalf("on %s: got %v, want %v", node.Name, got, want[node.Index])
			}
		}
	})
}
