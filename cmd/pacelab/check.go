package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"example.org/pacelab/internal/cases/scrub"
	"example.org/pacelab/internal/diagnose/check"
	"example.org/pacelab/internal/page"
)

func newCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check FILE",
		Short: "Try every single event on a cluster, and report what will surprise its owner",
		Long: `Settle a cluster, and then try each single event on it: each node stopping,
crashing, going to standby and rejoining, and each resource failing.

The table shows what each event leads to. Each finding has its evidence and a
remedy; a remedy's pcs lines have been simulated. Nothing is changed, in the
file or in any cluster. The exit status is 1 if there is a finding.`,
		Example: `  cibadmin --query | pacelab check -
  pacelab check pe-input-42.bz2 --save scenarios/my-cluster`,
		Args: arguments(1, 1),
	}
	var scrubbing scrub.Options
	folder := addOutputFlag(cmd, "save", "write a scrubbed scenario for each finding into `DIR`")
	cmd.Flags().BoolVar(&scrubbing.KeepNames, "keep-names", false, "keep host names and addresses in those scenarios, but never secrets")
	addReleaseFlag(cmd)
	asJSON, html := addJSONFlag(cmd), addHTMLFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		document, err := loadInput(cmd, names[0])
		if err != nil {
			return err
		}
		bar := newProgressBar(cmd, "trying events")
		result, err := check.Run(cmd.Context(), document, check.Options{OnTrial: func(total int) {
			bar.ChangeMax(total)
			_ = bar.Add(1)
		}})
		_ = bar.Clear()
		if err != nil {
			return fmt.Errorf("%s: %w", names[0], err)
		}
		var unsaved error
		if *folder != "" {
			unsaved = result.Save(cmd.Context(), document, *folder, scrubbing)
		}
		unwritten := savePage(*html, func() ([]byte, error) { return page.Check(cmd.Context(), names[0], result) })
		return cmp.Or(unsaved, unwritten, printResult(cmd, *asJSON, result, result.Text, len(result.Findings) > 0))
	}
	return cmd
}
