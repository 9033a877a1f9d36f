package timeline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/internal/terminal"
	"example.org/pacelab/scheduler/transition"
)

const (
	timeLayout = "2006-01-02 15:04:05 Z07:00"
	indent     = "    "
	listLimit  = 6
)

// Text lists the transitions. Unless all is set, each run of empty ones is folded into a line.
func (t *Timeline) Text(all bool) string {
	var out strings.Builder
	var folded, empty, disruptive int
	for i, step := range t.Transitions {
		if step.isDisruptive() {
			disruptive++
		} else if step.Empty {
			empty++
		}
		if all || !step.Empty {
			step.write(&out)
		} else if folded++; i+1 == len(t.Transitions) || !t.Transitions[i+1].Empty {
			fmt.Fprintf(&out, "(%s)\n", english.Count(folded, "empty transition"))
			folded = 0
		}
	}
	if len(t.Transitions) < t.Inputs {
		fmt.Fprintf(&out, "%d of ", len(t.Transitions))
	}
	fmt.Fprintf(&out, "%s: %d with a stop, move, recovery or fencing, %d with other work, %d empty\n",
		english.Count(t.Inputs, "input"), disruptive, len(t.Transitions)-disruptive-empty, empty)
	return out.String()
}

func (t *Transition) write(out *strings.Builder) {
	line := func(text string) { out.WriteString(terminal.Line(text) + "\n") }
	line(t.Time.Format(timeLayout) + "  " + cmp.Or(t.DC, "-") + "  " + t.Input)
	for _, decision := range t.Decisions {
		// Pacemaker's own reason says less than ours, and often misleads.
		brief := decision.Decision
		if brief.Verb != transition.VerbFence {
			brief.Reason = ""
		}
		line(indent + brief.String() + " because " + decision.Because)
	}
	for _, chores := range t.choreLines() {
		line(indent + chores)
	}
}

// choreLines has a line for each task, such as "probe: web, db on n1, n2".
func (t *Transition) choreLines() (lines []string) {
	resources, nodes := map[string][]string{}, map[string][]string{}
	for _, chore := range t.Chores {
		resource := transition.ConfiguredID(chore.Resource)
		resources[chore.Task], nodes[chore.Task] = append(resources[chore.Task], resource), append(nodes[chore.Task], chore.Node)
	}
	list := func(names []string) string {
		slices.Sort(names)
		return strings.Join(outline.Shorten(slices.Compact(names), listLimit), ", ")
	}
	for _, task := range slices.Sorted(maps.Keys(nodes)) {
		subjects := list(resources[task])
		if subjects != "" {
			subjects += " on "
		}
		lines = append(lines, task+": "+subjects+list(nodes[task]))
	}
	return lines
}
