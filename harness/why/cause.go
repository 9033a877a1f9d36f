package why

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/internal/option"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// follow traces a cause, which can be nil, that bears on a resource and a node; either can be nil.
func (e *Explainer) follow(c *cause, r *resource, n *node) *link {
	if c == nil {
		return nil
	}
	switch c.Kind {
	case transition.CauseNodeDown, transition.CauseNodeUnavailable:
		return e.unavailable(c.Node)
	case transition.CauseUnclean:
		return e.unclean(c.Node)
	case transition.CauseFailed:
		return e.failed(c.Resource)
	case transition.CauseUnmanaged:
		return e.unmanaged(c.Resource)
	case transition.CausePlacement:
		return e.unplaced(firstPrimitive(c.Resource), n)
	case transition.CauseNextRole:
		return e.nextRole(firstPrimitive(c.Resource), n)
	case transition.CauseInterleave:
		constraint := e.constraintName(c.ID)
		return clause(c.Kind, r, n, "%s pairs %s with an instance of %s on the same node", constraint, name(r), name(c.Resource)).
			by(c.ID).since(e.vacant(c.Resource, cmp.Or(n, first(r.Active), e.firstUsable(r)))).through(constraint, c.Resource)
	case transition.CauseActiveOnLost:
		return clause(c.Kind, nil, c.Node, "%s went down without stopping its resources", c.Node.Name).since(e.disconnected(c.Node))
	case transition.CauseTargetRole:
		return e.setting(c.Kind, c.Resource, "target-role", c.ID)
	case transition.CauseTotalLimit:
		if r != nil && hasTwin(r) {
			return clause(KindDuplicate, r, r.Active[0], "%s is recorded twice on %s, where an anonymous clone can have one instance", name(r), r.Active[0].Name)
		}
	case transition.CauseShutdown:
		if recorded := first(c.Node.WhyUnavailable); recorded != nil && recorded.Kind == transition.CauseOrphan {
			return e.follow(recorded, r, n)
		}
	case transition.CauseParentBan:
		return e.notAllowed(c.Resource, c.Node)
	case transition.CauseMaintenance:
		if c.Resource != nil && (c.Node == nil || !c.Node.Maintenance) {
			return e.setting(c.Kind, c.Resource, "maintenance", "true")
		}
		return clause(c.Kind, nil, c.Node, "%s is in maintenance", c.Node.Name).since(e.firstOf(c.Node.WhyUnavailable, c.Node.Connection, nil))
	case transition.CauseOption:
		if c.ID == "is-managed" {
			return e.setting(c.Kind, c.Resource, c.ID, "false")
		}
	case transition.CauseConnection:
		return clause(c.Kind, c.Resource, c.Node, "the connection to %s cannot be restored", c.Node.Name).since(e.disconnected(c.Node))
	}
	text := cmp.Or(e.stateText(c), e.settingText(c, r, n))
	if text == "" {
		return nil
	}
	l := clause(c.Kind, c.Resource, c.Node, "%s", text).on(grounds{cause: c})
	switch c.Kind {
	case transition.CauseTicket, transition.CauseTicketStandby, transition.CauseDiscovery:
		l.Constraint = c.ID
	}
	return l
}

// stateText words a root cause that lies in the state of the cluster.
func (e *Explainer) stateText(c *cause) string {
	who, where := "", nodeName(c.Node)
	if c.Resource != nil {
		who = name(c.Resource)
	}
	switch c.Kind {
	case transition.CauseMembership:
		return where + " " + membershipText(c.Membership)
	case transition.CauseUnseen:
		return where + " has not been seen since the cluster started (" + e.optionName(option.StartupFencing) + ")"
	case transition.CauseShutdown:
		if c.Node.Connection != nil {
			return where + " is shutting down (its shutdown attribute is set)"
		}
		return where + " is shutting down"
	case transition.CauseNoQuorum:
		return "the cluster has no quorum (no-quorum-policy=" + c.ID + ")"
	case transition.CauseFailure:
		return failureText(c) + e.responseText(c.Entry)
	case transition.CauseFailureLimit:
		return e.thresholdText(c)
	case transition.CauseFailureExpired:
		return "the failure of " + who + " on " + where + " has expired (failure-timeout)"
	case transition.CauseBrokenMigration:
		if !slices.Contains(c.Resource.Active, c.Node) && len(c.Resource.Active) == 1 {
			return who + " has migrated from " + where + " to " + c.Resource.Active[0].Name + ", and the stop that ends a migration is still owed"
		}
		return who + " did not finish its migration from " + where
	case transition.CauseMultipleActive:
		return who + " is active on several nodes at once (" + series(names(c.Resource.Active)) + ")" + e.multipleActiveText(c.Resource)
	case transition.CauseOrphan:
		return who + " is no longer in the configuration"
	case transition.CauseChanged:
		return e.changeText(c)
	case transition.CauseUnknownState:
		return "the state of " + who + " on " + where + " is not known yet"
	case transition.CauseUnfencing:
		return who + " needs unfencing, which " + where + " has not had"
	case transition.CauseShutdownLock:
		return who + " is locked to " + where + ", which was shut down (shutdown-lock)"
	case transition.CauseTicket:
		return e.ticketText(c.ID, "is not granted")
	case transition.CauseTicketStandby:
		return e.ticketText(c.ID, "is in standby")
	case transition.CauseNoFenceDevice:
		return "fencing is enabled and there is no fence device"
	case transition.CauseGuestNotUp:
		return who + ", which runs " + where + ", is stopped or about to stop"
	}
	return ""
}

