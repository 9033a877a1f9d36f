// Package transcript prints a simulation as crm_simulate does, as text or as XML.
package transcript

import (
	"strconv"
	"time"

	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// Transcript records a run of crm_simulate. The parts that did not take place are nil.
type Transcript struct {
	// DateNote says where the effective date came from. It is empty for the clock.
	DateNote string
	Current  *transition.Status

	Injections *simulate.Injections
	Injected   []simulate.Event
	// Modified is the status after the injections, of which only the notes are printed.
	Modified *transition.Status

	Transition *transition.Transition
	// Cut says that the run ended after scheduling, before the summary.
	Cut bool

	Execution *Execution
	Revised   *transition.Status

	// Profile stands alone, in place of all other parts.
	Profile *Profile
}

// Execution holds the steps of running a graph.
type Execution struct{ Events []simulate.Event }

// Profile holds the timings of a folder of inputs.
type Profile struct{ Timings []Timing }

// Timing is how long one input took, with the traces of its runs.
type Timing struct {
	File     string
	Duration time.Duration
	Runs     []transition.Trace
}

// Style chooses what is printed.
type Style struct {
	Quiet                  bool // text only: print just scores and utilization
	Scores, Utilization    bool
	Attributes, FailCounts bool
	Zone                   *time.Location // of the times of failures; nil means UTC
	Release                release.Release
}

func (s Style) traces() bool { return s.Scores || s.Utilization }

func (s Style) time(unix int64) time.Time {
	if s.Zone == nil {
		return time.Unix(unix, 0).UTC()
	}
	return time.Unix(unix, 0).In(s.Zone)
}

// Problems lists the mistakes that the simulation reported and passed over.
func (t *Transcript) Problems() []string {
	var problems []string
	for _, events := range [][]simulate.Event{t.Injected, t.executed()} {
		for _, event := range events {
			if event.Kind == simulate.Problem {
				problems = append(problems, event.Value)
			}
		}
	}
	return problems
}

func (t *Transcript) executed() []simulate.Event {
	if t.Execution == nil {
		return nil
	}
	return t.Execution.Events
}

// size is a guess at the length of the text, since growing copies everything.
func (t *Transcript) size(style Style) (size int) {
	const status, line, scoreWords = 4 << 10, 80, 64
	if !style.Quiet {
		size += status + line*len(t.executed())
	}
	if t.Transition != nil && !style.Quiet {
		size += line * len(t.Transition.Decisions)
	}
	if t.Transition != nil && style.traces() {
		for _, row := range t.Transition.Trace {
			size += len(row.Nodes) * (scoreWords + len(row.Resource) + len(row.Nodes[0]))
		}
	}
	return size
}

func (t Timing) seconds(decimals int) string {
	return strconv.FormatFloat(t.Duration.Seconds(), 'f', decimals, 64)
}
