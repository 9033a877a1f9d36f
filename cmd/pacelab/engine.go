package main

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"example.org/pacelab/harness/engine"
)

// engineFlags choose the scheduler that a command runs.
type engineFlags struct {
	program string
	timeout time.Duration
}

func addEngineFlags(cmd *cobra.Command) *engineFlags {
	var f engineFlags
	cmd.Flags().StringVar(&f.program, "engine", "", "schedule with `PROGRAM`, a crm_simulate of Pacemaker 2.1 or later")
	cmd.Flags().DurationVar(&f.timeout, "timeout", engine.DefaultTimeout, "allow each run of that program `DURATION`")
	return &f
}

func (f *engineFlags) open(cmd *cobra.Command) (engine.Engine, error) {
	if !cmd.Flags().Changed("engine") {
		return engine.Builtin{}, nil
	}
	// An empty value, as from an unset variable in CI, must not quietly test the wrong scheduler.
	if f.program == "" {
		return nil, errors.New("--engine needs a program, such as /usr/sbin/crm_simulate")
	} else if f.timeout <= 0 {
		return nil, errors.New("--timeout must be more than 0")
	}
	return engine.Open(cmd.Context(), f.program, f.timeout)
}
