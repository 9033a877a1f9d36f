package transition

import "strings"

// Shape says which of a decision's nodes and roles its line shows.
type Shape uint8

// The shapes of a decision about a resource.
const (
	Arriving      Shape = iota // it has a destination only
	Leaving                    // it has a source only
	InPlace                    // same node, same role
	Moving                     // another node, same role
	ChangingRole               // same node, another role
	MovingAndRole              // another node, another role
)

// Shape classifies a decision about a resource.
func (d Decision) Shape() Shape {
	switch {
	case d.From == "":
		return Arriving
	case d.To == "":
		return Leaving
	case d.Role == d.NextRole && d.From == d.To:
		return InPlace
	case d.Role == d.NextRole:
		return Moving
	case d.From == d.To:
		return ChangingRole
	}
	return MovingAndRole
}

// RolesMatter reports whether the line shows roles even where they do not change.
func (d Decision) RolesMatter() bool { return d.Role > Started || d.NextRole == Promoted }

// details is the text between the parentheses.
func (d Decision) details() string {
	role, next := d.Role.String(), d.NextRole.String()
	switch shape, roles := d.Shape(), d.RolesMatter(); {
	case shape == Arriving && roles:
		return role + " -> " + next + " " + d.To
	case shape == Arriving:
		return d.To
	case shape == ChangingRole:
		return role + " -> " + next + " " + d.From
	case shape == MovingAndRole:
		return role + " " + d.From + " -> " + next + " " + d.To
	case shape == Moving && roles:
		return d.From + " -> " + d.To + " " + role
	case shape == Moving:
		return d.From + " -> " + d.To
	case roles:
		return role + " " + d.From
	}
	return d.From
}

// FenceTask is the verb of a fencing decision with its kind: Fence (reboot).
func (d Decision) FenceTask() string { return string(d.Verb) + " (" + string(d.Fencing) + ")" }

// FenceTarget is the node of a fencing decision, with the launcher of a guest.
func (d Decision) FenceTarget() string {
	if d.Resource != "" {
		return d.To + " (resource: " + d.Resource + ")"
	}
	return d.To
}

func (d Decision) ending() string {
	switch {
	case d.Reason != "" && d.Blocked:
		return "due to " + d.Reason + " (blocked)"
	case d.Reason != "":
		return "due to " + d.Reason
	case d.Blocked:
		return "blocked"
	}
	return ""
}

// String is the decision's line of the summary without its padding:
// Move web ( n1 -> n2 ) due to node availability.
func (d Decision) String() string {
	if d.Verb == VerbFence {
		return d.FenceTask() + " " + d.FenceTarget() + " '" + d.Reason + "'"
	}
	return strings.TrimSuffix(string(d.Verb)+" "+d.Resource+" ( "+d.details()+" ) "+d.ending(), " ")
}

// AppendSummary writes decisions in the columns of a transition summary, each line after a prefix.
func AppendSummary(out []byte, prefix string, decisions []Decision) []byte {
	const verbWidth, leastWidth = 8, 5
	idWidth, detailsWidth := leastWidth, leastWidth
	details := make([]string, len(decisions))
	for i, d := range decisions {
		if d.Verb == VerbFence {
			continue
		}
		// As in Pacemaker, the column grows with room to spare, so its width depends on the order of the lines.
		if len(d.Resource) > idWidth {
			idWidth = len(d.Resource) + 2
		}
		details[i] = d.details()
		detailsWidth = max(detailsWidth, len(details[i]))
	}
	spaces := strings.Repeat(" ", max(verbWidth, idWidth, detailsWidth))
	for i, d := range decisions {
		out = append(out, prefix...)
		if d.Verb == VerbFence {
			out = appendAll(out, d.String(), "\n")
			continue
		}
		out = appendAll(out, string(d.Verb), spaces[:max(0, verbWidth-len(d.Verb))], "   ",
			d.Resource, spaces[:idWidth-len(d.Resource)], "   ( ", spaces[:detailsWidth-len(details[i])], details[i], " )")
		if ending := d.ending(); ending != "" {
			out = appendAll(out, "  ", ending)
		}
		out = append(out, '\n')
	}
	return out
}

func appendAll(out []byte, pieces ...string) []byte {
	for _, piece := range pieces {
		out = append(out, piece...)
	}
	return out
}
