package actions

import (
	"slices"

	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/request"
	"example.org/pacelab/scheduler/transition"
)

// connectionState is how a remote node's connection stands once it has been placed.
type connectionState uint8

const (
	connectionUnknown connectionState = iota
	connectionAlive
	connectionResting // it must start again before anything can use it
	connectionFailed
	connectionStopped
)

func stateOfConnection(node *model.Node) connectionState {
	connection := node.Connection
	current, stopping := connection.CurrentNode(), connection.NextRole == transition.Stopped
	if stopping || connection.Assigned == nil {
		switch {
		case current != nil && current.Unclean:
			return connectionFailed
		case !connection.Failed:
			return connectionStopped
		case stopping && connection.ReconnectInterval > 0 && node.WasFenced && !node.FlagSet("shutdown"):
			return connectionUnknown // It is waiting to reconnect.
		}
		return connectionFailed
	}
	switch {
	case current == nil:
		return connectionUnknown
	case !current.Sound(), len(connection.Active) > 1 && connection.PartialSource != nil:
		return connectionResting
	}
	return connectionAlive
}

func fenceUnreachable(c *model.Cluster, node *model.Node, reason string) {
	request.Fencing(c, node, reason, model.Because(transition.CauseConnection, node.Connection, node))
}

// OrderAroundConnections ties each action on a Pacemaker Remote node to the connection that it needs.
func OrderAroundConnections(c *model.Cluster) {
	if !c.HasRemoteNodes {
		return
	}
	for _, a := range slices.Backward(c.Actions) {
		r, node := a.Resource, a.Node
		switch {
		case r == nil:
			continue
		case a.Task == transition.ClearFailCount && r.IsConnection:
			c.Order(a.End(), c.End(r, start), model.Ordered)
			continue
		case node == nil || !node.PacemakerRemote || a.Pseudo || node.Connection == nil:
			continue
		}
		if a.Task == start {
			// A resource that is moving here stays where it is until the connection is up.
			for _, stopping := range slices.Backward(r.ActionsFor(stop)) {
				if stopping.Node != node {
					c.Order(c.End(node.Connection, start), stopping.End(), model.Ordered)
				}
			}
		}
		if node.IsGuest() {
			remoteAction{c, a}.orderOnGuest()
		} else {
			remoteAction{c, a}.orderOnRemoteNode()
		}
	}
}

// remoteAction is an action on a Pacemaker Remote node.
type remoteAction struct {
	c *model.Cluster
	*model.Action
}

func (a remoteAction) afterStartOf(r *model.Resource, effects model.Effects) {
	a.c.Order(a.c.End(r, start), a.End(), model.AllowedOnGuest|model.FirstGatesThen|effects)
}

func (a remoteAction) beforeStopOf(r *model.Resource, effects model.Effects) {
	a.c.Order(a.End(), a.c.End(r, stop), model.AllowedOnGuest|effects)
}

func (a remoteAction) orderOnRemoteNode() {
	connection, state := a.Node.Connection, stateOfConnection(a.Node)
	switch a.Task {
	case start, promote:
		if state == connectionFailed {
			a.afterStartOf(connection, model.FirstForcesThen)
		} else {
			a.afterStartOf(connection, 0)
		}
	case stop, transition.MigrateTo, transition.MigrateFrom:
		switch {
		case state == connectionFailed:
			fenceUnreachable(a.c, a.Node, "resources are active but connection is unrecoverable")
		case state == connectionAlive || connection.NextRole == transition.Stopped:
			a.beforeStopOf(connection, model.ThenNeedsFirst)
		default:
			a.afterStartOf(connection, 0)
		}
	case demote:
		if state == connectionResting || state == connectionUnknown {
			a.afterStartOf(connection, 0)
		}
	default:
		a.orderOtherOnRemoteNode(state)
	}
}

func (a remoteAction) orderOtherOnRemoteNode(state connectionState) {
	connection := a.Node.Connection
	if a.Recurs() {
		a.afterStartOf(connection, model.FirstForcesThen) // A new connection has no monitors running.
		return
	}
	if a.Task == monitor && state == connectionFailed {
		fenceUnreachable(a.c, a.Node, "resources are in unknown state and connection is unrecoverable")
	}
	if state == connectionStopped && len(connection.Active) > 0 {
		a.beforeStopOf(connection, model.FirstGatesThen)
	} else {
		a.afterStartOf(connection, 0)
	}
}

// orderOnGuest lets the connection restart alone: it is the launcher's start that forces a restart inside.
func (a remoteAction) orderOnGuest() {
	connection, launcher := a.Node.Connection, a.Node.Launcher()
	switch {
	case a.Task == start || a.Task == promote:
		a.afterStartOf(launcher, model.FirstForcesThen)
		a.afterStartOf(connection, 0)
	case a.Task == stop || a.Task == demote || a.Task == transition.MigrateTo || a.Task == transition.MigrateFrom:
		if !launcher.Failed {
			a.beforeStopOf(connection, 0)
		}
	case !a.Recurs():
		a.afterStartOf(connection, 0)
	case a.Task == monitor || a.Task == transition.Notify:
		a.afterStartOf(connection, model.FirstForcesThen)
	}
}
