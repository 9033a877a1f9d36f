package timeline

import (
	"cmp"
	"slices"
	"time"

	"example.org/pacelab/internal/syntax/logs"
	"example.org/pacelab/scheduler/transition"
)

// timed is a record whose time has been worked out.
type timed struct {
	*logs.Record
	time time.Time
}

// slack is by how much the stamps of one moment can differ between daemons, files and nodes.
const slack = 5 * time.Second

func near(a, b time.Time) bool { return a.Sub(b).Abs() <= slack }

// loggedRun is a transition as the DC's logs tell it.
type loggedRun struct {
	timed                  // its Calculated line or, if the log begins after that, its Ended line
	began, ended, heldBack bool
	end                    time.Time // of the transition or, if it has none, of what can be told of it
	initiated              []timed
	unexpected, aborts     []timed
	journal                *journal
	fallback               witness
}

// journal is all the logs of a cluster as one.
type journal struct {
	runs    []*loggedRun
	byHost  map[string][]*loggedRun
	results map[place][]timed  // Result and AgentSaid
	fencing map[string][]timed // by target
	events  []*Event
	hosts   map[string]bool
}

func newJournal(records []timed) *journal {
	j := &journal{byHost: map[string][]*loggedRun{}, results: map[place][]timed{}, fencing: map[string][]timed{}, hosts: map[string]bool{}}
	j.findRuns(records)
	for _, r := range records {
		switch j.hosts[r.Host] = true; r.Kind {
		case logs.Began, logs.Initiated, logs.Unexpected, logs.Aborted, logs.Ended, logs.Recheck:
			if run := j.runOf(r); run != nil {
				run.take(r)
			}
		case logs.Result, logs.AgentSaid:
			j.results[placeOf(r.Operation)] = append(j.results[placeOf(r.Operation)], r)
		case logs.FenceAsked, logs.Fenced, logs.FenceFailed, logs.Unfenced:
			j.fencing[r.Node] = append(j.fencing[r.Node], r)
		}
	}
	j.findEvents(records)
	return j
}

func (j *journal) findRuns(records []timed) {
	type name struct {
		host   string
		number int
	}
	latest := map[name]*loggedRun{}
	for _, r := range records {
		if r.Kind != logs.Calculated && r.Kind != logs.Ended {
			continue
		}
		run := latest[name{r.Host, r.Number}]
		switch {
		case run != nil && r.Kind == logs.Ended:
		case run != nil && near(run.time, r.time) && (run.Kind == logs.Ended || run.SavedAs == r.SavedAs):
			// It is the same line in another file, which may have begun in the middle of the decisions.
			if run.Kind == logs.Ended || len(r.Decisions) > len(run.Decisions) {
				run.Record = r.Record
			}
			// Of two stamps for one line, the one with a fraction of a second is the later.
			if r.time.Unix() == run.time.Unix() {
				run.time = r.time
			}
		default:
			run = &loggedRun{timed: r, journal: j}
			latest[name{r.Host, r.Number}], j.runs = run, append(j.runs, run)
		}
	}
	slices.SortStableFunc(j.runs, func(a, b *loggedRun) int {
		return cmp.Or(cmp.Compare(a.time.Unix(), b.time.Unix()), cmp.Compare(a.Host, b.Host), cmp.Compare(a.Number, b.Number))
	})
	for _, run := range j.runs {
		if earlier := j.byHost[run.Host]; earlier != nil {
			earlier[len(earlier)-1].end = run.time
		}
		j.byHost[run.Host] = append(j.byHost[run.Host], run)
	}
}

// runOf finds the transition that a record is about. Numbers start again with each scheduler, so it looks only a little way back.
func (j *journal) runOf(r timed) *loggedRun {
	const lookBack = 50
	runs, limit := j.byHost[r.Host], r.time.Unix()+1
	if r.Number != logs.NoNumber {
		limit += int64(slack.Seconds())
	} else if r.Local || r.Kind == logs.Unexpected {
		return nil
	}
	end, _ := slices.BinarySearchFunc(runs, limit, func(run *loggedRun, limit int64) int { return cmp.Compare(run.time.Unix(), limit) })
	for _, run := range slices.Backward(runs[max(0, end-lookBack):end]) {
		if run.Number == r.Number || r.Number == logs.NoNumber && (r.Kind != logs.Recheck || run.time.Before(r.time.Truncate(time.Second))) {
			return run
		}
	}
	return nil
}

