package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"time"

	"example.org/pacelab/tools/mutate/fault"
)

// verdict is what became of a fault.
type verdict string

const (
	failed    verdict = "caught by a failure"
	crashed   verdict = "caught by a crash"
	hung      verdict = "caught by a hang"
	survived  verdict = "survived"
	unreached verdict = "not reached"
)

func (v verdict) caught() bool { return v != survived && v != unreached }

// runner is the instrumented program.
type runner struct{ program, work string }

// run runs scenarios with the given site broken; "" breaks none.
func (r runner) run(ctx context.Context, broken string, paths []string) ([]fault.Run, error) {
	list, _ := json.Marshal(paths)
	cmd := exec.CommandContext(ctx, r.program)
	// A runner that is ended leaves its temporary files behind.
	cmd.Env = append(os.Environ(), fault.Variable+"="+broken, "TMPDIR="+r.work)
	cmd.Stdin = bytes.NewReader(list)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%w: %s", err, bytes.TrimSpace(exit.Stderr))
	}
	var runs []fault.Run
	for line := range bytes.Lines(out) {
		var run fault.Run
		if json.Unmarshal(line, &run) == nil { // the last line may be cut short
			runs = append(runs, run)
		}
	}
	return runs, err
}

// survey is what the corpus does when nothing is broken.
type survey struct {
	passing  int
	failing  []string
	reaching map[int][]*fault.Run // by site, quickest first
}

func (r runner) survey(ctx context.Context, paths []string) (survey, error) {
	runs, err := r.run(ctx, "", paths)
	slices.SortFunc(runs, func(a, b fault.Run) int { return cmp.Compare(a.Seconds, b.Seconds) })
	s := survey{reaching: map[int][]*fault.Run{}}
	for _, run := range runs {
		if run.Failed {
			s.failing = append(s.failing, run.File)
			continue
		}
		s.passing++
		for _, number := range run.Reached {
			s.reaching[number] = append(s.reaching[number], &run)
		}
	}
	return s, err
}

// try plants one fault, and runs the scenarios that reach it.
func (r runner) try(ctx context.Context, s site, reaching []*fault.Run, grace time.Duration) (verdict, error) {
	if len(reaching) == 0 {
		return unreached, nil
	}
	const slowdown = 5
	var paths []string
	for _, run := range reaching {
		paths = append(paths, run.File)
		grace += time.Duration(slowdown * run.Seconds * float64(time.Second))
	}
	limited, cancel := context.WithTimeout(ctx, grace)
	defer cancel()
	runs, err := r.run(limited, strconv.Itoa(s.number), paths)
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil:
		return survived, nil
	case ctx.Err() != nil:
		return "", ctx.Err()
	case len(runs) > 0 && runs[len(runs)-1].Failed:
		return failed, nil
	case limited.Err() != nil:
		return hung, nil
	case exited && exit.ExitCode() != fault.ExitUnusable:
		return crashed, nil
	}
	return "", err
}
