package main

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"example.org/pacelab/internal/fixture"
)

func quickCampaign(t *testing.T, log *strings.Builder) *campaign {
	t.Helper()
	return &campaign{reference: fixture.Reference(t, "crm_simulate"), folder: t.TempDir(), seed: 1, steps: 5, jobs: runtime.NumCPU(), largest: 30_000, log: log}
}

func TestAgreesWithPacemaker(t *testing.T) {
	for name, adjust := range map[string]func(*testing.T, *campaign){
		"generated": func(_ *testing.T, c *campaign) { c.count = 6 },
		"injected":  func(_ *testing.T, c *campaign) { c.seed, c.count, c.inject = 100, 3, true },
		"mutated": func(t *testing.T, c *campaign) {
			c.count, c.originals = 15, fixture.Files(t, "../../../shared/cts/xml")
		},
	} {
		t.Run(name, func(t *testing.T) {
			var log strings.Builder
			c := quickCampaign(t, &log)
			adjust(t, c)
			if err := c.run(t.Context()); err != nil {
				t.Fatal(err)
			}
			if c.tally[differs] > 0 || c.tally[same] < c.count/2 {
				t.Errorf("%d same and %d different; for the differences, go run ./tools/differential -seed %d -count %d -inject=%t -largest %d %s\n%s",
					c.tally[same], c.tally[differs], c.seed, c.count, c.inject, c.largest, strings.Join(c.originals, " "), &log)
			}
		})
	}
}

func TestKeepsWhatDiffers(t *testing.T) {
	var log strings.Builder
	c := quickCampaign(t, &log)
	// A crm_simulate that words one line differently.
	altered := filepath.Join(t.TempDir(), "crm_simulate")
	if err := os.WriteFile(altered, []byte("#!/bin/sh\n'"+c.reference+"' \"$@\" | sed 's/Online/Offline/'\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	c.reference, c.seed, c.count, c.steps = altered, 2, 1, 1
	if err := c.run(t.Context()); err != nil {
		t.Fatal(err)
	}
	report, err := os.ReadFile(filepath.Join(c.folder, "seed2-step1.diff"))
	if err != nil || c.tally[differs] != 1 || !strings.Contains(string(report), "-    * Offline: [") {
		t.Errorf("%d differ, with report %q (%v)", c.tally[differs], report, err)
	}
}
