package outline

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.org/pacelab/internal/seeded"
)

func TestCellOrderIsAStableSort(t *testing.T) {
	nodeLists := [][]string{{"n2", "n10", "n1"}, {"n2", "n10", "n1"}, {"n1", "n2", "n10"}, {"n1", "n1"}, {"n3"}}
	seeded.Check(t, func(t *rapid.T) {
		var cells []Cell
		var want []int
		for range rapid.IntRange(0, 8).Draw(t, "rows") {
			resource := rapid.SampledFrom([]string{"db:10", "db:2", "web"}).Draw(t, "resource")
			stage := rapid.SampledFrom([]Stage{PrimitiveStage, PromotionStage}).Draw(t, "stage")
			for _, node := range rapid.SampledFrom(nodeLists).Draw(t, "nodes") {
				cells, want = append(cells, Cell{resource, stage, node}), append(want, len(want))
			}
		}
		slices.SortStableFunc(want, func(a, b int) int { return cells[a].compare(cells[b]) })
		if got := cellOrder(len(cells), func(i int) Cell { return cells[i] }); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
