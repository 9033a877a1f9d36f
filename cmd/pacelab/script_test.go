package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.org/pacelab/internal/fixture"
)

// TestScripts tests the command line. testdata/script/README.md says how to write a script.
func TestScripts(t *testing.T) {
	project := fixture.Must(filepath.Abs(projectRoot))
	reference, hasReference := fixture.FindReference("")
	testscript.Run(t, testscript.Params{
		Dir:                "testdata/script",
		RequireUniqueNames: true,
		UpdateScripts:      os.Getenv("UPDATE_SCRIPTS") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("TZ", "UTC")
			env.Setenv("XDG_CACHE_HOME", filepath.Join(env.WorkDir, ".cache"))
			env.Setenv("PROJECT", project)
			env.Setenv("EXAMPLE", filepath.Join(project, "docs", "example"))
			env.Setenv("REFERENCE", reference)
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "reference" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return hasReference, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "replace": replace, "copytree": copyTree},
	})
}

// exits is exec for a program that must end with a certain status.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS PROGRAM ARGS...")
	}
	wanted, err := strconv.Atoi(args[0])
	ts.Check(err)
	status := exitOK
	err = ts.Exec(args[1], args[2:]...)
	if exit, exited := errors.AsType[*exec.ExitError](err); exited {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if status != wanted {
		ts.Fatalf("exit status %d, want %d", status, wanted)
	}
}

// replace changes a text wherever a file has it.
func replace(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 3 {
		ts.Fatalf("usage: replace FILE OLD NEW")
	}
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), 0o666))
}

func copyTree(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: copytree FOLDER COPY")
	}
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
}
