package harness

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/testscript"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/place"
	"example.org/pacelab/internal/syntax/pcs"
	"example.org/pacelab/scheduler/simulate"
)

// session is a scenario in progress.
type session struct {
	ctx     context.Context
	options Options
	place   place.Place
	script  *script
	golden  *goldenFiles
	result  *Result

	next    int    // index of the statement that runs next
	source  Source // the one that is running
	cluster *simulate.Cluster
	editor  *pcs.Editor                 // nil until a pcs line needs it
	outcome *engine.Outcome             // of the last transition or settle
	planned map[simulate.Failure]Source // the fail lines that had to wait for their action
}

func scenarioTest(file string) test {
	at := place.Of(file)
	return test{name: at.Name, file: file, run: func(ctx context.Context, options Options, result *Result) {
		text, err := readScenario(file)
		if err == nil {
			s := &session{ctx: ctx, options: options, place: at, result: result}
			err = s.run(text)
		}
		if err != nil {
			result.fail(failureOf(err))
		}
	}}
}

func (s *session) run(text string) (err error) {
	s.result.sources.script = text
	var faults []Failure
	if s.script, faults = parseScript(text); faults != nil {
		s.result.Status, s.result.Failures = Failed, faults
		return nil
	}
	if s.golden, err = openGoldenFiles(s.place); err != nil {
		return err
	}
	if err := s.interpret(); err != nil || s.result.Status == Skipped {
		return err
	}
	switch {
	case !s.options.Update:
	case s.result.Status == Failed:
		return nil // what a failed scenario did is not to be taken as right
	default:
		err = s.golden.save(s.result)
	}
	s.golden.sweep(s.script.steps, s.options.Update, s.result)
	return err
}

// interpret has testscript run the statements.
func (s *session) interpret() error {
	dir, err := os.MkdirTemp("", "pacelab-scenario-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "scenario"+scenarioSuffix)
	if err := os.WriteFile(file, s.script.forTestscript(), 0o600); err != nil {
		return err
	}
	params := testscript.Params{Files: []string{file}, WorkdirRoot: dir, Cmds: map[string]func(*testscript.TestScript, bool, []string){}}
	for _, c := range commands() {
		params.Cmds[c.name] = func(ts *testscript.TestScript, negated bool, args []string) {
			ts.Check(s.execute(c, args, negated))
		}
	}
	var t standIn
	if stopped := t.catch(func() { testscript.RunT(&t, params) }); !stopped {
		s.reportUnmetFailures()
	} else if s.result.Status == Passed {
		return fmt.Errorf("testscript stopped\n%s", t.log.String())
	}
	return nil
}

// execute runs the next statement, and returns an error if the scenario cannot go on.
func (s *session) execute(c command, args []string, negated bool) error {
	s.source = s.script.statements[s.next].Source
	s.next++
	action, err := c.read(args, negated)
	if err == nil {
		err = action.run(s)
	}
	if skip, skipped := errors.AsType[skipError](err); skipped {
		s.result.Status, s.result.Reason = Skipped, skip.Error()
	} else if err != nil {
		s.fail(failureOf(err))
	}
	return err
}

// fail records a failure of the running statement. The scenario goes on.
func (s *session) fail(failure Failure) {
	failure.Source = s.source
	s.result.fail(failure)
}

// begin replaces the cluster.
func (s *session) begin(cluster *simulate.Cluster) {
	s.reportUnmetFailures()
	s.result.sources.cluster = cluster
	s.cluster, s.editor, s.outcome, s.planned = cluster, nil, nil, map[simulate.Failure]Source{}
}
