// Package simulate applies events and transition graphs to a CIB.
//
// A [Simulation] does exactly what crm_simulate does, omissions included. A
// [Cluster] does what a real cluster would, so that one transition can follow
// another until there is nothing left to do.
package simulate

import "example.org/pacelab/scheduler/transition"

// EventKind says what a simulation did.
type EventKind uint8

// The kinds of event, and the fields that each uses.
const (
	QuorumSet         EventKind = iota // Value
	WatchdogSet                        // Value
	NodeBroughtUp                      // Node
	NodeTakenDown                      // Node
	NodeFailed                         // Node
	TicketGranted                      // Name
	TicketRevoked                      // Name
	TicketStandby                      // Name
	TicketActivated                    // Name
	OperationInjected                  // Value, the spec
	AttributeInjected                  // Name, Value; Node is the node's id

	PseudoAction   // Name, the operation key; Node if the graph has one
	ResourceAction // Name, Task, Node; Value is the interval in milliseconds, or empty if that is 0
	ClusterAction  // Task, Node; Name if it concerns a resource
	FencingAction  // Node; Value is the kind of fencing

	Note    // Value, a line for standard output
	Problem // Value, a line for standard error; the simulation goes on
)

// Event is one step of a simulation, for a front end to print.
type Event struct {
	Kind        EventKind
	Task        transition.Task
	Node        string
	Name, Value string
}
