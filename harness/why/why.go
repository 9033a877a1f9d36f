// Package why explains a transition in the user's own ids. It puts into words
// the causes that the scheduler recorded as it decided, and decides nothing
// itself. It tests a cause by undoing it and asking the scheduler again. No
// parameter value appears in an explanation.
package why

import (
	"sync"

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
	options     scheduler.Options
	answers     map[question]*link
	nowhere     map[ruleQuestion]bool

	parameterValues               func() map[string]bool
	before                        *cib.CIB
	parametersThen, parametersNow func() map[string]parameters
}

// Explain schedules a CIB with its causes recorded. The options' Causes need not be set.
func Explain(document *cib.CIB, options scheduler.Options) (*Explainer, error) {
	return ExplainAfter(nil, document, options)
}

// ExplainAfter is Explain for an input whose predecessor is known. That shows which parameter a restart is for.
func ExplainAfter(before, document *cib.CIB, options scheduler.Options) (*Explainer, error) {
	options.Causes = true
	t, err := scheduler.Schedule(document, options)
	if err != nil {
		return nil, err
	}
	e := &Explainer{
		Transition: t, Decisions: make([]Reason, len(t.Decisions)), Causes: t.Causes,
		document: document, constraints: map[string]cib.Constraint{}, options: options,
		answers: map[question]*link{}, nowhere: map[ruleQuestion]bool{}, before: before,
		parametersThen:  sync.OnceValue(func() map[string]parameters { return parametersOf(before.Configuration()) }),
		parametersNow:   sync.OnceValue(func() map[string]parameters { return parametersOf(document.Configuration()) }),
		parameterValues: sync.OnceValue(func() map[string]bool { return parameterValues(document.Configuration()) }),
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
	Unfenced   Topic = "unfenced"   // a node should be fenced, and cannot be
	Acts       Topic = "action"     // one that the transition summary does not show
	Sufficient Topic = "sufficient" // a cause that would still bring about another Reason, were its earlier ones undone
	Detail     Topic = "detail"     // a further cause of another Reason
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
	// Proof is set by [Explainer.Prove].
	Proof Proof `json:"proof,omitempty"`

	chain *link
	about *resource
	// subject, effect and where are the statement taken apart, for lists: web, stop, n1.
	subject, effect, where string
	// likewise ends the sentence, if it speaks for several nodes.
	likewise string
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
	// Repels says that the constraint is a colocation that keeps the two apart.
	Repels bool `json:"repels,omitempty"`
}

// The kinds of link beyond those that the scheduler names.
const (
	KindNotRunning transition.CauseKind = "not-running" // it is stopped, and wanted
	KindRunning    transition.CauseKind = "running"     // it is there already
	KindOnlyNode   transition.CauseKind = "only-node"
	KindNotAllowed transition.CauseKind = "not-allowed" // the node is no candidate, as in an opt-in cluster
	KindTie        transition.CauseKind = "tie"
	KindSaturation transition.CauseKind = "saturation" // a tie at INFINITY that hides a preference
	KindDuplicate  transition.CauseKind = "duplicate"  // an anonymous clone has two instances on one node
	KindStandby    transition.CauseKind = "standby"
	KindPending    transition.CauseKind = "pending"
	// KindUnknown is the root where no cause was recorded. It is a fault in pacelab.
	KindUnknown transition.CauseKind = "unknown"
)
