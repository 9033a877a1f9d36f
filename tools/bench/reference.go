//go:build linux

package main

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"example.org/pacelab/scheduler/release"
)

// simulation is a run of crm_simulate, or of a program that stands in for it, in mode R or S.
func (b *bench) simulation(name, mode, file string, program ...string) *contender {
	c := b.contender(name, append(program, "-x", file, "-"+mode)...)
	if mode == "R" {
		c.command = append(c.command, "-G", c.prefix+".graph")
	}
	return c
}

func modeLabel(mode string) string { return "`-" + strings.Replace(mode, "R", "R -G", 1) + "`" }

// printComparison has a table for each mode, with a row for each cluster. Its states stand side by side.
func (b *bench) printComparison(inputs []input) error {
	for mode := range strings.SplitSeq(b.modes, ",") {
		if len(inputs) == 0 {
			break
		}
		heading := []string{modeLabel(mode)}
		for state := range strings.SplitSeq(b.states, ",") {
			heading = append(heading, state+": crm_simulate", "pacelab", "times faster")
		}
		printHeading(heading...)
		for states := range slices.Chunk(inputs, len(heading)/3) {
			row := []string{states[0].cluster()}
			for _, in := range states {
				cells, err := b.compare(in, mode)
				if err != nil {
					return err
				}
				row = append(row, cells...)
			}
			printRow(row...)
		}
	}
	if b.suite == "" {
		return nil
	}
	return b.printSuite()
}

// compare gives the times of both programs. Their ratio is followed by that of the first runs of turns, and of the slowest release.
func (b *bench) compare(in input, mode string) (cells []string, _ error) {
	file, err := in.save(b.scratch)
	if err != nil {
		return nil, err
	}
	reference, ours := b.simulation("reference", mode, file, b.reference), b.simulation("ours", mode, file, b.pacelab, "simulate")
	contenders := []*contender{reference, ours}
	if b.releases {
		for _, r := range release.Known() {
			contenders = append(contenders, b.simulation("release", mode, file, b.pacelab, "simulate", "--release", r.String()))
		}
	}
	if err := b.race(contenders...); err != nil {
		return nil, err
	}
	theirs := reference.median()
	ratios := timesFaster(theirs, ours.median()) + " / " + timesFaster(theirs, median(ours.firsts))
	if b.releases {
		slowest := slices.MaxFunc(contenders[2:], func(a, b *contender) int { return byTime(a.median(), b.median()) })
		ratios += " / " + timesFaster(theirs, slowest.median())
	}
	remark, err := b.compareOutputs(reference, ours)
	return []string{theirs.String(), ours.median().String(), ratios + remark}, err
}

// compareOutputs has nothing to remark if they are the same.
func (b *bench) compareOutputs(reference, ours *contender) (remark string, _ error) {
	if reference.median().Capped || ours.median().Capped {
		return ", not compared", nil
	}
	want, wantErr := reference.output()
	got, gotErr := ours.output()
	if err := errors.Join(wantErr, gotErr); err != nil || bytes.Equal(want, got) {
		return "", err
	}
	b.differs = true
	return ", **outputs differ**", nil
}

// printSuite times "pacelab test" against the two runs a case that Pacemaker's own test runner makes, both on all processors.
func (b *bench) printSuite() error {
	files, err := filepath.Glob(filepath.Join(b.suite, "xml", "*.xml"))
	if err != nil || len(files) == 0 {
		return fmt.Errorf("%s holds no xml/NAME.xml", b.suite)
	}
	ours := b.contender("ours", b.pacelab, "test", b.suite)
	if err := b.race(ours); err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(runtime.NumCPU())
	start := time.Now()
	for _, file := range files {
		saved := filepath.Join(b.scratch, filepath.Base(file))
		for _, flags := range [][]string{{"-sSQ", "-D", saved + ".dot", "-G", saved + ".graph"}, {"-S"}} {
			group.Go(func() error {
				cmd := exec.Command(b.reference, append(flags, "-x", file)...)
				cmd.Env = b.environment()
				if err := cmd.Run(); err != nil {
					return fmt.Errorf("%s: %w", cmd, err)
				}
				return nil
			})
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	theirs, mine := measurement{Time: time.Since(start)}, ours.median()
	printHeading("suite", "crm_simulate", "`pacelab test`", "times faster")
	printRow(fmt.Sprintf("%d regression cases", len(files)), theirs.duration(), mine.String(), timesFaster(theirs, mine))
	return nil
}
