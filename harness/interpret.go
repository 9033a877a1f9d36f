package harness

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// newlineVariable stands for a line break within a word, for which testscript has no quoting.
const newlineVariable = "newline"

// forTestscript writes the script line for line in testscript's own syntax. Whatever that would
// take for a variable or a comment is quoted, and so it runs just the commands that were vetted.
func (s *script) forTestscript() []byte {
	lines := make([]string, len(s.lines))
	for i, line := range s.lines {
		if isComment(line) {
			lines[i] = strings.TrimSpace(line)
		}
	}
	for _, st := range s.statements {
		var words []string
		for _, c := range st.conditions {
			words = append(words, c.String())
		}
		if st.negated {
			words = append(words, "!")
		}
		words = append(words, st.command.name)
		for _, word := range st.args {
			if word == "" || strings.ContainsAny(word, " \t\r\n#$'") {
				word = "'" + strings.ReplaceAll(strings.ReplaceAll(word, "'", "''"), "\n", "'${"+newlineVariable+"}'") + "'"
			}
			words = append(words, word)
		}
		lines[st.Line-1] = strings.Join(words, " ")
	}
	return []byte(strings.Join(lines, "\n"))
}

// sessionKey finds the session among a testscript's values.
type sessionKey struct{}

// interpret has testscript run the script. It evaluates the conditions, and goes on after a failed check.
func (s *session) interpret(w workspace) error {
	var t standIn
	pending := s.script.under(s.release)
	params := testscript.Params{
		Files: []string{w.file}, WorkdirRoot: w.folder, ContinueOnError: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){},
		Setup: func(env *testscript.Env) error {
			env.Setenv(newlineVariable, "\n")
			env.Values[sessionKey{}] = s
			return nil
		},
		Condition: func(name string) (bool, error) {
			holds, err := conditionNamed(name)
			return err == nil && holds(s.release), err
		},
	}
	for _, c := range s.language {
		params.Cmds[c.name] = func(ts *testscript.TestScript, negated bool, args []string) {
			s.ts, s.source, pending = ts, pending[0].Source, pending[1:]
			s.runLine(&t, c, negated, args)
		}
	}
	stopped := t.catch(func() { testscript.RunT(&t, params) })
	s.keepLog(t.log.String(), w)
	switch {
	case s.ended:
	case len(pending) > 0 || (stopped && s.result.Status == Passed):
		return fmt.Errorf("testscript stopped\n%s", t.log.String())
	default:
		s.reportUnmetFailures()
	}
	return nil
}

// runLine runs a command for testscript, and tells it how that went.
func (s *session) runLine(t testscript.T, c command, negated bool, args []string) {
	if s.ended {
		t.FailNow()
	}
	steps, failures := len(s.result.Steps), len(s.result.Failures)
	action, err := c.read(args, negated)
	if err == nil {
		err = s.perform(action)
	}
	for _, step := range s.result.Steps[steps:] {
		s.ts.Logf("%s", cmp.Or(strings.Join(step.Decisions, "\n"), "no decision"))
	}
	if skip, skipped := errors.AsType[skipError](err); skipped {
		s.result.Status, s.result.Reason, s.ended = Skipped, skip.Error(), true
		t.Skip(skip)
	} else if err != nil {
		failure := failureOf(err)
		// A step that ran can only have failed to end as the scenario says.
		if len(s.result.Steps) > steps {
			if failure.Outcome = s.outcome; negated {
				failure.Class = ClaimFails
			}
		}
		s.fail(failure)
		s.ended = true
	}
	if added := s.result.Failures[failures:]; len(added) > 0 {
		s.ts.Fatalf("%s", added[0].Message)
	}
}

// keepLog keeps the log of a failed run, which alone has the messages of a user's commands.
func (s *session) keepLog(log string, w workspace) {
	if s.result.Status != Failed {
		return
	}
	_, log, _ = strings.Cut(log, "\n") // the path of a folder that is about to go
	s.result.Log = strings.ReplaceAll(log, w.file, s.result.File)
	for i, failure := range s.result.Failures {
		if failure.Message == "" {
			_, said, _ := strings.Cut(log, fmt.Sprintf("FAIL: %s:%d: ", w.file, failure.Line))
			s.result.Failures[i].Message, _, _ = strings.Cut(said, "\n")
		}
	}
}
