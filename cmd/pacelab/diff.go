package main

import (
	"errors"

	"github.com/spf13/cobra"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/cases/input"
	"example.org/pacelab/internal/diagnose/compare"
)

func newDiffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff A [B]",
		Short: "Show what differs between two inputs, or between two schedulers",
		Long: `Show what differs in decisions, actions, edges and scores, whatever their
numbering and order.

With two inputs, first show what changed in configuration and state. Values that
could be secret are never printed. With one input and --engine, compare pacelab
with that program; with two, that program schedules both.

The exit status is 1 if anything differs.`,
		Example: `  pacelab diff pe-input-41.bz2 pe-input-42.bz2
  pacelab diff pe-input-42.bz2 --engine /usr/sbin/crm_simulate`,
		Args: arguments(1, 2),
	}
	full := cmd.Flags().Bool("full", false, "print every line of long sections")
	program, asJSON := addEngineFlags(cmd), addJSONFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		if len(names) == 1 && !cmd.Flags().Changed("engine") {
			return errors.New("name a second input, or a second scheduler with --engine")
		} else if len(names) == 2 && names[0] == input.Stdin && names[1] == input.Stdin {
			return errors.New("only one input can be standard input")
		}
		scheduler, err := program.open(cmd)
		if err != nil {
			return err
		}
		var sides []compare.Side
		for _, name := range names {
			document, err := loadInput(cmd, name)
			if err != nil {
				return err
			}
			sides = append(sides, compare.Side{Name: name, CIB: document, Engine: scheduler})
		}
		if len(sides) == 1 {
			ours := engine.Builtin{}
			sides[0].Name = scheduler.String()
			sides = []compare.Side{{Name: ours.String(), CIB: sides[0].CIB, Engine: ours}, sides[0]}
		}
		result, err := compare.Sides(cmd.Context(), sides[0], sides[1])
		if err != nil {
			return err
		}
		return printResult(cmd, *asJSON, result, func() string { return result.Text(*full) }, !result.Same)
	}
	return cmd
}
