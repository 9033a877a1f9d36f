package why

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// link is a chain of causes. Chains share their tails, so that all of a
// transition's together are no larger than what was recorded.
type link struct {
	Link
	subject    *resource
	next, root *link
	// headline is the link that a sentence gives: the root, unless an earlier one says more.
	headline *link
	length   int
	// nearest and farthest name the first and the last of the constraints and groups on the way to the headline.
	nearest, farthest string
	passages          int
}

// clause makes a chain of one link.
func clause(kind transition.CauseKind, r *resource, n *node, format string, arguments ...any) *link {
	l := &link{Link: Link{Kind: kind, Text: fmt.Sprintf(format, arguments...)}, subject: r, length: 1}
	if l.root, l.headline = l, l; r != nil {
		l.Resource = r.ConfiguredID
	}
	if n != nil {
		l.Node = n.Name
	}
	return l
}

func (l *link) by(constraint string) *link {
	l.Constraint = constraint
	return l
}

// since gives a new link its cause. With nil it remains a root.
func (l *link) since(next *link) *link {
	if next != nil {
		l.next, l.root, l.headline, l.length = next, next.root, next.headline, next.length+1
		l.nearest, l.farthest, l.passages = next.nearest, next.farthest, next.passages
	}
	return l
}

// through notes that the link passes an effect on from another resource, by a constraint or a group.
func (l *link) through(passage string, other *resource) *link {
	if other != nil {
		l.Other = other.ConfiguredID
	}
	if l.headline != l && passage != "" && passage != l.nearest && passage != l.farthest {
		l.nearest, l.farthest, l.passages = passage, cmp.Or(l.farthest, passage), l.passages+1
	}
	return l
}

// unlessRoutine makes a link the headline if all that lies behind it is that a resource stays, or starts, somewhere.
func (l *link) unlessRoutine() *link {
	switch behind := l.root; behind.Kind {
	case KindTie, KindRunning, KindNotRunning, KindOnlyNode, transition.CauseStickiness:
		if r := behind.subject; r != nil && !moves(firstPrimitive(r)) {
			l.headline, l.nearest, l.farthest, l.passages = l, "", "", 0
		}
	}
	return l
}

func moves(r *resource) bool { return len(r.Active) > 0 && !slices.Contains(r.Active, r.Assigned) }

func orUnknown(l *link) *link {
	if l == nil {
		return clause(KindUnknown, nil, nil, "of a cause that pacelab did not record")
	}
	return l
}

const maxLinks = 12

func (l *link) chain() Chain {
	c := Chain{Links: make([]Link, 0, min(l.length, maxLinks)), Omitted: max(0, l.length-maxLinks)}
	for at := l; at.next != nil && len(c.Links) < maxLinks-1; at = at.next {
		c.Links = append(c.Links, at.Link)
	}
	c.Links = append(c.Links, l.root.Link)
	return c
}

// gist is the root cause and the way from it, in a sentence about the subject.
func (l *link) gist(subject *resource) string {
	text := l.headline.Text
	if about := l.headline.subject; subject != nil && about != nil && name(about) == name(subject) {
		text = withPronoun(text, name(subject))
	}
	switch l.passages {
	case 0:
		return text
	case 1:
		return text + ", through " + l.nearest
	case 2:
		return text + ", through " + l.farthest + " and " + l.nearest
	}
	return text + ", through a chain from " + l.farthest + " to " + l.nearest
}

// withPronoun spares a sentence from naming its subject twice.
func withPronoun(text, subject string) string {
	if rest, found := strings.CutPrefix(text, subject+" "); found {
		return "it " + rest
	}
	if rest, found := strings.CutPrefix(text, "the agent of "+subject+" "); found {
		return "its agent " + rest
	}
	for _, verb := range []string{" gives ", " bans ", " allows ", " keeps ", " draws ", " pushes ", " confines "} {
		text = strings.Replace(text, verb+subject+" ", verb+"it ", 1)
	}
	return text
}

// there spares a sentence from naming its node twice.
func there(text string, n *node) string {
	before, after, found := strings.Cut(text, " on "+n.Name)
	if found && (after == "" || after[0] == ' ' || after[0] == ',') && strings.Count(text, " on ") == 1 && !strings.Contains(text, " there") {
		return before + " there" + after
	}
	return text
}

// reason completes a statement about a resource or, with nil, about a node with its cause.
func reason(topic Topic, r *resource, n *node, statement string, l *link) Reason {
	l = orUnknown(l)
	result := Reason{Topic: topic, Because: l.gist(r), Chain: l.chain(), headline: l.headline.Text}
	if r != nil {
		result.Resource = r.ConfiguredID
	}
	if n != nil {
		result.Node = n.Name
		if strings.HasSuffix(statement, " on "+n.Name) {
			result.Because = there(result.Because, n)
		} else if r == nil {
			result.Because = withPronoun(result.Because, n.Name)
		}
	}
	result.Sentence = statement + " because " + result.Because + "."
	return result
}

// question identifies an answer that is worked out only once.
type question struct {
	about    aspect
	resource *resource
	node     *node
	action   *action
	step     *transition.Step
}

type aspect uint8

const (
	askRequired aspect = iota
	askUnrunnable
	askNextRole
	askFailed
	askPassedOver
	askChosen
	askVacant
	askScore
	askUnclean
	askUnavailable
)

// ask returns nil for a question that comes up again while it is being answered.
func (e *Explainer) ask(q question, answer func() *link) *link {
	known, asked := e.answers[q]
	if !asked {
		e.answers[q] = nil
		known = answer()
		e.answers[q] = known
	}
	return known
}

// name leaves out the number of an anonymous instance, which means nothing to users.
func name(r *resource) string {
	if r.Unique {
		return r.ID
	}
	return r.ConfiguredID
}

// nodeName has words for nil too: the far end of a colocation by attribute is not recorded.
func nodeName(n *node) string {
	if n == nil {
		return "a matching node"
	}
	return n.Name
}

// collectiveOf returns the innermost clone or bundle around a resource, or nil.
func collectiveOf(r *resource) *resource {
	for r = r.Parent; r != nil && r.Kind == cib.Group; {
		r = r.Parent
	}
	return r
}

func contains(outer, r *resource) bool {
	for r != nil && r != outer {
		r = r.Parent
	}
	return r != nil
}

func firstPrimitive(r *resource) *resource {
	for r.Kind != cib.Primitive && len(r.Children) > 0 {
		r = r.Children[0]
	}
	return r
}

func first[T any](list []*T) *T {
	if len(list) == 0 {
		return nil
	}
	return list[0]
}

func last[T any](list []*T) *T { return first(list[max(0, len(list)-1):]) }

// series joins words as a sentence does, and cuts a long list short.
func series(words []string) string { return joined(words, "and") }

// either is series for nodes, after a negation.
func either(nodes []*node) string { return joined(names(nodes), "or") }

func joined(words []string, conjunction string) string {
	const limit = 6
	switch n := len(words); {
	case n > limit:
		return fmt.Sprintf("%s %s %d more", strings.Join(words[:limit-1], ", "), conjunction, n-limit+1)
	case n > 1:
		return strings.Join(words[:n-1], ", ") + " " + conjunction + " " + words[n-1]
	}
	return strings.Join(words, "")
}

func counted[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if stem, found := strings.CutSuffix(noun, "y"); found {
		noun = stem + "ie"
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
