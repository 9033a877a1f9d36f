package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"example.org/pacelab/harness/crmsimulate"
)

// verdict is how the comparison on one input came out.
type verdict uint8

const (
	same verdict = iota
	differs
	aborted // crm_simulate died or hung, so there is nothing to compare with
	refused // both found the input invalid
	verdictCount
)

type comparison struct {
	verdict           verdict
	headline, details string
}

// patience is how long crm_simulate may take on one input.
const patience = time.Minute

// outputs is what one program made of an input.
type outputs struct {
	folder         string
	status         int
	stdout, stderr bytes.Buffer
}

func (c *campaign) withFiles(arguments []string, o *outputs) []string {
	arguments = append(slices.Clip(arguments), "-D", filepath.Join(o.folder, "dot"), "-G", filepath.Join(o.folder, "graph"))
	if c.inject {
		arguments = append(arguments, "-O", filepath.Join(o.folder, "cib"))
	}
	return arguments
}

func (c *campaign) compare(ctx context.Context, arguments []string) (comparison, error) {
	var want, got outputs
	for _, o := range []*outputs{&want, &got} {
		folder, err := os.MkdirTemp("", "pacelab-outputs-")
		if err != nil {
			return comparison{}, err
		}
		defer os.RemoveAll(folder)
		o.folder = folder
	}
	start := time.Now()
	if err := c.runReference(ctx, arguments, &want); err != nil {
		return comparison{}, err
	}
	if crash := c.runOurs(ctx, arguments, &got); crash != "" {
		headline, _, _ := strings.Cut(crash, "\n")
		return comparison{differs, headline, crash}, nil
	}
	switch {
	case want.status < 0:
		return comparison{aborted, "crm_simulate aborted", want.stderr.String()}, nil
	case want.status > 1 && want.status == got.status:
		return comparison{refused, "refused by both", want.stderr.String()}, nil
	case want.status != got.status:
		return comparison{differs, fmt.Sprintf("exit status %d, not %d", got.status, want.status), want.stderr.String() + got.stderr.String()}, nil
	}
	return c.difference(&want, &got, start), nil
}

func (c *campaign) runReference(ctx context.Context, arguments []string, o *outputs) error {
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	cmd := exec.CommandContext(limited, c.reference, c.withFiles(arguments, o)...)
	cmd.Env = append(os.Environ(), "TZ=UTC", "LC_ALL=C", "CIB_shadow_dir="+o.folder)
	cmd.Stdout, cmd.Stderr = &o.stdout, &o.stderr
	err := cmd.Run()
	if exited, ok := errors.AsType[*exec.ExitError](err); ok {
		o.status = exited.ExitCode()
		return ctx.Err()
	}
	return err
}

func (c *campaign) runOurs(ctx context.Context, arguments []string, o *outputs) (crash string) {
	defer func() {
		if cause := recover(); cause != nil {
			crash = fmt.Sprintf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	command := crmsimulate.Command{Name: crmsimulate.Name, Stdout: &o.stdout, Stderr: &o.stderr, Clock: time.Now().UTC()}
	o.status = command.Run(ctx, c.withFiles(arguments, o))
	return ""
}

func (c *campaign) difference(want, got *outputs, start time.Time) comparison {
	var result comparison
	var differing []string
	wanted, made := c.parts(want, start), c.parts(got, start)
	for _, name := range []string{"scores", "summary", "dot", "graph", "cib"} {
		if wanted[name] != made[name] {
			differing = append(differing, name)
			result.verdict = differs
			result.details += udiff.Unified(name+" of crm_simulate", name+" of pacelab", wanted[name], made[name])
		}
	}
	result.headline = strings.Join(differing, " ")
	return result
}

// parts returns the texts to compare, by name. A file that was not written is empty.
func (c *campaign) parts(o *outputs, start time.Time) map[string]string {
	parts := map[string]string{}
	for _, name := range []string{"dot", "graph", "cib"} {
		text, _ := os.ReadFile(filepath.Join(o.folder, name))
		parts[name] = string(text)
	}
	var scores, summary strings.Builder
	for line := range strings.Lines(o.stdout.String()) {
		if strings.Contains(line, " allocation score on ") || strings.Contains(line, " promotion score ") {
			scores.WriteString(line)
		} else {
			summary.WriteString(line)
		}
	}
	// Results are recorded at the time of the wall clock.
	var times []string
	for second := start.Unix() - 1; second <= time.Now().Unix(); second++ {
		times = append(times, strconv.FormatInt(second, 10), "NOW", time.Unix(second, 0).UTC().Format(time.ANSIC), "NOW")
	}
	timeless := strings.NewReplacer(times...)
	parts["scores"], parts["summary"], parts["cib"] = scores.String(), timeless.Replace(summary.String()), timeless.Replace(parts["cib"])
	if !c.exact {
		for _, name := range []string{"scores", "dot", "cib"} {
			parts[name] = strings.Join(slices.Sorted(strings.Lines(parts[name])), "")
		}
	}
	return parts
}
