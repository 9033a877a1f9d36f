package glib

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.org/pacelab/internal/seeded"
)

func TestSortIsStable(t *testing.T) {
	byTens := func(a, b int) int { return a/10 - b/10 }
	seeded.Check(t, func(t *rapid.T) {
		items := rapid.SliceOf(rapid.IntRange(0, 59)).Draw(t, "items")
		want := slices.SortedStableFunc(slices.Values(items), byTens)
		Sort(items, byTens)
		if !slices.Equal(items, want) {
			t.Fatalf("got %v, want %v", items, want)
		}
	})
}

// The results are those of GLib's g_list_sort.
func TestSortWithACyclicComparison(t *testing.T) {
	rockPaperScissors := func(a, b int) int { return [...]int{0, 1, -1}[(a-b+9)%3] }
	for _, test := range []struct{ items, want []int }{
		{[]int{2, 3, 1}, []int{2, 3, 1}},
		{[]int{3, 2, 1}, []int{3, 1, 2}},
		{[]int{1, 2, 3, 4, 5}, []int{3, 1, 4, 2, 5}},
		{[]int{7, 6, 5, 4, 3, 2, 1}, []int{3, 7, 4, 1, 5, 2, 6}},
	} {
		Sort(test.items, rockPaperScissors)
		if !slices.Equal(test.items, test.want) {
			t.Errorf("got %v, want %v", test.items, test.want)
		}
	}
}
