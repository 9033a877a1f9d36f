package engine

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// DefaultTimeout is how long one run of a program may take.
const DefaultTimeout = time.Minute

// Program is a crm_simulate of Pacemaker 2.1 or later, run once for each transition.
type Program struct {
	path    string
	release Release
	timeout time.Duration
	zone    string // as TZ gives it; empty for UTC
}

// Open finds a crm_simulate program and asks for its release. A zero timeout means [DefaultTimeout].
func Open(ctx context.Context, name string, timeout time.Duration) (*Program, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return nil, fmt.Errorf("engine %s: %w", name, errors.Unwrap(err))
	}
	p := &Program{path: path, timeout: cmp.Or(timeout, DefaultTimeout)}
	// A program that cannot tell its release is taken for a current one. If it is
	// broken, each test then fails with what it printed.
	p.release = Builtin{}.Release()
	if version, err := p.run(ctx, os.TempDir(), "--version"); err == nil {
		if match := regexp.MustCompile(`Pacemaker (\d+\.\d+(\.\d+)?)`).FindSubmatch(version); match != nil {
			p.release, err = ParseRelease(string(match[1]))
			return p, err
		}
	}
	return p, ctx.Err()
}

// Release implements [Engine].
func (p *Program) Release() Release { return p.release }

func (p *Program) String() string { return fmt.Sprintf("%s (Pacemaker %s)", p.path, p.release) }

// Output is what a run of crm_simulate printed and saved.
type Output struct{ Stdout, Dot, Graph []byte }

// Schedule implements [Engine].
func (p *Program) Schedule(ctx context.Context, c *cib.CIB) (*transition.Transition, error) {
	dir, err := os.MkdirTemp("", "pacelab-engine-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	input := filepath.Join(dir, "input.xml")
	given, err := scheduler.ForAssumedMasking(c)
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(input, p.adapt(given).Bytes(), 0o600); err != nil {
		return nil, err
	}
	// -V numbers the actions of the dot file, which joins them to the graph's.
	output, err := p.in(c.Date()).save(ctx, dir, input, "-R", "-s", "-U", "-V")
	if err != nil {
		return nil, err
	}
	t, err := output.parse()
	if err != nil {
		return nil, fmt.Errorf("cannot read the output of %s: %w", p.path, err)
	}
	t.Date, _ = strconv.ParseInt(c.Header.ExecutionDate, 10, 64) // Without one, the program read its clock.
	return t, nil
}

// in returns the program as it runs in the zone of a date.
func (p *Program) in(date time.Time) *Program {
	_, east := date.Zone()
	zoned := *p
	zoned.zone = date.In(time.FixedZone("", -east)).Format("LOCAL-07:00:00") // TZ counts westwards
	return &zoned
}

// adapt relabels a CIB for a release that would refuse today's schema and feature set.
func (p *Program) adapt(c *cib.CIB) *cib.CIB {
	if !p.release.Before(Release{3}) {
		return c
	}
	c = c.Clone()
	c.Header.Schema, c.Header.FeatureSet = "none", "3.10.0" // that of 2.1.0
	return c
}

// Run runs the program on a file with further arguments, and has it save its graph in both forms.
func (p *Program) Run(ctx context.Context, input string, args ...string) (Output, error) {
	dir, err := os.MkdirTemp("", "pacelab-engine-")
	if err != nil {
		return Output{}, err
	}
	defer os.RemoveAll(dir)
	return p.save(ctx, dir, input, args...)
}

func (p *Program) save(ctx context.Context, dir, input string, args ...string) (output Output, err error) {
	dot, graph := filepath.Join(dir, "graph.dot"), filepath.Join(dir, "graph.xml")
	output.Stdout, err = p.run(ctx, dir, append([]string{"-x", input, "-D", dot, "-G", graph}, args...)...)
	if err != nil {
		return output, err
	}
	if output.Dot, err = os.ReadFile(dot); err == nil {
		output.Graph, err = os.ReadFile(graph)
	}
	if err != nil {
		return output, fmt.Errorf("%s saved no graph: is it a crm_simulate?", p.path)
	}
	return output, nil
}

func (p *Program) run(ctx context.Context, shadowDir string, args ...string) ([]byte, error) {
	limited, cancel := context.WithTimeout(ctx, p.timeout)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(limited, p.path, args...)
	cmd.Env = append(os.Environ(), "CIB_shadow_dir="+shadowDir, "TZ="+cmp.Or(p.zone, "UTC"), "LC_ALL=C")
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
		err = fmt.Errorf("no answer in %s", p.timeout)
	}
	return nil, fmt.Errorf("%s failed: %w%s", p.path, err, lastLines(stderr.String()))
}

// lastLines returns the end of a program's messages, each after a newline.
func lastLines(stderr string) string {
	const limit = 20
	lines := strings.Split("\n"+strings.TrimSpace(stderr), "\n")[1:]
	return strings.TrimSuffix("\n"+strings.Join(lines[max(0, len(lines)-limit):], "\n"), "\n")
}
