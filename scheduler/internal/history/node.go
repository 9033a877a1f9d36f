package history

import (
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/request"
	"example.org/pacelab/scheduler/transition"
)

func (p *replayer) readAttributes(node *model.Node, state *cib.NodeState) {
	p.builder.LoadTransientAttributes(node, state)
	node.Standby = node.Standby || value.IsTrue(node.Attributes.Get("standby"))
	node.Maintenance = node.Maintenance || value.IsTrue(node.Attributes.Get("maintenance"))
}

func (p *replayer) readClusterNode(node *model.Node, state *cib.NodeState) {
	p.readAttributes(node, state)
	node.Unclean, node.Seen = false, true
	node.ShuttingDown = node.FlagSet("shutdown")
	node.ExpectedUp = !node.ShuttingDown && strings.EqualFold(state.Expected, "member")
	member := membership{since: p.memberSince(state.InCCM), controllerUp: isControllerUp(state.Controller)}
	switch {
	case node.TypePing:
	case p.Options.Fencing:
		node.Online = p.onlineWithFencing(node, state, member)
	default:
		node.Online = p.onlineWithoutFencing(node, state, member)
	}
	if !node.Online || node.ShuttingDown {
		p.Journal.Set(&node.Base, -model.Infinity, model.Because(transition.CauseNodeDown, nil, node))
	}
	if !p.Quorate && p.Options.QuorumPolicy == model.QuorumFence && node.Online {
		request.Fencing(p.Cluster, node, "cluster does not have quorum", model.Cause{Kind: transition.CauseNoQuorum})
	}
}

// membership is what the cluster layer and the controller say about a node.
type membership struct {
	since        int64 // Unix seconds; 0 if it is not a member, -1 if that is not known
	controllerUp bool
}

func (p *replayer) memberSince(text string) int64 {
	if isMember, ok := value.Bool(text); ok && isMember {
		return p.Now.Unix()
	} else if ok {
		return 0
	}
	if since, ok := value.Int(text); ok && since >= 0 {
		return since
	}
	return -1
}

func isControllerUp(text string) bool { return strings.EqualFold(text, "online") || isPositive(text) }

func membershipCause(node *model.Node, reason transition.Membership) model.Cause {
	return model.Cause{Kind: transition.CauseMembership, ID: string(reason), Node: node}
}

func (p *replayer) fencePeer(node *model.Node, reason transition.Membership) {
	request.Fencing(p.Cluster, node, string(reason), membershipCause(node, reason))
}

func (p *replayer) onlineWithoutFencing(node *model.Node, state *cib.NodeState, member membership) bool {
	if member.since > 0 && !member.controllerUp && node.ExpectedUp {
		p.fencePeer(node, transition.MemberUnexpectedlyDown)
	}
	return member.since > 0 && member.controllerUp && strings.EqualFold(state.Join, "member")
}

func (p *replayer) onlineWithFencing(node *model.Node, state *cib.NodeState, member membership) bool {
	terminate := node.Attributes.Get("terminate")
	doomed, expectedDown := value.IsTrue(terminate) || isPositive(terminate), state.Expected == "" || state.Expected == "down"
	switch {
	case node.ShuttingDown:
		return member.controllerUp
	case member.since < 0:
		p.fencePeer(node, transition.MemberNeverSeen)
	case state.Join == "banned":
		p.fencePeer(node, transition.MemberBanned)
	case doomed && member.since == 0 && !member.controllerUp && state.Join == "down":
		// It has been fenced already.
	case doomed:
		p.fencePeer(node, transition.MemberFencingRequested)
	case expectedDown && p.pendingTooLong(member):
		p.fencePeer(node, transition.MemberPendingTooLong)
	case expectedDown:
		if member.since > 0 || member.controllerUp {
			node.Standby, node.Pending = true, true
		}
	case member.since == 0:
		const reason = transition.MemberLost
		request.FencingAfterLoss(p.Cluster, node, string(reason), membershipCause(node, reason))
	case !member.controllerUp:
		p.fencePeer(node, transition.MemberControllerGone)
	case state.Join == "pending" || state.Join == "down":
		node.Standby, node.Pending = true, true
	case state.Join != "member":
		p.fencePeer(node, transition.MemberUnknownState)
	}
	return member.since > 0
}

func (p *replayer) pendingTooLong(member membership) bool {
	if p.Options.NodePendingTimeout == 0 || member.since <= 0 || member.controllerUp {
		return false
	}
	deadline := model.Expires(member.since, p.Options.NodePendingTimeout)
	p.ProposeRecheck(deadline)
	return p.Now.Unix() >= deadline
}

// judgeRemoteNode derives a Pacemaker Remote node's state from what is known of its connection so far.
func (p *replayer) judgeRemoteNode(node *model.Node) {
	connection := node.Connection
	if connection == nil {
		return
	}
	if connection.Role == transition.Started {
		node.Online = true
		if connection.NextRole == transition.Stopped {
			node.ShuttingDown = true
			p.Journal.Record(model.Subject{Aspect: model.WhyUnavailable, Node: node}, model.Because(transition.CauseNextRole, connection, nil))
		}
	}
	fenced := model.Subject{Aspect: model.WhyFenced, Node: node}
	switch launcher := connection.Launcher; {
	case launcher != nil && launcher.Failed:
		node.Online, node.NeedsReset = false, true
		p.Journal.Record(fenced, model.Because(transition.CauseFailed, launcher, nil))
	case connection.Failed:
		node.Online = false
	case connection.Role == transition.Stopped || (launcher != nil && launcher.Role == transition.Stopped):
		node.Online, node.NeedsReset = false, false
	case launcher != nil && len(connection.Active) == 1 && !connection.Active[0].Online && connection.Active[0].Unclean:
		node.Online, node.NeedsReset = false, true
		p.Journal.Record(fenced, model.Because(transition.CauseUnclean, nil, connection.Active[0]))
	}
}

func (p *replayer) readRemoteAttributes(node *model.Node, state *cib.NodeState) {
	node.MaintenanceRecorded = isPositive(state.InMaintenance)
	if !node.NeedsReset {
		node.Unclean, node.Seen = false, true
	}
	p.readAttributes(node, state)
	node.ShuttingDown = node.ShuttingDown || node.FlagSet("shutdown")
	if node.Connection != nil && !node.Connection.Managed {
		node.Maintenance = true
		p.Journal.Record(model.Subject{Aspect: model.WhyUnavailable, Node: node}, model.Because(transition.CauseUnmanaged, node.Connection, nil))
	}
	if text, present := node.Attributes.Lookup("resource-discovery-enabled"); present && !value.IsTrue(text) {
		node.NoProbes = node.IsGuest() || p.Options.Fencing
		if !node.NoProbes {
			p.Warn(transition.WarnNeedsFencing.OfSetting(node.Name, "resource-discovery-enabled"),
				"resource-discovery-enabled of %s is ignored: fencing is disabled", node.Name)
		} else {
			p.Journal.Record(model.Subject{Aspect: model.WhyUnprobed, Node: node}, model.Cause{Kind: transition.CauseOption, ID: "resource-discovery-enabled", Node: node})
		}
	}
}
