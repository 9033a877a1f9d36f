package history

import (
	"strings"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/operation"
	"example.org/pacelab/scheduler/internal/request"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// response is what is done about a failure, from the mildest to the most severe.
type response uint8

const (
	ignore response = iota
	demote
	restart
	resetRemote
	restartLauncher
	ban
	block
	stop
	standby
	fence
)

// endsWithRecovery reports whether a later success cancels the response. The
// others last until the failure is cleaned up or expires.
func (kind response) endsWithRecovery(r *model.Resource) bool {
	if kind == resetRemote {
		return r.ReconnectInterval == 0
	}
	return kind <= restartLauncher || kind == block
}

func (v *visit) configuredResponse(e *result) response {
	r, remote := v.r, v.connectedNode()
	onFail := strings.ToLower(v.setting(e, "on-fail"))
	dropsConnection := remote != nil && remote.IsRemote() && !e.isProbe() && e.task != transition.Start
	if dropsConnection && !r.Managed {
		return stop
	}
	switch onFail {
	case "ignore", "nothing":
		return ignore
	case "demote":
		return demote
	case "restart":
		return restart
	case "migrate":
		return ban
	case "block":
		return block
	case "stop":
		return stop
	case "standby":
		return standby
	case "fence":
		return v.fenceOr(stop)
	}
	switch {
	case r.Launcher != nil:
		return restartLauncher
	case dropsConnection:
		return resetRemote
	case e.task == transition.Stop:
		return v.fenceOr(block)
	}
	return restart
}

func (v *visit) fenceOr(withoutFencing response) response {
	if v.Options.Fencing {
		return fence
	}
	return withoutFencing
}

func (v *visit) failureCause(entry *cib.HistoryEntry) model.Cause {
	return model.Cause{Kind: transition.CauseFailure, Resource: v.r, Node: v.node, Entry: entry}
}

func (v *visit) replayFailure(e *result) {
	r, configured, cause := v.r, v.configuredResponse(e), v.failureCause(e.HistoryEntry)
	if e.status == transition.StatusAgentMissing {
		if configured == ignore {
			v.response, v.responseCause = ban, cause
		}
		v.Ban(r.BanTarget(), v.node, cause)
		v.recordFailure(e, configured)
		return
	}
	if connection := v.node.Connection; e.status == transition.StatusNotConnected && v.node.PacemakerRemote && connection != nil && connection.Managed {
		v.MarkForRecovery(connection, cause)
	}
	if configured == ignore || (configured == restartLauncher && e.task == transition.Stop) {
		v.replaySuccess(e, e.expected)
		r.FailureIgnored = true
		v.listFailure(e.HistoryEntry)
		if configured == restartLauncher && v.response <= restart {
			v.response, v.responseCause = restartLauncher, cause
		}
		return
	}
	v.recordFailure(e, configured)
	switch e.status {
	case transition.StatusHardError:
		v.Ban(r.BanTarget(), v.node, cause)
	case transition.StatusFatalError:
		v.BanEverywhere(r.BanTarget(), cause)
	}
}

func (v *visit) recordFailure(e *result, configured response) {
	r, cause := v.r, v.failureCause(e.HistoryEntry)
	v.lastFailure = e.HistoryEntry
	if v.Options.Symmetric || e.code != transition.CodeNotInstalled {
		v.listFailure(e.HistoryEntry)
	}
	if configured > v.response {
		v.response, v.responseCause = configured, cause
	}
	switch {
	case e.task == transition.Stop:
		v.Ban(r, v.node, cause)
	case e.task == transition.MigrateTo:
		v.replayFailedDeparture(e)
	case e.task == transition.MigrateFrom:
		v.replayFailedArrival(e)
	case e.task == transition.Promote:
		r.Role = transition.Promoted
	case e.task == transition.Demote && configured == block:
		r.Role = transition.Promoted
		v.SetNextRole(r, transition.Stopped, cause)
	case e.task == transition.Demote && e.code == transition.CodeNotRunning:
		r.Role = transition.Stopped
	case e.task == transition.Demote:
		r.Role = transition.Unpromoted // so that the demote is not tried for ever
	}
	// A failed action leaves the resource active, so that it will be stopped.
	v.assumeActive()
	if e.isProbe() && e.code == transition.CodeNotInstalled {
		r.Role = transition.Stopped
	}
	role := v.roleAfterFailure(e, configured)
	if role != transition.Started {
		v.SetNextRole(r, max(r.NextRole, role), cause)
	}
	if role == transition.Stopped {
		if r.Outer.IsAnonymousClone() {
			r = r.Outer
		}
		v.ReplaceWithBans(r, cause)
	}
}

// roleAfterFailure is Started unless a failure limits what the resource may go on to do.
func (v *visit) roleAfterFailure(e *result, configured response) transition.Role {
	if configured == stop || (configured == resetRemote && v.r.ReconnectInterval > 0) {
		return transition.Stopped
	}
	if v.Release.Has(release.RoleAfterFailure) {
		if role := transition.ParseRole(v.setting(e, "role_after_failure")); role != transition.Unknown {
			return role
		}
	}
	if e.task == transition.Promote {
		return transition.Unpromoted
	}
	return transition.Started
}

// setting returns a meta-attribute of the operation that an entry records.
func (v *visit) setting(e *result, name string) string {
	return operation.Of(v.Cluster, v.r, e.task, e.interval, v.node).Meta.Get(name)
}

type failureKey struct {
	key  string
	node *model.Node
}

func (v *visit) listFailure(entry *cib.HistoryEntry) {
	if key := (failureKey{keyOf(entry), v.node}); v.node.Online && !v.listed[key] {
		v.listed[key] = true
		v.Failures = append(v.Failures, model.Failure{Entry: entry, Resource: v.r, Node: v.node})
	}
}

// respond carries out the most severe response that the entries left standing.
func (v *visit) respond(activeHere bool) {
	c, r, node, cause := v.Cluster, v.r, v.node, v.responseCause
	recoverHere := func() {
		c.MarkForRecovery(r, cause)
		if activeHere {
			request.Action(c, r, transition.Stop, node, cause)
		}
	}
	switch v.response {
	case demote:
		c.MarkFailed(r, cause)
		request.Action(c, r, transition.Demote, node, cause)
	case restart:
		if activeHere {
			recoverHere()
		}
	case resetRemote:
		c.MarkForRecovery(r, cause)
		if remote := v.connectedNode(); c.Options.Fencing && !remote.WasFenced {
			request.Fencing(c, remote, "remote connection is unrecoverable", cause)
		}
		recoverHere()
		if r.ReconnectInterval > 0 {
			c.SetNextRole(r, transition.Stopped, cause)
		}
	case restartLauncher:
		c.MarkForRecovery(r, cause)
		if r.Bundled() {
			v.containersToStop = append(v.containersToStop, containerStop{r.Launcher, cause})
		} else {
			request.Action(c, r.Launcher, transition.Stop, node, cause)
		}
	case ban:
		c.Ban(r, node, cause)
	case block:
		c.Block(r, cause)
	case stop:
		c.SetNextRole(r, transition.Stopped, cause)
	case standby:
		node.Standby, node.StandbyByFailure = true, true
		c.Journal.Record(model.Subject{Aspect: model.WhyUnavailable, Node: node}, cause)
	case fence:
		request.Fencing(c, node, r.ID+" failed there", cause)
	}
}
