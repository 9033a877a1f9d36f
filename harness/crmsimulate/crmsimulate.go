// Package crmsimulate runs Pacemaker's crm_simulate command in process, on pacelab's scheduler.
package crmsimulate

import (
	"context"
	"io"
	"time"

	"example.org/pacelab/internal/simulator"
)

// Name is that of the program which the command replaces.
const Name = simulator.Name

// Command is the setting in which a command line runs.
type Command struct {
	// Name begins each message. If it is [Name], notes and warnings about the
	// input take -V, because Pacemaker's test runner allows no other messages.
	Name           string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Clock is the present time, in the local zone.
	Clock time.Time
}

// Run carries out a command line, less the program's name, and returns the exit status.
func (c Command) Run(ctx context.Context, args []string) int {
	return simulator.Command{Name: c.Name, Stdin: c.Stdin, Stdout: c.Stdout, Stderr: c.Stderr, Clock: c.Clock}.Run(ctx, args)
}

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
	outputs, err := simulator.Capture(ctx, file, extra...)
	return Outputs(outputs), err
}
