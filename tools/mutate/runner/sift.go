package main

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"example.org/pacelab/tools/mutate/fault"
	"example.org/pacelab/tools/mutate/ledger"
)

// A trial runs a scenario or an input with some faults planted, and reports whether that showed.
type trial func(planted []fault.Site) (shows bool)

// stepLimit is where a run counts as endless, given the steps that it takes with nothing broken.
func stepLimit(usual int) int { return 20*usual + 100_000 }

// touched returns the faults that could have mattered to the run that was last watched.
func touched(faults []*ledger.Fault) (some []*ledger.Fault) {
	for _, f := range faults {
		if fault.Touched(f.Site) {
			some = append(some, f)
		}
	}
	return some
}

// sift returns the faults that show in a trial, each when planted alone.
//
// Most do not, so they are planted in groups, and a group that shows is halved. The more runs a fault has passed, the larger
// its group. Groups keep to one kind where they can, since a dropped or moved step would hide the faults inside it.
func sift(random *rand.Rand, faults []*ledger.Fault, shows trial) (showing []*ledger.Fault) {
	const largestGroup, mostRisk = 96, 0.5
	// One fault can undo another that is planted with it, so those that count against the corpus go alone.
	for _, f := range withVerdict(slices.Clone(faults), ledger.Exposed) {
		showing = append(showing, halve([]*ledger.Fault{f}, shows)...)
	}
	faults = withVerdict(faults, "", ledger.ExposedByGiven)
	random.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
	slices.SortStableFunc(faults, func(a, b *ledger.Fault) int { return cmp.Compare(a.Kind, b.Kind) })
	start, risk := 0, 0.0
	for i, f := range faults {
		if risk += 1 / float64(f.Passes+2); risk >= mostRisk || i+1-start == largestGroup || i+1 == len(faults) {
			showing = append(showing, halve(faults[start:i+1], shows)...)
			start, risk = i+1, 0
		}
	}
	return showing
}

func halve(group []*ledger.Fault, shows trial) []*ledger.Fault {
	sites := make([]fault.Site, len(group))
	for i, f := range group {
		sites[i] = f.Site
	}
	switch {
	case !shows(sites):
		for _, f := range group {
			f.Passes++
		}
		return nil
	case len(group) == 1:
		return group
	}
	return slices.Concat(halve(group[:len(group)/2], shows), halve(group[len(group)/2:], shows))
}
