//go:build linux

package main

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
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

func (b *bench) printComparison(inputs []input) error {
	fmt.Println("| input | mode | crm_simulate | pacelab | times faster | share of memory | outputs |\n|---|---|--:|--:|--:|--:|---|")
	for _, in := range inputs {
		file, err := in.save(b.scratch)
		if err != nil {
			return err
		}
		for mode := range strings.SplitSeq(b.modes, ",") {
			reference, ours := b.simulation("reference", mode, file, b.reference), b.simulation("ours", mode, file, b.pacelab, "simulate")
			if err := b.race(reference, ours); err != nil {
				return err
			}
			verdict, err := b.verdict(reference, ours)
			if err != nil {
				return err
			}
			theirs, mine := reference.median(), ours.median()
			fmt.Printf("| %s | %s | %s | %s | %s%.0f | %.0f%% | %s |\n", in, modeLabel(mode), theirs, mine,
				theirs.atLeast(), ratio(theirs.Time, mine.Time), 100*ratio(mine.PeakKiB, theirs.PeakKiB), verdict)
		}
	}
	if b.suite == "" {
		return nil
	}
	return b.printSuite()
}

func (b *bench) verdict(reference, ours *contender) (string, error) {
	if reference.median().Capped || ours.median().Capped {
		return "not compared", nil
	}
	want, wantErr := reference.output()
	got, gotErr := ours.output()
	if err := errors.Join(wantErr, gotErr); err != nil || bytes.Equal(want, got) {
		return "same", err
	}
	b.differs = true
	return "**differ**", nil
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
	fmt.Printf("| %d regression cases | `test` | %s | %s | %.0f | | as expected |\n", len(files), theirs, mine, ratio(theirs.Time, mine.Time))
	return nil
}

func (b *bench) printScaling(inputs []input) error {
	const factor = 10
	fmt.Println("| input | mode | as it is | ten times the size | time | memory | output |\n|---|---|--:|--:|--:|--:|--:|")
	for _, in := range inputs {
		if in.shape.Name == "small" {
			continue
		}
		larger := in
		larger.size *= factor
		file, err := in.save(b.scratch)
		largerFile, largerErr := larger.save(b.scratch)
		if err := errors.Join(err, largerErr); err != nil {
			return err
		}
		for mode := range strings.SplitSeq(b.modes, ",") {
			small, large := b.simulation("small", mode, file, b.pacelab, "simulate"), b.simulation("large", mode, largerFile, b.pacelab, "simulate")
			if err := b.race(small, large); err != nil {
				return err
			}
			before, after := small.median(), large.median()
			growth := "not compared"
			if !before.Capped && !after.Capped {
				output, err := small.output()
				largerOutput, largerErr := large.output()
				if err := errors.Join(err, largerErr); err != nil {
					return err
				}
				growth = fmt.Sprintf("×%.1f", ratio(len(largerOutput), len(output)))
			}
			fmt.Printf("| %s | %s | %s | %s | %s×%.1f | ×%.1f | %s |\n", in, modeLabel(mode), before, after,
				after.atLeast(), ratio(after.Time, before.Time), ratio(after.PeakKiB, before.PeakKiB), growth)
		}
	}
	return nil
}
