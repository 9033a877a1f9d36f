package timeline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/internal/syntax/logs"
	"example.org/pacelab/internal/terminal"
	"example.org/pacelab/scheduler/transition"
)

const (
	timeLayout  = "2006-01-02 15:04:05 Z07:00"
	indent      = "    "
	listLimit   = 6
	outageLimit = 20
)

type printer struct{ strings.Builder }

func (p *printer) line(pieces ...string) {
	p.WriteString(terminal.Line(strings.TrimRight(strings.Join(pieces, ""), " ")) + "\n")
}

// Text tells the outages, and then the transitions and events. Unless all is set, it folds what adds nothing.
func (t *Timeline) Text(all bool) string {
	var p printer
	p.outages(t.Outages, all)
	for _, passage := range t.Passages(all) {
		switch {
		case passage.Folded != "":
			p.line("(", passage.Folded, ")")
		case passage.Event != nil:
			p.line(passage.Time().Format(timeLayout), "  ", passage.Event.Text(), quoted(passage.Event.ExitReason))
			changes := passage.Event.Changes
			if !all {
				changes = outline.Shorten(slices.Clone(changes), listLimit)
			}
			for _, change := range changes {
				p.line(indent, change)
			}
		default:
			p.transition(passage.Transition)
		}
	}
	p.line(t.Tally())
	return p.String()
}

func quoted(exitReason string) string {
	if exitReason == "" {
		return ""
	}
	return ": " + exitReason
}

func (p *printer) outages(outages []*Outage, all bool) {
	if len(outages) == 0 {
		return
	}
	shown, title := outages, english.Count(len(outages), "outage")
	if !all && len(outages) > outageLimit {
		shown = slices.SortedStableFunc(slices.Values(outages), func(a, b *Outage) int { return cmp.Compare(b.seconds(), a.seconds()) })[:outageLimit]
		slices.SortStableFunc(shown, func(a, b *Outage) int { return a.Start.Compare(b.Start) })
		title = fmt.Sprintf("The %d longest of %s", outageLimit, title)
	}
	p.line(title, ":")
	for _, o := range shown {
		p.line(indent, o.Start.Format(timeLayout), "  ", o.Subject(), " down ", o.Length(), ": ", o.Cause, quoted(o.ExitReason))
	}
	p.line()
}

func (o *Outage) seconds() int64 {
	if o.End.IsZero() {
		return 1 << 62
	}
	return o.End.Unix() - o.Start.Unix()
}

// Subject names what was down.
func (o *Outage) Subject() string {
	if o.Node != "" {
		return "node " + o.Node
	}
	return strings.Join(outline.Shorten(slices.Clone(o.Resources), listLimit), ", ")
}

// Length says for how long it was.
func (o *Outage) Length() string {
	switch {
	case o.End.IsZero():
		return "and not seen back"
	case o.Removed:
		return "for " + lasting(o.End.Sub(o.Start)) + ", until it was deleted"
	}
	return "for " + lasting(o.End.Sub(o.Start))
}

// Tally counts the transitions.
func (t *Timeline) Tally() string {
	var empty, disruptive, differing int
	for _, step := range t.Transitions {
		if step.IsDisruptive() {
			disruptive++
		} else if step.Empty {
			empty++
		}
		if step.Differs {
			differing++
		}
	}
	if t.total == 0 {
		return english.Count(len(t.Events), "event")
	}
	text := english.Count(t.Inputs, "input")
	if t.total != t.Inputs {
		text = english.Count(t.total, "transition") + ", from " + text
	}
	if len(t.Transitions) < t.total {
		text = strconv.Itoa(len(t.Transitions)) + " of " + text
	}
	text += fmt.Sprintf(": %d with a stop, move, recovery or fencing, %d with other work, %d empty", disruptive, len(t.Transitions)-disruptive-empty, empty)
	if differing > 0 {
		text += fmt.Sprintf("; in %d the cluster decided otherwise than pacelab", differing)
	}
	return text
}

// Title is the transition's number and how far it ran, as far as they are known.
func (t *Transition) Title() string {
	var words []string
	if t.Number != nil {
		words = append(words, "transition "+strconv.Itoa(*t.Number))
	}
	return strings.TrimSpace(strings.Join(append(words, string(t.Extent)), " "))
}

// Gist says in a few words what the transition set out to do.
func (t *Transition) Gist() string {
	var deeds []string
	for _, d := range t.Decisions {
		deeds = append(deeds, string(d.Verb)+" "+cmp.Or(transition.ConfiguredID(d.Resource), d.To))
	}
	if deeds == nil {
		deeds = t.ChoreLines()
	}
	return strings.Join(outline.Shorten(slices.Compact(deeds), listLimit), ", ")
}

// Difference introduces the decisions of a transition that Differs.
func (t *Transition) Difference() string {
	why := ""
	if t.snapshot.masked > 0 {
		why = ", perhaps because values in it are masked"
	}
	return "the cluster decided otherwise than pacelab does on this input" + why + "; these are the logged decisions:"
}

func (p *printer) transition(t *Transition) {
	p.line(t.Time.Format(timeLayout), "  ", cmp.Or(t.DC, "-"), "  ", cmp.Or(t.Input, t.SavedAs, "-"), "  ", t.Title())
	if t.Trigger != "" {
		p.line(indent, "set off by ", t.Trigger)
	}
	if t.Differs {
		p.line(indent, t.Difference())
	}
	marked := slices.ContainsFunc(t.Decisions, func(d *Decision) bool { return d.Outcome != Unknown && !d.Blocked })
	for _, d := range t.Decisions {
		if !marked {
			p.line(indent, d.Text())
			continue
		}
		p.line(indent, fmt.Sprintf("%-8s", d.Outcome), " ", d.Text())
		if course := d.Course(); course != "" {
			p.line(indent, "         ", course)
		}
	}
	for _, d := range t.Ours {
		p.line(indent, "only pacelab: ", d.String())
	}
	for _, chores := range t.ChoreLines() {
		p.line(indent, chores)
	}
	if t.AbortedBy != "" {
		p.line(indent, "cut short by ", t.AbortedBy)
	}
}

// Text is the decision with its root cause.
func (d *Decision) Text() string {
	if d.Because == "" {
		return d.String()
	}
	// Pacemaker's own reason says less than ours, and often misleads.
	brief := d.Decision
	if brief.Verb != transition.VerbFence {
		brief.Reason = ""
	}
	return brief.String() + " because " + d.Because
}

// Course tells the steps of a decision that was not simply done or left.
func (d *Decision) Course() string {
	if d.Outcome != Failed && d.Outcome != Partly || len(d.Steps) == 1 && d.Steps[0].Result == "" {
		return ""
	}
	var told []string
	for _, step := range d.Steps {
		text := step.describe("") + " " + string(step.Outcome)
		if step.Result != "" {
			text += " (" + step.Result + ")" + quoted(step.ExitReason)
		}
		told = append(told, text)
	}
	return strings.Join(told, "; ")
}

// describe names a step, as in "start of web on n1".
func (s Step) describe(resource string) string {
	deed := logs.Operation{Task: s.Task}.Deed()
	switch {
	case s.Task == transition.Fence:
		return deed + " of " + s.Node
	case resource == "":
		return deed + " on " + s.Node
	}
	return deed + " of " + transition.ConfiguredID(resource) + " on " + s.Node
}

// ChoreLines has a line for each task that was planned, such as "probe: web, db on n1, n2".
func (t *Transition) ChoreLines() (lines []string) {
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