func (run *loggedRun) take(r timed) {
	switch r.Kind {
	case logs.Ended:
		run.began, run.ended, run.heldBack, run.end = true, true, r.HeldBack, r.time
	case logs.Began:
		run.began = true
	case logs.Initiated:
		run.began, run.initiated = true, append(run.initiated, r)
	case logs.Unexpected:
		if !r.Recurring {
			run.unexpected = append(run.unexpected, r)
		}
	default:
		// A cluster that flaps can log thousands, of which only the first few tell anything.
		const enough = 20
		if len(run.aborts) < enough || r.Text == logs.FencingFailure && !run.wasAbortedBy(r.Text) {
			run.aborts = append(run.aborts, r)
		}
	}
}

// cause says what an abort, or the recheck timer, was.
func (r timed) cause() string {
	if r.Kind == logs.Recheck {
		return "the recheck timer"
	}
	return r.Cause()
}

// abortedBy is the first abort while the transition ran.
func (run *loggedRun) abortedBy() string {
	for _, r := range run.aborts {
		if r.Kind == logs.Aborted && !r.Late && (run.end.IsZero() || r.time.Unix() <= run.end.Unix()) {
			return r.Cause()
		}
	}
	return ""
}

func (run *loggedRun) extent(t *Transition) Extent {
	fellShort := slices.ContainsFunc(t.Decisions, func(d *Decision) bool { return d.Outcome == Failed })
	switch {
	case run.ended && !run.heldBack && !fellShort && run.unexpected == nil:
		return InFull
	case run.ended:
		return InPart
	case run.end.IsZero(): // The log stops here.
		return ""
	case run.began:
		return InPart
	}
	return NeverBegan
}

// during returns the part of some records, which are in order, that fall within the transition.
func (run *loggedRun) during(records []timed, from time.Time) []timed {
	first, _ := slices.BinarySearchFunc(records, from.Add(-slack), func(r timed, t time.Time) int { return r.time.Compare(t) })
	last := first
	for last < len(records) && (run.end.IsZero() || !records[last].time.After(run.end.Add(slack))) {
		last++
	}
	return records[first:last]
}

func find(records []timed, o logs.Operation) (timed, bool) {
	for _, r := range records {
		if r.Task == o.Task && r.Node == o.Node && sameResource(r.Resource, o.Resource) {
			return r, true
		}
	}
	return timed{}, false
}

// closest finds the record of some kind about an operation that is nearest after a time or, failing that, just before it.
func closest(records []timed, kind logs.Kind, o logs.Operation, at time.Time) (best timed, found bool) {
	for _, r := range records {
		if r.Kind == kind && r.Task == o.Task && r.Recurring == o.Recurring && sameResource(r.Resource, o.Resource) {
			if best, found = r, true; !r.time.Before(at.Truncate(time.Second)) {
				break
			}
		}
	}
	return best, found
}

func (run *loggedRun) operation(o logs.Operation) Step {
	initiated, begun := find(run.initiated, o)
	unexpected, failed := find(run.unexpected, o)
	if !begun && !failed {
		if run.end.IsZero() || run.Kind != logs.Calculated {
			return run.fallback.operation(o)
		}
		return Step{Outcome: NotRun}
	}
	step := Step{Outcome: Done, began: cmp.Or(initiated.time, run.time)}
	results := run.during(run.journal.results[placeOf(o)], step.began)
	result, seen := closest(results, logs.Result, o, step.began)
	step.ended = cmp.Or(unexpected.time, result.time, run.end)
	lost := run.wasAbortedBy(logs.ActionLost) || run.wasAbortedBy(logs.NodeFailure)
	switch {
	// Where the DC saw the transition out, its word counts. A result may be that of another attempt in the same second.
	case failed || seen && result.Text != "" && !run.ended:
		step.Outcome = Failed
		if failed {
			step.Result = unexpected.Text
		}
		if seen && result.Text != "" {
			step.Fault = Fault{result.Text, result.ExitReason}
		}
		if said, ok := closest(results, logs.AgentSaid, o, step.began); ok {
			step.ExitReason = cmp.Or(step.ExitReason, said.ExitReason)
		}
		step.ExitReason = cmp.Or(step.ExitReason, run.fallback.operation(o).ExitReason)
	case !seen && (!run.ended || lost):
		if step = run.fallback.operation(o); step.Outcome == NotRun {
			step.Outcome = Unknown
		}
	}
	return step
}

