package outline

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Header is the first line of a golden file. It names the format, so that a
// later release can tell it from another.
const Header = "# pacelab golden file, format 1"

const (
	transitionHeading    = "transition "
	decisionsHeading     = "decisions:"
	actionsHeading       = "actions:"
	notificationsHeading = "notifications:"
	settingsHeading      = "settings:"
	capacitiesHeading    = "capacities:"
	scoresHeading        = "scores:"

	afterWord  = "after "
	idleSuffix = " (not awaited)"
)

func (a Action) String() string {
	if a.Remarks == "" {
		return a.Name
	}
	return a.Name + " [" + a.Remarks + "]"
}

func (e Edge) suffix() string {
	if e.Idle {
		return idleSuffix
	}
	return ""
}

func (e Edge) String() string { return e.First + " -> " + e.Then + e.suffix() }

// Format writes the outlines of consecutive transitions as a golden file.
func Format(outlines []Outline) string {
	var out strings.Builder
	out.WriteString(Header + "\n")
	for i, o := range outlines {
		if len(outlines) > 1 {
			out.WriteString("\n" + transitionHeading + strconv.Itoa(i+1) + "\n")
		}
		writeSection(&out, decisionsHeading, o.Decisions)
		writeSection(&out, actionsHeading, o.actionLines())
		writeSection(&out, notificationsHeading, o.Notifications)
		writeSection(&out, settingsHeading, o.Settings)
		writeSection(&out, capacitiesHeading, o.Capacities)
		o.Scores.write(&out)
	}
	return out.String()
}

func writeSection(out *strings.Builder, heading string, lines []string) {
	if len(lines) == 0 {
		return
	}
	out.WriteString("\n" + heading + "\n")
	for _, line := range lines {
		fmt.Fprintf(out, "  %s\n", line)
	}
}

// actionLines puts under each action the ones that it comes after.
func (o Outline) actionLines() []string {
	var lines []string
	edges := o.Edges
	for i, action := range o.Actions {
		lines = append(lines, action.String())
		if i+1 < len(o.Actions) && o.Actions[i+1].Name == action.Name {
			continue
		}
		for ; len(edges) > 0 && edges[0].Then == action.Name; edges = edges[1:] {
			lines = append(lines, "    "+afterWord+edges[0].First+edges[0].suffix())
		}
	}
	return lines
}

// size is a generous guess at the length of the text, which can be hundreds of megabytes.
func (s Scores) size() (size int) {
	for _, r := range s {
		size += len(r.heading.Resource) + r.letters + len(r.nodes)*len(" =-INFINITY") + len("   (primitive):\n")
	}
	return size
}

func (s Scores) write(out *strings.Builder) {
	if len(s) > 0 {
		out.Grow(s.size())
		out.WriteString("\n" + scoresHeading + "\n")
	}
	var line []byte
	for _, r := range s {
		line = fmt.Appendf(line[:0], "  %s (%s):", r.heading.Resource, r.heading.Stage)
		for _, column := range r.byName {
			line = append(append(append(append(line, ' '), r.nodes[column]...), '='), r.value(column)...)
		}
		out.Write(append(line, '\n'))
	}
}

// Parse reads a golden file. Indentation, blank lines and the order of lines within a section do not matter.
func Parse(text string) ([]Outline, error) {
	first, body, _ := strings.Cut(text, "\n")
	if strings.TrimSpace(first) != Header {
		return nil, fmt.Errorf("line 1: expected %q", Header)
	}
	p := parser{outlines: make([]Outline, 1)}
	number := 1
	for line := range strings.Lines(body) {
		number++
		if err := p.read(strings.TrimSpace(line)); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	for i := range p.outlines {
		o := &p.outlines[i]
		for _, lines := range o.plainSections() {
			*lines = sortedSet(*lines, strings.Compare)
		}
		o.Actions, o.Edges = sortedSet(o.Actions, Action.compare), sortedSet(o.Edges, Edge.compare)
		o.Scores = o.Scores.joined(func(scores []Score) []Score { return sortedSet(scores, Score.compare) })
	}
	return p.outlines, nil
}

type parser struct {
	outlines []Outline
	numbered bool // a transition heading has been read
	section  string
}

func (p *parser) read(line string) error {
	o := &p.outlines[len(p.outlines)-1]
	switch plain := o.plainSection(p.section); {
	case line == "":
	case isTransitionHeading(line):
		if p.numbered {
			p.outlines = append(p.outlines, Outline{})
		}
		p.numbered, p.section = true, ""
	case line == actionsHeading, line == scoresHeading, o.plainSection(line) != nil:
		p.section = line
	case strings.HasPrefix(line, "<<<<<<<"):
		return errors.New("unresolved merge conflict")
	case plain != nil:
		*plain = append(*plain, line)
	case p.section == actionsHeading:
		return o.readAction(line)
	case p.section == scoresHeading:
		return o.readScores(line)
	default:
		return fmt.Errorf("expected a heading, not %q", line)
	}
	return nil
}

// plainSection returns the list under a heading whose lines are kept as they are, or nil.
func (o *Outline) plainSection(heading string) *[]string {
	switch heading {
	case decisionsHeading:
		return &o.Decisions
	case notificationsHeading:
		return &o.Notifications
	case settingsHeading:
		return &o.Settings
	case capacitiesHeading:
		return &o.Capacities
	}
	return nil
}

func isTransitionHeading(line string) bool {
	number, found := strings.CutPrefix(line, transitionHeading)
	return found && strings.Trim(number, "0123456789") == ""
}

func (o *Outline) readAction(line string) error {
	first, isEdge := strings.CutPrefix(line, afterWord)
	if !isEdge {
		name, remarks, _ := strings.Cut(line, " [")
		o.Actions = append(o.Actions, Action{Name: name, Remarks: strings.TrimSuffix(remarks, "]")})
		return nil
	}
	if len(o.Actions) == 0 {
		return fmt.Errorf("%q is under no action", line)
	}
	first, idle := strings.CutSuffix(first, idleSuffix)
	o.Edges = append(o.Edges, Edge{First: first, Then: o.Actions[len(o.Actions)-1].Name, Idle: idle})
	return nil
}

func (o *Outline) readScores(line string) error {
	resource, rest, _ := strings.Cut(line, " (")
	stage, cells, wellFormed := strings.Cut(rest, "):")
	var scores []Score
	for wellFormed && cells != "" {
		var node, value string
		node, cells, wellFormed = strings.Cut(cells, "=")
		value, cells, _ = strings.Cut(cells, " ")
		scores = append(scores, Score{Cell{resource, Stage(stage), strings.TrimSpace(node)}, value})
	}
	if !wellFormed {
		return fmt.Errorf("expected RESOURCE (STAGE): NODE=SCORE..., not %q", line)
	}
	if len(scores) > 0 {
		o.Scores = append(o.Scores, rowOf(scores))
	}
	return nil
}
