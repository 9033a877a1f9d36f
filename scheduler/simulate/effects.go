package simulate

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

func (r *run) performPseudo(action *transition.Action) {
	if action.Task == transition.Fence && action.Node != nil {
		r.recordFenced(r.node(action.Node.Name, action.Node.ID, true), true)
	}
	if action.Extras == nil {
		return
	}
	for _, change := range action.Extras.Maintenance {
		n, flag := r.node(change.NodeID, change.NodeID, true), "0"
		if change.On {
			flag = "1"
		}
		r.Idle = r.Idle && n.InMaintenance == flag
		n.InMaintenance = flag
	}
}

// perform does what a real action does to the CIB, and reports whether what waits for it may go ahead.
// One that is left in flight does little or nothing.
func (r *run) perform(action *transition.Action, inFlight bool) (done bool) {
	if action.Task == transition.Notify || action.Task == transition.ProbeAgain || action.Node == nil {
		return true
	} else if action.Task == transition.Cancel && action.Resource != nil {
		r.cancel(action)
		return true
	}
	r.Idle = false
	switch {
	case action.Resource == nil && inFlight:
	case action.Task == transition.Fence:
		return r.fence(action)
	case action.Task == transition.Shutdown:
		r.leave(r.nodeOf(action), cleanlyDown)
	case action.Resource != nil:
		return r.performOnResource(action, inFlight)
	}
	return true
}

func (r *run) performOnResource(action *transition.Action, inFlight bool) (done bool) {
	n, resource := r.nodeOf(action), action.Resource
	history, erased := historyOf(n, resource), false
	switch action.Task {
	case transition.Delete, transition.DeleteHistory:
		if erased = clearFailCounts(n, resource) || history != nil; history != nil {
			n.removeHistory(history.ID)
		}
	case transition.ClearFailCount:
		if erased = clearFailCounts(n, resource); history != nil && slices.ContainsFunc(history.Entries, isFailureRecord) {
			history.Entries, erased = slices.DeleteFunc(history.Entries, isFailureRecord), true
		}
	default:
		if history == nil {
			history = n.addHistory(resource.ID, agentOf(resource))
		}
		return r.runAgent(n, history, action, inFlight)
	}
	if erased {
		r.abort(transition.Infinity)
	}
	return true
}

// historyOf finds the history of an action's resource, or nil. Old releases numbered the histories of
// anonymous instances, so a node can have several. Then a running one is meant, and the stopped ones are dropped.
func historyOf(n *node, resource *transition.ActionResource) *cib.ResourceHistory {
	history := n.history(resource.ID)
	if resource.LongID == "" {
		return history
	}
	history = cmp.Or(n.history(resource.LongID), history)
	for _, id := range n.numbered[value.BaseName(resource.ID)] {
		switch other := n.history(id); {
		case other == nil || other == history:
		case probeResult(other) == NotRunning:
			n.removeHistory(id)
		case history == nil || probeResult(history) == NotRunning:
			history = other
		}
	}
	return history
}

func clearFailCounts(n *node, resource *transition.ActionResource) (found bool) {
	anonymous := resource.LongID != ""
	return n.removeAttributes(func(name string) bool {
		failed := failedResource(name)
		return failed == resource.ID || (anonymous && value.BaseName(failed) == value.BaseName(resource.ID))
	})
}

// cancel ends a recurring operation, and removes its entry. The record of its failure stays, and the
// scheduler asks to cancel that in every later transition, to no effect.
func (r *run) cancel(action *transition.Action) {
	n := r.nodeOf(action)
	history := historyOf(n, action.Resource)
	if history == nil {
		return
	}
	history.Entries = slices.DeleteFunc(history.Entries, func(entry *cib.HistoryEntry) bool {
		if entry.Operation != string(action.About) || integer(entry.Interval) != action.Interval.Milliseconds() {
			return false
		} else if isFailureRecord(entry) {
			r.cancelled[entry] = true
			return false
		}
		r.Idle = false
		return true
	})
}

