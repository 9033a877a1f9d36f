package harness

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"example.org/pacelab/scheduler/simulate"
)

// Command is a command that a Go program adds to the scenario language, in [Options.Commands].
type Command struct {
	// Run is a testscript command: it fails with ts.Fatalf, and sees to a leading ! itself. [ClusterOf] and [OutcomeOf]
	// give it the scenario's state. A file of the archive that an argument names is in its working folder.
	Run func(ts *testscript.TestScript, negated bool, args []string)
	// Event marks a command that changes the cluster, and whose failure ends the scenario.
	// Any other is a check of the last transition or settle, as an expect line is.
	Event bool
}

// ClusterOf returns the cluster of the scenario that is running a [Command].
func ClusterOf(ts *testscript.TestScript) *simulate.Cluster { return sessionOf(ts).cluster }

// OutcomeOf returns what the last transition or settle did in the scenario that is running a [Command]. It is nil before the first.
func OutcomeOf(ts *testscript.TestScript) *simulate.Course { return sessionOf(ts).outcome }

func sessionOf(ts *testscript.TestScript) *session {
	s, ours := ts.Value(sessionKey{}).(*session)
	if !ours {
		ts.Fatalf("this is not a pacelab scenario")
	}
	return s
}

// testscriptCommands are those that testscript would run in place of a user's of the same name.
const testscriptCommands = "cd chmod cmp cmpenv cp env exec exists grep kill mkdir mv rm skip stderr stdin stdout stop symlink " +
	"ttyin ttyout unix2dos unquote wait"

// language returns our commands and the user's.
func (o Options) language() (language, error) {
	all := slices.Clip(commands())
	for _, name := range slices.Sorted(maps.Keys(o.Commands)) {
		if _, err := all.lookUp(name, false); err == nil || name == "sudo" || slices.Contains(strings.Fields(testscriptCommands), name) {
			return nil, fmt.Errorf("a command cannot be called %q: that name is taken", name)
		} else if name == "" || name[0] == '-' || strings.ContainsFunc(name, notInName) || o.Commands[name].Run == nil {
			return nil, fmt.Errorf("the command %q needs a Run function, and a name of letters, digits, - and _", name)
		}
		all = append(all, o.Commands[name].called(name))
	}
	return all, nil
}

func (c Command) called(name string) command {
	after := scheduled
	if c.Event {
		after = begun
	}
	return command{name: name, after: after, negatable: true, parse: func(args []string, negated bool) (action, error) {
		return action{checks: !c.Event, reads: args, run: func(s *session) error { return c.run(s, negated, args) }}, nil
	}}
}

func (c Command) run(s *session, negated bool, args []string) error {
	for _, name := range args {
		if data, inArchive := s.script.files[name]; inArchive {
			file := s.ts.MkAbs(name)
			if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
				return err
			} else if err := os.WriteFile(file, data, 0o600); err != nil {
				return err
			}
		}
	}
	returned := false
	defer func() {
		if c.Event {
			s.editor = nil // whose index of the configuration may be out of date
		}
		// ts.Fatalf does not return, and tells only the log why.
		if !returned {
			failure := Failure{Outcome: s.outcome}
			if s.ended = c.Event; c.Event {
				failure = Failure{Class: BadTest}
			}
			s.fail(failure)
		}
	}()
	c.Run(s.ts, negated, args)
	returned = true
	return nil
}
