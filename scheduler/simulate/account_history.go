package simulate

import (
	"slices"
	"time"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/history"
	"example.org/pacelab/scheduler/internal/model"
	ops "example.org/pacelab/scheduler/internal/operation"
	"example.org/pacelab/scheduler/internal/rules"
	"example.org/pacelab/scheduler/transition"
)

// findMigrations notes the resources that are left, on some node, in the middle of a migration or with a failed one.
func (a *accountant) findMigrations() {
	a.migrating = map[string]bool{}
	for _, state := range a.run.CIB.Status.Nodes {
		for _, recorded := range state.Resources {
			if !slices.ContainsFunc(recorded.Entries, func(entry *cib.HistoryEntry) bool { return isMigration(transition.Task(entry.Operation)) }) {
				continue
			}
			entries := slices.DeleteFunc(history.InOrder(a.model, recorded), isRecurring)
			unusual := slices.ContainsFunc(entries, func(entry *cib.HistoryEntry) bool {
				return isMigration(transition.Task(entry.Operation)) && resultOfEntry(entry) != Result{}
			})
			if a.precision == Exact || unusual || (len(entries) > 0 && transition.Task(entries[len(entries)-1].Operation) == transition.MigrateTo) {
				a.migrating[recorded.ID] = true
			}
		}
	}
}

// resultOfEntry leaves out what the scheduler disregards: whether a result was recorded as done or as an error,
// and the code of an agent that gave none.
func resultOfEntry(entry *cib.HistoryEntry) Result {
	result := Result{ExitCode(integer(entry.Code)), ExecutionStatus(integer(entry.Status))}
	switch result.Status {
	case Errored:
		result.Status = Done
	case pending:
		result.Code = noCodeYet
	case TimedOut:
		if !transition.MasksProbe(result.Code, result.Status) {
			result.Code = GenericError
		}
	}
	return result
}

// told is an operation on its way into an account.
type told struct {
	Past
	// code is what it returned, and plain says that nothing about it calls for a line of its own.
	code  ExitCode
	plain bool
	live  bool // it belongs to the resource's present run
}

func (t told) recurs() bool { return t.Interval != 0 }

func (a *accountant) history(n *model.Node, recorded *cib.ResourceHistory, attributes *rules.Table) History {
	h := History{Resource: recorded.ID}
	_, resource, _ := a.agentFor(&Past{Step: Step{Resource: recorded.ID}, Agent: recorded.Agent})
	if resource != nil && !resource.Unique && !resource.Orphan && a.precision == Gist {
		h.Resource = recordedName(resource)
	}
	if resource != nil && resource.Replica != nil && resource.IsConnection {
		h.Dependent = !resource.Replica.Container.ActiveOn(n)
	}
	list := a.operations(n, recorded, resource)
	for i := range list {
		list[i].Resource = h.Resource
		a.explainCount(list, i, recorded.ID, attributes)
	}
	if len(list) > 0 && (resource == nil || resource.Definition.Agent != recorded.Agent || isLeftover(resource)) {
		list[0].Agent, list[0].Container, list[0].plain = recorded.Agent, recorded.Container, false
	}
	if integer(recorded.ShutdownLock) != 0 {
		if len(list) == 0 {
			list = []told{{Past: Past{Step: Step{h.Resource, transition.Stop, n.Name}}}}
		}
		last := &list[len(list)-1]
		last.Locked, last.Ago, last.plain = true, a.age(recorded.ShutdownLock), false
	}
	from, to := len(list), len(list)
	if resource != nil && !isLeftover(resource) {
		h.Role, from, to = findRole(list, resource)
	}
	for i, op := range list {
		if op.Task == transition.Monitor && op.Interval == soleInterval(resource) {
			op.Interval = 0
		}
		if i < from {
			h.Before = append(h.Before, op.Past)
		} else if i >= to {
			h.After = append(h.After, op.Past)
		}
	}
	return h
}

// isLeftover tells a resource that is no longer configured from a surplus instance of a clone.
func isLeftover(resource *model.Resource) bool { return resource.Orphan && resource.Parent == nil }

