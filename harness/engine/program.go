package engine

import (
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

	"example.org/pacelab/internal/readback"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// DefaultTimeout is how long one run of a program may take.
const DefaultTimeout = time.Minute

// Program is a crm_simulate of Pacemaker 2.1 or later, run once for each transition.
type Program struct {
	path    string
	release Release // zero if it did not say
	timeout time.Duration
	zone    string // as TZ gives it; empty for UTC
	valid   *validated
}

// Open finds a crm_simulate program and asks for its release. It is an error if the program does not work: it
// refuses even an empty cluster, as a build does that lacks its libraries or schemas. A zero timeout means [DefaultTimeout].
func Open(ctx context.Context, name string, timeout time.Duration) (*Program, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return nil, fmt.Errorf("engine %s: %w", name, errors.Unwrap(err))
	}
	p := &Program{path: path, timeout: cmp.Or(timeout, DefaultTimeout), valid: &validated{}}
	version, _ := p.run(ctx, os.TempDir(), "--version") // A wrapper need not know this option.
	if match := regexp.MustCompile(`Pacemaker (\d+)\.(\d+)(?:\.(\d+))?`).FindSubmatch(version); match != nil {
		for i, number := range match[1:] {
			p.release[i], _ = strconv.Atoi(string(number))
		}
	}
	_, err = p.Schedule(ctx, cib.NewAs(p.release.Rules()))
	// A Pacemaker that starts, and then crashes or hangs, has a bug for the tests to report.
	hasBug := p.release != Release{} && (errors.Is(err, ErrCrashed) || errors.Is(err, ErrHung))
	if err != nil && !hasBug {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("the engine does not work, even on an empty cluster: %w", err))
	}
	return p, nil
}

// Release implements [Engine]. A program that does not tell its release is taken for 3.0.0.
func (p *Program) Release() Release { return cmp.Or(p.release, Builtin{}.Release()) }

func (p *Program) String() string {
	switch rules := p.release.Rules(); {
	case p.release == Release{}:
		return fmt.Sprintf("%s (release unknown, taken for %s)", p.path, rules)
	case !rules.IsKnown():
		return fmt.Sprintf("%s (Pacemaker %s, taken for %s)", p.path, p.release, rules.Nearest())
	}
	return fmt.Sprintf("%s (Pacemaker %s)", p.path, p.release)
}

// Output is what a run of crm_simulate printed and saved.
type Output struct{ Stdout, Dot, Graph []byte }

// scheduleOptions have a program print all that a transition holds. -V numbers the actions of the dot file, which joins them to the graph's.
func scheduleOptions() []string { return []string{"-R", "-s", "-U", "-V"} }

// Schedule implements [Engine].
func (p *Program) Schedule(ctx context.Context, c *cib.CIB) (*transition.Transition, error) {
	dir, err := os.MkdirTemp("", "pacelab-engine-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	input := filepath.Join(dir, "input.xml")
	data, err := p.input(c)
	if err != nil {
		return nil, err
	}
	data, accept := p.valid.spare(data, p.release)
	if err := os.WriteFile(input, data, 0o600); err != nil {
		return nil, err
	}
	output, err := p.in(c.Date()).save(ctx, dir, input, scheduleOptions()...)
	if err != nil {
		return nil, err
	}
	accept()
	t, err := readback.Transition(output.Stdout, output.Dot, output.Graph)
	if err != nil {
		return nil, fmt.Errorf("cannot read the output of %s: %w", p.path, err)
	}
	t.Date, _ = strconv.ParseInt(c.Header.ExecutionDate, 10, 64) // Without one, the program read its clock.
	return t, nil
}

// in returns the program as it runs in the zone of a date.
func (p *Program) in(date time.Time) *Program {
	zoned := *p
	zoned.zone = zoneOf(date)
	return &zoned
}

// input is the XML that the program is given. Stamps that it would refuse as too new are replaced.
func (p *Program) input(c *cib.CIB) ([]byte, error) {
	c, err := scheduler.ForAssumedMasking(c)
	if err != nil {
		return nil, err
	}
	rules, header := p.release.Rules(), c.Header
	newest := rules.Stamps()
	number := func(schema string) string { return strings.TrimPrefix(schema, "pacemaker-") }
	switch known := release.Known(); {
	case known[len(known)-1].Before(rules):
		// It knows all that we do.
	case rules.Before(known[0]) && value.CompareVersions(header.FeatureSet, newest.FeatureSet) >= 0:
		// Its own stamps are not known, only that they are older than these.
		header.Schema, header.FeatureSet = "none", "3.10.0" // that of 2.1.0
	default:
		if value.CompareVersions(number(header.Schema), number(newest.Schema)) > 0 {
			header.Schema = "none"
		}
		if value.CompareVersions(header.FeatureSet, newest.FeatureSet) > 0 {
			header.FeatureSet = newest.FeatureSet
		}
	}
	if header != c.Header {
		c = c.Clone()
		c.Header = header
	}
	return c.Bytes(), nil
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

func arguments(input, dot, graph string, more []string) []string {
	return append([]string{"-x", input, "-D", dot, "-G", graph}, more...)
}

func (p *Program) save(ctx context.Context, dir, input string, args ...string) (output Output, err error) {
	dot, graph := filepath.Join(dir, "graph.dot"), filepath.Join(dir, "graph.xml")
	output.Stdout, err = p.run(ctx, dir, arguments(input, dot, graph, args)...)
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
