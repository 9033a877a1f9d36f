package engine

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

// The error of a [Program] wraps one of these if it did not end well.
var (
	ErrCrashed = errors.New("crashed")
	ErrHung    = errors.New("hung")
	ErrRefused = errors.New("failed")
)

// environment is what a run needs for its answer to be the same on any machine.
func environment(zone string) []string { return []string{"TZ=" + cmp.Or(zone, "UTC"), "LC_ALL=C"} }

// zoneOf gives the zone of a date as TZ does, which counts westwards. It is empty for UTC.
func zoneOf(date time.Time) string {
	if _, east := date.Zone(); east != 0 {
		return date.In(time.FixedZone("", -east)).Format("LOCAL-07:00:00")
	}
	return ""
}

func (p *Program) run(ctx context.Context, shadowDir string, args ...string) ([]byte, error) {
	limited, cancel := context.WithTimeout(ctx, p.timeout)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(limited, p.path, args...)
	cmd.Env = append(append(os.Environ(), "CIB_shadow_dir="+shadowDir), environment(p.zone)...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	cmd.WaitDelay = time.Second
	killAsGroup(cmd)
	err := cmd.Run()
	switch {
	case err == nil:
		return stdout.Bytes(), nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil:
		err = fmt.Errorf("%w: no answer in %s", ErrHung, p.timeout)
	case cmd.ProcessState != nil && isCrash(cmd.ProcessState.ExitCode(), stderr.String()):
		err = fmt.Errorf("%w: %w", ErrCrashed, err)
	default:
		err = fmt.Errorf("%w: %w", ErrRefused, err)
	}
	return nil, fmt.Errorf("%s %w%s", p.path, err, lastLines(stderr.String()))
}

// isCrash knows a signal, also where a wrapper script passes it on as 128 and its number, and a sanitizer's report.
// Pacemaker's own exit statuses between 128 and 190 are unused.
func isCrash(status int, stderr string) bool {
	const signalled, bySignal, signals = -1, 128, 32
	return status == signalled || (status > bySignal && status < bySignal+signals) || strings.Contains(stderr, "Sanitizer: ")
}

// lastLines returns the end of a program's messages, each after a newline.
func lastLines(stderr string) string {
	const limit = 20
	lines := strings.Split("\n"+strings.TrimSpace(stderr), "\n")[1:]
	return strings.TrimSuffix("\n"+strings.Join(lines[max(0, len(lines)-limit):], "\n"), "\n")
}