func (run *loggedRun) fencing(d *Decision) Step {
	if !run.began && !run.end.IsZero() {
		return Step{Outcome: NotRun}
	}
	success, seen := logs.Fenced, map[logs.Kind]bool{}
	if d.Fencing == transition.FenceOn {
		success = logs.Unfenced
	}
	for _, r := range run.during(run.journal.fencing[d.To], run.time) {
		if r.time.Unix() < run.time.Unix() || run.ended && (r.Host != run.Host || r.time.Unix() > run.end.Unix()) {
			continue
		} else if r.Kind == success {
			return Step{Outcome: Done, ended: r.time}
		}
		seen[r.Kind] = true
	}
	// The line with the outcome can come just after the transition's end.
	switch {
	case run.wasAbortedBy(logs.FencingFailure), !run.ended && seen[logs.FenceFailed]:
		return Step{Outcome: Failed, ended: run.end}
	case run.ended && (!run.heldBack || success == logs.Fenced && seen[logs.FenceAsked]):
		return Step{Outcome: Done, ended: run.end}
	case run.ended && success == logs.Fenced:
		return Step{Outcome: NotRun}
	}
	return run.fallback.fencing(d)
}

func (run *loggedRun) wasAbortedBy(reason string) bool {
	return slices.ContainsFunc(run.aborts, func(r timed) bool { return !r.Late && r.Text == reason })
}

// findEvents keeps one of each, however many files and nodes have it.
func (j *journal) findEvents(records []timed) {
	type name struct {
		kind                   EventKind
		node, resource, detail string
	}
	type sighting struct {
		timed
		event *Event
	}
	latest := map[name]sighting{}
	for _, r := range records {
		e := eventOf(r)
		if (r.Kind == logs.Result || r.Kind == logs.Unexpected) && j.isApart(r) {
			if e = failureEvent(r.time, r.Operation, Fault{r.Text, r.ExitReason}, false); r.Text == "" {
				e.Kind = OperationDone
			}
		}
		if e == nil {
			continue
		}
		key := name{e.Kind, e.Node, e.Resource, e.Detail}
		last, seen := latest[key]
		// One daemon of one node may tell of two in quick succession.
		again := seen && last.Host == r.Host && last.Kind == r.Kind && last.time.Unix() != r.time.Unix() && e.Kind != NodeSilent
		if !seen || again || !near(last.time, r.time) {
			last = sighting{r, e}
			latest[key], j.events = last, append(j.events, e)
		} else if r.Kind == logs.Result {
			last.event.Fault = e.Fault
		}
		// Of two stamps for one line, the one with a fraction of a second is the better.
		if last.event.Time.Nanosecond() == 0 && last.event.Time.Unix() == r.time.Unix() {
			last.event.Time = r.time
		}
		if said, ok := j.agentSaid(r); ok && last.event.ExitReason == "" {
			last.event.ExitReason = said.ExitReason
		}
	}
	slices.SortStableFunc(j.events, func(a, b *Event) int { return a.Time.Compare(b.Time) })
}

func (j *journal) agentSaid(r timed) (timed, bool) {
	around := &loggedRun{end: r.time}
	return closest(around.during(j.results[placeOf(r.Operation)], r.time), logs.AgentSaid, r.Operation, r.time)
}

// isApart tells the results that no decision shows: the failures of monitors and probes, and any in a log that lacks the DC's side.
func (j *journal) isApart(r timed) bool {
	switch {
	case r.Recurring:
		return true
	case r.Task == transition.Monitor:
		// A probe may well find its resource running, or unable to run.
		return r.Kind == logs.Result && !slices.Contains([]string{"not installed", "invalid parameter"}, r.Text)
	case r.Kind == logs.Unexpected:
		return false
	}
	at, _ := slices.BinarySearchFunc(j.runs, r.time.Add(slack), func(run *loggedRun, t time.Time) int { return run.time.Compare(t) })
	for _, run := range slices.Backward(j.runs[:at]) {
		if _, initiated := find(run.initiated, r.Operation); initiated {
			return false
		} else if run.began && run.time.Before(r.time.Add(-slack)) {
			break
		}
	}
	return true
}
