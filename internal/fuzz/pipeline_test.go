// Package fuzz takes damaged CIBs all the way from the loader to the execution of their graphs.
package fuzz

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"testing"
	"time"

	"github.com/beevik/etree"

	"example.org/pacelab/harness"
	"example.org/pacelab/harness/crmsimulate"
	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/cases/generate"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// parameters matches a list of them that stays text. As in Pacemaker's graphs, their names need not be XML names.
var parameters = regexp.MustCompile(`<attributes( [^<>"]*="[^<>"]*")* */>`)

// checkPipeline requires that an input is either refused, or scheduled, printed
// and executed without a panic, with the same well-formed graph each time.
func checkPipeline(t *testing.T, data []byte) (scheduled bool) {
	document, err := cib.Parse(data, "in.xml")
	if err != nil {
		return false
	}
	now := time.Date(2025, time.January, 6, 12, 0, 0, 0, time.UTC)
	options := scheduler.Options{Scores: true}
	if document.Header.ExecutionDate == "" {
		options.Now = now
	}
	before := document.Bytes()
	plain, err := scheduler.Schedule(document, options)
	if err != nil {
		return false
	}
	options.Status, options.Utilization, options.Causes = true, true, true
	explained, err := scheduler.Schedule(document, options)
	if err != nil {
		t.Fatalf("refused only when asked for more: %v", err)
	}
	if !bytes.Equal(plain.Dot(true), explained.Dot(true)) {
		t.Fatalf("asking for causes changed the graph from\n%s\nto\n%s", plain.Dot(true), explained.Dot(true))
	}
	if !bytes.Equal(before, document.Bytes()) {
		t.Fatal("scheduling changed the CIB")
	}
	if err := etree.NewDocument().ReadFromBytes(parameters.ReplaceAll(plain.Graph.XML(), nil)); err != nil {
		t.Fatalf("the graph is not XML: %v", err)
	}
	outline.Format([]outline.Outline{outline.Of(plain)})

	// Execution may stall or fail on a senseless cluster, but must come to an end.
	for _, format := range []string{"text", "xml"} {
		command := crmsimulate.Command{Name: crmsimulate.Name, Stdin: bytes.NewReader(data), Stdout: io.Discard, Stderr: io.Discard, Clock: now}
		command.Run(t.Context(), []string{"--xml-pipe", "--simulate", "--show-scores", "--show-attrs", "--show-failcounts", "--output-as", format})
	}
	_, _ = simulate.ClusterOf(document).Settle(simulate.Schedule, 2)
	return true
}

// recorder is an engine that keeps the last input on which it had something to do.
type recorder struct {
	engine.Builtin
	last []byte
}

func (r *recorder) Schedule(ctx context.Context, document *cib.CIB) (*transition.Transition, error) {
	result, err := r.Builtin.Schedule(ctx, document)
	if err == nil && len(result.Decisions) > 0 {
		r.last = document.Bytes()
	}
	return result, err
}

// originals returns sound CIBs: generated ones, and one from each scenario.
var originals = sync.OnceValues(func() (inputs [][]byte, err error) {
	const clusters, steps, largest = 20, 4, 40_000
	for seed := range uint64(clusters) {
		for step := range generate.Story(seed, steps, simulate.Schedule) {
			if data := step.CIB.Bytes(); len(data) <= largest {
				inputs = append(inputs, data)
			}
		}
	}
	var r recorder
	_, err = harness.Run(context.Background(), []string{"../../scenarios"}, harness.Options{Engine: &r, Jobs: 1, OnResult: func(harness.Result, int) {
		if r.last != nil && len(r.last) <= largest {
			inputs = append(inputs, r.last)
		}
		r.last = nil
	}})
	return inputs, err
})

func mustOriginals(tb testing.TB) [][]byte {
	inputs, err := originals()
	if err != nil {
		tb.Fatal(err)
	}
	return inputs
}

// FuzzBytes changes the text of CIBs.
func FuzzBytes(f *testing.F) {
	const stride = 10 // every seed is run before fuzzing begins
	for i, data := range mustOriginals(f) {
		if i%stride == 0 {
			f.Add(data)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) { checkPipeline(t, data) })
}

// TestFinds runs the inputs on which fuzzing has found a fault.
func TestFinds(t *testing.T) {
	files, _ := filepath.Glob("testdata/finds/*.xml")
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			data, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			checkPipeline(t, data)
		})
	}
	if len(files) == 0 {
		t.Error("there is nothing in testdata/finds")
	}
}
