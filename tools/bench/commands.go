//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// printCommands times the commands that are built on the scheduler, beside one run of it.
func (b *bench) printCommands(inputs []input) error {
	const claim = "fence node2"
	fmt.Println("| input | `simulate -R` | `why` | `diff` | `add` | `reduce` | `export` | `why` on pasted text | `check` |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|")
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
		pasted := filepath.Join(b.scratch, "pasted.txt")
		if err := b.paste(coldFile, pasted); err != nil {
			return err
		}
		commands := []*contender{
			b.contender("simulate", b.pacelab, "simulate", "-R", "-x", file),
			b.contender("why", b.pacelab, "why", file),
			b.contender("diff", b.pacelab, "diff", coldFile, file),
			b.contender("add", b.pacelab, "add", file, "--dir", added, "--name", "bench/case"),
			b.contender("reduce", b.pacelab, "reduce", file, "--keep", claim, "-o", filepath.Join(added, "reduced.xml")),
			b.contender("export", b.pacelab, "export", file, "-o", filepath.Join(added, "exported.xml")),
			b.contender("pasted", b.pacelab, "why", pasted),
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

// paste writes a cluster as a user would mail it: the pcs commands that build it.
func (b *bench) paste(file, to string) error {
	text, err := exec.Command(b.pacelab, "export", file, "--as", "pcs", "--no-scrub", "-o", "-").Output()
	if err != nil {
		return fmt.Errorf("exporting %s: %w", file, err)
	}
	return os.WriteFile(to, text, 0o600)
}