// settingText words a root cause that lies in the configuration, as it bears on r.
func (e *Explainer) settingText(c *cause, r *resource, n *node) string {
	switch c.Kind {
	case transition.CauseOption:
		return e.optionText(c)
	case transition.CauseDiscovery:
		return e.discoveryText(c, r, cmp.Or(c.Node, n))
	case transition.CauseUtilization:
		return fmt.Sprintf("%s needs %d %s and %s has %d left", name(c.Resource), c.Amount, c.ID, c.Node.Name, c.Limit)
	case transition.CauseSharedUtilization:
		return fmt.Sprintf("%s needs %d %s together with what must run with it, and %s has %d left", name(c.Resource), c.Amount, c.ID, c.Node.Name, c.Limit)
	case transition.CauseTotalLimit:
		return name(c.Resource) + " is limited to " + totalLimit(c.Resource)
	case transition.CauseNodeLimit:
		return fmt.Sprintf("%s already has %s on %s, the most it allows on a node (%s)", name(c.Resource), english.Count(c.Limit, "instance"), c.Node.Name, nodeLimitName(c.Resource))
	case transition.CausePromotedNodeLimit:
		return fmt.Sprintf("%s already has %s on %s, the most it allows on a node (promoted-node-max)", name(c.Resource), english.Count(c.Limit, "promoted instance"), c.Node.Name)
	case transition.CausePromotedLimit:
		return fmt.Sprintf("%s is limited to %s (promoted-max)", name(c.Resource), english.Count(c.Limit, "promoted instance"))
	case transition.CauseRemoteNode:
		return name(c.Resource) + " cannot run on a Pacemaker Remote node"
	case transition.CauseLauncher:
		return name(r) + " runs only inside " + name(c.Resource)
	case transition.CauseBundleNode:
		return c.Node.Name + " is reserved for one replica of bundle " + name(c.Resource)
	case transition.CauseOperation:
		return "the recurring operations of " + name(c.Resource) + " on " + c.Node.Name + " are not the ones configured"
	}
	return ""
}

func nodeLimitName(collective *resource) string {
	if collective.Kind == cib.Bundle {
		return "replicas-per-host"
	}
	return "clone-node-max"
}

func totalLimit(collective *resource) string {
	if collective.Kind == cib.Bundle {
		return english.Count(collective.MaxInstances, "replica")
	}
	return english.Count(collective.MaxInstances, "instance") + " (clone-max)"
}

func (e *Explainer) multipleActiveText(r *resource) string {
	const setting = "multiple-active"
	if source := e.sourceOf(r, setting); source != nil {
		return " and has " + setting + "=" + source.Value + e.whence(r, setting)
	}
	return ""
}

func (e *Explainer) optionText(c *cause) string {
	switch c.ID {
	case "priority":
		return name(c.Resource) + " has a priority set"
	case option.MaintenanceMode:
		return "the cluster is in maintenance mode"
	case option.StopAllResources:
		return "the cluster has " + c.ID + "=true"
	case "resource-discovery-enabled", "probe_complete":
		return c.Node.Name + " has " + c.ID + "=false"
	}
	return "the cluster has " + e.optionName(c.ID) + "=false"
}

// optionIs is the root cause that a boolean cluster option has some value.
func (e *Explainer) optionIs(name, value string) *link {
	return clause(transition.CauseOption, nil, nil, "the cluster has %s=%s", e.optionName(name), value).on(grounds{cause: &cause{Kind: transition.CauseOption, ID: name}})
}

// optionName is the name that a cluster option goes by in this input: its new one, if the release has that and the input does not use the old.
func (e *Explainer) optionName(name string) string {
	described, _ := option.Find(e.document.Release, name)
	sets := e.document.Configuration().Options
	if described.NewName != "" && (cib.LiteralValue(sets, described.NewName) != "" || cib.LiteralValue(sets, name) == "") {
		return described.NewName
	}
	return name
}

// discoveryText words why a resource is kept off a node, which can be nil.
func (e *Explainer) discoveryText(c *cause, r *resource, n *node) string {
	location, known := e.constraints[c.ID].(*cib.Location)
	switch {
	case !known:
		return name(r) + " is confined to the nodes of a bundle, or kept out of them"
	case strings.EqualFold(location.Discovery, "never"):
		return "location " + c.ID + " has resource-discovery=never"
	}
	text := "location " + c.ID + " has resource-discovery=exclusive"
	if rule := e.unmatched(r, n, c.ID); rule != nil {
		return text + ", and its rule " + e.mismatchText(rule, r, n)
	}
	return text + ", which confines " + name(r) + " to the nodes that such constraints cover"
}

func (e *Explainer) ticketText(id, state string) string {
	constraint, known := e.constraints[id].(*cib.Ticket)
	if !known {
		return ""
	}
	text := "ticket " + constraint.Ticket + " " + state + " (constraint " + id
	if constraint.LossPolicy != "" {
		text += ", loss-policy=" + constraint.LossPolicy
	}
	return text + ")"
}

func membershipText(state transition.Membership) string {
	switch state {
	case transition.MemberLost, transition.MemberUnexpectedlyDown:
		return "dropped out of the cluster without shutting down"
	case transition.MemberControllerGone:
		return "is still a member, but its Pacemaker controller is gone"
	case transition.MemberNeverSeen:
		return "has not been seen by the cluster"
	case transition.MemberFencingRequested:
		return "has the terminate attribute, which requests fencing"
	case transition.MemberPendingTooLong:
		return "took longer than " + option.NodePendingTimeout + " to join"
	default:
		return "is not a proper member (" + string(state) + ")"
	}
}

func names(nodes []*node) []string {
	list := make([]string, len(nodes))
	for i, n := range nodes {
		list[i] = n.Name
	}
	return list
}
