package main

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.org/pacelab/internal/seeded"
	"example.org/pacelab/tools/mutate/fault"
	"example.org/pacelab/tools/mutate/ledger"
)

func TestSiftFindsJustTheFaultsThatShowAlone(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		var faults []*ledger.Fault
		var want, got []fault.Site
		for i, passes := range rapid.SliceOf(rapid.IntRange(0, 500)).Draw(t, "passes") {
			faults = append(faults, &ledger.Fault{Site: fault.Site(i), Outcome: ledger.Outcome{Passes: passes}})
			if rapid.Bool().Draw(t, "shows") {
				want = append(want, fault.Site(i))
			}
		}
		shows := func(planted []fault.Site) bool {
			together := slices.Contains(planted, 0) && slices.Contains(planted, 1) // like two checks of one thing
			return together || slices.ContainsFunc(planted, func(site fault.Site) bool { return slices.Contains(want, site) })
		}
		for _, f := range sift(rand.New(rand.NewPCG(1, 1)), faults, shows) {
			got = append(got, f.Site)
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestAnEndlessRunIsEnded(t *testing.T) {
	spin := func() {
		for fault.On(1) {
		}
	}
	if fault.With([]fault.Site{1}, 1000, spin) || !fault.With([]fault.Site{2}, 1000, spin) {
		t.Error("only the run with its own site broken should be cut short")
	}
}
