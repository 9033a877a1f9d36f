package timeline

import (
	"maps"
	"slices"
	"strings"
	"time"
	"unique"

	"example.org/pacelab/internal/syntax/logs"
	"example.org/pacelab/internal/transcript"
	"example.org/pacelab/scheduler/transition"
)

// inference is what the history in the next input shows of an input's transition.
type inference struct {
	before, after *snapshot
	// presumed is for the last input of a report. Had anything cut its transition short, there would be another.
	presumed bool
	// run is the transition, if it left any entry.
	run   *run
	fresh map[place][]historyEntry // the entries that it left
	// others are new entries from elsewhere, such as the failures of earlier monitors.
	others []historyEntry
	// later has the places with entries from transitions whose inputs are missing, or from outside any.
	later map[place]bool
	// had and has say whether a place has any history. With no resource, it is the whole node.
	had, has map[place]bool
	planned  map[logs.Operation]bool // without instance numbers
}

func unnumbered(o logs.Operation) logs.Operation {
	o.Resource = transition.ConfiguredID(o.Resource)
	return o
}

// sighting tells entries apart. After an election the same results are written again, with other details.
type sighting struct {
	place
	run    run
	call   int64
	result [2]int
}

func (e historyEntry) sighting() sighting {
	return sighting{placeOf(e.Operation), e.run, e.call, [2]int{e.code, e.status}}
}

// infer compares an input's history with the next one's. With no next one, nothing is known.
func infer(before *snapshot) *inference {
	in := &inference{before: before, after: before.next, fresh: map[place][]historyEntry{}, later: map[place]bool{}, had: map[place]bool{}, has: map[place]bool{}, planned: map[logs.Operation]bool{}}
	if in.after == nil {
		return in
	}
	for _, o := range before.plan {
		in.planned[unnumbered(o.Value())] = true
	}
	seen, latest := make(map[sighting]bool, len(before.entries)), map[string]int{}
	for _, handle := range before.entries {
		e := handle.Value()
		seen[e.sighting()], in.had[placeOf(e.Operation)], in.had[place{node: e.Node}] = true, true, true
		latest[e.run.controller] = max(latest[e.run.controller], e.run.number+1)
	}
	runs := map[run][]historyEntry{}
	for _, handle := range in.after.entries {
		e := handle.Value()
		in.has[placeOf(e.Operation)], in.has[place{node: e.Node}] = true, true
		switch {
		case seen[e.sighting()]:
		case e.run.number < 0 && in.planned[unnumbered(e.Operation)] && (!e.Recurring || !e.failed()):
			// A simulation's results belong to no numbered transition.
			runs[e.run] = append(runs[e.run], e)
		case e.run.number < latest[e.run.controller]:
			in.others, in.later[placeOf(e.Operation)] = append(in.others, e), in.later[placeOf(e.Operation)] || e.run.number < 0 && e.failed()
		default:
			runs[e.run] = append(runs[e.run], e)
		}
		seen[e.sighting()] = true
	}
	in.choose(runs)
	return in
}

// choose takes the earliest new transition for the input's own, if all that it did was planned.
func (in *inference) choose(runs map[run][]historyEntry) {
	began := func(r run) int64 {
		return slices.MinFunc(runs[r], func(a, b historyEntry) int { return int(a.when - b.when) }).when
	}
	for i, r := range slices.SortedFunc(maps.Keys(runs), func(a, b run) int {
		if a.controller == b.controller {
			return a.number - b.number
		}
		return int(began(a) - began(b))
	}) {
		own := i == 0 && !slices.ContainsFunc(runs[r], func(e historyEntry) bool { return !e.Recurring && in.plannedAs(e) == "" })
		if own {
			in.run = &r
		}
		for _, e := range runs[r] {
			if own {
				e.Task = in.plannedAs(e)
				in.fresh[placeOf(e.Operation)] = append(in.fresh[placeOf(e.Operation)], e)
			} else {
				in.later[placeOf(e.Operation)] = true
			}
			if !own || e.Recurring {
				in.others = append(in.others, e)
			}
		}
	}
}

// plannedAs returns the task in the plan that an entry is the result of. A reload is recorded as a start or a monitor.
func (in *inference) plannedAs(e historyEntry) transition.Task {
	o := unnumbered(e.Operation)
	if in.planned[o] || e.Recurring {
		return o.Task
	}
	if o.Task = transition.Reload; in.planned[o] {
		return o.Task
	}
	return ""
}

func (e historyEntry) pending() bool {
	return transition.ExecutionStatus(e.status) == transition.StatusPending
}

// failed leaves out a probe that has only found its resource running, or unable to run.
func (e historyEntry) failed() bool {
	code, status := transition.ExitCode(e.code), transition.ExecutionStatus(e.status)
	switch {
	case e.pending(), status == transition.StatusCancelled:
		return false
	case e.Task == transition.Monitor && !e.Recurring:
		return !transition.MasksProbe(code, status) && code != transition.CodeOK && code != transition.CodeNotRunning && code != transition.CodePromoted
	}
	return status != transition.StatusDone || e.code != max(e.expected, 0) && code != transition.CodeDegraded && code != transition.CodeDegradedPromoted
}

func (e historyEntry) fault() Fault {
	return Fault{strings.ToLower(transcript.ResultText(e.code, e.status)), e.exitReason}
}

