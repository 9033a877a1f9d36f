package harness

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/place"
	"example.org/pacelab/scheduler/release"
)

var errChecksNothing = errors.New("the scenario checks nothing: add an expect line, or name a transition or settle")

// scenario is a script, with what its runs under each release share.
type scenario struct {
	ctx      context.Context
	options  Options
	language language
	place    place.Place
	script   *script
}

func scenarioTest(file string) test {
	at := place.Of(file)
	return test{name: at.Name, file: file, run: func(ctx context.Context, options Options, result *Result) {
		text, err := readScenario(file)
		if err == nil {
			err = (&scenario{ctx: ctx, options: options, place: at}).test(text, result)
		}
		if err != nil {
			result.fail(failureOf(err))
		}
	}}
}

func (sc *scenario) test(text string, result *Result) (err error) {
	if sc.language, err = sc.options.language(); err != nil {
		return err
	}
	result.sources.script = text
	var faults []Failure
	if sc.script, faults = parseScript(text, sc.language); faults != nil {
		for _, fault := range faults {
			result.fail(fault)
		}
		return nil
	} else if !checksAnything(sc.script.statements) {
		return errChecksNothing
	}
	defer func() {
		if result.Status == Failed {
			result.Comment = sc.script.comment()
		}
	}()
	golden, err := openGoldenFiles(sc.place)
	if err != nil {
		return err
	}
	golden.expectSteps(sc.script)
	w, err := sc.options.workspaces.take(sc.script.forTestscript())
	if err != nil {
		return err
	}
	if len(sc.options.Commands) > 0 {
		defer w.remove() // They can leave files in it.
	} else {
		defer sc.options.workspaces.giveBack(w)
	}

	releases := sc.releasesToRun(golden)
	runs := make([]Result, len(releases))
	for i, r := range releases {
		runs[i] = *result
		if err := sc.run(w, golden, r, &runs[i]); err != nil {
			return err
		}
		sc.excuse(w, golden, r, &runs[i])
	}
	*result = combine(runs, releases)
	// What a failed scenario did is not to be taken as right.
	if result.Status == Skipped || (result.Status == Failed && sc.options.Update) {
		return nil
	}
	return golden.tidy(sc.options.Update, result)
}

func (sc *scenario) run(w workspace, golden *goldenFiles, r release.Release, result *Result) error {
	if !checksAnything(sc.script.under(r)) {
		result.Status, result.Reason = Skipped, fmt.Sprintf("checks nothing under %s", r)
		return nil
	}
	s := &session{scenario: sc, release: r, golden: goldenCheck{golden, r}, result: result}
	return s.interpret(w)
}

// releasesToRun are those that the options ask for, or else the scenario's own. An update of that
// renews the other releases that have golden files too, which a change to the scenario would outdate.
func (sc *scenario) releasesToRun(golden *goldenFiles) []release.Release {
	if asked := sc.options.releases(); asked != nil {
		return asked
	}
	all := sc.script.releases()
	own := all[0]
	return slices.DeleteFunc(all, func(r release.Release) bool { return r != own && (!sc.options.Update || !golden.hasOwnFile(r)) })
}

// excuse skips a scenario that failed on a program only because it is about another release: it holds
// for its own, and our scheduler fails it too when it decides as the program's.
func (sc *scenario) excuse(w workspace, golden *goldenFiles, r release.Release, result *Result) {
	own := sc.script.ownRelease()
	if result.Status != Failed || sc.script.release == nil || r == own || result.Worst().Class.rank() >= EngineHangs.rank() ||
		len(sc.options.Releases) > 0 || sc.options.Update {
		return
	}
	ours := *sc
	ours.options.Engine = engine.Builtin{}
	ends := func(r release.Release, status Status) bool {
		trial := Result{Status: Passed}
		return ours.run(w, golden, r, &trial) == nil && trial.Status == status
	}
	if ends(own, Passed) && ends(r, Failed) {
		*result = Result{Name: result.Name, File: result.File, Status: Skipped,
			Reason: fmt.Sprintf("it is about Pacemaker %s, and %s is known to decide otherwise", own, r)}
	}
}

// combine makes one result of a scenario's runs under several releases. A failure that they share is given once.
func combine(runs []Result, releases []release.Release) Result {
	if len(runs) == 1 {
		return runs[0]
	}
	first := func(status Status) int {
		return slices.IndexFunc(runs, func(r Result) bool { return r.Status == status })
	}
	if first(Failed) < 0 {
		return runs[max(first(Passed), 0)]
	}
	combined := runs[first(Failed)]
	combined.Failures = nil
	for i, run := range runs {
		for _, failure := range run.Failures {
			at := slices.IndexFunc(combined.Failures, func(f Failure) bool {
				return f.Source == failure.Source && f.Message == failure.Message && slices.Equal(f.Details, failure.Details)
			})
			if at < 0 {
				at, combined.Failures = len(combined.Failures), append(combined.Failures, failure)
			}
			combined.Failures[at].Releases = append(combined.Failures[at].Releases, releases[i].String())
		}
	}
	for i, failure := range combined.Failures {
		if len(failure.Releases) == len(runs) {
			combined.Failures[i].Releases = nil
		}
	}
	return combined
}
