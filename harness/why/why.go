// Package why explains a transition in the user's own ids. It puts into words
// the causes that the scheduler recorded as it decided, and decides nothing
// itself. No parameter value appears in an explanation.
//
// It serves the pacelab command, and its API can change in any release.
package why

import (
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

type (
	resource = transition.ResourceRecord
	node     = transition.NodeRecord
	action   = transition.ActionRecord
	cause    = transition.Cause
)

// Explainer answers questions about one transition. It is not safe for concurrent use.
type Explainer struct {
	// Transition is what is explained.
	Transition *transition.Transition
	// Decisions explains each of Transition.Decisions, in the same order.
	Decisions []Reason

	*transition.Causes
	document    *cib.CIB
	constraints map[string]cib.Constraint
	answers     map[question]*link
}

// Explain schedules a CIB with its causes recorded. The options' Causes need not be set.
func Explain(document *cib.CIB, options scheduler.Options) (*Explainer, error) {
	options.Causes = true
	t, err := scheduler.Schedule(document, options)
	if err != nil {
		return nil, err
	}
	e := &Explainer{
		Transition: t, Decisions: make([]Reason, len(t.Decisions)), Causes: t.Causes,
		document: document, constraints: map[string]cib.Constraint{}, answers: map[question]*link{},
	}
	for _, constraint := range document.Configuration().Constraints {
		e.constraints[constraint.Common().ID] = constraint
	}
	for i := range t.Decisions {
		e.Decisions[i] = e.decision(&t.Decisions[i], t.Causes.Decisions[i])
	}
	return e, nil
}

// Topic says what a Reason explains.
type Topic string

// The topics.
const (
	Decided    Topic = "decision"    // a line of the transition summary
	Stays      Topic = "stays"       // it remains where it is
	Stopped    Topic = "stopped"     // it remains stopped
	Vacant     Topic = "no-instance" // a clone or bundle has no instance on a node
	Unmanaged  Topic = "unmanaged"
	Promoted   Topic = "promoted" // it remains promoted
	Unpromoted Topic = "unpromoted"
	Unprobed   Topic = "unprobed"
	Unfenced   Topic = "unfenced" // a node should be fenced, and cannot be
	Detail     Topic = "detail"   // a further cause of another Reason
)

// Reason explains one thing that the cluster does, or leaves undone.
type Reason struct {
	Topic    Topic                `json:"topic"`
	Decision *transition.Decision `json:"decision,omitempty"`
	Resource string               `json:"resource,omitempty"`
	Node     string               `json:"node,omitempty"`
	// Sentence says what happens, and gives its root cause.
	Sentence string `json:"sentence"`
	// Because is the part of Sentence that gives the cause, to follow the word "because".
	Because string `json:"because"`
	Chain
	// Also holds further causes, such as why a resource that stops can go nowhere else.
	Also []Reason `json:"also,omitempty"`

	headline string
}

// Chain leads from an effect back to its root cause.
type Chain struct {
	// Links begins with the nearest cause and ends with the root.
	Links []Link `json:"chain"`
	// Omitted counts the links of a very long chain that are left out just before the root.
	Omitted int `json:"omitted,omitempty"`
}

// Root returns the root cause.
func (c Chain) Root() Link { return c.Links[len(c.Links)-1] }

// Link is one cause in a chain.
type Link struct {
	Kind transition.CauseKind `json:"kind"`
	// Text is a clause, without a capital letter or a full stop.
	Text string `json:"text"`
	// Constraint is the id of the constraint concerned. Implicit orderings and colocations have none.
	Constraint string `json:"constraint,omitempty"`
	// Resource and Other are configured ids. Other is the far end of an ordering or a colocation.
	Resource string `json:"resource,omitempty"`
	Other    string `json:"other,omitempty"`
	Node     string `json:"node,omitempty"`
}

// The kinds of link beyond those that the scheduler names.
const (
	KindNotRunning transition.CauseKind = "not-running" // it is stopped, and wanted
	KindRunning    transition.CauseKind = "running"     // it is there already
	KindOnlyNode   transition.CauseKind = "only-node"
	KindNotAllowed transition.CauseKind = "not-allowed" // the node is no candidate, as in an opt-in cluster
	KindTie        transition.CauseKind = "tie"
	KindSaturation transition.CauseKind = "saturation" // a tie at INFINITY that hides a preference
	KindStandby    transition.CauseKind = "standby"
	KindPending    transition.CauseKind = "pending"
	// KindUnknown is the root where no cause was recorded. It is a fault in pacelab.
	KindUnknown transition.CauseKind = "unknown"
)
