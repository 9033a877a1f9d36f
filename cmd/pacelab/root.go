package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"example.org/pacelab/internal/version"
	"example.org/pacelab/scheduler/release"
)

// commands lists the subcommands in the order that help shows them.
func commands() []*cobra.Command {
	return []*cobra.Command{
		newTestCommand(),
		newSimulateCommand(),
		newAddCommand(),
		newReduceCommand(),
		newExportCommand(),
		newTimelineCommand(),
		newDiffCommand(),
		newHuntCommand(),
		newWhyCommand(),
		newCheckCommand(),
		newScenariosTopic(),
	}
}

// The exit statuses of every command but simulate, which keeps crm_simulate's.
const (
	exitOK          = 0
	exitFinding     = 1
	exitBadInput    = 2
	exitInterrupted = 130
	exitReaderLeft  = 141
)

// errFinding ends a command that has already reported a failed test, a
// difference or a finding. Any other error is bad usage or input.
var errFinding = errors.New("something was found")

func newRootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "pacelab",
		Short: "Test, reproduce and explain the decisions of Pacemaker's scheduler",
		Long: `pacelab turns a Pacemaker scheduling problem into a short scenario and keeps it
as a regression test. Its own scheduler decides as Pacemaker 2.1.7 to 3.0.2
do, so it needs no cluster and no Pacemaker installed.

FILE is a CIB or pe-input, a member of a report, a scenario, or text as it was
posted: crm configure show, pcs config, pcs status, commands or scraps of XML.

Exit status: 0 all is well; 1 a failed test, a difference or a finding;
2 bad usage or input; 130 interrupted. simulate keeps those of crm_simulate.`,
		Version:       version.Own(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate(version.Text(release.Release{}))
	root.SetFlagErrorFunc(badUsage)
	for _, cmd := range commands() {
		refuseRepeats(cmd)
		root.AddCommand(cmd)
	}
	// Left to itself, cobra answers an unknown topic with exit status 0.
	root.InitDefaultHelpCmd()
	if help, _, err := root.Find([]string{"help"}); err == nil {
		help.Args = func(_ *cobra.Command, topic []string) error {
			_, _, err := root.Find(topic)
			return err
		}
	}
	return root
}

func badUsage(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w (see '%s --help')", err, cmd.CommandPath())
}

// arguments accepts from least to most arguments, none of them empty.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		var problem string
		switch {
		case len(args) < least:
			problem = "an argument is missing"
		case len(args) > most:
			problem = fmt.Sprintf("%q is an argument too many", args[most])
		case slices.Contains(args, ""):
			problem = "an argument is empty"
		default:
			return nil
		}
		return badUsage(cmd, fmt.Errorf("%s; the form is: pacelab %s", problem, cmd.Use))
	}
}

// addOutputFlag gives a command a flag that names something to write. Unless it is used, its value is empty.
func addOutputFlag(cmd *cobra.Command, name, usage string) *string {
	var path string
	cmd.Flags().Func(name, usage, func(text string) error {
		if path = text; path == "" || path == "-" {
			return errors.New("give it a name to write to")
		}
		return nil
	})
	return &path
}

// execute runs a command line, reports any error, and returns the exit status.
func execute(ctx context.Context, root *cobra.Command, args []string) int {
	root.SetArgs(args)
	ctx, screen := putScreen(ctx, root)
	err := root.ExecuteContext(ctx)
	switch {
	case err == nil:
		return exitOK
	case ctx.Err() != nil:
		root.PrintErrln("pacelab: interrupted")
		return exitInterrupted
	case errors.Is(err, syscall.EPIPE):
		return exitReaderLeft
	case errors.Is(err, errFinding):
		return exitFinding
	}
	root.PrintErrln("pacelab:", screen.describe(err))
	return exitBadInput
}

// addJSONFlag gives a command the --json flag.
func addJSONFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, "print the result as JSON")
}

// printJSON writes a command's result to its standard output.
func printJSON[Result any](cmd *cobra.Command, result Result) error {
	encoder := json.NewEncoder(dataOutput(cmd))
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// unlessInterrupted abandons work at an interrupt. It is for work that may wait
// on a pipe or a terminal, and that leaves nothing to clean up.
func unlessInterrupted[Result any](ctx context.Context, work func() (*Result, error)) (*Result, error) {
	var result *Result
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// printResult writes a command's result as JSON or text, and fails with errFinding if it found something.
func printResult[Result any](cmd *cobra.Command, asJSON bool, result Result, text func() string, found bool) (err error) {
	if asJSON {
		err = printJSON(cmd, result)
	} else {
		_, err = fmt.Fprint(cmd.OutOrStdout(), text())
	}
	if err == nil && found {
		return errFinding
	}
	return err
}
