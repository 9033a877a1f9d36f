package simulate

import (
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/digest"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// ExitCode is what a resource agent returns.
type ExitCode = transition.ExitCode

// The exit codes that have a meaning here.
const (
	Success      = transition.CodeOK
	GenericError = transition.CodeError
	NotRunning   = transition.CodeNotRunning
	Promoted     = transition.CodePromoted
	noCodeYet    = transition.CodeUnknown
)

// ExecutionStatus says whether an agent ran to its end.
type ExecutionStatus = transition.ExecutionStatus

// The execution statuses that have a meaning here.
const (
	pending      = transition.StatusPending
	Done         = transition.StatusDone
	TimedOut     = transition.StatusTimedOut
	Errored      = transition.StatusError
	AgentMissing = transition.StatusAgentMissing
)

// Result is how an operation ended.
type Result struct {
	Code   ExitCode
	Status ExecutionStatus
}

// operation is one run of an agent, to be recorded.
type operation struct {
	resource, node string
	task           transition.Task
	interval       value.Millis
	expected       ExitCode
	result         Result
	when           string // Unix seconds
	reason, digest string // the reason is recorded only for a failure
	action         *transition.Action
}

// operationOf describes an action of the graph that goes as expected.
func operationOf(action *transition.Action) operation {
	op := operation{
		resource: action.Resource.ID, node: action.Node.Name, task: action.Task, action: action,
		interval: value.Millis(action.Interval.Milliseconds()),
		expected: ExitCode(integer(action.Attributes.Get("CRM_meta_op_target_rc"))),
	}
	op.result.Code = op.expected
	return op
}

func integer(text string) int64 {
	if n, ok := value.Int(text); ok {
		return n
	}
	return 0
}

func (op *operation) isProbe() bool { return op.task == transition.Monitor && op.interval == 0 }

func (op *operation) failed() bool {
	return op.result.Status != pending && op.result != Result{Code: op.expected}
}

func isMigration(task transition.Task) bool {
	return task == transition.MigrateTo || task == transition.MigrateFrom
}

// recordedTask is the task that history names. A reload goes by start if its agent gave an answer, and otherwise by monitor.
func (op *operation) recordedTask() transition.Task {
	switch {
	case !isReload(op.task):
		return op.task
	case op.result.Status == Done || op.result.Status == pending:
		return transition.Start
	}
	return transition.Monitor
}

func (op *operation) key() string {
	task := string(op.recordedTask())
	// Most keys are in the graph already, and need not be made again.
	if op.action != nil && op.interval == 0 {
		if rest, found := strings.CutPrefix(op.action.Key, op.resource); found && rest == "_"+task+"_0" {
			return op.action.Key
		}
	}
	return value.OperationKey(op.resource, task, op.interval)
}

// historian writes history entries, sharing between them what it can.
type historian struct {
	origin  string
	release release.Release
	// omitsNode leaves on_node as it was.
	omitsNode bool
	// overwrite drops the attributes of a replaced entry that the new one does not set.
	overwrite bool

	entries model.Arena[cib.HistoryEntry]
	lists   model.Arena[*cib.HistoryEntry]
	magics  memo[magicKey]
	digests memo[digestKey]
}

type magicKey struct {
	call     int64
	expected ExitCode
	result   Result
}

type digestKey struct {
	shared    *transition.AttributeList
	recurring bool
	timeout   string
}

// record writes the one or two entries for an operation, and returns the last, which is not shared yet.
func (h *historian) record(history *cib.ResourceHistory, op *operation) *cib.HistoryEntry {
	call := int64(-1)
	if op.result.Status != pending {
		call = nextCall(history)
	}
	key := op.key()
	switch {
	case op.task == transition.Notify:
		kind, task := "(null)", "(null)"
		if op.action != nil {
			kind, task = op.action.Attributes.Get("CRM_meta_notify_type"), op.action.Attributes.Get("CRM_meta_notify_operation")
		}
		op.result.Code, op.reason = Success, ""
		return h.write(history, op.resource+"_"+kind+"_notify_"+task+"_0", key, call, op)
	case isMigration(op.task):
		op.reason = ""
		return h.write(history, key, key, call, op)
	case op.failed():
		if entry := h.write(history, op.resource+value.LastFailureSuffix, key, call, op); op.interval != 0 {
			return entry
		}
	case op.interval != 0:
		op.reason = ""
		return h.write(history, key, key, call, op)
	default:
		op.reason = ""
	}
	return h.write(history, op.resource+value.LastSuffix, key, call, op)
}

func nextCall(history *cib.ResourceHistory) int64 {
	var highest int64
	for _, entry := range history.Entries {
		highest = max(highest, integer(entry.CallID))
	}
	return highest + 1
}

func (h *historian) write(history *cib.ResourceHistory, id, key string, call int64, op *operation) *cib.HistoryEntry {
	entry := h.entries.New()
	if at := entryIndex(history, id); at >= 0 {
		if !h.overwrite {
			*entry = *history.Entries[at]
		}
		history.Entries[at] = entry
	} else {
		if cap(history.Entries) == 0 {
			history.Entries = h.lists.Slice(2)[:0]
		}
		history.Entries = append(history.Entries, entry)
	}
	entry.ID, entry.Key, entry.Operation = id, key, string(op.recordedTask())
	entry.DebugOrigin, entry.FeatureSet = h.origin, h.release.Stamps().FeatureSet
	entry.ExitReason, entry.Interval = cib.Some(op.reason), op.interval.String()
	if !h.omitsNode {
		entry.OnNode = op.node
	}
	entry.LastChange, entry.ExecTime, entry.QueueTime = op.when, "0", "0"
	h.setResult(entry, magicKey{call, op.expected, op.result})
	if op.action != nil && isMigration(op.task) {
		entry.MigrateSource = op.action.Attributes.Get("CRM_meta_migrate_source")
		entry.MigrateTarget = op.action.Attributes.Get("CRM_meta_migrate_target")
	}
	if op.digest != "" {
		entry.Digest = op.digest
	}
	return entry
}

func (h *historian) setResult(entry *cib.HistoryEntry, key magicKey) {
	entry.CallID = strconv.FormatInt(key.call, 10)
	entry.Code, entry.Status = strconv.Itoa(int(key.result.Code)), strconv.Itoa(int(key.result.Status))
	magic := h.magics.get(key, func() string {
		return entry.Status + ":" + entry.Code + ";" + entry.CallID + ":-1:" + strconv.Itoa(int(key.expected)) + ":xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"
	})
	entry.TransitionMagic, entry.TransitionKey = magic, magic[strings.IndexByte(magic, ';')+1:]
}

func entryIndex(history *cib.ResourceHistory, id string) int {
	return slices.IndexFunc(history.Entries, func(entry *cib.HistoryEntry) bool { return entry.ID == id })
}

// digestOf hashes the parameters of an action, once for all the actions that share them.
func (h *historian) digestOf(action *transition.Action, interval value.Millis) string {
	key := digestKey{shared: action.Attributes.Shared, recurring: interval != 0}
	shareable := action.Extras == nil || len(action.Extras.Numbered) == 0
	for _, own := range action.Attributes.Own {
		if own.Name == digest.TimeoutName && key.recurring {
			key.timeout = own.Value
		} else if digest.Covers(own.Name, interval) {
			shareable = false
		}
	}
	hash := func() string { return digest.In(h.release, parameters(action, interval)) }
	if !shareable {
		return hash()
	}
	return h.digests.get(key, hash)
}

// parameters lists those attributes of an action that its digest covers.
func parameters(action *transition.Action, interval value.Millis) []transition.Attribute {
	var list []transition.Attribute
	if action.Extras != nil {
		list = slices.Clone(action.Extras.Numbered)
	}
	for attribute := range action.Attributes.All() {
		if digest.Covers(attribute.Name, interval) {
			list = append(list, attribute)
		}
	}
	return list
}
