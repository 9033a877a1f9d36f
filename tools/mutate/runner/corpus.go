package main

import (
	"fmt"
	"math/bits"
	"slices"

	"example.org/pacelab/harness"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/tools/mutate/fault"
	"example.org/pacelab/tools/mutate/ledger"
)

// passing returns the scenarios that pass with nothing broken. The first are run once for nearly every fault, so those of
// few steps come first, in a random order: a varied start soon leaves few faults.
func (c *campaign) passing(paths []string) (files []string, err error) {
	report, err := harness.Run(c.ctx, paths, harness.Options{Jobs: 1})
	if err != nil {
		return nil, err
	}
	magnitude := map[string]int{}
	for _, result := range report.Results {
		if result.Status == harness.Failed {
			fmt.Printf("%s fails with no fault planted, and is not used.\n", result.File)
		} else {
			files = append(files, result.File)
			steps := fault.Watch(func() { _, _ = harness.Run(c.ctx, []string{result.File}, harness.Options{Jobs: 1}) })
			magnitude[result.File] = bits.Len(uint(steps))
		}
	}
	c.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
	slices.SortStableFunc(files, func(a, b string) int { return magnitude[a] - magnitude[b] })
	return files, nil
}

// runCorpus runs the scenarios under their own releases, and then under each, as "go test ./scenarios" does.
// Most runs under another release are the same again, so they get only the faults that are about releases.
func (c *campaign) runCorpus(scenarios []string, open []*ledger.Fault) {
	settle := func(caught []*ledger.Fault, file, release string) {
		for _, f := range caught {
			f.Outcome = ledger.Outcome{Verdict: ledger.Caught, By: file, Release: release}
		}
		open = withVerdict(open, "", ledger.Exposed, ledger.ExposedByGiven)
	}
	for _, file := range scenarios {
		shows := c.watchScenario(file)
		settle(sift(c.Rand, touched(open), shows), file, "")
	}
	for _, file := range scenarios {
		c.watchScenario(file)
		untried := slices.DeleteFunc(slices.Clone(open), func(f *ledger.Fault) bool { return f.Release == "" && fault.Touched(f.Site) })
		for _, r := range release.Known() {
			shows := c.watchScenario(file, r)
			untried = withVerdict(untried, "", ledger.Exposed, ledger.ExposedByGiven)
			settle(sift(c.Rand, touched(untried), shows), file, r.String())
		}
	}
}

// watchScenario runs a scenario with nothing broken, so that [touched] speaks of it. Faults show if it then fails, crashes or does not end.
func (c *campaign) watchScenario(file string, releases ...release.Release) trial {
	passed := false
	run := func() {
		report, err := harness.Run(c.ctx, []string{file}, harness.Options{Jobs: 1, Releases: releases})
		passed = err == nil && report.Failed == 0
	}
	limit := stepLimit(fault.Watch(run))
	usable := passed
	return func(planted []fault.Site) bool { return usable && (!fault.With(planted, limit, run) || !passed) }
}

// try lists the exposed faults that each scenario catches.
func (c *campaign) try(scenarios []string) {
	slices.Sort(scenarios)
	for _, file := range scenarios {
		fmt.Println(file + ":")
		shows := c.watchScenario(file)
		for _, f := range sift(c.Rand, touched(c.having(ledger.Exposed, ledger.ExposedByGiven)), shows) {
			fmt.Println(" ", f)
		}
	}
}
