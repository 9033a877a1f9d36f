package rules

import (
	"fmt"
	"strings"
	"time"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// Evaluator evaluates the rules of one run, and collects what they report along the way.
type Evaluator struct {
	Release release.Release
	Values  *value.Dialect // the release's
	Now     value.Moment
	// Recheck is the earliest future time, in Unix seconds, at which a result
	// changes; 0 if there is none.
	Recheck  int64
	Warnings []transition.Warning

	clock     time.Time
	document  *Scope
	moments   map[string]parsedMoment
	numbers   map[string]parsedNumber
	warned    map[transition.Warning]bool
	nodeReads int

	lastDate     *cib.DateTest
	lastDateHeld bool
}

// Context is what a rule can see. Everything in it is optional.
type Context struct {
	Scope      *Scope // nil for the whole document
	Node       *Table // node attributes
	OfResource bool   // the sets are the meta-attributes of a resource, or of its operation
	Agent      cib.Agent
	Task       transition.Task
	Interval   value.Millis
	Parameters *Table
	Meta       func(name string) (text string, found bool)
	Submatches []string // of an rsc-pattern
}

func (c *Context) inLocation() bool { return c.Meta != nil }

// NewEvaluator prepares to evaluate rules at the given time. The clock supplies
// the local offset for dates that are written without one.
func NewEvaluator(document *cib.CIB, now, clock time.Time) *Evaluator {
	return &Evaluator{
		Release: document.Release, Values: value.In(document.Release),
		Now: value.MomentOf(now), clock: clock, document: documentScope(document),
		moments: map[string]parsedMoment{}, numbers: map[string]parsedNumber{}, warned: map[transition.Warning]bool{},
	}
}

// ProposeRecheck offers a time at which the scheduler's result may change.
func (e *Evaluator) ProposeRecheck(unix int64) {
	if unix > e.Now.Unix() && (e.Recheck == 0 || unix < e.Recheck) {
		e.Recheck = unix
	}
}

// Warn gives a warning its message and reports it, once. Its ID is that in the loaded CIB.
func (e *Evaluator) Warn(warning transition.Warning, format string, arguments ...any) {
	id := warning.ID
	warning.ID, warning.LoadedID = cib.WrittenID(id), id
	warning.Message = strings.ReplaceAll(fmt.Sprintf(format, arguments...), id, cib.DescribeID(id))
	if e.warned[warning] {
		return
	}
	e.warned[warning] = true
	e.Warnings = append(e.Warnings, warning)
}

// NodeReads counts the node attributes read so far. An evaluation that leaves
// it unchanged gives the same result on every node.
func (e *Evaluator) NodeReads() int { return e.nodeReads }
