package main

import (
	"errors"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"example.org/pacelab/internal/cases/add"
	"example.org/pacelab/internal/cases/reduce"
	"example.org/pacelab/scheduler/cib"
)

func newAddCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add FILE... --name TOPIC/NAME",
		Short: "Make a scrubbed scenario, with golden files, from a pe-input or a mail",
		Long: `Write a scenario that tells a cluster's story: pcs lines, what runs and what has
failed, the event, and the decisions to expect. Its golden file, of the graph and
scores, is that of the input. It passes at once, and replaces no file. What the
language cannot say is loaded from a scrubbed copy of the input.

Several inputs, in the order in which the cluster saved them, become one story
with the events between them.

Scrubbing replaces host names, addresses and every value that the scheduler does
not read. Resource ids stay. With --keep, the input is first shrunk as by
'pacelab reduce', and only those claims are expected.`,
		Example: `  pacelab add pe-input-42.bz2 --name clones/restart-on-rejoin --keep 'restart broker'
  pacelab add report.tar.bz2/n1/pengine/pe-warn-3.bz2 --name fencing/lost-node
  pacelab add pengine/pe-input-4[0-4].bz2 --name failures/database`,
		Args: arguments(1, math.MaxInt),
	}
	var options add.Options
	cmd.Flags().StringVar(&options.Name, "name", "", "call the scenario `TOPIC/NAME`")
	cmd.Flags().StringVar(&options.Folder, "dir", "scenarios", "put it under the folder `DIR`")
	cmd.Flags().StringVarP(&options.Comment, "comment", "m", "", "open it with `TEXT`, which states the behaviour and its source")
	flags := addReduceFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		if options.Name == "" {
			return errors.New("name the scenario with --name TOPIC/NAME")
		}
		var result *add.Result
		err := flags.run(cmd, names, func(documents []*cib.CIB, reduceOptions reduce.Options) (err error) {
			inputs := make([]add.Input, len(names))
			for i, name := range names {
				inputs[i], documents[i] = add.Input{CIB: documents[i], Name: name}, nil
			}
			options.Reduce = reduceOptions
			result, err = add.Run(cmd.Context(), inputs, options)
			return err
		})
		if err != nil {
			return err
		}
		report := struct {
			*add.Result
			reduction
		}{result, flags.describe(result.Reduced)}
		return printResult(cmd, *flags.json, report, func() string {
			text := report.text()
			for _, file := range slices.Concat([]string{result.Scenario}, result.Inputs, result.Golden) {
				text += "wrote " + file + "\n"
			}
			if result.Index != "" {
				text += "listed it in " + result.Index + "\n"
			}
			return text
		}, false)
	}
	return cmd
}
