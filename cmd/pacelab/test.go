package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"syscall"

	"github.com/spf13/cobra"

	"example.org/pacelab/harness"
	"example.org/pacelab/internal/atomicfile"
	"example.org/pacelab/internal/cases/input"
	"example.org/pacelab/internal/page"
	"example.org/pacelab/scheduler/release"
)

type testFlags struct {
	options harness.Options
	run     string
	junit   *string
	known   knownFlags
	keep    *string
	verbose bool
	json    *bool
	html    *string
	engine  *engineFlags
}

func newTestCommand() *cobra.Command {
	var f testFlags
	cmd := &cobra.Command{
		Use:   "test [PATH...]",
		Short: "Run scenarios against their golden files",
		Long: `Run scenarios, checking their expect lines and golden files.

Each PATH is a scenario, a folder of scenarios, or a folder laid out like
Pacemaker's cts/scheduler. The default is "scenarios". To learn how to write a
scenario, run 'pacelab help scenarios'.`,
		Example: `  pacelab test
  pacelab test --run 'threads/clone' --verbose
  pacelab test --release 2.1.7
  pacelab test --update scenarios/threads/clone-flapping.txtar
  pacelab test --engine /usr/sbin/crm_simulate --known known.txt --junit report.xml`,
		Args: arguments(0, math.MaxInt),
		RunE: f.runTests,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.run, "run", "", "run only the tests whose name, such as threads/clone-flapping, matches `REGEX`")
	flags.BoolVar(&f.options.Update, "update", false, "rewrite golden files, and remove those of steps that are gone")
	flags.Func("release", "judge by the answers of Pacemaker `VERSION`, such as 2.1.7, or of all that pacelab knows in turn", f.setRelease)
	flags.StringVar(&f.known.file, "known", "", "do not count the failures that `FILE` lists: a test's name and a reason on each line")
	flags.BoolVar(&f.known.update, "update-known", false, "rewrite that file: add the tests that fail, and drop those that pass")
	f.keep = addOutputFlag(cmd, "keep", "save the CIB of each step that fails in `FOLDER` (default: pacelab/failures in the user's cache)")
	f.junit = addOutputFlag(cmd, "junit", "also write the results to `FILE` as JUnit XML")
	flags.IntVarP(&f.options.Jobs, "jobs", "j", 0, "run `N` tests at once (default: one for each processor)")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "list every test, with the decisions of each step")
	f.engine, f.json, f.html = addEngineFlags(cmd), addJSONFlag(cmd), addHTMLFlag(cmd)
	return cmd
}

func (f *testFlags) setRelease(text string) error {
	switch text {
	case "all":
		f.options.Releases = release.Known()
	case input.OwnRelease:
	default:
		named, err := release.Parse(text)
		f.options.Releases = []release.Release{named}
		return err
	}
	return nil
}

// newScenariosTopic is the page that 'pacelab help scenarios' shows.
func newScenariosTopic() *cobra.Command {
	topic := &cobra.Command{Use: "scenarios", Short: "The scenario language"}
	topic.SetHelpFunc(func(cmd *cobra.Command, _ []string) { fmt.Fprint(cmd.OutOrStdout(), harness.Reference()) })
	return topic
}

func (f *testFlags) runTests(cmd *cobra.Command, paths []string) (err error) {
	if f.options.Jobs < 0 {
		return errors.New("--jobs cannot be negative")
	}
	if atomicfile.HoldsOtherKind(*f.junit, "<testsuite") {
		return fmt.Errorf("%s exists and is not a JUnit report, so it is left as it is; --junit takes the name of the report to write", *f.junit)
	}
	if f.run != "" {
		if f.options.Match, err = regexp.Compile(f.run); err != nil {
			return fmt.Errorf("--run: %w", err)
		}
	}
	if f.options.Engine, err = f.engine.open(cmd); err != nil {
		return err
	}
	if f.options.Known, err = f.known.read(cmd); err != nil {
		return err
	}
	f.options.Keep = cmp.Or(*f.keep, defaultKeepFolder())
	if *f.html != "" {
		count, err := harness.Count(paths, f.options)
		if err != nil {
			return err
		}
		f.options.KeepOutcomes = page.DrawsEveryStep(count)
	}
	// When a reader such as head leaves, stop in good order, so that no engine or temporary file stays.
	ctx, stop := context.WithCancelCause(cmd.Context())
	defer stop(nil)
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	bar := newProgressBar(cmd, "testing")
	f.options.OnResult = func(result harness.Result, total int) {
		if text := result.Text(f.verbose); text != "" && !*f.json {
			_ = bar.Clear()
			if _, err := fmt.Fprint(cmd.OutOrStdout(), text); err != nil {
				stop(err)
			}
		}
		bar.ChangeMax(total)
		_ = bar.Add(1)
	}
	report, err := harness.Run(ctx, paths, f.options)
	_ = bar.Clear()
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	return f.conclude(cmd, report)
}

// defaultKeepFolder is the same from run to run, so that failures do not pile up. It is empty for a user without a home.
func defaultKeepFolder() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(cache, "pacelab", "failures")
}

func (f *testFlags) conclude(cmd *cobra.Command, report *harness.Report) error {
	if err := printResult(cmd, *f.json, report, func() string { return report.Overview() + report.String() + "\n" }, false); err != nil {
		return err
	}
	if *f.junit != "" {
		document, err := report.JUnit()
		if err != nil {
			return err
		}
		if err := atomicfile.Write(*f.junit, document, atomicfile.Public); err != nil {
			return err
		}
	}
	if err := savePage(*f.html, func() (page.Page, error) { return page.Tests(cmd.Context(), report) }); err != nil {
		return err
	}
	if f.known.update {
		return f.known.write(cmd, report)
	}
	if report.Failed > 0 {
		return errFinding
	}
	return nil
}
