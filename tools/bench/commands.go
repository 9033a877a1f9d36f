//go:build linux

package main

import (
	"errors"
	"fmt"
	"path/filepath"
)

// printCommands times the commands that are built on the scheduler, beside one run of it.
func (b *bench) printCommands(inputs []input) error {
	const claim = "fence node2"
	fmt.Println("| input | `simulate -R` | `why` | `diff` | `add` | `reduce` | `check` |\n|---|--:|--:|--:|--:|--:|--:|")
	for _, in := range inputs {
		if !in.failed || in.old {
			continue
		}
		cold := in
		cold.failed = false
		file, err := in.save(b.scratch)
		coldFile, coldErr := cold.save(b.scratch)
		if err := errors.Join(err, coldErr); err != nil {
			return err
		}
		added := filepath.Join(b.scratch, "added")
		commands := []*contender{
			b.contender("simulate", b.pacelab, "simulate", "-R", "-x", file),
			b.contender("why", b.pacelab, "why", file),
			b.contender("diff", b.pacelab, "diff", coldFile, file),
			b.contender("add", b.pacelab, "add", file, "--dir", added, "--name", "bench/case"),
			b.contender("reduce", b.pacelab, "reduce", file, "--keep", claim, "-o", filepath.Join(added, "reduced.xml")),
			b.contender("check", b.pacelab, "check", coldFile),
		}
		for _, c := range commands {
			c.folder = added
		}
		if err := b.race(commands...); err != nil {
			return err
		}
		fmt.Printf("| %s |", in)
		for _, c := range commands {
			m := c.median()
			m.PeakKiB = 0
			fmt.Printf(" %s |", m)
		}
		fmt.Println()
	}
	return nil
}
