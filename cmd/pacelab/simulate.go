package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.org/pacelab/internal/simulator"
)

const simulateName = "pacelab simulate"

// newSimulateCommand serves help, completions and man pages. The command itself
// is run without building the command tree, which would be much of its time.
func newSimulateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "simulate",
		Short:   "Show what a cluster will do next, exactly as crm_simulate does",
		Long:    simulator.Description,
		Example: simulator.Examples,
		Run:     func(cmd *cobra.Command, _ []string) { cmd.HelpFunc()(cmd, nil) },
	}
	cmd.Flags().AddFlagSet(simulator.Flags())
	cmd.SetHelpFunc(func(cmd *cobra.Command, _ []string) {
		_, _ = cmd.OutOrStdout().Write([]byte(simulator.Help(simulateName)))
	})
	return cmd
}

// asSimulate recognises a command line for simulate, under either of its names.
func asSimulate(args []string) (name string, options []string, ok bool) {
	switch {
	case strings.TrimSuffix(filepath.Base(args[0]), ".exe") == simulator.Name:
		return simulator.Name, args[1:], true
	case len(args) > 1 && args[1] == "simulate":
		return simulateName, args[2:], true
	}
	return "", nil, false
}

func runSimulate(ctx context.Context, name string, options []string) int {
	command := simulator.Command{Name: name, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Clock: time.Now(), Play: playScenario}
	status := command.Run(ctx, options)
	if ctx.Err() != nil {
		return exitInterrupted
	}
	return status
}
