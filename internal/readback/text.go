// Package readback rebuilds a transition from what a crm_simulate program has printed and saved.
package readback

import (
	"regexp"
	"strings"
	"sync"

	"example.org/pacelab/scheduler/transition"
)

// Transition reads the output of crm_simulate -R -s -U -V, with its dot and graph files.
func Transition(printed, dot, graphXML []byte) (*transition.Transition, error) {
	t := parseText(string(printed))
	graph, err := parseGraph(graphXML)
	if err != nil {
		return nil, err
	}
	t.Graph = graph
	t.Actions, err = joinDot(graph.Synapses, string(dot))
	return t, err
}

type linePatterns struct{ score, promotion, capacity, note, fence, decision *regexp.Regexp }

var patterns = sync.OnceValue(func() linePatterns {
	return linePatterns{
		score:     regexp.MustCompile(`^(\w+): (\S+) allocation score on (.+): (\S+)$`),
		promotion: regexp.MustCompile(`^(\S+) promotion score (?:on (.+)|\(inactive\)): (\S+)$`),
		capacity:  regexp.MustCompile(`^(Original|Remaining): (\S+) capacity:(.*)$`),
		note:      regexp.MustCompile(`^(Only 'private' parameters to|Parameters to|notice: Unfencing) `),
		fence:     regexp.MustCompile(`^Fence \((\w+)\) (.+?)(?: \(resource: (\S+)\))? '(.*)'$`),
		decision: regexp.MustCompile(`^(Start|Stop|Restart|Recover|Move|Migrate|Promote|Demote|Re-promote|Reload)` +
			` +(\S+) +\( +(.+?) \) *(.*)$`),
	}
})

// parseText picks out the scores and the summary. It goes by the form of each
// line, because some releases print no headings or bullets along with scores.
func parseText(text string) *transition.Transition {
	t, p := &transition.Transition{}, patterns()
	for line := range strings.Lines(text) {
		line = strings.TrimPrefix(strings.TrimSpace(line), "* ")
		if m := p.score.FindStringSubmatch(line); m != nil {
			score, _ := transition.ParseScore(m[4])
			t.Trace.Add(transition.TraceLine{Kind: scoreKind(m[1]), Resource: m[2], Node: m[3], Score: score})
		} else if m := p.promotion.FindStringSubmatch(line); m != nil {
			t.Trace.Add(promotionLine(m[1], m[2], m[3]))
		} else if m := p.capacity.FindStringSubmatch(line); m != nil {
			t.Trace.Add(capacityLine(m[1], m[2], m[3]))
		} else if p.note.MatchString(line) {
			t.Trace.Add(transition.TraceLine{Kind: transition.Note, Detail: &transition.TraceDetail{Text: line}})
		} else if m := p.fence.FindStringSubmatch(line); m != nil {
			t.Decisions = append(t.Decisions, transition.Decision{
				Verb: transition.VerbFence, Fencing: transition.FenceKind(m[1]), To: m[2], Resource: m[3], Reason: m[4],
			})
		} else if m := p.decision.FindStringSubmatch(line); m != nil {
			t.Decisions = append(t.Decisions, parseDecision(transition.Verb(m[1]), m[2], m[3], m[4]))
		}
	}
	return t
}

// scoreKind reads the name of the function that printed a score, which has
// changed over releases: group_color, pcmk__group_allocate, pcmk__group_assign.
func scoreKind(function string) transition.TraceKind {
	switch {
	case strings.Contains(function, "group"):
		return transition.GroupScore
	case strings.Contains(function, "clone"):
		return transition.CloneScore
	case strings.Contains(function, "bundle"), strings.Contains(function, "container"):
		return transition.BundleScore
	}
	return transition.PrimitiveScore
}

func promotionLine(instance, node, value string) transition.TraceLine {
	score, _ := transition.ParseScore(value)
	return transition.TraceLine{Kind: transition.PromotionScore, Resource: instance, Node: node, Score: score}
}

func capacityLine(origin, node, amounts string) transition.TraceLine {
	line := transition.TraceLine{Kind: transition.RemainingCapacity, Node: node, Detail: &transition.TraceDetail{}}
	if origin == transition.OriginalCapacity.Origin() {
		line.Kind = transition.OriginalCapacity
	}
	for word := range strings.SplitSeq(amounts, " ") {
		if list := line.Detail.Amounts; len(list) > 0 && !strings.Contains(word, "=") {
			list[len(list)-1].Value += " " + word
		} else if name, value, found := strings.Cut(word, "="); found {
			line.Detail.Amounts = append(line.Detail.Amounts, transition.Attribute{Name: name, Value: value})
		}
	}
	return line
}

// parseDecision undoes Decision.String. Roles that a line leaves out are taken to be the plain ones.
func parseDecision(verb transition.Verb, resource, details, ending string) transition.Decision {
	d := transition.Decision{Verb: verb, Resource: resource, Role: transition.Started, NextRole: transition.Started}
	ending, blockedWithReason := strings.CutSuffix(ending, " (blocked)")
	d.Blocked = blockedWithReason || ending == "blocked"
	_, d.Reason, _ = strings.Cut(ending, "due to ")

	before, after, changes := strings.Cut(details, " -> ")
	role, from := roleAndNode(before)
	next, to := roleAndNode(after)
	switch {
	case !changes:
		placeOnOneNode(&d, role, from)
	case role == transition.Unknown: // A -> B, with any role last
		d.From, d.To = from, to
		if next != transition.Unknown {
			d.Role, d.NextRole = next, next
		}
	case from == "" && role > transition.Stopped:
		d.Role, d.NextRole, d.From, d.To = role, next, to, to
	default:
		d.Role, d.NextRole, d.From, d.To = role, next, from, to
	}
	return d
}

func placeOnOneNode(d *transition.Decision, shown transition.Role, node string) {
	if shown != transition.Unknown {
		d.Role, d.NextRole = shown, shown
	}
	switch d.Verb {
	case transition.VerbStart:
		d.Role, d.To = transition.Stopped, node
	case transition.VerbStop:
		d.NextRole, d.From = transition.Stopped, node
	default:
		d.From, d.To = node, node
	}
	if shown != transition.Unknown && !d.RolesMatter() {
		d.NextRole = transition.Promoted // the only other reason for showing a role
	}
}

// roleAndNode reads a role, a node, or both in either order. A node may be
// called "master", so only the capitalized names are roles.
func roleAndNode(text string) (role transition.Role, node string) {
	var rest []string
	for word := range strings.FieldsSeq(text) {
		if parsed := transition.ParseRole(word); parsed != transition.Unknown && word[0] <= 'Z' {
			role = parsed
		} else {
			rest = append(rest, word)
		}
	}
	return role, strings.Join(rest, " ")
}
