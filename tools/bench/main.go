//go:build linux

// Bench times pacelab against a real crm_simulate, as whole processes, and prints Markdown tables.
//
//	go run ./tools/bench -reference /usr/sbin/crm_simulate    simulate on every shape
//	go run ./tools/bench -shapes chains,sets -releases        on some, and under each release too
//	go run ./tools/bench -shapes none -suite DIR              a folder laid out like Pacemaker's cts/scheduler
//	go run ./tools/bench -commands                            why, diff, add, reduce, export, pasted text and check
//	go run ./tools/bench -commands -only check -beside OLD    one of those, beside another build of pacelab
//	go run ./tools/bench -scaling                             the commands at one and ten times the size
//	go run ./tools/bench -write DIR                           only write the inputs
//
// It exits with 1 if any outputs differ.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// bench holds the settings of a run.
type bench struct {
	pacelab, beside, reference  string
	shapes, states              string
	modes, only                 string
	scale                       float64
	runs                        int
	limit                       time.Duration
	suite, write                string
	scaling, commands, releases bool

	scratch string
	differs bool
}

func main() {
	if len(os.Args) > 1 && os.Args[1] == launcherFlag {
		exit(launch(os.Args[2:]))
	}
	var b bench
	flag.StringVar(&b.pacelab, "pacelab", "", "the `program` to time (default: build ./cmd/pacelab)")
	flag.StringVar(&b.beside, "beside", "", "with -commands, also time this other build of pacelab, a `program`")
	flag.StringVar(&b.reference, "reference", filepath.Join(os.Getenv("PACELAB_REFERENCE"), "crm_simulate"), "the crm_simulate `program`")
	flag.StringVar(&b.shapes, "shapes", allShapes(), "a `list`, or none. NAME=SIZE sets a size")
	flag.StringVar(&b.states, "states", "cold,failed", "a `list`: nothing probed yet; running, with a node just lost")
	flag.StringVar(&b.modes, "modes", "R", "a `list` of R, for simulate -R -G, and S, for simulate -S")
	flag.StringVar(&b.only, "only", "", "with -commands or -scaling, time only this `list` of commands")
	flag.Float64Var(&b.scale, "scale", 1, "multiply each shape's size by this `factor`")
	flag.IntVar(&b.runs, "runs", 3, "give each program this `many` turns; a run that takes 2 seconds, or 10 with -scaling, is not repeated")
	flag.DurationVar(&b.limit, "cap", time.Minute, "end a run after this `time`")
	flag.StringVar(&b.suite, "suite", "", "also time the regression cases in this `folder`")
	flag.StringVar(&b.write, "write", "", "only write the inputs, to this `folder`")
	flag.BoolVar(&b.scaling, "scaling", false, "time pacelab's commands at one and ten times the size")
	flag.BoolVar(&b.commands, "commands", false, "time pacelab's other commands")
	flag.BoolVar(&b.releases, "releases", false, "also time simulate under each release, and give the slowest")
	flag.Parse()
	if flag.NArg() > 0 || b.runs < 1 || b.scale <= 0 {
		flag.Usage()
		os.Exit(2)
	}
	err := b.run()
	if err == nil && b.differs {
		os.Exit(1)
	}
	exit(err)
}

func exit(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
	os.Exit(0)
}

func (b *bench) run() (err error) {
	inputs, err := b.inputs()
	if err != nil {
		return err
	}
	if b.write != "" {
		return writeInputs(inputs, b.write)
	}
	if b.scratch, err = os.MkdirTemp("", "pacelab-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	if b.pacelab == "" {
		b.pacelab = filepath.Join(b.scratch, "pacelab")
		build := exec.Command("go", "build", "-o", b.pacelab, "example.org/pacelab/cmd/pacelab")
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
		if output, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("building pacelab: %w\n%s", err, output)
		}
	}
	if b.scaling {
		return b.printScaling(inputs)
	}
	if b.commands {
		return b.printCommands(inputs)
	}
	if _, err := exec.LookPath(b.reference); err != nil {
		return errors.New("no crm_simulate found: name one with -reference")
	}
	return b.printComparison(inputs)
}
