//go:build linux

package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// Linux counts a parent's memory towards its child's peak, and this process holds large
// clusters. So each run is started by a fresh copy of it, which is given this flag.
const launcherFlag = "-launch"

// measurement is the cost of one run.
type measurement struct {
	Time    time.Duration
	PeakKiB int64
	Capped  bool
	// Refused says that the pasted text was past a limit.
	Refused bool
}

// launch runs LIMIT STDOUT PROGRAM ARGUMENT... and prints the measurement.
func launch(arguments []string) error {
	limit, err := time.ParseDuration(arguments[0])
	if err != nil {
		return err
	}
	stdout, err := os.Create(arguments[1])
	if err != nil {
		return err
	}
	defer stdout.Close()
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	cmd := exec.CommandContext(ctx, arguments[2], arguments[3:]...)
	var stderr strings.Builder // mostly notes, which matter only if it fails
	cmd.Stdout, cmd.Stderr = stdout, &stderr
	start := time.Now()
	err = cmd.Run()
	m := measurement{Time: time.Since(start), Capped: ctx.Err() != nil}
	// That is how these two say that they found something.
	found := cmd.ProcessState.ExitCode() == 1 && (arguments[3] == "diff" || arguments[3] == "check")
	m.Refused = strings.Contains(stderr.String(), "the limits for pasted text")
	if err != nil && !found && !m.Refused && (!m.Capped || cmd.ProcessState == nil) {
		return fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	m.PeakKiB = cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	return json.NewEncoder(os.Stdout).Encode(m)
}

// contender is a command to time. It writes its outputs to files whose names begin with its prefix.
type contender struct {
	prefix  string
	command []string
	runs    []measurement
	// firsts are the first run of each turn.
	firsts []measurement
	// folder, if any, is emptied before each run.
	folder string
}

func (b *bench) contender(name string, command ...string) *contender {
	return &contender{prefix: filepath.Join(b.scratch, name), command: command}
}

func (b *bench) environment() []string {
	return append(os.Environ(), "TZ=UTC", "LC_ALL=C", "CIB_shadow_dir="+b.scratch)
}

// race gives the contenders turns. A short run is repeated within its turn, since the first after
// another program's can be much slower: a virtual machine may have to fetch memory back from its host.
func (b *bench) race(contenders ...*contender) error {
	const turn, mostInTurn = 100 * time.Millisecond, 7
	longRun := 2 * time.Second
	if b.scaling {
		longRun = 10 * time.Second // A factor compares the best runs of two sizes, so both need several.
	}
	for range b.runs {
		for _, c := range contenders {
			if len(c.runs) > 0 && (c.runs[0].Capped || c.runs[0].Time > longRun) {
				continue
			}
			var spent time.Duration
			for i := 0; i < mostInTurn && spent < turn; i++ {
				m, err := b.measure(c)
				if err != nil {
					return err
				}
				if c.runs = append(c.runs, m); i == 0 {
					c.firsts = append(c.firsts, m)
				}
				spent += m.Time
			}
		}
	}
	return nil
}

func (b *bench) measure(c *contender) (m measurement, _ error) {
	self, err := os.Executable()
	if err != nil {
		return m, err
	}
	if c.folder != "" {
		if err := errors.Join(os.RemoveAll(c.folder), os.Mkdir(c.folder, 0o755)); err != nil {
			return m, err
		}
	}
	cmd := exec.Command(self, append([]string{launcherFlag, b.limit.String(), c.prefix + ".out"}, c.command...)...)
	cmd.Env, cmd.Stderr = b.environment(), os.Stderr
	report, err := cmd.Output()
	if err != nil {
		return m, err
	}
	err = json.Unmarshal(report, &m)
	return m, err
}

func byTime(a, b measurement) int { return cmp.Compare(a.Time, b.Time) }

func median(runs []measurement) measurement {
	return slices.SortedFunc(slices.Values(runs), byTime)[len(runs)/2]
}

func (c *contender) median() measurement  { return median(c.runs) }
func (c *contender) fastest() measurement { return slices.MinFunc(c.runs, byTime) }

// output returns all that the last run printed and saved.
func (c *contender) output() ([]byte, error) {
	printed, err := os.ReadFile(c.prefix + ".out")
	if err != nil || !slices.Contains(c.command, c.prefix+".graph") {
		return printed, err
	}
	graph, err := os.ReadFile(c.prefix + ".graph")
	return append(printed, graph...), err
}

// atLeast marks a figure that comes from a run that was cut short.
func (m measurement) atLeast() string {
	if m.Capped {
		return "over "
	}
	return ""
}

func (m measurement) duration() string {
	switch {
	case m.Refused:
		return "refused"
	case m.Time >= time.Second:
		return fmt.Sprintf("%s%.1f s", m.atLeast(), m.Time.Seconds())
	case m.Time >= 10*time.Millisecond:
		return fmt.Sprintf("%s%.0f ms", m.atLeast(), m.Time.Seconds()*1000)
	}
	return fmt.Sprintf("%s%.1f ms", m.atLeast(), m.Time.Seconds()*1000)
}

func (m measurement) String() string { return fmt.Sprintf("%s, %d MiB", m.duration(), m.PeakKiB/1024) }

func ratio[T time.Duration | int64 | int](a, b T) float64 { return float64(a) / float64(b) }
