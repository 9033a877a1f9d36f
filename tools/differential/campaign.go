package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.org/pacelab/internal/cases/generate"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// campaign is a run of comparisons.
type campaign struct {
	reference, folder      string
	seed                   uint64
	count, steps, jobs     int
	largest                int64
	keepAll, exact, inject bool
	flags, originals       []string
	log                    io.Writer

	mutex sync.Mutex
	tally [verdictCount]int
}

func (c *campaign) run(ctx context.Context) (err error) {
	if _, err := exec.LookPath(c.reference); err != nil {
		return errors.New("no crm_simulate found: name one with -reference")
	}
	files, err := c.files()
	if err != nil {
		return err
	}
	if c.folder == "" {
		c.folder, err = os.MkdirTemp("", "pacelab-differential-")
		defer os.Remove(c.folder) // only if it is empty
	} else {
		err = os.MkdirAll(c.folder, 0o755)
	}
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, c.jobs))
	for seed := c.seed; seed < c.seed+uint64(c.count) && ctx.Err() == nil; seed++ {
		group.Go(func() error {
			if len(files) == 0 {
				return c.tellStory(ctx, seed)
			}
			return c.tryFile(ctx, files[rand.New(rand.NewPCG(seed, 0)).IntN(len(files))], seed)
		})
	}
	if c.count == 0 {
		for i, file := range files {
			group.Go(func() error { return c.tryFile(ctx, file, c.seed+uint64(i)) })
		}
	}
	return group.Wait()
}

// files lists the given inputs, and the XML files in the given folders.
func (c *campaign) files() ([]string, error) {
	var files []string
	for _, root := range c.originals {
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || (path != root && filepath.Ext(path) != ".xml") {
				return err
			}
			info, err := entry.Info()
			if err == nil && (path == root || info.Size() <= c.largest) {
				files = append(files, path)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if len(c.originals) > 0 && len(files) == 0 {
		return nil, errors.New("found no input to compare")
	}
	return files, nil
}

// scheduleSafely ends a story at a panic, which the comparison of the same input has reported.
func scheduleSafely(document *cib.CIB) (graph *transition.Graph, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return simulate.Schedule(document)
}

func (c *campaign) tellStory(ctx context.Context, seed uint64) error {
	var events []string
	number := 0
	for step := range generate.Story(seed, c.steps, scheduleSafely) {
		events = append(events, step.Events...)
		number++
		if err := c.try(ctx, fmt.Sprintf("seed%d-step%d", seed, number), generate.Step{CIB: step.CIB, Events: events}, seed<<8+uint64(number)); err != nil {
			return err
		}
	}
	return nil
}

func (c *campaign) tryFile(ctx context.Context, file string, seed uint64) error {
	original, err := cib.Load(file)
	if err != nil {
		return err
	}
	step := generate.Step{CIB: simulate.ClusterOf(original).CIB}
	if c.count > 0 {
		step = generate.Mutate(original, seed)
	}
	step.Events = append([]string{"load " + file}, step.Events...)
	return c.try(ctx, fmt.Sprintf("%s-seed%d", strings.TrimSuffix(filepath.Base(file), ".xml"), seed), step, seed)
}

// try compares the two schedulers on one input.
func (c *campaign) try(ctx context.Context, name string, step generate.Step, seed uint64) error {
	input := filepath.Join(c.folder, name+".xml")
	if err := os.WriteFile(input, step.CIB.Bytes(), 0o600); err != nil {
		return err
	}
	arguments := append([]string{"-x", input, "-S", "-s"}, c.flags...)
	if c.inject {
		graph, _ := scheduleSafely(step.CIB)
		arguments = append(arguments, generate.Injections(step.CIB, graph, seed)...)
	}
	result, err := c.compare(ctx, arguments)
	if err != nil {
		return err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.tally[result.verdict]++
	if result.verdict != differs && !c.keepAll {
		return os.Remove(input)
	}
	if result.verdict != same {
		fmt.Fprintf(c.log, "%s: %s\n", input, result.headline)
	}
	report := "# " + strings.Join(step.Events, "\n# ") + "\ncrm_simulate " + strings.Join(arguments, " ") + "\n" + result.details
	return os.WriteFile(filepath.Join(c.folder, name+".diff"), []byte(report), 0o600)
}
