package main

import (
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"text/tabwriter"
)

// tally counts faults by verdict.
type tally map[verdict]int

func (t tally) row(name string) string {
	caught := t[failed] + t[crashed] + t[hung]
	all := caught + t[survived] + t[unreached]
	return fmt.Sprintf("%s\t%d\t%d\t%d\t%d\t%.1f%%\n", name, all, caught, t[survived], t[unreached], 100*float64(caught)/float64(all))
}

// report lists the faults that the corpus missed, and then the counts for each package.
func report(out io.Writer, sites []site, verdicts []verdict) error {
	total, byStage := tally{}, map[string]tally{}
	for i, s := range sites {
		if !verdicts[i].caught() {
			fmt.Fprintf(out, "%s [%s]\n", s, verdicts[i])
		}
		stage := path.Base(path.Dir(s.file))
		if byStage[stage] == nil {
			byStage[stage] = tally{}
		}
		byStage[stage][verdicts[i]]++
		total[verdicts[i]]++
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\npackage\tfaults\tcaught\t%s\t%s\tshare caught\n", survived, unreached)
	for _, stage := range slices.Sorted(maps.Keys(byStage)) {
		fmt.Fprint(table, byStage[stage].row(stage))
	}
	fmt.Fprint(table, total.row("all"))
	fmt.Fprintf(table, "\n%d %s, %d %s, %d %s.\n", total[failed], failed, total[crashed], crashed, total[hung], hung)
	return table.Flush()
}
