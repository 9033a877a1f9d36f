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
	Steps []Step // a Trail counts from 1
	// StepCauses holds each distinct cause of a step once: merges repeat theirs very often.
	StepCauses []Cause
	Facts      map[Subject][]Cause
	Choices    map[*Resource]*Choice
	// Priorities are those that instances had when promotion was withheld from them.
	Priorities map[*Resource]Entry
	Shortages  map[Cause]Shortage
	// Unprobed lists the probes of single resources that were left out, node by node in natural order.
	Unprobed Arena[Omission]
	// Decisions holds the action that each line of the transition summary is about.
	Decisions []*Action

	causeIndex         map[Cause]int32
	lastCause, lastVia int32
	turns              int
	via                *Colocation
}

// Omission is why a resource is not probed on the cause's node.
type Omission struct {
	Resource *Resource
	Cause    Cause
}

// Shortage is a demand that a node could not meet.
type Shortage struct{ Demand, Left int64 }

// Trail identifies the last step that changed a score; 0 if none has.
type Trail int32

// Step is one change to a score.
type Step struct {
	Previous Trail
	Cause    int32 // index into Journal.StepCauses
	// Via is likewise a colocation on the way from a dependent, or else the same as Cause.
	Via int32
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
	WhyUnprobed                  // Node
	WhyFenced                    // Node
	WhyUnfenced                  // Node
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
	Turn      int
	Standings []Standing
	RunnerUp  *Node
}

// Standing is how one candidate stood at the moment of a choice.
type Standing struct {
	Node      *Node
	Entry     Entry
	Available bool
	Load      int
	LostBy    transition.Criterion
}

// NewJournal returns an empty journal.
func NewJournal() *Journal {
	return &Journal{
		Facts: map[Subject][]Cause{}, Choices: map[*Resource]*Choice{}, Priorities: map[*Resource]Entry{},
		Shortages: map[Cause]Shortage{}, causeIndex: map[Cause]int32{},
	}
}

// NewChoice begins the record of a choice, in place of any earlier one. The journal must not be nil.
func (j *Journal) NewChoice(r *Resource) *Choice {
	j.turns++
	j.Choices[r] = &Choice{Turn: j.turns}
	return j.Choices[r]
}

// RecordPriority keeps a resource's priority, which later stages overwrite.
func (j *Journal) RecordPriority(r *Resource) {
	if j != nil {
		j.Priorities[r] = r.Priority
	}
}

// RecordShortage keeps the figures behind a ban for lack of capacity.
func (j *Journal) RecordShortage(cause Cause, demand Amount) {
	if j != nil {
		j.Shortages[cause] = Shortage{Demand: demand.Value, Left: cause.Node.Capacity.Of(demand.Name)}
	}
}

// RecordUnprobed notes why a resource is not probed on the cause's node.
func (j *Journal) RecordUnprobed(r *Resource, cause Cause) {
	if j != nil {
		*j.Unprobed.New() = Omission{r, cause}
	}
}

// RecordDecision notes the action that the next line of the transition summary is about.
func (j *Journal) RecordDecision(a *Action) {
	if j != nil {
		j.Decisions = append(j.Decisions, a)
	}
}

// Add adds to a score.
func (j *Journal) Add(entry *Entry, amount transition.Score, cause Cause) {
	j.AddDerived(entry, amount, 0, cause)
}

// AddDerived adds an amount that was worked out from another score.
func (j *Journal) AddDerived(entry *Entry, amount transition.Score, source Trail, cause Cause) {
	entry.Score = entry.Score.Plus(amount)
	if j != nil && amount != 0 {
		j.step(entry, cause, Step{Amount: amount, Source: source})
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
		j.step(entry, cause, Step{Replaces: true, Amount: score, Source: source})
	}
}

// EnterMerge notes that the preferences which follow come by way of a colocation. Of
// several on the way, steps keep the first explicit one, or else the first that repels.
func (j *Journal) EnterMerge(col *Colocation) (outer *Colocation) {
	if j == nil {
		return nil
	}
	outer = j.via
	if col.Explicit && (outer == nil || (outer.Score > 0 && col.Score < 0)) {
		j.via = col
	}
	return outer
}

// LeaveMerge undoes EnterMerge, given what that returned.
func (j *Journal) LeaveMerge(outer *Colocation) {
	if j != nil {
		j.via = outer
	}
}

// indexOf tries the last answer first, since a cause mostly acts on one node after another.
func (j *Journal) indexOf(cause Cause, last *int32) int32 {
	if int(*last) < len(j.StepCauses) && j.StepCauses[*last] == cause {
		return *last
	}
	index, known := j.causeIndex[cause]
	if !known {
		index = int32(len(j.StepCauses))
		j.causeIndex[cause], j.StepCauses = index, AppendDoubling(j.StepCauses, cause)
	}
	*last = index
	return index
}

func (j *Journal) step(entry *Entry, cause Cause, step Step) {
	step.Cause, step.Previous, step.Result = j.indexOf(cause, &j.lastCause), entry.Trail, entry.Score
	step.Via = step.Cause
	if j.via != nil {
		step.Via = j.indexOf(Cause{Kind: transition.CauseDependent, ID: j.via.ID, Resource: j.via.Dependent}, &j.lastVia)
	}
	j.Steps = AppendDoubling(j.Steps, step)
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
