package transition

// Task is the name of an action. Users can define recurring tasks of their own.
type Task string

// The tasks that the scheduler knows.
const (
	Start       Task = "start"
	Stop        Task = "stop"
	Promote     Task = "promote"
	Demote      Task = "demote"
	Monitor     Task = "monitor"
	MigrateTo   Task = "migrate_to"
	MigrateFrom Task = "migrate_from"
	Reload      Task = "reload-agent"
	Notify      Task = "notify"
	Cancel      Task = "cancel"

	// Completions are pseudo-actions that mark the end of a collective's task.
	StartDone   Task = "running"
	StopDone    Task = "stopped"
	PromoteDone Task = "promoted"
	DemoteDone  Task = "demoted"
	NotifyDone  Task = "notified"

	Delete           Task = "delete"
	DeleteHistory    Task = "lrm_delete"
	ClearFailCount   Task = "clear_failcount"
	Fence            Task = "stonith"
	Shutdown         Task = "do_shutdown"
	MaintenanceNodes Task = "maintenance_nodes"
	// ProbeAgain is a ResourceOperation without a resource, which only 2.1 has.
	ProbeAgain Task = "probe_again"
)

// The tasks of some pseudo-actions are one of these, followed by a name.
const (
	LoadStoppedPrefix = "load_stopped_" // a node has been vacated
	OneOrMorePrefix   = "one-or-more:"  // enough of a set can run; for the instances of a clone, "clone-" comes before it
)

// Beginning returns the task whose end a completion marks, and any other task itself.
func (t Task) Beginning() Task {
	switch t {
	case StartDone:
		return Start
	case StopDone:
		return Stop
	case PromoteDone:
		return Promote
	case DemoteDone:
		return Demote
	}
	return t
}

// Opposite returns the task that undoes this one, or "".
func (t Task) Opposite() Task {
	for _, pair := range [...][2]Task{{Start, Stop}, {Promote, Demote}, {StartDone, StopDone}, {PromoteDone, DemoteDone}} {
		switch t {
		case pair[0]:
			return pair[1]
		case pair[1]:
			return pair[0]
		}
	}
	return ""
}

// FenceKind is what a fence action does to its node.
type FenceKind string

// The kinds of fencing. FenceOn is unfencing.
const (
	FenceReboot FenceKind = "reboot"
	FenceOff    FenceKind = "off"
	FenceOn     FenceKind = "on"
)