// soleInterval is that of a resource's monitor, if it has just one.
func soleInterval(resource *model.Resource) (interval time.Duration) {
	if resource == nil {
		return 0
	}
	for _, op := range resource.Definition.Ops {
		if op.Task == transition.Monitor && op.Interval != 0 {
			if interval != 0 {
				return 0
			}
			interval = time.Duration(op.Interval) * time.Millisecond
		}
	}
	return interval
}

// operations lists those that still count, in an order in which recording them gives the same state.
func (a *accountant) operations(n *model.Node, recorded *cib.ResourceHistory, resource *model.Resource) (list []told) {
	live := history.SinceStart(a.model, nil, recorded)
	var previous *cib.HistoryEntry
	for _, entry := range history.InOrder(a.model, recorded) {
		twin := previous != nil && entry.CallID == previous.CallID && entry.Key == previous.Key && entry.Code == previous.Code && entry.Status == previous.Status
		op, counts := a.operation(n, recorded, resource, entry, slices.Contains(live, entry))
		if previous = entry; counts && !twin {
			list = append(list, op)
		}
	}
	if len(list) < 2 {
		return list
	}
	// Of the successes that do not recur, a history holds only the last.
	last := -1
	for i, op := range list {
		if !op.recurs() && op.Result == nil && !isMigration(op.Task) {
			if last >= 0 && list[last].live && op.Parameters == "" && list[last].Parameters != "" {
				list[i].Parameters, list[i].plain = list[last].Parameters, false
			}
			last = i
		}
	}
	var kept, monitors []told
	for i, op := range list {
		switch {
		case i == last:
			kept = append(append(kept, op), monitors...)
		case i > last || op.Result != nil || isMigration(op.Task):
			kept = append(kept, op)
		case op.recurs() && op.live && list[last].Task != transition.Stop:
			monitors = append(monitors, op) // a change of role has not cancelled it
		}
	}
	return kept
}

func (a *accountant) operation(n *model.Node, recorded *cib.ResourceHistory, resource *model.Resource, entry *cib.HistoryEntry, live bool) (op told, counts bool) {
	const cancelled = 1
	task, interval, result := transition.Task(entry.Operation), value.RecordedInterval(entry.Interval), resultOfEntry(entry)
	op = told{Past: Past{Step: Step{Task: task, Node: n.Name}, Interval: time.Duration(interval) * time.Millisecond}, code: result.Code, live: live}
	usual, expected := usualCode(resource, task, interval), expectedCode(entry)
	switch migrating := a.migrating[recorded.ID]; {
	case task == transition.Monitor && interval == 0:
		op.Task = Probe
	case task == transition.MigrateTo && migrating:
		op.Peer = entry.MigrateTarget
	case task == transition.MigrateFrom && migrating:
		op.Peer = entry.MigrateSource
	case task == transition.MigrateFrom:
		op.Task = transition.Start
	}
	if op.Check() != nil || result.Status == cancelled || entry.Code == "" || entry.Status == "" {
		return op, false
	}
	found := op.Task == Probe && result.Status == Done && (result.Code == Success || result.Code == Promoted || result.Code == NotRunning)
	switch {
	case found && result.Code == NotRunning:
	case found && a.precision == Gist && result.Code == Promoted:
		op.Task = transition.Promote
	case found && a.precision == Gist:
		op.Task = transition.Start
	case found:
		op.Result = &result
	default:
		if result != (Result{Code: expected}) {
			op.Result = &result
		}
		if expected != usual && expected >= 0 {
			op.Expected = &expected
		}
	}
	inForce := live && task != transition.Stop && task != transition.Demote && result.Code != NotRunning
	if resource != nil && ((inForce && !isLeftover(resource)) || (op.Result != nil && !found)) {
		op.Parameters = a.drift(resource, n, entry)
	}
	// Only the record of a last failure is cleared for changed parameters, and crm_simulate writes one without them.
	if op.Result != nil && a.precision == Gist && (op.Parameters == Unrecorded || !isFailureRecord(entry)) {
		op.Parameters = ""
	}
	if op.Result == nil && interval != 0 && resource != nil && isDefinedTwice(resource, task, interval) {
		return op, false
	}
	expires := resource != nil && resource.FailureTimeout+resource.ReconnectInterval > 0
	if (expires && (op.Result != nil || a.precision == Exact)) || a.migrating[recorded.ID] {
		op.Ago = a.age(entry.LastChange)
	}
	op.plain = op.Result == nil && op.Expected == nil && op.Parameters == "" && op.Ago == 0 && !isMigration(op.Task) &&
		(a.precision == Gist || op.Task != transition.Demote)
	return op, true
}

