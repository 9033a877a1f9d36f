//go:build unix

package engine

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.org/pacelab/scheduler/cib"
)

// fake returns a program of release 2.1.5 that runs a shell script, and checks afterwards that it left no file.
func fake(t *testing.T, timeout time.Duration, script string) *Program {
	t.Helper()
	path, scratch := filepath.Join(t.TempDir(), "crm_simulate"), t.TempDir()
	t.Setenv("TMPDIR", scratch)
	t.Cleanup(func() {
		if left, _ := os.ReadDir(scratch); len(left) > 0 {
			t.Errorf("left behind: %v", left)
		}
	})
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o700); err != nil {
		t.Fatal(err)
	}
	return &Program{path: path, release: Release{2, 1, 5}, timeout: timeout}
}

func TestBrokenPrograms(t *testing.T) {
	for script, want := range map[string]string{
		"echo assertion >&2; kill -KILL $$":              "signal: killed\nassertion",
		"true":                                           "saved no graph",
		`echo >"$4"; echo '<html/>' >"$6"`:               "cannot read the output",
		`echo $TZ >&2; head -1 "$2" >&2; false`:          "UTC\n<cib ",
		`grep -o 'validate-with="none"' "$2" >&2; false`: `validate-with="none"`,
	} {
		t.Run("", func(t *testing.T) {
			if _, err := fake(t, time.Hour, script).Schedule(t.Context(), cib.New()); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %q", script, err, want)
			}
		})
	}
}

func TestAProgramThatHangs(t *testing.T) {
	// On a busy machine it can be ended before it has printed; then it gets longer.
	for timeout := 100 * time.Millisecond; timeout < time.Minute; timeout *= 2 {
		_, err := fake(t, timeout, "echo thinking >&2; sleep 3600").Schedule(t.Context(), cib.New())
		want := "no answer in " + timeout.String()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("got %v, want %q", err, want)
		}
		if strings.Contains(err.Error(), want+"\nthinking") {
			return
		}
	}
	t.Error("what it printed is never shown")
}

func TestCancellingEndsChildrenToo(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	program := fake(t, time.Hour, `touch "$CIB_shadow_dir/shadow"; sleep 3600 >'`+pipe+`' & wait`)
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		_, err := program.Schedule(ctx, cib.New())
		ended <- err
	}()
	child, err := os.Open(pipe) // returns once the child runs
	cancel()
	if err != nil {
		t.Fatal(err)
	}
	defer child.Close()
	if _, err := io.ReadAll(child); err != nil { // returns once it is gone
		t.Error(err)
	}
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
