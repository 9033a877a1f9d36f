package why

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/transition"
)

// nodeGroup is a set of nodes that are ruled out for the same cause.
type nodeGroup struct {
	nodes []*node
	link  *link // for the first of them
	// varies says that the cause is worded anew for each node.
	varies bool
}

func groupNodes(nodes []*node, why func(*node) *link) (groups []*nodeGroup) {
	type key struct {
		kind                          transition.CauseKind
		constraint, resource, passage string
	}
	byKey := map[key]*nodeGroup{}
	for _, n := range nodes {
		l := why(n)
		if l == nil {
			continue
		}
		k := key{l.headline.Kind, l.headline.Constraint, l.headline.Resource, l.nearest}
		if byKey[k] == nil {
			byKey[k] = &nodeGroup{link: l}
			groups = append(groups, byKey[k])
		}
		group := byKey[k]
		group.nodes, group.varies = append(group.nodes, n), group.varies || l.headline.Text != group.link.headline.Text
	}
	return groups
}

func (g *nodeGroup) likewise() string {
	if !g.varies {
		return ""
	}
	return "; likewise for " + series(names(g.nodes[1:]))
}

// reason is like the function of that name, for all the nodes of the group.
func (g *nodeGroup) reason(topic Topic, r *resource, statement string) Reason {
	result := reason(topic, r, g.nodes[0], statement, g.link)
	result.likewise = g.likewise()
	if result.extend(result.likewise); topic == Vacant {
		result.where = placeList(names(g.nodes))
	}
	return result
}

func (r *Reason) extend(text string) {
	r.Because, r.Sentence = r.Because+text, strings.TrimSuffix(r.Sentence, ".")+text+"."
}

// addOtherNodes adds, to why a primitive does not get the node n, why it does not get the others that it lacks.
// It reports whether that takes more than the one cause.
func (e *Explainer) addOtherNodes(result *Reason, r *resource, n *node, why func(*node) *link) (several bool) {
	others := slices.DeleteFunc(slices.Clone(e.nodesFor(r)), func(other *node) bool {
		return other == n || other == r.Assigned || isTrivial(decisiveStep(candidate(r, other).Last))
	})
	if groups := groupNodes(append([]*node{n}, others...), why); len(groups) == 1 {
		result.extend(groups[0].likewise())
		return false
	}
	for _, group := range groupNodes(others, why) {
		result.Also = append(result.Also, group.reason(Detail, r, "It cannot go to "+either(group.nodes)))
	}
	return result.Also != nil
}

// addWhyNowhere is addOtherNodes for a primitive that gets no node. The link, which can be nil, says why not n.
func (e *Explainer) addWhyNowhere(result *Reason, r *resource, n *node, known *link) {
	if n != nil && known != nil && e.addOtherNodes(result, r, n, func(other *node) *link { return cmp.Or(e.nextRole(r, other), known) }) {
		result.extend(", and no other node can take it")
	}
}

// choice completes a statement about a primitive's node with why it is that one.
func (e *Explainer) choice(topic Topic, r *resource, statement string) Reason {
	l := e.chosen(r)
	if l == nil || l.Kind != KindOnlyNode || l.next == nil {
		return reason(topic, r, r.Assigned, statement, l)
	}
	result := reason(topic, r, r.Assigned, statement+", the only node left for it,", l.next)
	e.addOtherNodes(&result, r, e.firstUsable(r), func(other *node) *link { return e.passedOver(r, other) })
	return result
}
