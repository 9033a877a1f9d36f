package why

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/internal/transcript"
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
		return clause(c.Kind, c.Resource, c.Node, "%s is down, and may still be running %s", c.Node.Name, name(c.Resource)).since(e.disconnected(c.Node))
	case transition.CauseConnection:
		return clause(c.Kind, c.Resource, c.Node, "the connection to %s cannot be restored", c.Node.Name).since(e.disconnected(c.Node))
	}
	text := cmp.Or(e.stateText(c), e.settingText(c, r))
	if text == "" {
		return nil
	}
	l := clause(c.Kind, c.Resource, c.Node, "%s", text)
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
		return where + " " + membershipText(c.ID)
	case transition.CauseUnseen:
		return where + " has not been seen since the cluster started"
	case transition.CauseShutdown:
		return where + " is shutting down"
	case transition.CauseNoQuorum:
		return "the cluster has no quorum (no-quorum-policy=" + c.ID + ")"
	case transition.CauseFailure:
		return failureText(c)
	case transition.CauseFailureLimit:
		return thresholdText(c)
	case transition.CauseFailureExpired:
		return "the failure of " + who + " on " + where + " has expired"
	case transition.CauseBrokenMigration:
		return who + " did not finish its migration from " + where
	case transition.CauseMultipleActive:
		return who + " is active on several nodes at once (" + series(names(c.Resource.Active)) + ")"
	case transition.CauseOrphan:
		return who + " is no longer in the configuration"
	case transition.CauseChanged:
		return changeText(c)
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
	case transition.CauseMaintenance:
		return cmp.Or(who, where) + " is in maintenance"
	case transition.CauseNoFenceDevice:
		return "fencing is enabled and there is no fence device"
	case transition.CauseGuestNotUp:
		return who + ", which runs " + where + ", is stopped or about to stop"
	}
	return ""
}

