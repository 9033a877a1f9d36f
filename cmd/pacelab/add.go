package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"example.org/pacelab/internal/cases/add"
	"example.org/pacelab/internal/cases/reduce"
	"example.org/pacelab/scheduler/cib"
)

func newAddCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add FILE --name TOPIC/NAME",
		Short: "Make a scrubbed scenario, with golden files, from a pe-input",
		Long: `Write a scenario that loads a scrubbed copy of a pe-input and expects each of its
decisions, with a golden file of the graph and scores. It passes at once, and
replaces no file.

Scrubbing replaces host names, addresses and every value that the scheduler does
not read. Resource ids stay. With --keep, the input is first shrunk as by
'pacelab reduce'.`,
		Example: `  pacelab add pe-input-42.bz2 --name clones/restart-on-rejoin --keep 'restart broker'
  pacelab add report.tar.bz2/n1/pengine/pe-warn-3.bz2 --name fencing/lost-node`,
		Args: arguments(1, 1),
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
		err := flags.run(cmd, names[0], func(document *cib.CIB, reduceOptions reduce.Options) (err error) {
			options.Reduce = reduceOptions
			result, err = add.Run(cmd.Context(), document, options)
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
			for _, file := range slices.Concat([]string{result.Scenario, result.Input}, result.Golden) {
				text += "wrote " + file + "\n"
			}
			return text
		}, false)
	}
	return cmd
}
