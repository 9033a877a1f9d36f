package why

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/scheduler/transition"
)

const (
	// manyReasons is the number past which a text gathers the reasons that share a cause, if smallestGroup do.
	manyReasons, smallestGroup = 15, 4
	// A group lists at most so many resources for each thing that happens, in lines of about that width.
	mostNames, lineWidth = 60, 110
)

// sharedCause words a reason's cause without regard to its subject, so that it is the same for all that share it.
func sharedCause(r Reason) string {
	switch l := r.chain.named; {
	case isPlainStart(r) && (l.Kind == KindNotRunning || l.Kind == KindTie || l.Kind == KindOnlyNode):
		return "they are not yet running"
	case isPlainStart(r) && (l.Kind == transition.CauseLocation || l.Kind == transition.CauseColocation):
		return "they are not yet running, and constraints choose their nodes"
	case l.Kind == KindTie && r.Decision != nil && r.Decision.Shape() == transition.Moving:
		return "nodes tie for them, and the cluster evens out its load"
	default:
		return l.Text + r.likewise
	}
}

// gathered has the lines of some reasons, in which those that share a cause are told together.
func (t told) gathered(reasons []Reason) (lines []string) {
	if len(reasons) <= manyReasons {
		return linesOf(reasons, t.lines)
	}
	groups := map[string][]Reason{}
	for _, r := range reasons {
		groups[sharedCause(r)] = append(groups[sharedCause(r)], r)
	}
	var single []Reason
	for _, r := range reasons {
		switch cause := sharedCause(r); {
		case groups[cause] == nil:
		case len(groups[cause]) < smallestGroup:
			single = append(single, r)
		default:
			lines = append(lines, groupLines(cause, groups[cause])...)
			groups[cause] = nil
		}
	}
	if lines != nil {
		lines = append(lines, "Name one of these resources to see the chain that leads to it.")
	}
	if lines != nil && single != nil {
		lines = append(lines, "")
	}
	return append(lines, linesOf(single, t.lines)...)
}

func groupLines(cause string, reasons []Reason) []string {
	var effects, furtherCauses []string
	subjects, further, nodes := map[string][]string{}, map[string][]string{}, map[[2]string][]string{}
	for _, r := range reasons {
		if subjects[r.effect] == nil {
			effects = append(effects, r.effect)
		}
		key := [2]string{r.effect, r.subject}
		if nodes[key] == nil {
			subjects[r.effect] = append(subjects[r.effect], r.subject)
		}
		nodes[key] = append(nodes[key], r.where)
		for _, also := range r.Also {
			if text := also.chain.named.Text; also.Topic == Sufficient {
				if further[text] == nil {
					furtherCauses = append(furtherCauses, text)
				}
				further[text] = appendNew(further[text], r.subject)
			}
		}
	}
	lines := []string{"Because " + cause + ":"}
	for _, effect := range effects {
		var items []string
		for _, subject := range subjects[effect] {
			items = append(items, subject+placesText(nodes[[2]string{effect, subject}]))
		}
		lines = append(lines, wrapped(effect+":", items)...)
	}
	for _, text := range furtherCauses[:min(len(furtherCauses), smallestGroup)] {
		lines = append(lines, indent+"Even without that, it would be the same for "+series(further[text])+" because "+text+".")
	}
	if more := len(furtherCauses) - smallestGroup; more > 0 {
		lines = append(lines, indent+"There are "+english.Count(more, "more such cause")+".")
	}
	return lines
}

func placesText(places []string) string {
	if places = slices.DeleteFunc(places, func(place string) bool { return place == "" }); len(places) == 0 {
		return ""
	}
	return " (" + placeList(places) + ")"
}

func placeList(places []string) string {
	if len(places) > smallestGroup {
		return english.Count(len(places), "node")
	}
	return strings.Join(places, ", ")
}

func wrapped(title string, items []string) []string {
	if len(items) > mostNames {
		items = append(items[:mostNames:mostNames], fmt.Sprintf("and %d more", len(items)-mostNames))
	}
	lines := []string{indent + title}
	for i, item := range items {
		if i < len(items)-1 {
			item += ","
		}
		if at := len(lines) - 1; i > 0 && len(lines[at])+len(item) > lineWidth {
			lines = append(lines, indent+indent+item)
		} else {
			lines[at] += " " + item
		}
	}
	return lines
}

func topicEffect(topic Topic) string {
	switch topic {
	case Stopped:
		return "stay stopped"
	case Vacant:
		return "no instance"
	case Unmanaged:
		return "left unmanaged"
	case Unpromoted:
		return "not promoted"
	case Stays, Promoted:
		return "stay"
	case Unfenced:
		return "cannot be fenced"
	default:
		return string(topic)
	}
}

// asListed words a decision for a list: what happens, and where.
func asListed(d *transition.Decision) (effect, where string) {
	effect, where = strings.ToLower(string(d.Verb)), cmp.Or(d.To, d.From)
	switch {
	case d.Fencing == transition.FenceOn:
		return "unfence", ""
	case d.Verb == transition.VerbFence:
		return effect, ""
	case d.From != "" && d.From != where:
		where = d.From + " to " + d.To
	}
	if d.Blocked {
		effect = "cannot " + effect
	}
	return effect, where
}