// isDefinedTwice recognises an operation that the scheduler neither starts nor cancels.
func isDefinedTwice(resource *model.Resource, task transition.Task, interval value.Millis) bool {
	count := 0
	for _, op := range resource.Definition.Ops {
		if op.Task == task && op.Interval == interval {
			count++
		}
	}
	return count > 1
}

func (a *accountant) drift(resource *model.Resource, n *model.Node, entry *cib.HistoryEntry) Drift {
	now := ops.Digests(a.model, resource, n, transition.Task(entry.Operation), value.RecordedInterval(entry.Interval), entry)
	switch restarts := entry.RestartDigest != "" && now.Restart != "" && entry.RestartDigest != now.Restart; {
	case !restarts && entry.Digest == now.Full, ops.OnlyPrivateChanged(a.model, resource, n, entry, now):
		return ""
	case !restarts && entry.Digest == "":
		return Unrecorded
	case !restarts && entry.RestartDigest != "" && !isRecurring(entry):
		return Reloadable
	}
	return Changed
}

// explainCount gives a failure the count that the attributes have for it, and takes those out.
func (a *accountant) explainCount(list []told, at int, recordedName string, attributes *rules.Table) {
	past := &list[at].Past
	if past.Result == nil || past.Result.Status == pending {
		return
	}
	op := &operation{task: past.Task, interval: value.Millis(past.Interval.Milliseconds()), result: *past.Result, expected: -1}
	if past.Task == Probe {
		op.task = transition.Monitor
	}
	name := failureName(recordedName, op)
	if attributes.Has(failCountPrefix+recordedName) && !op.isProbe() {
		name = recordedName
	}
	count, _ := transition.ParseScore(attributes.Get(failCountPrefix + name))
	if count != usualCount(op, a.model.Options.StartFailureIsFatal) {
		past.Count = &count
	}
	attributes.Delete(failCountPrefix + name)
	if a.precision == Gist || past.Ago == 0 || past.Ago == a.age(attributes.Get(lastFailurePrefix+name)) {
		attributes.Delete(lastFailurePrefix + name)
	}
}

// findRole finds the operations that [Recorder.SetRole] would record: the last that does not recur, and the monitors of its role.
func findRole(list []told, resource *model.Resource) (role transition.Role, from, to int) {
	for from = len(list) - 1; from >= 0 && (list[from].recurs() || list[from].Result != nil); {
		from--
	}
	if from < 0 || !list[from].plain || (list[from].Task == Probe && from > 0) {
		return transition.Unknown, len(list), len(list)
	}
	switch role = transition.Started; {
	case list[from].Task == transition.Stop || list[from].Task == Probe:
		role = transition.Stopped
	case list[from].Task == transition.Promote:
		role = transition.Promoted
	case resource.Outer.Promotable:
		role = transition.Unpromoted
	}
	monitors := monitorsOf(resource, role)
	to = min(from+1+len(monitors), len(list))
	for _, monitor := range monitors {
		runs := func(op told) bool {
			return op.plain && op.Task == monitor.Task && op.Interval.Milliseconds() == int64(monitor.Interval)
		}
		if !slices.ContainsFunc(list[from+1:to], runs) {
			return transition.Unknown, len(list), len(list)
		}
	}
	if role == transition.Promoted && !resource.Outer.Promotable {
		return transition.Unknown, len(list), len(list)
	}
	return role, from, to
}