func (r *run) runAgent(n *node, history *cib.ResourceHistory, action *transition.Action, inFlight bool) (done bool) {
	op := operationOf(action)
	op.resource, op.digest = history.ID, r.historian.digestOf(action, op.interval)
	op.when = r.timestamp(&op)
	connection := history.Agent.IsConnection()
	unreachable := connection && op.task == transition.Start && r.unreachable[op.resource]
	switch {
	case inFlight:
		op.result = Result{noCodeYet, pending}
	case unreachable:
		op.result = Result{GenericError, TimedOut}
	default:
		op.result = r.resultOf(history, &op)
	}
	makeWay(history, &op)
	r.recordReloadability(r.historian.record(history, &op), &op)
	history.Container = action.Attributes.Get("CRM_meta_container")
	if unlocked := recordLock(history, &op); unlocked && !inFlight {
		r.abort(transition.Infinity)
	}
	done = !op.failed() || r.handleUnexpected(n, &op)
	if !inFlight {
		r.followResult(n, history, &op)
	}
	return done
}

// followResult does what an operation does beyond the history.
func (r *run) followResult(n *node, history *cib.ResourceHistory, op *operation) {
	if !history.Agent.IsConnection() {
		r.followAgent(n, history, op)
	} else if !op.failed() {
		r.followConnection(op)
	}
}

// makeWay prepares a history for the entry of an operation. It drops what the operation replaces but would not
// overwrite, because an old release named the entry differently. The entries of monitors that it ends stay, as on a real cluster.
func makeWay(history *cib.ResourceHistory, op *operation) {
	history.Entries = slices.DeleteFunc(history.Entries, func(entry *cib.HistoryEntry) bool {
		task := transition.Task(entry.Operation)
		switch {
		case isFailureRecord(entry) || isMigration(task):
			return false
		case task == transition.Notify:
			return true
		case isRecurring(entry):
			return task == op.task && value.RecordedInterval(entry.Interval) == op.interval && entry.ID != op.key()
		}
		return op.interval == 0 && !isMigration(op.task) && !strings.HasSuffix(entry.ID, value.LastSuffix)
	})
	claimEntries(history, op.node)
}

// claimEntries makes all of a history's entries name their node, since only then do their call ids order them.
func claimEntries(history *cib.ResourceHistory, nodeName string) {
	for i, entry := range history.Entries {
		if entry.OnNode != nodeName {
			claimed := *entry
			claimed.OnNode, history.Entries[i] = nodeName, &claimed
		}
	}
}

func (r *run) resultOf(history *cib.ResourceHistory, op *operation) Result {
	if result, found := r.takeFailure(awaiting(op.action)); found {
		return result
	}
	// Where a failed start has overwritten the stop, the entry of an ended monitor can make the instance seem promoted.
	if op.task == transition.Demote && failedToStart(history) {
		return Result{Code: NotRunning}
	}
	at := site{op.resource, op.node}
	if code, found := r.unnoticed[at]; found && (op.task != transition.Monitor || op.isProbe()) {
		delete(r.unnoticed, at)
		if op.isProbe() {
			return Result{Code: code}
		}
	}
	return op.result
}

func failedToStart(history *cib.ResourceHistory) bool {
	entries := newestFirst(history)
	return len(entries) > 0 && entries[0].Operation == string(transition.Start) && isFailure(entries[0])
}

// recordLock keeps a resource locked to its node for as long as it stays cleanly stopped there.
func recordLock(history *cib.ResourceHistory, op *operation) (unlocked bool) {
	locked := integer(history.ShutdownLock) != 0
	history.ShutdownLock = ""
	stopped := (op.task == transition.Stop && !op.failed()) || (op.task == transition.Monitor && op.result.Code == NotRunning)
	if extras := op.action.Extras; stopped && extras != nil && extras.ShutdownLock != 0 {
		history.ShutdownLock = decimal(extras.ShutdownLock)
	}
	return locked && history.ShutdownLock == ""
}

// handleUnexpected counts a failure and ends the transition. It reports whether the action counts as done all the same.
func (r *run) handleUnexpected(n *node, op *operation) (done bool) {
	r.Unexpected = append(r.Unexpected, op.action)
	recorded := *op
	recorded.task = op.recordedTask()
	count := usualCount(&recorded, r.startIsFatal)
	done = !op.isProbe() && strings.EqualFold(op.action.Attributes.Get("CRM_meta_on_fail"), "ignore")
	if !done {
		r.abort(transition.Score(op.action.Priority).Plus(1))
	}
	if count == 0 {
		return done
	}
	if done {
		count = 0
	}
	r.countFailure(n, &recorded, count)
	r.abort(transition.Infinity) // as any attribute does
	return done
}
