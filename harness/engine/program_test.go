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

func TestCrashesAreToldFromErrors(t *testing.T) {
	for script, crashed := range map[string]bool{
		"kill -KILL $$": true, "exit 139": true, "echo '==7==ERROR: AddressSanitizer: heap-use-after-free' >&2; exit 1": true,
		"exit 1": false, "exit 127": false, "exit 255": false,
	} {
		t.Run("", func(t *testing.T) {
			if _, err := fake(t, time.Hour, script).Schedule(t.Context(), cib.New()); err == nil || errors.Is(err, ErrCrashed) != crashed {
				t.Errorf("%s: %v", script, err)
			}
		})
	}
}

func TestOnlyStampsThatAreTooNewAreReplaced(t *testing.T) {
	for _, test := range []struct {
		program            Release
		schema, featureSet string
		want               string
	}{
		{Release{2, 1, 5}, "pacemaker-3.9", "3.16.2", "pacemaker-3.9 3.16.2"},
		{Release{2, 1, 5}, "pacemaker-3.9", "3.19.0", "none 3.10.0"},
		{Release{2, 1, 7}, "pacemaker-3.9", "3.19.0", "pacemaker-3.9 3.19.0"},
		{Release{2, 1, 8}, "pacemaker-4.0", "3.20.0", "none 3.19.5"},
		{Release{3, 0, 0}, "pacemaker-4.0", "3.20.5", "pacemaker-4.0 3.20.0"},
		{Release{3, 1, 0}, "pacemaker-4.1", "3.21.0", "pacemaker-4.1 3.21.0"},
	} {
		c := cib.New()
		c.Header.Schema, c.Header.FeatureSet = test.schema, test.featureSet
		input, err := (&Program{release: test.program}).input(c)
		schema, featureSet, _ := strings.Cut(test.want, " ")
		if err != nil || !strings.Contains(string(input), `validate-with="`+schema+`"`) || !strings.Contains(string(input), `crm_feature_set="`+featureSet+`"`) {
			t.Errorf("%+v: %v\n%s", test, err, input)
		}
	}
}
