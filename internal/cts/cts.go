package cts

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/privacy"
	"example.org/pacelab/internal/readback"
	"example.org/pacelab/internal/simulator"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// Comparison is what running a case found. It is zero if the case passed.
type Comparison struct {
	// Mismatches has the summary first, then the graph, then the scores.
	Mismatches []Mismatch
	// Expected and Actual are read back from all of the case's outputs.
	Expected, Actual *transition.Transition
}

// Mismatch is an output that differs from the expected one.
type Mismatch struct {
	Output Output
	File   string
	Diff   string // unified, without a header
}

// Input is the case's CIB file.
func (c Case) Input() string { return c.file("xml") }

func (c Case) file(kind Output) string {
	return filepath.Join(c.folder, string(kind), c.Name+"."+string(kind))
}

// Command runs the case by hand, with all of its outputs that are printed.
func (c Case) Command(e engine.Engine, as release.Release) []string {
	return engine.Command(e, as, slices.Concat([]string{"-x", c.Input(), "-S", "-s"}, c.args)...)
}

// Run runs the case. Our own scheduler decides as the given release.
func (c Case) Run(ctx context.Context, e engine.Engine, as release.Release) (found Comparison, _ error) {
	if _, err := os.Stat(c.Input()); err != nil || c.err != nil {
		return found, errors.Join(err, c.err)
	}
	outputs, err := c.simulate(ctx, e, as)
	if err != nil {
		return found, &engine.Error{Err: err}
	}
	actual := map[Output][]byte{Summary: outputs.Summary, Dot: outputs.Dot, Graph: outputs.Graph, Scores: outputs.Scores}
	expected := map[Output][]byte{}
	for _, kind := range []Output{Summary, Dot, Graph, Scores} {
		if expected[kind], err = c.expected(kind); err != nil {
			return found, err
		}
		if bytes.Equal(expected[kind], actual[kind]) {
			continue
		}
		if diff := kind.diff(string(expected[kind]), string(actual[kind])); diff != "" {
			found.Mismatches = append(found.Mismatches, Mismatch{Output: kind, File: c.file(kind), Diff: privacy.Graph(diff)})
		}
	}
	if found.Mismatches == nil {
		return found, nil
	}
	readBack := func(saved map[Output][]byte) (*transition.Transition, error) {
		return readback.Saved(string(saved[Scores])+"\n"+string(saved[Summary]), string(saved[Dot]))
	}
	if found.Expected, err = readBack(expected); err == nil {
		found.Actual, err = readBack(actual)
	}
	return found, err
}

// expected reads a saved output. Pacemaker's runner saves a summary together with what
// went to standard error, which comes first, and which it also keeps in a file of its own.
func (c Case) expected(kind Output) ([]byte, error) {
	saved, err := os.ReadFile(c.file(kind))
	if err != nil || kind != Summary {
		return saved, err
	}
	stderr, err := os.ReadFile(c.file("stderr"))
	if errors.Is(err, fs.ErrNotExist) {
		return saved, nil
	}
	summary := string(saved)
	for line := range strings.Lines(string(stderr)) {
		summary = strings.TrimPrefix(strings.TrimSpace(summary), strings.TrimSpace(line))
	}
	return []byte(summary), err
}

func (c Case) simulate(ctx context.Context, e engine.Engine, as release.Release) (simulator.Outputs, error) {
	switch e := e.(type) {
	case engine.Builtin:
		return simulator.Capture(ctx, c.Input(), append([]string{"--release", as.String()}, c.args...)...)
	case *engine.Program:
		return c.runProgram(ctx, e)
	}
	return simulator.Outputs{}, fmt.Errorf("%s cannot print what crm_simulate does", e)
}

func (c Case) runProgram(ctx context.Context, program *engine.Program) (simulator.Outputs, error) {
	quiet, err := program.Run(ctx, c.Input(), append([]string{"-sSQ"}, c.args...)...)
	if err != nil {
		return simulator.Outputs{}, err
	}
	full, err := program.Run(ctx, c.Input(), append([]string{"-S"}, c.args...)...)
	return simulator.Outputs{Summary: full.Stdout, Dot: quiet.Dot, Graph: quiet.Graph, Scores: quiet.Stdout}, err
}
