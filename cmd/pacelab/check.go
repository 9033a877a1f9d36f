package main

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"example.org/pacelab/harness"
	"example.org/pacelab/internal/cases/scrub"
	"example.org/pacelab/internal/diagnose/check"
	"example.org/pacelab/internal/page"
)

func newCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check FILE",
		Short: "Try events on a cluster, and report the harm that comes of them",
		Long: `Settle a cluster, and then try events on it: each node stopping, crashing, going
to standby and rejoining; each resource failing, and failing to recover; the
loss of the network or of quorum; and the clock crossing a date rule.

The table shows what each event leads to. A finding is a harm that the CIB alone
proves, and gives exit status 1. Advice rests on something that a CIB cannot
show, and leaves the exit status alone. A remedy's pcs lines have been simulated
under every event. Nothing is changed, in the file or in any cluster.`,
		Example: `  cibadmin --query | pacelab check -
  pacelab check pe-input-42.bz2 --save scenarios/my-cluster`,
		Args: arguments(1, 1),
	}
	var scrubbing scrub.Options
	folder := addOutputFlag(cmd, "save", "write a scrubbed scenario for each finding into `DIR`")
	cmd.Flags().BoolVar(&scrubbing.KeepNames, "keep-names", false, "keep host names and addresses in those scenarios, but never secrets")
	accept := cmd.Flags().String("accept", "", "leave out the findings that `FILE` lists as intended: a name and a reason on each line")
	addReleaseFlag(cmd)
	asJSON, html := addJSONFlag(cmd), addHTMLFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		document, err := loadInput(cmd, names[0])
		if err != nil {
			return err
		}
		accepted, err := readAccepted(cmd, *accept)
		if err != nil {
			return err
		}
		limitHeap()
		bar := newProgressBar(cmd, "trying events")
		result, err := check.Run(cmd.Context(), document, check.Options{Accept: accepted, OnTrial: func(total int) {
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
		unwritten := savePage(*html, func() (page.Page, error) { return page.Check(cmd.Context(), names[0], result) })
		return cmp.Or(unsaved, unwritten, printResult(cmd, *asJSON, result, result.Text, len(result.Findings) > 0))
	}
	return cmd
}

// readAccepted reads the file of --accept, which has the form of a list of known failures.
func readAccepted(cmd *cobra.Command, file string) (map[string]string, error) {
	if !cmd.Flags().Changed("accept") {
		return nil, nil
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	accepted, err := harness.ParseKnown(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return accepted, nil
}
