// Package cts runs the cases of a folder laid out like Pacemaker's cts/scheduler,
// and compares their outputs as Pacemaker's own suite does.
//
// The folder holds xml/NAME.xml and, for each, scores/NAME.scores, dot/NAME.dot,
// exp/NAME.exp and summary/NAME.summary. An optional args.tsv gives further
// arguments of crm_simulate: on each line a name, a tab and the arguments.
package cts

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.org/pacelab/harness/crmsimulate"
	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/privacy"
	"example.org/pacelab/internal/readback"
	"example.org/pacelab/internal/syntax/shell"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// Case is one input with its expected outputs.
type Case struct {
	Name   string
	folder string
	args   []string
}

// Mismatch is an output that differs from the expected one.
type Mismatch struct {
	File string
	Diff string // unified, without a header
	// Expected and Actual are read back from all of the case's outputs. Only its first mismatch has them.
	Expected, Actual *transition.Transition
}

// Find lists the cases of a folder, by name.
func Find(folder string) ([]Case, error) {
	args, err := readArguments(filepath.Join(folder, "args.tsv"))
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(filepath.Join(folder, "xml"))
	var cases []Case
	for _, entry := range entries {
		if name, isInput := strings.CutSuffix(entry.Name(), ".xml"); isInput && !strings.HasPrefix(name, ".") {
			cases = append(cases, Case{Name: name, folder: folder, args: args[name]})
		}
	}
	if err == nil && cases == nil {
		err = fmt.Errorf("%s holds no regression case (xml/*.xml)", folder)
	}
	return cases, err
}

func readArguments(file string) (map[string][]string, error) {
	text, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	args := map[string][]string{}
	for line := range strings.Lines(strings.TrimPrefix(string(text), "\ufeff")) {
		words, err := shell.Split(line)
		if err == nil && len(words) > 0 {
			args[words[0]], err = words[1:], checkArguments(words[1:])
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", file, strings.TrimSpace(line), err)
		}
	}
	return args, err
}

// checkArguments allows only the options that set the date or inject an event:
// others could have the engine read or write any file, or reach a live cluster.
func checkArguments(args []string) error {
	allowed := strings.Fields(`-t --set-datetime -u --node-up -d --node-down -f --node-fail -i --op-inject -F --op-fail
		-q --quorum -w --watchdog -g --ticket-grant -r --ticket-revoke -b --ticket-standby -e --ticket-activate`)
	for len(args) > 0 {
		option, _, joined := strings.Cut(args[0], "=")
		switch {
		case !slices.Contains(allowed, option):
			return fmt.Errorf("%q is refused: a case can only set the date and inject events", args[0])
		case joined:
			args = args[1:]
		case len(args) == 1 || strings.HasPrefix(args[1], "-"):
			return fmt.Errorf("%s needs a value", option)
		default:
			args = args[2:]
		}
	}
	return nil
}

// Input is the case's CIB file.
func (c Case) Input() string { return filepath.Join(c.folder, "xml", c.Name+".xml") }

// Run runs the case and returns the outputs that differ: the summary first, then the graph, then the scores.
func (c Case) Run(ctx context.Context, e engine.Engine, as release.Release) ([]Mismatch, error) {
	actual, err := c.simulate(ctx, e, as)
	if err != nil {
		return nil, err
	}
	var mismatches []Mismatch
	saved := map[kind][]byte{}
	for _, output := range []struct {
		kind   kind
		actual []byte
	}{{summary, actual.Summary}, {dot, actual.Dot}, {graph, actual.Graph}, {scores, actual.Scores}} {
		file := filepath.Join(c.folder, string(output.kind), c.Name+"."+string(output.kind))
		expected, err := os.ReadFile(file)
		if err != nil {
			return mismatches, err
		}
		saved[output.kind] = expected
		if diff := output.kind.diff(string(expected), string(output.actual)); diff != "" {
			mismatches = append(mismatches, Mismatch{File: file, Diff: privacy.Graph(diff)})
		}
	}
	if mismatches == nil {
		return nil, nil
	}
	var expectedErr, actualErr error
	mismatches[0].Expected, expectedErr = readback.Saved(string(saved[scores])+"\n"+string(saved[summary]), string(saved[dot]))
	mismatches[0].Actual, actualErr = readback.Saved(string(actual.Scores)+"\n"+string(actual.Summary), string(actual.Dot))
	return mismatches, errors.Join(expectedErr, actualErr)
}

func (c Case) simulate(ctx context.Context, e engine.Engine, as release.Release) (crmsimulate.Outputs, error) {
	switch e := e.(type) {
	case engine.Builtin:
		return crmsimulate.Capture(ctx, c.Input(), append([]string{"--release", as.String()}, c.args...)...)
	case *engine.Program:
		return c.runProgram(ctx, e)
	}
	return crmsimulate.Outputs{}, fmt.Errorf("%s cannot print what crm_simulate does", e)
}

func (c Case) runProgram(ctx context.Context, program *engine.Program) (crmsimulate.Outputs, error) {
	quiet, err := program.Run(ctx, c.Input(), append([]string{"-sSQ"}, c.args...)...)
	if err != nil {
		return crmsimulate.Outputs{}, err
	}
	full, err := program.Run(ctx, c.Input(), append([]string{"-S"}, c.args...)...)
	return crmsimulate.Outputs{Summary: full.Stdout, Dot: quiet.Dot, Graph: quiet.Graph, Scores: quiet.Stdout}, err
}
