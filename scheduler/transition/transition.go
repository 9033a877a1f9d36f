package transition

// Transition is what one run of a scheduler decided.
type Transition struct {
	// Date is the time for which it was scheduled, in Unix seconds; 0 if that was left to the clock.
	Date int64 `json:"-"`
	// Before is the cluster's state before the transition, if it was asked for.
	Before *Status
	// Trace holds the score and utilization lines that were asked for, in the order they arose.
	Trace Trace
	// Decisions are the lines of the transition summary.
	Decisions []Decision
	// Graph holds the actions to execute.
	Graph Graph
	// Actions lists, by ascending number, the actions of the graph and the required
	// ones that cannot run; on request also the optional ones.
	Actions []*Action
	// Warnings name what was ignored or replaced by a default.
	Warnings []Warning
	// Causes says why, if that was asked for.
	Causes *Causes `json:"-"`
}

// Verb is what a decision does.
type Verb string

// The verbs of the transition summary.
const (
	VerbFence     Verb = "Fence"
	VerbStart     Verb = "Start"
	VerbStop      Verb = "Stop"
	VerbRestart   Verb = "Restart"
	VerbRecover   Verb = "Recover"
	VerbMove      Verb = "Move"
	VerbMigrate   Verb = "Migrate"
	VerbPromote   Verb = "Promote"
	VerbDemote    Verb = "Demote"
	VerbRepromote Verb = "Re-promote"
	VerbReload    Verb = "Reload"
)

// Decision is one line of the transition summary.
type Decision struct {
	Verb Verb `json:"verb"`
	// Resource is a primitive's id, with any instance number. For the fencing of a
	// guest node it is the launcher's id, and for other fencing it is empty.
	Resource string `json:"resource,omitempty"`
	// From and To are the nodes that the line shows; either can be empty. Fencing has its target in To.
	From     string    `json:"from,omitempty"`
	To       string    `json:"to,omitempty"`
	Role     Role      `json:"role,omitempty"`
	NextRole Role      `json:"next_role,omitempty"`
	Fencing  FenceKind `json:"fencing,omitempty"`
	Reason   string    `json:"reason,omitempty"`
	Blocked  bool      `json:"blocked,omitempty"`
}
