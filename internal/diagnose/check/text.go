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
	"example.org/pacelab/internal/terminal"
)

// list joins the first few of some names, without repeats.
func list(names []string) string {
	const most = 4
	return strings.Replace(strings.Join(outline.Shorten(distinct(slices.Clone(names)), most), ", "), ", ... and", " and", 1)
}

// Text is the table of events, then the findings, then the advice, then a count.
func (r *Result) Text() string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "event\tfindings\tadvice\toutcome")
	for _, trial := range r.Trials {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", terminal.Line(trial.Title()), numbers(trial.Findings), numbers(trial.Advice), terminal.Line(trial.Outcome))
	}
	_ = table.Flush() // a Builder cannot fail
	section := func(heading string, findings []*Finding) {
		if len(findings) > 0 {
			out.WriteString("\n" + heading + "\n")
		}
		for _, finding := range findings {
			fmt.Fprintf(&out, "\n%d. %s: %s\n", finding.Number, finding.Name(), finding.Summary)
			for _, line := range finding.details() {
				out.WriteString("   " + line + "\n")
			}
			if finding.Scenario != "" {
				out.WriteString("   saved as " + finding.Scenario + "\n")
			}
		}
	}
	section("Findings, worst first:", r.Findings)
	section("Advice, which rests on what a CIB cannot show:", r.Advice)
	out.WriteString("\n")
	for _, accepted := range r.Accepted {
		out.WriteString("accepted: " + accepted.Name + ": " + accepted.Reason + "\n")
	}
	for _, note := range r.Notes {
		out.WriteString("note: " + note + "\n")
	}
	return out.String() + r.Count() + "\n"
}

// Title names the event, and counts those that it stands for.
func (t *Trial) Title() string {
	if len(t.Alike) == 0 {
		return t.Event.String()
	}
	return t.Event.String() + " (and " + strconv.Itoa(len(t.Alike)) + " alike)"
}

// Count sums the result up.
func (r *Result) Count() string {
	text, alike := english.Count(len(r.Trials)-1, "event")+" tried", 0
	for _, trial := range r.Trials {
		alike += len(trial.Alike)
	}
	if alike > 0 {
		text += ", which stand for " + strconv.Itoa(alike) + " more"
	}
	text += ", " + english.Count(len(r.Findings), "finding")
	if len(r.Advice) > 0 {
		text += ", " + english.Count(len(r.Advice), "piece") + " of advice"
	}
	if len(r.Accepted) > 0 {
		text += ", " + strconv.Itoa(len(r.Accepted)) + " accepted"
	}
	return text
}

func numbers(positions []int) string {
	var texts []string
	for _, number := range positions {
		texts = append(texts, strconv.Itoa(number))
	}
	return cmp.Or(list(texts), "-")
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
		return append(lines, "what to do: "+f.Remedy.Advice)
	}
	return outline.AppendSection(lines, "remedy (simulated): "+f.Remedy.Advice, f.Remedy.Commands, 0)
}
