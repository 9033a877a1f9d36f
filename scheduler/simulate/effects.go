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

// perform does what a real action does to the CIB. One that is left in flight does little or nothing.
func (r *run) perform(action *transition.Action, inFlight bool) {
	if action.Task == transition.Notify || action.Task == transition.ProbeAgain || action.Node == nil {
		return
	}
	r.Idle = false
	switch {
	case action.Resource == nil && inFlight:
	case action.Task == transition.Fence:
		r.fence(action)
	case action.Task == transition.Shutdown:
		r.leave(r.nodeOf(action), cleanlyDown)
	case action.Resource != nil:
		r.performOnResource(action, inFlight)
	}
}

func (r *run) performOnResource(action *transition.Action, inFlight bool) {
	n, resource := r.nodeOf(action), action.Resource
	history := historyOf(n, resource)
	switch action.Task {
	case transition.Delete, transition.DeleteHistory:
		if history != nil {
			n.removeHistory(history.ID)
		}
		clearFailCounts(n, resource)
	case transition.ClearFailCount:
		clearFailCounts(n, resource)
		if history != nil {
			history.Entries = slices.DeleteFunc(history.Entries, isFailureRecord)
		}
	case transition.Cancel:
		if history != nil {
			cancel(history, action)
		}
	default:
		if history == nil {
			history = n.addHistory(resource.ID, agentOf(resource))
		}
		r.runAgent(n, history, action, inFlight)
	}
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

func clearFailCounts(n *node, resource *transition.ActionResource) {
	anonymous := resource.LongID != ""
	n.removeAttributes(func(name string) bool {
		failed := failedResource(name)
		return failed == resource.ID || (anonymous && value.BaseName(failed) == value.BaseName(resource.ID))
	})
}

// cancel removes a recurring operation from the history. The record of its failure goes only if nothing else is left of it.
func cancel(history *cib.ResourceHistory, action *transition.Action) {
	task, interval := string(action.About), action.Interval.Milliseconds()
	for _, failure := range [...]bool{false, true} {
		before := len(history.Entries)
		history.Entries = slices.DeleteFunc(history.Entries, func(entry *cib.HistoryEntry) bool {
			return entry.Operation == task && integer(entry.Interval) == interval && isFailureRecord(entry) == failure
		})
		if len(history.Entries) < before {
			return
		}
	}
}

func (r *run) runAgent(n *node, history *cib.ResourceHistory, action *transition.Action, inFlight bool) {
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
		op.result = r.resultOf(&op)
	}
	makeWay(history, &op)
	r.recordReloadability(r.historian.record(history, &op), &op)
	history.Container = action.Attributes.Get("CRM_meta_container")
	recordLock(history, &op)
	switch {
	case op.failed():
		r.handleUnexpected(n, &op)
		if unreachable {
			r.failEverywhere(&op)
		}
	case connection && !inFlight:
		r.followConnection(&op)
	}
}

// makeWay prepares a history for the entry of an operation. It drops what the operation ends, and
// what it replaces but would not overwrite because an old release named the entry differently.
func makeWay(history *cib.ResourceHistory, op *operation) {
	history.Entries = slices.DeleteFunc(history.Entries, func(entry *cib.HistoryEntry) bool {
		task := transition.Task(entry.Operation)
		switch {
		case isFailureRecord(entry) || isMigration(task):
			return false
		case task == transition.Notify:
			return true
		case isRecurring(entry):
			return endsRecurring(op.task) || (task == op.task && value.RecordedInterval(entry.Interval) == op.interval && entry.ID != op.key())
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

func (r *run) resultOf(op *operation) Result {
	if result, found := r.takeFailure(awaiting(op.action)); found {
		return result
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

// recordLock keeps a resource locked to its node for as long as it stays cleanly stopped there.
func recordLock(history *cib.ResourceHistory, op *operation) {
	history.ShutdownLock = ""
	stopped := (op.task == transition.Stop && !op.failed()) || (op.task == transition.Monitor && op.result.Code == NotRunning)
	if extras := op.action.Extras; stopped && extras != nil && extras.ShutdownLock != 0 {
		history.ShutdownLock = decimal(extras.ShutdownLock)
	}
}

func (r *run) handleUnexpected(n *node, op *operation) {
	r.Unexpected = append(r.Unexpected, op.action)
	if !op.isProbe() && strings.EqualFold(op.action.Attributes.Get("CRM_meta_on_fail"), "ignore") {
		return
	}
	r.aborted = true
	if !op.isProbe() && !isMigration(op.task) {
		r.countFailure(n, op, isFatal(op.task, r.startIsFatal))
	}
}

// failEverywhere spares the transitions in which each cluster node in turn would fail to reach a remote node.
func (r *run) failEverywhere(op *operation) {
	for _, state := range r.CIB.Status.Nodes {
		if isMember(state) {
			r.countFailure(&node{NodeState: state}, op, true)
		}
	}
}

// followConnection updates a Pacemaker Remote node after a successful operation of its connection.
func (r *run) followConnection(op *operation) {
	switch op.task {
	case transition.Start, transition.MigrateFrom:
		n := r.node(op.resource, op.resource, true)
		n.Remote, n.InCCM, n.Fenced = "true", "true", "0"
	case transition.Stop:
		n := r.nodes[op.resource]
		if n == nil || r.isConnected(n.Name) {
			return
		}
		n.InCCM = "false"
		// A node that still runs resources is only changing hosts.
		if !slices.ContainsFunc(n.Resources, func(history *cib.ResourceHistory) bool { return probeResult(history) != NotRunning }) {
			leaving := n.attribute(shutdownAttribute)
			n.eraseAttributes()
			// This keeps the cluster from calling, and then fencing, a node that was shut down on purpose.
			if leaving != "" && r.unreachable[n.Name] {
				n.setAttribute(shutdownAttribute, leaving)
			}
		}
	}
}

func (r *run) isConnected(name string) bool {
	return slices.ContainsFunc(r.CIB.Status.Nodes, func(state *cib.NodeState) bool {
		return isMember(state) && r.node(state.Name, state.ID, false).runs(name)
	})
}

func (r *run) fence(action *transition.Action) {
	if _, fails := r.takeFailure(awaiting(action)); fails {
		r.Unexpected, r.aborted = append(r.Unexpected, action), true
		return
	}
	// Fencing has no router to tell a remote node by, but only a cluster node has to be configured.
	remote := !slices.ContainsFunc(r.CIB.Configuration().Nodes, func(n *cib.Node) bool { return n.ID == action.Node.ID && n.Type != "remote" })
	n := r.node(action.Node.Name, action.Node.ID, remote)
	if action.Fencing == transition.FenceOn {
		n.setAttribute("#node-unfenced", r.when)
		n.setAttribute("#digests-all", action.Attributes.Get("CRM_meta_digests_all"))
		n.setAttribute("#digests-secure", action.Attributes.Get("CRM_meta_digests_secure"))
		return
	}
	r.recordFenced(n, remote)
	if action.Extras == nil {
		return
	}
	for _, id := range action.Extras.Downed {
		if guest := r.nodes[id]; guest != nil && id != n.ID {
			r.recordFenced(guest, true)
		}
	}
}

func (r *run) recordFenced(n *node, remote bool) {
	hadHistory := n.eraseHistory()
	if !remote {
		r.leave(n, cleanlyDown)
		return
	}
	r.Idle = r.Idle && !hadHistory
	n.eraseAttributes()
	r.forgetUnnoticed(n.Name)
	n.Remote, n.InCCM, n.Fenced = "true", "false", r.when
}
