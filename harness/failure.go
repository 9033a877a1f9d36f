package harness

import (
	"errors"
	"slices"
	"strings"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/nestedjson"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// Failure is one thing that went wrong in a test.
type Failure struct {
	Source
	Class   Class  `json:"class"`
	Message string `json:"message"`
	// Details show what happened, a line each. Long lists are cut short.
	Details []string `json:"details,omitempty"`
	// Exception is the line that makes a broken invariant a known one.
	Exception string `json:"exception,omitempty"`
	// Releases are those under which it happened, if the test also ran under others.
	Releases []string `json:"releases,omitempty"`
	// Input is the file with the CIB that the scheduler was given, if [Options.Keep] is set, and Repeat is the shell
	// command that schedules it again. Of several failures of one step, the last has them.
	Input  string `json:"input,omitempty"`
	Repeat string `json:"repeat,omitempty"`

	// Golden is the text of a golden file that differs, or what a Pacemaker regression case expects, in that form.
	Golden string `json:"-"`
	// Outcome is what the step did, if it ran.
	Outcome *simulate.Course `json:"-"`
	// Actual is what a Pacemaker regression case did. Its first failure has this, and Golden.
	Actual *transition.Transition `json:"-"`

	// valueFree says that the message and details were made of types that hold no parameter's value.
	valueFree bool
	// diffs are the whole difference from Golden, in each of the step's transitions.
	diffs []outline.Diff
	// given is the CIB to keep.
	given *cib.CIB
}

// MarshalJSON adds the whole difference from a golden file, as "diffs".
func (f Failure) MarshalJSON() ([]byte, error) {
	type fields Failure
	return nestedjson.Marshal(struct {
		fields
		Diffs []outline.Diff `json:"diffs,omitempty"`
	}{fields(f), f.diffs})
}

// Class is a kind of failure.
type Class string

// The classes of failure, from the least to the worst.
const (
	ScoresDiffer    Class = "scores"    // only scores or capacities
	TextDiffers     Class = "text"      // only what a regression case prints about the cluster
	BadGoldenFile   Class = "golden"    // it is missing, stale or unreadable
	GraphDiffers    Class = "graph"     // with the same decisions
	DecisionsDiffer Class = "decisions" // or their reasons
	ClaimFails      Class = "claim"     // an expect line, or another check
	InvariantBroken Class = "invariant" // and no expect line says so
	Unsettled       Class = "unsettled" // a graph cannot run, or the cluster never settles
	BadTest         Class = "error"     // the test cannot be read, or a line cannot be carried out
	EngineRefuses   Class = "refusal"   // the scheduler ends with an error
	EngineHangs     Class = "hang"
	EngineCrashes   Class = "crash"
)

// classes are in order. Each heading is true of any test whose worst failure is of that class.
var classes = []classHeading{
	{ScoresDiffer, "Only scores or capacities differ"},
	{TextDiffers, "The decisions and the graph are the same, but the printed status differs"},
	{BadGoldenFile, "A golden file is missing, stale or unreadable"},
	{GraphDiffers, "The decisions are the same, but the graph differs"},
	{DecisionsDiffer, "Every expect line holds, but decisions or their reasons differ"},
	{ClaimFails, "An expect line or another check fails"},
	{InvariantBroken, "The scheduler breaks an invariant"},
	{Unsettled, "A graph cannot be run to its end, or the cluster does not settle"},
	{BadTest, "The test cannot be read, or one of its lines cannot be carried out"},
	{EngineRefuses, "The scheduler ends with an error"},
	{EngineHangs, "The scheduler hangs"},
	{EngineCrashes, "The scheduler crashes"},
}

type classHeading struct {
	class   Class
	heading string
}

// rank is higher for a worse class, and -1 for a word that is none.
func (c Class) rank() int {
	return slices.IndexFunc(classes, func(other classHeading) bool { return other.class == c })
}

// Worst returns the first of the failures of the worst class. It is zero if there are none.
func (r Result) Worst() Failure {
	if len(r.Failures) == 0 {
		return Failure{}
	}
	return slices.MaxFunc(r.Failures, func(a, b Failure) int { return a.Class.rank() - b.Class.rank() })
}

// detailLimit is how many lines of one list a failure shows.
const detailLimit = 40

// failureOf makes the first line of an error the message, and the others the details.
func failureOf(err error) Failure {
	lines := strings.Split(strings.TrimSpace(err.Error()), "\n")
	failure := Failure{Class: BadTest, Message: lines[0], Details: outline.Shorten(lines[1:], detailLimit)}
	if refusal, refused := errors.AsType[*engine.Error](err); refused {
		failure.Class, failure.given = EngineRefuses, refusal.Input
	}
	switch _, stalled := errors.AsType[*simulate.StallError](err); {
	case errors.Is(err, engine.ErrCrashed):
		failure.Class = EngineCrashes
	case errors.Is(err, engine.ErrHung):
		failure.Class = EngineHangs
	case stalled || errors.Is(err, simulate.ErrUnsettled):
		failure.Class = Unsettled
	}
	return failure
}

// classOf says how deep some differences go.
func classOf(diffs []outline.Diff) Class {
	switch {
	case slices.ContainsFunc(diffs, func(d outline.Diff) bool { return !d.Decisions.Empty() }):
		return DecisionsDiffer
	case slices.ContainsFunc(diffs, func(d outline.Diff) bool { return !d.SameGraph() }):
		return GraphDiffers
	}
	return ScoresDiffer
}
