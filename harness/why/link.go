package why

import (
	"cmp"
	"fmt"
	"strings"

	"example.org/pacelab/scheduler/transition"
)

// link is a chain of causes. Chains share their tails, so that all of a
// transition's together are no larger than what was recorded.
type link struct {
	Link
	subject *resource
	place   *node
	grounds
	next, root *link
	// headline is the link that a sentence gives: the root, unless an earlier one says more.
	headline *link
	// named is the link whose cause the headline blames: the root, unless what lies behind a link is routine.
	named  *link
	length int
	// nearest and farthest name the first and the last of the constraints and groups on the way to the headline.
	nearest, farthest string
	passages          int
}

// grounds hold what it takes to undo a root.
type grounds struct {
	cause *cause
	// instead is a promotion score that would have spoken the other way.
	instead transition.Score
	// source is the set that gives the meta-attribute.
	source    *transition.MetaSource
	attribute string
	// rival is the node that lost a tie, for a place or for promotion.
	rival     *node
	promotion bool
}

func (l *link) on(g grounds) *link {
	l.grounds = g
	return l
}

func (l *link) setIn(source *transition.MetaSource, attribute string) *link {
	if source == nil {
		return l
	}
	return l.on(grounds{source: source, attribute: attribute})
}

// clause makes a chain of one link.
func clause(kind transition.CauseKind, r *resource, n *node, format string, arguments ...any) *link {
	l := &link{Link: Link{Kind: kind, Text: fmt.Sprintf(format, arguments...)}, subject: r, place: n, length: 1}
	if l.root, l.headline, l.named = l, l, l; r != nil {
		l.Resource = r.ConfiguredID
	}
	if n != nil {
		l.Node = n.Name
	}
	return l
}

func (l *link) at(n *node) *link {
	l.place, l.Node = n, n.Name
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
		l.named, l.nearest, l.farthest, l.passages = next.named, next.nearest, next.farthest, next.passages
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
			if l.Constraint != "" {
				l.named = l
			}
		}
	}
	return l
}

// withItsCause makes a link the headline, together with what lies behind it, which by itself would seem to be about something else.
func (l *link) withItsCause() *link {
	if l.headline != l {
		l.headline = clause(l.root.Kind, l.subject, l.place, "%s as %s", l.Text, l.named.Text).by(l.Constraint)
		l.nearest, l.farthest, l.passages = "", "", 0
	}
	return l
}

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

// reason completes a statement about a resource or, with nil, about a node with its cause.
func reason(topic Topic, r *resource, n *node, statement string, l *link) Reason {
	l = orUnknown(l)
	result := Reason{Topic: topic, Because: l.gist(r), Chain: l.chain(), chain: l, about: r, effect: topicEffect(topic), subject: nodeName(n)}
	if r != nil {
		result.Resource, result.subject = r.ConfiguredID, name(r)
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
