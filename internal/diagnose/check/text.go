package check

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/internal/outline"
)

// list joins the first few of some names, without repeats.
func list(names []string) string {
	const most = 4
	return strings.Replace(strings.Join(outline.Shorten(distinct(slices.Clone(names)), most), ", "), ", ... and", " and", 1)
}

// Text is the table of events, then the findings, then a count.
func (r *Result) Text() string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "event\tfindings\toutcome")
	for _, trial := range r.Trials {
		var numbers []string
		for _, number := range trial.Findings {
			numbers = append(numbers, strconv.Itoa(number))
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", trial.Event, cmp.Or(list(numbers), "-"), trial.Outcome)
	}
	_ = table.Flush() // a Builder cannot fail
	for i, finding := range r.Findings {
		fmt.Fprintf(&out, "\n%d. %s: %s\n", i+1, finding.Kind, finding.Summary)
		for _, line := range finding.details() {
			out.WriteString("   " + line + "\n")
		}
		if finding.Scenario != "" {
			out.WriteString("   saved as " + finding.Scenario + "\n")
		}
	}
	out.WriteString("\n")
	for _, note := range r.Notes {
		out.WriteString("note: " + note + "\n")
	}
	fmt.Fprintf(&out, "%s tried, %s\n", english.Count(len(r.Trials)-1, "event"), english.Count(len(r.Findings), "finding"))
	return out.String()
}

func (f *Finding) details() (lines []string) {
	const evidenceLimit = 8
	heading := "evidence:"
	if len(f.Events) > 0 {
		heading = "when " + f.Events[0].String() + ":"
	}
	lines = outline.AppendSection(lines, heading, f.Evidence, evidenceLimit)
	if len(f.Events) > 1 {
		var others []string
		for _, event := range f.Events[1:] {
			others = append(others, event.String())
		}
		lines = append(lines, "also when: "+list(others))
	}
	if len(f.Remedy.Commands) == 0 {
		return append(lines, "advice: "+f.Remedy.Advice)
	}
	return outline.AppendSection(lines, "remedy (simulated): "+f.Remedy.Advice, f.Remedy.Commands, 0)
}
