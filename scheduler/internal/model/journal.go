package model

import (
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// Cause says why something changed. Its kind says which fields are set.
type Cause struct {
	Kind     transition.CauseKind
	ID       string
	Resource *Resource
	Node     *Node
	Action   *Action
	Entry    *cib.HistoryEntry
}

// Because builds a cause that concerns a resource and a node; either can be nil.
func Because(kind transition.CauseKind, r *Resource, n *Node) Cause {
	return Cause{Kind: kind, Resource: r, Node: n}
}

// Given reports whether there is a cause at all.
func (c Cause) Given() bool { return c.Kind != "" }

// Journal records why scores, actions and states changed. A nil Journal records
// nothing, but still makes the changes to scores.
type Journal struct {
	Steps   []Step // a Trail counts from 1
	Facts   map[Subject][]Cause
	Choices map[*Resource]*Choice
}

// Trail identifies the last step that changed a score; 0 if none has.
type Trail int32

// Step is one change to a score.
type Step struct {
	Previous Trail
	Cause    Cause
	// Replaces says that the score was set to Amount, rather than having it added.
	Replaces       bool
	Amount, Result transition.Score
	// Source is the trail of the score from which Amount was derived, if any.
	Source Trail
}

// Aspect is a state whose causes are recorded.
type Aspect uint8

// The aspects, and the fields of a Subject that each uses.
const (
	WhyRequired    Aspect = iota // Action
	WhyUnrunnable                // Action
	WhyNextRole                  // Resource; the last cause holds
	WhyFailed                    // Resource
	WhyUnmanaged                 // Resource
	WhyUnplaced                  // Resource; only where its scores do not say
	WhyUnpromoted                // Resource
	WhyUnprobed                  // Resource, Node
	WhyFenced                    // Node
	WhyUnavailable               // Node; only where its recorded state does not say
)

// Subject is one aspect of an action, a resource or a node.
type Subject struct {
	Aspect   Aspect
	Action   *Action
	Resource *Resource
	Node     *Node
}

// Choice is how a primitive's node was last chosen.
type Choice struct {
	Scores []Entry // by Node.Index
	// Unavailable holds the candidates that could not take resources at that moment.
	Unavailable NodeSet
	RunnerUp    *Node
	Criterion   transition.Criterion
}

// NewJournal returns an empty journal.
func NewJournal() *Journal {
	return &Journal{Facts: map[Subject][]Cause{}, Choices: map[*Resource]*Choice{}}
}

// Add adds to a score.
func (j *Journal) Add(entry *Entry, amount transition.Score, cause Cause) {
	j.AddDerived(entry, amount, 0, cause)
}

// AddDerived adds an amount that was worked out from another score.
func (j *Journal) AddDerived(entry *Entry, amount transition.Score, source Trail, cause Cause) {
	entry.Score = entry.Score.Plus(amount)
	if j != nil && amount != 0 {
		j.step(entry, Step{Cause: cause, Amount: amount, Source: source})
	}
}

// Set replaces a score.
func (j *Journal) Set(entry *Entry, score transition.Score, cause Cause) {
	j.SetDerived(entry, score, 0, cause)
}

// SetDerived replaces a score with one that was taken from elsewhere.
func (j *Journal) SetDerived(entry *Entry, score transition.Score, source Trail, cause Cause) {
	entry.Score = score
	if j != nil {
		j.step(entry, Step{Cause: cause, Replaces: true, Amount: score, Source: source})
	}
}

func (j *Journal) step(entry *Entry, step Step) {
	step.Previous, step.Result = entry.Trail, entry.Score
	j.Steps = append(j.Steps, step)
	entry.Trail = Trail(len(j.Steps))
}

// Record notes a cause of a state.
func (j *Journal) Record(subject Subject, cause Cause) {
	if j != nil {
		j.record(subject, cause)
	}
}

func (j *Journal) record(subject Subject, cause Cause) {
	if known := j.Facts[subject]; len(known) == 0 || known[len(known)-1] != cause {
		j.Facts[subject] = append(known, cause)
	}
}
