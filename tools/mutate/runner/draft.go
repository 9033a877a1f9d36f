package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.org/pacelab/internal/cases/add"
	"example.org/pacelab/internal/cases/reduce"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/tools/mutate/fault"
	"example.org/pacelab/tools/mutate/ledger"
)

// draft reduces an input that exposes a fault, and writes it as a scenario. Other survivors that it exposes share the fault's verdict.
func (c *campaign) draft(f *ledger.Fault, input specimen) error {
	reduced, err := reduce.Run(c.ctx, input.CIB, reduce.Options{NoScrub: true, While: func(_ context.Context, smaller *cib.CIB) bool { return exposes(smaller, f) }})
	if err != nil {
		return err
	}
	subject := watch(reduced.CIB)
	exposed := append([]*ledger.Fault{f}, sift(c.Rand, touched(c.having("")), subject.shows)...)

	folder := f.Package()
	if f.Verdict == ledger.ExposedByGiven {
		folder = "given" // apart, since they are cut from data that need not be ours to publish
	}
	file := filepath.Join(c.drafts, folder, fmt.Sprintf("%s-%d-%s.txtar", strings.TrimSuffix(filepath.Base(f.File), ".go"), f.Line, f.ID))
	if _, err := add.Write(c.ctx, file, add.Draft{
		Comment: describe(exposed, subject, input.origin), Input: reduced.CIB, Lines: []string{"transition found"},
		Accepts: func(told *cib.CIB) bool {
			return !slices.ContainsFunc(exposed, func(f *ledger.Fault) bool { return !exposes(told, f) })
		},
	}); err != nil {
		return err
	}
	for _, other := range exposed {
		other.Verdict, other.By, other.Release, other.Draft = f.Verdict, f.By, f.Release, file
	}
	return nil
}

// describe lists the faults, those that make the same difference together.
func describe(faults []*ledger.Fault, subject *subject, origin string) string {
	const linesPerSection = 4
	var differences []string
	making := map[string][]string{}
	for _, f := range faults {
		difference := "  the scheduler fails"
		if diff := subject.difference([]fault.Site{f.Site}); diff != nil {
			difference = "  " + strings.Join(diff.Lines(linesPerSection), "\n  ")
		}
		if !slices.Contains(differences, difference) {
			differences = append(differences, difference)
		}
		making[difference] = append(making[difference], f.String())
	}
	lines := []string{"Reduced from " + origin + ". With each fault, - is lost and + is gained."}
	for _, difference := range differences {
		lines = append(append(lines, making[difference]...), difference)
	}
	return strings.Join(lines, "\n")
}