// settingText words a root cause that lies in the configuration, as it bears on r.
func (e *Explainer) settingText(c *cause, r *resource) string {
	switch c.Kind {
	case transition.CauseTargetRole:
		return name(outermostWith(c, func(r *resource) []*cause { return r.WhyNextRole })) + " has target-role=" + c.ID
	case transition.CauseOption:
		return optionText(c)
	case transition.CauseDiscovery:
		return e.discoveryText(c, r)
	case transition.CauseUtilization:
		return fmt.Sprintf("%s needs %d %s and %s has %d left", name(c.Resource), c.Amount, c.ID, c.Node.Name, c.Limit)
	case transition.CauseSharedUtilization:
		return fmt.Sprintf("%s needs %d %s together with what must run with it, and %s has %d left", name(c.Resource), c.Amount, c.ID, c.Node.Name, c.Limit)
	case transition.CauseTotalLimit:
		return name(c.Resource) + " is limited to " + totalLimit(c.Resource)
	case transition.CauseNodeLimit:
		return fmt.Sprintf("%s already has %s on %s, the most it allows on a node", name(c.Resource), english.Count(c.Limit, "instance"), c.Node.Name)
	case transition.CausePromotedNodeLimit:
		return fmt.Sprintf("%s already has %s on %s, the most it allows on a node", name(c.Resource), english.Count(c.Limit, "promoted instance"), c.Node.Name)
	case transition.CausePromotedLimit:
		return fmt.Sprintf("%s is limited to %s (promoted-max)", name(c.Resource), english.Count(c.Limit, "promoted instance"))
	case transition.CauseParentBan:
		return notAllowedText(c.Resource, c.Node)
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

func notAllowedText(r *resource, n *node) string {
	return "no location constraint allows " + name(r) + " on " + nodeName(n)
}

func totalLimit(collective *resource) string {
	if collective.Kind == cib.Bundle {
		return english.Count(collective.MaxInstances, "replica")
	}
	return english.Count(collective.MaxInstances, "instance") + " (clone-max)"
}

// outermostWith finds where a meta-attribute is set, since members and instances inherit it.
func outermostWith(c *cause, causesOf func(*resource) []*cause) *resource {
	r := c.Resource
	same := func(other *cause) bool { return other.Kind == c.Kind && other.ID == c.ID }
	for r.Parent != nil && slices.ContainsFunc(causesOf(r.Parent), same) {
		r = r.Parent
	}
	return r
}

func optionText(c *cause) string {
	switch c.ID {
	case "is-managed":
		return name(outermostWith(c, func(r *resource) []*cause { return r.WhyUnmanaged })) + " has is-managed=false"
	case "priority":
		return name(c.Resource) + " has a priority set"
	case "maintenance-mode":
		return "the cluster is in maintenance mode"
	case "stop-all-resources":
		return "the cluster has stop-all-resources=true"
	case "resource-discovery-enabled":
		return c.Node.Name + " has " + c.ID + "=false"
	}
	return "the cluster has " + c.ID + "=false"
}

func (e *Explainer) discoveryText(c *cause, r *resource) string {
	location, known := e.constraints[c.ID].(*cib.Location)
	switch {
	case !known:
		return name(r) + " is confined to the nodes of a bundle, or kept out of them"
	case strings.EqualFold(location.Discovery, "never"):
		return "location " + c.ID + " has resource-discovery=never"
	}
	return "location " + c.ID + " has resource-discovery=exclusive, which confines " + name(r) + " to the nodes that such constraints cover"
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

// membershipText rewords Pacemaker's reasons for fencing a peer.
func membershipText(reason string) string {
	switch reason {
	case "peer is no longer part of the cluster", "peer is unexpectedly down":
		return "dropped out of the cluster without shutting down"
	case "peer process is no longer available":
		return "is still a member, but its Pacemaker controller is gone"
	case "peer has not been seen by the cluster":
		return "has not been seen by the cluster"
	case "fencing was requested":
		return "has the terminate attribute, which requests fencing"
	case "peer pending timed out on joining the process group":
		return "took longer than node-pending-timeout to join"
	}
	return "is not a proper member (" + reason + ")"
}

func failureText(c *cause) string {
	entry := c.Entry
	deed := "failed to " + string(entry.Task)
	switch {
	case entry.Recurring:
		deed = "failed its " + string(entry.Task)
	case entry.Task == transition.Monitor:
		deed = "failed its probe"
	case entry.Task == transition.MigrateTo:
		deed = "failed to migrate away"
	case entry.Task == transition.MigrateFrom:
		deed = "failed to complete its migration"
	case entry.Task == "asyncmon":
		deed = "was reported as failed"
	}
	return name(c.Resource) + " " + deed + " on " + c.Node.Name + " (" + strings.ToLower(transcript.ResultText(entry.Code, entry.Status)) + ")"
}

func thresholdText(c *cause) string {
	limit := "its migration-threshold of " + transition.Score(c.Limit).String()
	switch {
	case c.Entry == nil:
		return name(c.Resource) + " has reached " + limit + " on " + c.Node.Name
	case transition.Score(c.Amount).Infinite():
		return failureText(c) + " and so has a fail count of INFINITY there"
	}
	return failureText(c) + " and so reached " + limit + " there"
}

func changeText(c *cause) string {
	who, where := name(c.Resource), c.Node.Name
	switch {
	case c.ID == "agent":
		return who + " has a different agent from the one that ran it on " + where
	case c.Entry == nil:
		return who + " has had its parameters changed since " + where + " was last unfenced"
	case c.Entry.Recurring:
		return who + " has had its parameters or its " + string(c.Entry.Task) + " changed since that began on " + where
	}
	return who + " has had its parameters changed since it started on " + where
}

func names(nodes []*node) []string {
	list := make([]string, len(nodes))
	for i, n := range nodes {
		list[i] = n.Name
	}
	return list
}
