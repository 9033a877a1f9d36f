package check

import (
	"slices"

	"example.org/pacelab/harness/why"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// pin says whether the owner's own locations are all that keep a resource from the nodes that are left.
type pin int

const (
	free pin = iota
	pinned
	// onPurpose is pinned in a way that nobody does by mistake: it is not even probed elsewhere,
	// it belongs to remote nodes, or another node has one of its own like it.
	onPurpose
)

func (o *observer) pinOf(l *loss) pin {
	result := free
	for _, reason := range l.reasons {
		switch root := reason.Root(); {
		case o.base.isPin(root):
			location, _ := constraintOf(o.rest.Input, root.Constraint).(*cib.Location)
			if result = max(result, pinned); location != nil && location.Discovery != "" && location.Discovery != "always" {
				result = onPurpose
			}
		case !o.isOwnDoing(root):
			return free
		}
	}
	// Where a sentence covers many nodes, it gives the cause for the first alone.
	if result == free && len(l.reasons) > 0 && o.base.ties.homes[l.top.ID] != "" && l.kind == LeftStopped {
		result = pinned
	}
	if result == pinned && (!o.before.isClusterNode(l.Active[0].Name) || o.base.hasTwin(l.primitive)) {
		return onPurpose
	}
	return result
}

// isPin reports whether a root cause is a lasting location that no state of the cluster changes.
func (b *baseline) isPin(root why.Link) bool {
	switch root.Kind {
	case transition.CauseLocation, transition.CauseDiscovery, why.KindNotAllowed:
		constraint := constraintOf(b.steady.CIB, root.Constraint)
		return (root.Kind != transition.CauseLocation || isBan(constraint)) && !isTemporary(root.Constraint) && !slices.ContainsFunc(attributesRead(constraint), b.isTransient)
	default:
		return false
	}
}

func isBan(constraint cib.Constraint) bool {
	location, isLocation := constraint.(*cib.Location)
	if !isLocation {
		return false
	}
	text := location.Score
	if location.Rule != nil {
		text = location.Rule.Score
	}
	score, _ := transition.ParseScore(text)
	return score < 0
}

func (b *baseline) isTransient(attribute string) bool {
	return slices.ContainsFunc(b.steady.CIB.Status.Nodes, func(state *cib.NodeState) bool { return cib.LiteralValue(state.Attributes, attribute) != "" })
}

// isOwnDoing reports whether a root cause is the event itself.
func (o *observer) isOwnDoing(root why.Link) bool {
	return root.Node != "" && slices.Contains([]string{o.event.Node, o.event.Other}, root.Node) || root.Resource != "" && root.Resource == o.event.Node
}

// hasTwin reports whether a resource of the same agent is confined to another node.
func (b *baseline) hasTwin(p primitive) bool {
	return slices.ContainsFunc(b.primitives, func(other primitive) bool {
		home := b.ties.homes[other.top.ID]
		return other.top != p.top && other.Agent == p.Agent && home != "" && home != p.Active[0].Name
	})
}
