package model

import (
	"cmp"
	"slices"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/internal/rules"
	"example.org/pacelab/scheduler/transition"
)

// Action is something that the cluster does, or would do if it had to.
type Action struct {
	Number   int
	Task     transition.Task // differs from the key's for notifications and cancellations
	Key      *Key
	Resource *Resource
	Node     *Node
	State

	Needs       Need
	Rescheduled bool // a recurring action whose parameters changed
	Dangling    bool // the stop that ends an interrupted migration
	Urgent      bool // it has priority INFINITY, and runs even after a failure
	// Expected is the exit code that counts as success, if that is not 0.
	Expected transition.ExitCode

	Operation  *Operation   // nil for an action of the cluster
	Parameters *rules.Table // the definition's own; nil until it has a node
	In, Out    *Edge        // newest first
	Reason     Reason
	*Details   // nil for most actions

	inCount, outCount int32
}

// State is what propagation changes.
type State struct{ Required, Runnable, Pseudo, Migratable, AlwaysGraphed bool }

// Details are the parts that few actions have.
type Details struct {
	// Meta overrides the meta-attributes of the Operation.
	Meta rules.Table
	// Lists are the notification lists, which all actions of a clone share.
	Lists *rules.Table
	// Notice is the pseudo-action that first asked for a notify action, which inherits its meta-attributes.
	Notice *Action
	// LaterNotices holds the meta-attributes that only those who asked after it have; it can be nil.
	LaterNotices *rules.Table
	// Minimum is how many of its firsts must be runnable; 0 for ordinary actions.
	Minimum int
	Fencing transition.FenceKind
}

// Operation holds the settings that a resource's actions with one name and interval share.
type Operation struct {
	Task     transition.Task
	Interval value.Millis
	Op       *Op // nil if the task has no definition
	Meta     *rules.Table
	// TimeoutOverride is the pcmk_monitor_timeout that went into Meta, if any.
	TimeoutOverride string
	// Hashes are the digests last worked out, from Hashed. A clone's instances mostly share them.
	Hashed DigestInputs
	Hashes *Hashes
	// ByAddress keeps all those of a bundle's connection, which differ from host to host.
	ByAddress map[DigestInputs]*Hashes
}

// NewOperation returns a lasting copy of an operation.
func (c *Cluster) NewOperation(operation Operation) *Operation {
	kept := c.operations.New()
	*kept = operation
	return kept
}

// Reason is the text that the transition summary gives for an action.
type Reason struct {
	Text string
	// Other, if set, is the action that caused the change which Text names.
	Other *Action
}

func (r Reason) String() string {
	switch {
	case r.Other == nil:
		return r.Text
	case r.Other.Resource == nil:
		return r.Text + " " + string(r.Other.Task)
	}
	return r.Text + " " + r.Other.Resource.ID + " " + string(r.Other.Task)
}

// Explain gives the action a reason unless it has one.
func (a *Action) Explain(text string) {
	if a.Reason.Text == "" {
		a.Reason.Text = text
	}
}

// Detailed returns the action's details, creating them if need be.
func (a *Action) Detailed() *Details {
	if a.Details == nil {
		a.Details = &Details{}
	}
	return a.Details
}

// SetMeta overrides a meta-attribute.
func (a *Action) SetMeta(name, text string) { a.Detailed().Meta.Set(name, text) }

// NotificationMeta returns a meta-attribute that says what a notification is about.
func (a *Action) NotificationMeta(name string) string {
	return cmp.Or(a.Detailed().Notice, a).Meta.Get(name)
}

// IsCollective reports whether it is an action of a group, clone or bundle.
func (a *Action) IsCollective() bool { return a.Resource != nil && a.Resource.Kind != Primitive }

// Recurs reports whether it is a recurring action, or the cancellation of one.
func (a *Action) Recurs() bool { return a.Key.Interval != 0 }

// IsUnfencing reports whether the action lets a node back in.
func (a *Action) IsUnfencing() bool { return a.Details != nil && a.Fencing == transition.FenceOn }

// NewAction creates an optional, runnable action with the next number.
func (c *Cluster) NewAction(key *Key, task transition.Task, n *Node) *Action {
	a := c.actions.New()
	a.Number, a.Task, a.Key, a.Resource, a.Node, a.Runnable = len(c.Actions)+1, task, key, key.Resource, n, true
	c.Actions, key.Actions = AppendDoubling(c.Actions, a), c.actionLists.Append(key.Actions, a)
	if n == nil {
		key.nodeless++
	} else {
		key.nodes.Add(n)
	}
	if a.Resource != nil {
		a.Resource.Actions = c.actionLists.Append(a.Resource.Actions, a)
	}
	return a
}

// AppendDoubling is append for lists that get long, which append itself grows in small steps.
func AppendDoubling[T any](list []T, item T) []T {
	if len(list) == cap(list) {
		list = slices.Grow(list, max(16, len(list)))
	}
	return append(list, item)
}

// ClusterAction finds, or else creates, the action without a resource that has this key.
func (c *Cluster) ClusterAction(key string, task transition.Task, n *Node) (action *Action, created bool) {
	action = c.clusterActions[key]
	if action != nil {
		return action, false
	}
	action = c.NewAction(&Key{Task: transition.Task(key)}, task, n)
	c.clusterActions[key] = action
	return action, true
}

// Require makes an action required, and reports whether it was optional.
func (c *Cluster) Require(a *Action, cause Cause) bool {
	if a.Required {
		return false
	}
	a.Required = true
	c.Journal.Record(Subject{Aspect: WhyRequired, Action: a}, cause)
	return true
}

// Prevent makes an action unrunnable, and reports whether it was runnable.
func (c *Cluster) Prevent(a *Action, cause Cause) bool {
	if !a.Runnable {
		return false
	}
	a.Runnable = false
	c.Journal.Record(Subject{Aspect: WhyUnrunnable, Action: a}, cause)
	return true
}
