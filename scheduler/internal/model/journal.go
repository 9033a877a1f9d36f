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
	// StepCount is the Trail of the newest step.
	StepCount Trail
	// StepCauses holds the causes of steps. Those of merges, which come back very often, stand once.
	StepCauses Arena[StepCause]
	Facts      Arena[Fact] // oldest first
	Choices    map[*Resource]*Choice
	// Priorities are those that instances had when promotion was withheld from them.
	Priorities map[*Resource]Entry
	Shortages  map[Cause]Shortage
	// Unprobed lists the probes of single resources that were left out, node by node in natural order.
	Unprobed Arena[Omission]
	// Decisions holds the action that each line of the transition summary is about.
	Decisions []*Action

	// Steps grow with resources times nodes, and so are made in their final form. A Trail counts them from 1.
	steps              []*[stepsInBlock]transition.Step
	causes             map[Cause]*StepCause
	lastCause, lastVia *StepCause
	lastOnNode         []*StepCause // by Node.Index
	asksUnprobed       []bool       // by the Index of a top-level resource
	unrunnable         []*Fact      // by Action.Number
	turns              int
	via                *Colocation
}

const stepsInBlock = 256

// Omission is why a resource is not probed on the cause's node.
type Omission struct {
	Resource *Resource
	Cause    Cause
}

// Shortage is a demand that a node could not meet.
type Shortage struct{ Demand, Left int64 }

// Trail identifies the last step that changed a score; 0 if none has.
type Trail int32

// StepCause is a cause of steps, with the copy that they point to. That is blank until the run is over.
type StepCause struct {
	Cause
	Copy transition.Cause

	latest Trail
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

// Fact is a cause of a state.
type Fact struct {
	Subject
	Cause Cause
}

// Choice is how a primitive's node was last chosen.
type Choice struct {
	Turn      int
	Table     Candidates
	Available []bool // by Node.Index
	// Contest has the chosen node and those that lost to it, by rising index.
	Contest  []Contestant
	RunnerUp *Node
}

// Contestant is a node that a primitive could have used.
type Contestant struct {
	Index, Load int32
	LostBy      transition.Criterion
}

// NewJournal returns an empty journal.
func NewJournal() *Journal {
	return &Journal{
		Choices: map[*Resource]*Choice{}, Priorities: map[*Resource]Entry{},
		Shortages: map[Cause]Shortage{}, causes: map[Cause]*StepCause{},
	}
}

// NewChoice begins the record of a choice, in place of any earlier one. It keeps the list, which must not change. The journal must not be nil.
func (j *Journal) NewChoice(r *Resource, available []bool) *Choice {
	j.turns++
	j.Choices[r] = &Choice{Turn: j.turns, Table: r.Candidates.Share(), Available: available}
	return j.Choices[r]
}

// Tally returns a score with the last step that changed it. The journal must not be nil.
func (j *Journal) Tally(entry Entry) transition.Tally {
	return transition.Tally{Score: entry.Score, Last: j.stepAt(entry.Trail)}
}

func (j *Journal) stepAt(trail Trail) *transition.Step {
	if trail == 0 {
		return nil
	}
	return &j.steps[(trail-1)/stepsInBlock][(trail-1)%stepsInBlock]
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

// AskUnprobed has RecordUnprobed heed a top-level resource and its descendants. The journal must not be nil.
func (j *Journal) AskUnprobed(top *Resource) {
	j.asksUnprobed = padded(j.asksUnprobed, max(len(j.asksUnprobed), top.Index+1))
	j.asksUnprobed[top.Index] = true
}

// WantsUnprobed reports whether RecordUnprobed does anything for a resource.
func (j *Journal) WantsUnprobed(r *Resource) bool {
	return j != nil && r.Top.Index < len(j.asksUnprobed) && j.asksUnprobed[r.Top.Index]
}

// RecordUnprobed notes why a resource is not probed on the cause's node.
func (j *Journal) RecordUnprobed(r *Resource, cause Cause) {
	if j.WantsUnprobed(r) {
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
		j.step(entry, cause, transition.Step{Amount: amount, Source: j.stepAt(source)})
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
		j.step(entry, cause, transition.Step{Replaces: true, Amount: score, Source: j.stepAt(source)})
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

// stepCause tries the last answer first. A cause mostly acts on one node after another or, if it names a node, on one instance after another.
func (j *Journal) stepCause(cause Cause, last **StepCause) *StepCause {
	if *last != nil && (*last).Cause == cause {
		return *last
	}
	// Only merges come back to a cause much later.
	recurs := cause.Kind == transition.CauseDependent
	var known *StepCause
	if recurs {
		known = j.causes[cause]
	}
	if known == nil {
		known = j.StepCauses.New()
		known.Cause = cause
		if recurs {
			j.causes[cause] = known
		}
	}
	*last = known
	return known
}

// step records a change to a score. Scores that have come the same way, as on most nodes and for most instances, share their steps.
func (j *Journal) step(entry *Entry, cause Cause, step transition.Step) {
	last := &j.lastCause
	if n := cause.Node; n != nil {
		j.lastOnNode = padded(j.lastOnNode, max(len(j.lastOnNode), n.Index+1))
		last = &j.lastOnNode[n.Index]
	}
	known := j.stepCause(cause, last)
	step.Cause, step.Via, step.Previous, step.Result = &known.Copy, &known.Copy, j.stepAt(entry.Trail), entry.Score
	if j.via != nil {
		step.Via = &j.stepCause(Cause{Kind: transition.CauseDependent, ID: j.via.ID, Resource: j.via.Dependent}, &j.lastVia).Copy
	}
	if latest := j.stepAt(known.latest); latest == nil || *latest != step {
		if j.StepCount%stepsInBlock == 0 {
			j.steps = append(j.steps, new([stepsInBlock]transition.Step))
		}
		j.StepCount++
		*j.stepAt(j.StepCount), known.latest = step, j.StepCount
	}
	entry.Trail = known.latest
}

// Record notes a cause of a state.
func (j *Journal) Record(subject Subject, cause Cause) {
	switch a := subject.Action; {
	case j == nil:
	case subject.Aspect == WhyUnrunnable: // Only the last counts, and a group's is given anew each time that it is judged.
		j.unrunnable = padded(j.unrunnable, max(len(j.unrunnable), a.Number+1))
		if j.unrunnable[a.Number] == nil {
			j.unrunnable[a.Number] = j.Facts.New()
		}
		*j.unrunnable[a.Number] = Fact{subject, cause}
	default:
		*j.Facts.New() = Fact{subject, cause}
	}
}
