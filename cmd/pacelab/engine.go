package main

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"example.org/pacelab/harness/engine"
)

// engineFlags choose the scheduler that a command runs.
type engineFlags struct {
	programs []string
	timeout  time.Duration
}

func addEngineFlags(cmd *cobra.Command) *engineFlags {
	return addEngineFlagsWithin(cmd, engine.DefaultTimeout)
}

func addEngineFlagsWithin(cmd *cobra.Command, timeout time.Duration) *engineFlags {
	var f engineFlags
	cmd.Flags().StringArrayVar(&f.programs, "engine", nil, "schedule with `PROGRAM`, a crm_simulate of Pacemaker 2.1 or later")
	cmd.Flags().DurationVar(&f.timeout, "timeout", timeout, "allow each run of that program `DURATION`")
	return &f
}

// open returns the one engine of a command, which is our own scheduler by default.
func (f *engineFlags) open(cmd *cobra.Command) (engine.Engine, error) {
	if len(f.programs) > 1 {
		return nil, badUsage(cmd, errors.New("--engine is given twice; to compare two engines, use pacelab diff"))
	}
	engines, err := f.openAll(cmd)
	if len(engines) == 0 {
		return engine.Builtin{}, err
	}
	return engines[0], err
}

// openAll returns an engine for each use of --engine.
func (f *engineFlags) openAll(cmd *cobra.Command) (engines []engine.Engine, _ error) {
	for _, program := range f.programs {
		// An empty value, as from an unset variable in CI, must not quietly test the wrong scheduler.
		if program == "" {
			return nil, errors.New("--engine needs a program, such as /usr/sbin/crm_simulate")
		} else if f.timeout <= 0 {
			return nil, errors.New("--timeout must be more than 0")
		}
		opened, err := engine.Open(cmd.Context(), program, f.timeout)
		if err != nil {
			return nil, err
		}
		engines = append(engines, opened)
	}
	return engines, nil
}
