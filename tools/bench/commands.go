//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// files are the forms of one cluster that the commands read, and the folder in which they write.
type files struct{ cold, failed, pasted, out string }

// command is one that is built on the scheduler.
type command struct {
	name      string
	arguments func(files) []string
}

var commands = []command{
	{"simulate", func(f files) []string {
		return []string{"simulate", "-R", "-G", filepath.Join(f.out, "graph.xml"), "-x", f.failed}
	}},
	{"why", func(f files) []string { return []string{"why", f.failed} }},
	{"diff", func(f files) []string { return []string{"diff", f.cold, f.failed} }},
	{"add", func(f files) []string { return []string{"add", f.failed, "--dir", f.out, "--name", "bench/case"} }},
	{"reduce", func(f files) []string {
		return []string{"reduce", f.failed, "--keep", "fence node2", "-o", filepath.Join(f.out, "reduced.xml")}
	}},
	{"export", func(f files) []string {
		return []string{"export", f.failed, "-o", filepath.Join(f.out, "exported.xml")}
	}},
	{"pasted", func(f files) []string { return []string{"why", f.pasted} }},
	{"check", func(f files) []string { return []string{"check", f.cold} }},
}

func (c command) canRun(f files) bool { return !slices.Contains(c.arguments(f), "") }

// chosenCommands are those that -only names, or else all but one. It begins their table.
func (b *bench) chosenCommands(except string) (chosen []command, _ error) {
	names, heading := strings.Split(b.only, ","), []string{"cluster"}
	for _, c := range commands {
		if slices.Contains(names, c.name) || (b.only == "" && c.name != except) {
			chosen, heading = append(chosen, c), append(heading, c.name)
		}
	}
	if b.only != "" && len(chosen) != len(names) {
		return nil, fmt.Errorf("-only %s names a command that is not timed", b.only)
	}
	printHeading(heading...)
	return chosen, nil
}

// clusters has one input for each, whatever its states.
func clusters(inputs []input) []input {
	return slices.CompactFunc(inputs, func(a, b input) bool { return a.cluster() == b.cluster() })
}

// prepare writes a cluster in all its forms. Pasted text is what a user would mail: the pcs commands that build it.
func (b *bench) prepare(in input) (f files, err error) {
	f.pasted, f.out = filepath.Join(b.scratch, in.cluster()+".txt"), filepath.Join(b.scratch, "out")
	var failedErr error
	f.cold, err = input{in.shape, in.size, false}.save(b.scratch)
	f.failed, failedErr = input{in.shape, in.size, true}.save(b.scratch)
	if err := errors.Join(err, failedErr); err != nil || (b.only != "" && !strings.Contains(b.only, "pasted")) {
		return f, err
	}
	text, err := exec.Command(b.pacelab, "export", f.cold, "--as", "pcs", "--no-scrub", "-o", "-").Output()
	if _, refused := errors.AsType[*exec.ExitError](err); refused {
		f.pasted = "" // pcs cannot say everything.
		return f, nil
	} else if err != nil {
		return f, err
	}
	return f, os.WriteFile(f.pasted, text, 0o600)
}

func (b *bench) running(program string, c command, f files) *contender {
	run := b.contender(c.name, append([]string{program}, c.arguments(f)...)...)
	run.folder = f.out
	return run
}

// printCommands times each command on each cluster, and then perhaps the same of another build.
func (b *bench) printCommands(inputs []input) error {
	chosen, err := b.chosenCommands("")
	if err != nil {
		return err
	}
	for _, in := range clusters(inputs) {
		f, err := b.prepare(in)
		if err != nil {
			return err
		}
		row := []string{in.cluster()}
		for _, c := range chosen {
			if !c.canRun(f) {
				row = append(row, "none")
				continue
			}
			builds := []*contender{b.running(b.pacelab, c, f)}
			if b.beside != "" {
				builds = append(builds, b.running(b.beside, c, f))
			}
			if err := b.race(builds...); err != nil {
				return err
			}
			cell := builds[0].median().String()
			for _, other := range builds[1:] {
				cell += fmt.Sprintf(" against %s: %s times faster", other.median(), timesFaster(other.median(), builds[0].median()))
			}
			row = append(row, cell)
		}
		printRow(row...)
	}
	return nil
}

// printScaling gives each command's time, and the factors by which its time and its memory grow at ten times the size.
// It takes the fastest runs, since the median of a few long ones would be mostly noise.
func (b *bench) printScaling(inputs []input) error {
	const factor = 10
	chosen, err := b.chosenCommands("check") // which tries each event on each resource
	if err != nil {
		return err
	}
	for _, in := range clusters(inputs) {
		usual, err := b.prepare(in)
		larger, largerErr := b.prepare(input{shape: in.shape, size: factor * in.size})
		if err := errors.Join(err, largerErr); err != nil {
			return err
		}
		row := []string{in.cluster()}
		for _, c := range chosen {
			if !c.canRun(usual) {
				row = append(row, "none")
				continue
			}
			small, large := b.running(b.pacelab, c, usual), b.running(b.pacelab, c, larger)
			if err := b.race(small, large); err != nil {
				return err
			}
			row = append(row, growth(small.fastest(), large.fastest()))
		}
		printRow(row...)
	}
	return nil
}

func growth(before, after measurement) string {
	if after.Refused {
		return before.duration() + ", refused"
	}
	return fmt.Sprintf("%s, %s×%.1f, ×%.0f", before.duration(), after.atLeast(), ratio(after.Time, before.Time), ratio(after.PeakKiB, before.PeakKiB))
}
