package main

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestExitStatus(t *testing.T) {
	interrupted, interrupt := context.WithCancel(t.Context())
	interrupt()
	for _, test := range []struct {
		ctx     context.Context
		args    string
		err     error
		status  int
		message string
	}{
		{t.Context(), "try", nil, exitOK, ""},
		{t.Context(), "try", errFinding, exitFinding, ""},
		{t.Context(), "try", errors.New("bad input"), exitBadInput, "pacelab: bad input\n"},
		{t.Context(), "try --bogus", nil, exitBadInput, "pacelab: unknown flag: --bogus (see 'pacelab try --help')\n"},
		{interrupted, "try", context.Canceled, exitInterrupted, "pacelab: interrupted\n"},
	} {
		var stderr strings.Builder
		root := newRootCommand()
		root.SetErr(&stderr)
		root.AddCommand(&cobra.Command{Use: "try", RunE: func(*cobra.Command, []string) error { return test.err }})
		if status := execute(test.ctx, root, strings.Fields(test.args)); status != test.status || stderr.String() != test.message {
			t.Errorf("%s with %v: exit status %d and %q, want %d and %q", test.args, test.err, status, &stderr, test.status, test.message)
		}
	}
}

func TestSimulateIsRecognisedUnderBothNames(t *testing.T) {
	for line, want := range map[string]string{
		"/usr/sbin/crm_simulate -S": "crm_simulate",
		"crm_simulate.exe -S":       "crm_simulate",
		"bin/pacelab simulate -S":   "pacelab simulate",
		"pacelab test simulate":     "",
		"pacelab":                   "",
	} {
		name, options, ok := asSimulate(strings.Fields(line))
		if name != want || ok != (want != "") || (ok && !slices.Equal(options, []string{"-S"})) {
			t.Errorf("%s: got %q with %v", line, name, options)
		}
	}
}
