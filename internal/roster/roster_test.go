package roster

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.org/pacelab/internal/seeded"
)

func TestARosterHoldsWhatAMapDoes(t *testing.T) {
	names := rapid.SampledFrom([]string{"", "a", "b", "c", "db", "db:0"})
	seeded.Check(t, func(t *rapid.T) {
		var ours Map[int]
		plain := map[string]int{}
		for i, name := range rapid.SliceOfN(names, 0, 60).Draw(t, "calls") {
			if rapid.Bool().Draw(t, "sets") {
				*ours.At(name), plain[name] = i+1, i+1
			} else if got := ours.Get(name); got != plain[name] {
				t.Fatalf("%q has %d, want %d", name, got, plain[name])
			}
		}
		if got, want := slices.Sorted(ours.Values()), slices.Sorted(maps.Values(plain)); !slices.Equal(got, want) {
			t.Fatalf("it holds %v, want %v", got, want)
		}
	})
}

func TestBandsHoldEachItemOnceAndEachListInOrder(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		lengths := rapid.SliceOfN(rapid.IntRange(0, 300), 0, 4).Draw(t, "lengths")
		seen := make([]int, len(lengths))
		for list, position := range InBands(lengths, func(length int) int { return length }) {
			if position != seen[list] {
				t.Fatalf("list %d: got position %d, want %d", list, position, seen[list])
			}
			seen[list]++
		}
		if !slices.Equal(seen, lengths) {
			t.Fatalf("got so many of each list: %v", seen)
		}
	})
}
