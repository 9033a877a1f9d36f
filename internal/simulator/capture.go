package simulator

import (
	"context"
	"slices"
	"strings"
	"time"

	"example.org/pacelab/internal/cases/input"
	"example.org/pacelab/internal/transcript"
	"example.org/pacelab/scheduler/transition"
)

// Outputs are the four results that Pacemaker's own regression suite keeps for a case.
type Outputs struct {
	Scores     []byte // printed by -sSQ
	Dot, Graph []byte // written by -D and -G
	Summary    []byte // printed by -S
}

// Capture gives a case's outputs from one load and one run of the scheduler, in
// UTC. The extra arguments are options, such as -t. It is safe to call concurrently.
// If the graph cannot be run to its end, the outputs come with a [*simulate.StallError].
func Capture(ctx context.Context, file string, extra ...string) (Outputs, error) {
	o, err := parseOptions(append([]string{"--xml-file", file, "--simulate"}, extra...))
	if err != nil {
		return Outputs{}, err
	}
	r := newRun(o, input.Opener{Stdin: strings.NewReader("")}, time.Now().UTC())
	r.settings.Scores, r.settings.AllActions = true, o.allActions
	if err = r.all(ctx); err != nil && !stalled(err) {
		return Outputs{}, err
	}
	return Outputs{
		Scores: r.Text(transcript.Style{Quiet: true, Scores: true, Utilization: o.style.Utilization, Release: o.style.Release}),
		Dot:    r.Transition.Dot(o.verbosity > 0), Graph: r.Transition.Graph.XML(), Summary: r.summary(),
	}, err
}

// summary is the text of a run that was asked for scores only for the sake of Outputs.Scores.
func (r *run) summary() []byte {
	if !r.style.Scores {
		r.Transition.Trace = slices.DeleteFunc(r.Transition.Trace, func(row transition.TraceRow) bool { return row.Kind.IsScore() })
	}
	return r.Text(r.style)
}
