package timeline

import (
	"cmp"
	"slices"
	"time"

	"example.org/pacelab/harness/why"
	"example.org/pacelab/internal/syntax/logs"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// Transition is one run of a cluster's scheduler.
type Transition struct {
	// Time is when it was calculated.
	Time time.Time `json:"time"`
	// DC is the node that ran the scheduler, if that is known.
	DC     string `json:"dc,omitempty"`
	Number *int   `json:"number,omitempty"`
	// Input names the file as every command takes it. It is empty if only a log tells of the transition.
	Input   string `json:"input"`
	SavedAs string `json:"saved_as,omitempty"`
	// Trigger is what set it off, and AbortedBy what cut it short. Both are nouns.
	Trigger   string `json:"trigger,omitempty"`
	AbortedBy string `json:"aborted_by,omitempty"`
	Extent    Extent `json:"extent,omitempty"`
	// Logged says that a log tells of it. Otherwise its outcomes are inferred from the next input.
	Logged    bool        `json:"logged,omitempty"`
	Empty     bool        `json:"empty"`
	Decisions []*Decision `json:"decisions,omitempty"`
	Chores    []Chore     `json:"chores,omitempty"`
	// Differs says that the log has other decisions than pacelab makes of the input. Ours are then those that the log lacks.
	Differs bool                  `json:"differs,omitempty"`
	Ours    []transition.Decision `json:"ours,omitempty"`

	snapshot *snapshot
	repeat   bool // an earlier transition had the same input
	log      *loggedRun
	loader   cib.Loader
}

// Extent says how far a transition ran. It is empty if that is not known.
type Extent string

// The extents.
const (
	InFull     Extent = "ran in full"
	InPart     Extent = "ran in part"
	NeverBegan Extent = "never began"
)

// Outcome is what became of a decision or a step.
type Outcome string

// The outcomes. Only a decision can be Partly done.
const (
	Done    Outcome = "done"
	Failed  Outcome = "failed"
	Partly  Outcome = "in part"
	NotRun  Outcome = "not run"
	Likely  Outcome = "likely" // nothing shows that it was done, but a failure would have left another input
	Unknown Outcome = "unknown"
)

// Decision is a line of a transition's summary.
type Decision struct {
	transition.Decision
	// Because is the root cause, worded to follow "because". It is empty if only the log has the decision.
	Because string  `json:"because"`
	Outcome Outcome `json:"outcome"`
	Steps   []Step  `json:"steps,omitempty"`

	root *why.Link // of Because
}

// Step is one of the actions that carry out a decision.
type Step struct {
	Task    transition.Task `json:"task"`
	Node    string          `json:"node"`
	Outcome Outcome         `json:"outcome"`
	// Implied says that fencing stands in for it.
	Implied bool `json:"implied,omitempty"`
	Fault

	began, ended time.Time
}

// Fault is how an operation failed.
type Fault struct {
	Result string `json:"result,omitempty"`
	// ExitReason is in the agent's own words, and can hold anything.
	ExitReason string `json:"exit_reason,omitempty"`
}

// Chore is work that a summary leaves out, such as a probe or a shutdown.
type Chore struct {
	Task     string `json:"task"`
	Resource string `json:"resource,omitempty"`
	Node     string `json:"node"`
}

// Load reads the transition's input again. It returns nil if there is none.
func (t *Transition) Load() (*cib.CIB, error) {
	if t.snapshot == nil {
		return nil, nil //nolint:nilnil // That is no fault.
	}
	return t.snapshot.source.Load(t.loader)
}

// IsDisruptive reports whether the transition sets out to stop, move, recover or fence anything.
func (t *Transition) IsDisruptive() bool {
	return slices.ContainsFunc(t.Decisions, func(d *Decision) bool {
		harmless := []transition.Verb{transition.VerbStart, transition.VerbPromote, transition.VerbReload}
		return !d.Blocked && d.Fencing != transition.FenceOn && !slices.Contains(harmless, d.Verb)
	})
}

// operations lists, in order, what it can take to carry out a decision about a resource.
func operations(d transition.Decision) (list []logs.Operation) {
	from, to := cmp.Or(d.From, d.To), cmp.Or(d.To, d.From)
	add := func(needed bool, task transition.Task, node string) {
		if needed {
			list = append(list, logs.Operation{Resource: d.Resource, Task: task, Node: node})
		}
	}
	switch d.Verb {
	case transition.VerbReload:
		add(true, transition.Reload, to)
	case transition.VerbMigrate:
		add(true, transition.MigrateTo, from)
		add(true, transition.MigrateFrom, to)
		add(true, transition.Stop, from)
	default:
		anew := from != to || d.Verb == transition.VerbRestart || d.Verb == transition.VerbRecover
		add(d.Role == transition.Promoted || d.Verb == transition.VerbDemote, transition.Demote, from)
		add(anew || d.Verb == transition.VerbStop, transition.Stop, from)
		add(anew || d.Verb == transition.VerbStart || d.Role == transition.Stopped, transition.Start, to)
		add(d.NextRole == transition.Promoted, transition.Promote, to)
	}
	return list
}

// sameResource allows for an anonymous instance, whose number some lines and all history leave out.
func sameResource(a, b string) bool {
	return a == b || transition.ConfiguredID(a) == b || a == transition.ConfiguredID(b)
}

// place is an operation's resource, less any instance number, and its node.
type place struct{ resource, node string }

func placeOf(o logs.Operation) place { return place{transition.ConfiguredID(o.Resource), o.Node} }

// A witness knows what became of the actions of a transition.
type witness interface {
	operation(logs.Operation) Step
	fencing(*Decision) Step
}

// settle marks each decision. Fencing comes first, since it stands in for the stops on its target.
func (t *Transition) settle(w witness) {
	fenced := map[string]Step{}
	for _, d := range t.Decisions {
		if d.Verb != transition.VerbFence {
			continue
		}
		step := w.fencing(d)
		if d.Resource != "" { // a guest, which is fenced by stopping its launcher
			step = t.launcherStop(w, d.Resource)
		}
		step.Task, step.Node = transition.Fence, d.To
		if d.Steps = []Step{step}; d.Fencing != transition.FenceOn {
			fenced[d.To] = step
		}
	}
	for _, d := range t.Decisions {
		if d.Verb != transition.VerbFence && !d.Blocked {
			for _, o := range operations(d.Decision) {
				d.Steps = append(d.Steps, stepOf(o, w, fenced))
			}
		}
		d.conclude()
	}
}

func (t *Transition) launcherStop(w witness, launcher string) Step {
	for _, d := range t.Decisions {
		if d.Resource == launcher && d.Verb != transition.VerbFence && d.From != "" {
			return w.operation(logs.Operation{Resource: launcher, Task: transition.Stop, Node: d.From})
		}
	}
	return Step{Outcome: Unknown}
}

func stepOf(o logs.Operation, w witness, fenced map[string]Step) (step Step) {
	fencing, isTarget := fenced[o.Node]
	if !isTarget || o.Task != transition.Stop && o.Task != transition.Demote {
		step = w.operation(o)
	} else if step = (Step{Outcome: fencing.Outcome, Implied: true, began: fencing.ended, ended: fencing.ended}); step.Outcome == Failed {
		step.Outcome = NotRun
	}
	step.Task, step.Node = o.Task, o.Node
	return step
}

func (d *Decision) conclude() {
	has := func(outcome Outcome) bool {
		return slices.ContainsFunc(d.Steps, func(s Step) bool { return s.Outcome == outcome })
	}
	stillRunning := slices.ContainsFunc(d.Steps, func(s Step) bool { return s.Task == transition.Stop && s.Outcome == NotRun && !s.Implied })
	switch last := len(d.Steps) - 1; {
	case last < 0:
		d.Outcome = NotRun
	case has(Failed):
		d.Outcome = Failed
	case d.Steps[last].Outcome == Done:
		// What comes before it was done too, unless it was not needed.
		d.Outcome, d.Steps = Done, slices.DeleteFunc(d.Steps, func(s Step) bool { return s.Outcome == NotRun })
		for i := range d.Steps {
			d.Steps[i].Outcome = Done
		}
	case d.Steps[last].Outcome == Likely, d.Steps[last].Outcome == Unknown && !stillRunning:
		d.Outcome = d.Steps[last].Outcome
	case has(Done):
		d.Outcome = Partly
	default:
		d.Outcome = NotRun
	}
}
