package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"text/tabwriter"

	"example.org/pacelab/tools/mutate/ledger"
)

// tally counts faults by verdict.
type tally struct{ all, caught, exposed int }

func (t tally) with(f *ledger.Fault) tally {
	t.all++
	switch f.Verdict {
	case ledger.Caught:
		t.caught++
	case ledger.Exposed, ledger.ExposedByGiven:
		t.exposed++
	}
	return t
}

func (t tally) row(name string) string {
	return fmt.Sprintf("%s\t%d\t%d\t%d\t%d\t%s\t%s\n", name, t.all, t.caught, t.exposed, t.all-t.caught-t.exposed,
		share(t.caught, t.caught+t.exposed), share(t.caught, t.all))
}

func share(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(whole))
}

// report lists the faults that the corpus missed, and then the counts for each package and kind.
func report(out io.Writer, faults []*ledger.Fault) error {
	var total tally
	byPackage, byKind, byOtherRelease := map[string]tally{}, map[string]tally{}, 0
	for _, f := range faults {
		switch {
		case f.Verdict == "":
			fmt.Fprintf(out, "%s [not shown by %d runs that touch it]\n", f, f.Passes)
		case f.Verdict != ledger.Caught:
			fmt.Fprintf(out, "%s [%s]\n", f, f.Verdict)
		case f.Release != "":
			byOtherRelease++
		}
		total, byPackage[f.Package()], byKind[string(f.Kind)] = total.with(f), byPackage[f.Package()].with(f), byKind[string(f.Kind)].with(f)
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "\n\tfaults\tcaught\texposed\tnot shown\tcaught of exposable\tcaught of all\n")
	for _, tallies := range []map[string]tally{byPackage, byKind, {"all": total}} {
		for _, name := range slices.Sorted(maps.Keys(tallies)) {
			fmt.Fprint(table, tallies[name].row(name))
		}
	}
	fmt.Fprintf(table, "\n%d were caught only under another release than the scenario's own.\n", byOtherRelease)
	return table.Flush()
}
