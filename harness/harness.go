// Package harness runs scenarios: short scripts that build a cluster, put it
// through events, and check what a scheduler decides, against expect lines and
// golden files. [Reference] describes their language.
//
// [Run] is what "pacelab test" calls. [Test] runs the same code from a Go test:
//
//	func TestScenarios(t *testing.T) { harness.Test(t, []string{"scenarios"}, harness.Options{}) }
//
// testscript runs each scenario, and [Options.Commands] adds commands to those that it may use.
// [Play] takes a cluster through a scenario without checking anything.
//
// A scenario in a folder called scenarios keeps its golden files, and the inputs
// that it loads, in the testdata folder beside that one. Any other scenario
// keeps them in the testdata folder beside itself.
//
// A scenario is data. It cannot run a program, and reads nothing but its own
// archive and the test data.
package harness

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/scheduler/release"
)

// Options say how to run tests. The zero value runs them all on our own scheduler, and rewrites nothing.
type Options struct {
	// Engine is the scheduler under test; nil means [engine.Builtin].
	Engine engine.Engine
	// Releases are those to run each scenario under, such as all of [release.Known]. Without any, that is the release of
	// the Engine or, on our own scheduler, the one that the scenario names, or else 3.0.0.
	Releases []release.Release
	// Commands are further commands for scenarios, by name.
	Commands map[string]Command
	// Match selects tests by name, such as threads/clone-flapping; nil selects all.
	Match *regexp.Regexp
	// Update rewrites the golden files of scenarios whose expect lines hold, and removes stale ones.
	Update bool
	// Known are the tests whose failure does not count.
	Known Known
	// Keep is a folder in which to save the CIB of each step that fails, with any passwords that it holds. Empty keeps none.
	Keep string
	// Jobs is how many tests [Run] runs at once; 0 means one for each processor.
	Jobs int
	// KeepOutcomes fills in [Step.Outcome] for steps that pass too, at a cost in memory.
	KeepOutcomes bool
	// OnResult, if set, is given each result of [Run] in order, with the number of tests in all.
	OnResult func(result Result, total int)

	workspaces *workspaces
}

func (o Options) engine() engine.Engine { return cmp.Or(o.Engine, engine.Engine(engine.Builtin{})) }

// releases returns nil if each test is to run under its own.
func (o Options) releases() []release.Release {
	if len(o.Releases) > 0 {
		return o.Releases
	} else if _, ours := o.engine().(engine.Builtin); ours {
		return nil
	}
	return []release.Release{o.engine().Release().Rules()}
}

// test is a scenario, a case of a Pacemaker-style folder, or golden files left without a scenario.
type test struct {
	name, file string
	run        func(context.Context, Options, *Result)
}

func skippedTest(name, file, reason string) test {
	return test{name: name, file: file, run: func(_ context.Context, _ Options, result *Result) { result.Status, result.Reason = Skipped, reason }}
}

// Count says how many tests [Run] would run.
func Count(paths []string, options Options) (int, error) {
	tests, err := discover(paths, options)
	return len(tests), err
}

// Run runs the tests that paths hold. Each path is a scenario, a folder of
// scenarios at any depth, or a folder laid out like Pacemaker's cts/scheduler.
// A failed test is not an error; a path that holds no test is.
func Run(ctx context.Context, paths []string, options Options) (*Report, error) {
	tests, err := discover(paths, options)
	if err != nil {
		return nil, err
	}
	options.workspaces = &workspaces{}
	defer options.workspaces.remove()
	defer runtime.KeepAlive(ballastFor(len(tests)))
	start := time.Now()
	report := &Report{Engine: options.engine().String(), Results: make([]Result, 0, len(tests))}
	var (
		group    errgroup.Group
		mutex    sync.Mutex
		finished = make([]*Result, len(tests)+1) // the last stays nil
	)
	group.SetLimit(cmp.Or(options.Jobs, runtime.GOMAXPROCS(0)))
	for i := 0; i < len(tests) && ctx.Err() == nil; i++ {
		group.Go(func() error {
			result := tests[i].result(ctx, options)
			mutex.Lock()
			defer mutex.Unlock()
			finished[i] = &result
			for ctx.Err() == nil && finished[len(report.Results)] != nil {
				next := *finished[len(report.Results)]
				finished[len(report.Results)] = nil
				report.add(next)
				if options.OnResult != nil {
					options.OnResult(next, len(tests))
				}
			}
			return nil
		})
	}
	if err := cmp.Or(group.Wait(), ctx.Err()); err != nil {
		return nil, err
	}
	report.Seconds = time.Since(start).Seconds()
	return report, nil
}

func (t test) result(ctx context.Context, options Options) (result Result) {
	result = Result{Name: t.name, File: t.file, Status: Passed}
	defer func(start time.Time) {
		// A scheduler under development may panic; the other tests are still of use.
		if cause := recover(); cause != nil {
			result.fail(failureOf(fmt.Errorf("pacelab %w: panic: %v\n%s", engine.ErrCrashed, cause, debug.Stack())))
		}
		if ctx.Err() == nil {
			result.keepInputs(options)
		}
		options.Known.apply(&result)
		result.hideValues()
		result.Seconds = time.Since(start).Seconds()
	}(time.Now())
	t.run(ctx, options, &result)
	return result
}
