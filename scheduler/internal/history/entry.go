package history

import (
	"cmp"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/request"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

const asyncMonitor transition.Task = "asyncmon"

// result is a usable history entry. Its status and code start as recorded, and are then remapped.
type result struct {
	*cib.HistoryEntry
	task           transition.Task
	interval       value.Millis
	status         transition.ExecutionStatus
	code, expected transition.ExitCode
	// masked says that a probe shows that the resource cannot run on the node, and so is not running.
	masked bool
	// isLastFailure says that it is the copy that is kept of the resource's last failure.
	isLastFailure bool
}

func (e *result) isProbe() bool { return e.task == transition.Monitor && e.interval == 0 }

func keyOf(entry *cib.HistoryEntry) string { return cmp.Or(entry.Key, entry.ID) }

func expectedCode(entry *cib.HistoryEntry) transition.ExitCode {
	key, _ := value.ParseTransitionKey(entry.TransitionKey)
	return transition.ExitCode(key.ExpectedCode)
}

// counts reports whether the results of a task bear on a resource's state.
func (v *visit) counts(task transition.Task) bool {
	switch task {
	case transition.Monitor, transition.Start, transition.Stop, transition.Promote, transition.Demote,
		transition.MigrateTo, transition.MigrateFrom, asyncMonitor:
		return true
	case transition.Notify, "meta-data", "":
		return false
	}
	return v.Release.Has(release.AnyActionCounts)
}

func (v *visit) parse(entry *cib.HistoryEntry) (e result, usable bool) {
	e = result{HistoryEntry: entry, task: transition.Task(entry.Operation), interval: value.RecordedInterval(entry.Interval)}
	if !v.counts(e.task) {
		return e, false
	}
	recordedStatus, hasStatus := value.Int32(entry.Status)
	code, hasCode := value.Int32(entry.Code)
	hasCode = hasCode && code >= 0 && code <= int(transition.MaxExitCode)
	if !hasCode && v.Release.Has(release.OddExitCode) {
		code, hasCode = int(transition.CodeError), true
	}
	e.status, e.code, e.expected = transition.ExecutionStatus(recordedStatus), transition.ExitCode(code), expectedCode(entry)
	e.isLastFailure = strings.HasSuffix(entry.ID, value.LastFailureSuffix)
	if entry.ID == "" || !hasStatus || !hasCode ||
		e.status < transition.StatusPending || e.status > transition.StatusNoSecrets || e.status == transition.StatusCancelled {
		v.Warn(transition.WarnHistory.Of(v.r.Definition.ID),
			"the history entry %s on %s is ignored: its status or exit code is unusable", entry.ID, v.node.Name)
		return e, false
	}
	e.masked = e.isProbe() && !v.r.Bundled() && transition.MasksProbe(e.code, e.status)
	return e, true
}

func (v *visit) replayEntry(entry *cib.HistoryEntry) {
	e, usable := v.parse(entry)
	if !usable {
		return
	}
	expired, asExpected := v.checkExpiry(&e), e.code == e.expected
	v.remap(&e, expired)
	switch {
	case expired && e.masked && !asExpected:
		v.r.Role = transition.Unknown // so that it is probed again
	case expired && e.code != e.expected && e.interval == 0:
	case expired && e.code != e.expected && v.node.Sound():
		v.Expired[entry] = true
	case e.masked:
		v.r.Role = transition.Stopped
		v.listFailure(entry)
		v.Ban(v.r.BanTarget(), v.node, v.failureCause(entry))
	case e.status == transition.StatusPending:
		v.replayPending(&e)
	case e.status == transition.StatusDone:
		v.replaySuccess(&e, e.code)
	default:
		v.replayFailure(&e)
	}
}

// remap judges success from the exit code, whatever the recorded status says.
func (v *visit) remap(e *result, expired bool) {
	if e.code == transition.CodeDegraded || e.code == transition.CodeDegradedPromoted {
		if e.code == transition.CodeDegraded {
			e.code = transition.CodeOK
		} else {
			e.code = transition.CodePromoted
		}
		if !expired {
			v.listFailure(e.HistoryEntry)
		}
	}
	if e.masked {
		e.status, e.code = transition.StatusDone, transition.CodeNotRunning
	}
	switch e.status {
	case transition.StatusNoFenceDevice, transition.StatusNoSecrets:
		e.status = transition.StatusHardError
	case transition.StatusDone, transition.StatusError:
		e.status = v.statusByCode(e, expired)
	}
}

func (v *visit) statusByCode(e *result, expired bool) transition.ExecutionStatus {
	r, succeeded := v.r, e.code == e.expected
	switch e.code {
	case transition.CodeOK:
		succeeded = succeeded || (e.isProbe() && e.expected == transition.CodeNotRunning)
	case transition.CodeNotRunning:
		succeeded = succeeded || e.isProbe() || !r.Managed
		if succeeded {
			r.Role, r.NextRole, v.response = transition.Stopped, transition.Unknown, ignore
		}
	case transition.CodePromoted:
		if succeeded || !expired {
			r.Role = transition.Promoted
		}
		succeeded = succeeded || e.isProbe()
	case transition.CodeFailedPromoted:
		if !expired {
			r.Role = transition.Promoted
		}
		return transition.StatusError
	case transition.CodeNotConfigured:
		return transition.StatusFatalError
	case transition.CodeUnimplemented, transition.CodeInvalidParameter, transition.CodeNoPrivilege, transition.CodeNotInstalled:
		if e.code == transition.CodeUnimplemented && e.interval > 0 {
			return transition.StatusUnsupported
		}
		if !expired && e.task == transition.Stop && !request.CanFence(v.Cluster, v.node) {
			v.Block(r, v.failureCause(e.HistoryEntry))
		}
		return transition.StatusHardError
	default:
		return transition.StatusError
	}
	if succeeded {
		return transition.StatusDone
	}
	return transition.StatusError
}

// activeRole is the role of a resource that is only known to be running.
func activeRole(r *model.Resource) transition.Role {
	if r.Outer.Promotable {
		return transition.Unpromoted
	}
	return transition.Started
}

func (v *visit) assumeActive() {
	if v.r.Role < transition.Started {
		v.r.Role = activeRole(v.r)
	}
}

func (v *visit) replaySuccess(e *result, code transition.ExitCode) {
	r, mendsFailure := v.r, true
	switch {
	case code == transition.CodeNotInstalled:
		r.Role, mendsFailure = transition.Stopped, false
	case code == transition.CodeNotRunning:
	case e.task == transition.Start || e.task == transition.MigrateFrom:
		r.Role = transition.Started
	case e.task == transition.Stop:
		r.Role = transition.Stopped
	case e.task == transition.Promote:
		r.Role = transition.Promoted
	case e.task == transition.Demote:
		r.Role, mendsFailure = transition.Unpromoted, v.response == demote
	case e.task == transition.MigrateTo:
		v.replayDeparture(e)
		mendsFailure = false
	default:
		v.assumeActive()
		mendsFailure = e.task == transition.Monitor && v.lastFailure != nil && keyOf(v.lastFailure) == keyOf(e.HistoryEntry)
	}
	if mendsFailure && v.response.endsWithRecovery(r) {
		v.response, r.NextRole = ignore, transition.Unknown
	}
}

func (v *visit) replayPending(e *result) {
	r := v.r
	if v.hasAlreadyFailed(e) {
		return
	}
	switch e.task {
	case transition.Start:
		r.StartPending, r.Role = true, activeRole(r)
	case transition.Promote:
		r.Role = transition.Promoted
	case transition.MigrateTo:
		if target := v.NodeNamed(e.MigrateTarget); target != nil && v.node.Unclean {
			request.Action(v.Cluster, r, transition.Stop, target, model.Because(transition.CauseBrokenMigration, r, v.node))
		}
	}
	if r.PendingTask == "" && !e.isProbe() {
		r.PendingTask, r.PendingNode = e.task, v.node
		v.noteLocation(r, v.node)
	}
}

func (v *visit) hasAlreadyFailed(pending *result) bool {
	failure := v.lastFailure
	if failure == nil || failure.Operation != pending.Operation || value.RecordedInterval(failure.Interval) != pending.interval {
		return false
	}
	failedAt, okFailure := value.Int(cmp.Or(failure.LastChange, "0"))
	begunAt, okPending := value.Int(cmp.Or(pending.LastChange, "0"))
	return okFailure && okPending && failedAt >= begunAt
}