// sequence is the order of one resource's actions on one node. Only the last is kept in the history, and implies the others.
var sequence = [...]transition.Task{transition.Demote, transition.MigrateTo, transition.Stop, transition.MigrateFrom, transition.Start, transition.Promote}

func (in *inference) operation(o logs.Operation) Step {
	if in.presumed {
		return Step{Outcome: Likely}
	} else if in.after == nil {
		return Step{Outcome: Unknown}
	}
	step := Step{Outcome: in.withoutEntry(o)}
	for _, e := range in.fresh[placeOf(o)] {
		began := time.Unix(e.when, 0)
		switch {
		case !sameResource(e.Resource, o.Resource):
		case e.Recurring:
			// A monitor waits for the start, whose own entry a failure from outside may have replaced.
			if in.planned[unnumbered(o)] && (o.Task == transition.Start || o.Task == transition.Stop) {
				step.Outcome = Done
			}
		case e.Task == o.Task && e.pending():
			return Step{Outcome: Unknown}
		case e.Task == o.Task && e.failed():
			return Step{Outcome: Failed, Fault: e.fault(), began: began, ended: began.Add(time.Duration(e.took) * time.Millisecond)}
		case e.Task == o.Task:
			return Step{Outcome: Done, began: began, ended: began.Add(time.Duration(e.took) * time.Millisecond)}
		case in.planned[unnumbered(o)] && slices.Index(sequence[:], e.Task) > slices.Index(sequence[:], o.Task):
			step.Outcome = Done
		}
	}
	return step
}

// withoutEntry judges an action that has left no entry: either it did not run, or its entry has been lost.
func (in *inference) withoutEntry(o logs.Operation) Outcome {
	at, node := placeOf(o), in.before.node(o.Node)
	ends := o.Task == transition.Stop || o.Task == transition.Demote
	switch erased := in.had[at] && !in.has[at]; {
	case !in.planned[unnumbered(o)] && ends && !node.online && in.run != nil:
		return Done // There was nothing to do on a node that was down.
	case !in.planned[unnumbered(o)]:
		return NotRun
	case ends && erased && in.planned[logs.Operation{Resource: at.resource, Task: transition.Delete, Node: o.Node}]:
		return Done
	case ends && node.shuttingDown && (in.restarted(o.Node) || !in.after.node(o.Node).online && !in.after.node(o.Node).unclean):
		return Done // It could not have left otherwise, except by way of fencing and so of another input.
	case erased, in.later[at], in.restarted(o.Node), node.online && !in.after.node(o.Node).online:
		return Unknown
	}
	return NotRun
}

// restarted reports whether a node has been away, so that its history has begun anew.
func (in *inference) restarted(name string) bool {
	before, after := in.before.node(name), in.after.node(name)
	return (before.online || before.unclean) && after.since > in.before.date.Unix() && in.before.dcName == in.after.dcName ||
		(before.shuttingDown || before.unclean) && after.online && !after.shuttingDown && !after.unclean && !in.has[place{node: name}]
}

// superseded is how soon after one input the next can be saved for no other reason than that the first was discarded.
const superseded = time.Second

func (in *inference) fencing(d *Decision) Step {
	if in.after == nil {
		return Step{Outcome: Unknown}
	}
	again := slices.ContainsFunc(in.after.decisions, func(next Decision) bool { return next.To == d.To && next.Fencing == d.Fencing })
	quick := in.after.date.Sub(in.before.date) <= superseded && in.run == nil
	switch stillUnclean := in.after.node(d.To).unclean; {
	case d.Fencing == transition.FenceOn && !again, d.Fencing != transition.FenceOn && !stillUnclean:
		return Step{Outcome: Done}
	case quick:
		return Step{Outcome: NotRun}
	case d.Fencing == transition.FenceOn || in.before.dcName != in.after.dcName:
		return Step{Outcome: Unknown}
	}
	return Step{Outcome: Failed, Fault: Fault{Result: "the node is still unclean in the next input"}}
}

// extent is for a transition whose decisions have been marked.
func (in *inference) extent(t *Transition) Extent {
	if in.after == nil {
		return ""
	}
	count := map[Outcome]int{}
	for _, d := range t.Decisions {
		if !d.Blocked {
			count[d.Outcome]++
		}
	}
	for _, handle := range in.before.plan {
		if o := handle.Value(); o.Task == transition.Monitor {
			count[in.monitor(o)]++
		}
	}
	switch began := in.run != nil || count[Done]+count[Failed]+count[Partly] > 0; {
	case began && count[NotRun]+count[Failed]+count[Partly] > 0:
		return InPart
	case count[Unknown] > 0:
		return ""
	case began:
		return InFull
	case count[NotRun] > 0:
		return NeverBegan
	}
	return ""
}

func (in *inference) monitor(o logs.Operation) Outcome {
	for _, e := range in.fresh[placeOf(o)] {
		// A probe's entry gives way to that of a later action.
		if e.Recurring == o.Recurring && !e.Recurring && e.Task == transition.Monitor && e.code != e.expected && !transition.MasksProbe(transition.ExitCode(e.code), transition.ExecutionStatus(e.status)) {
			return Failed
		} else if e.Recurring == o.Recurring {
			return Done
		}
	}
	return in.withoutEntry(o)
}

func values[T comparable](handles []unique.Handle[T]) []T {
	list := make([]T, len(handles))
	for i, handle := range handles {
		list[i] = handle.Value()
	}
	return list
}
