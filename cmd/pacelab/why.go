package main

import (
	"github.com/spf13/cobra"

	"example.org/pacelab/harness/why"
	"example.org/pacelab/internal/page"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
)

func newWhyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "why FILE [RESOURCE]",
		Short: "Explain each action, placement and non-action",
		Long: `Explain what the cluster in a CIB or pe-input does next, from the causes that
the scheduler records as it decides.

Without RESOURCE, give the root cause of every decision, and of everything that
stays stopped, unpromoted or unmanaged. With one, also show what added up to its
score on each node, what its actions wait for, and where it is not probed.

Each cause is tested by undoing it in a copy of the input. If the cluster would
still do the same, the further causes are named too.

No parameter value is ever printed.`,
		Example: `  pacelab why pe-input-42.bz2
  pacelab why pe-input-42.bz2 web
  pcs cluster cib | pacelab why - web`,
		Args: arguments(1, 2),
	}
	earlier := cmd.Flags().String("before", "", "compare with the earlier input `FILE`, to name the parameters that changed")
	addReleaseFlag(cmd)
	asJSON, html := addJSONFlag(cmd), addHTMLFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		document, err := loadInput(cmd, args[0])
		if err != nil {
			return err
		}
		var before *cib.CIB
		if cmd.Flags().Changed("before") {
			if before, err = loadInput(cmd, *earlier); err != nil {
				return err
			}
		}
		options := scheduler.Options{Scores: *html != "", SkipUnprobed: len(args) == 1}
		if len(args) > 1 {
			options.UnprobedOf = args[1]
		}
		explainer, err := why.ExplainAfter(before, document, options)
		if err != nil {
			return err
		}
		var report *why.Report
		if len(args) == 1 {
			report = explainer.Overview()
		} else if report, err = explainer.Resource(args[1]); err != nil {
			return err
		}
		if err := explainer.Prove(cmd.Context(), report); err != nil {
			return err
		}
		if err := savePage(*html, func() (page.Page, error) { return page.Why(cmd.Context(), args[0], explainer, report) }); err != nil {
			return err
		}
		return printResult(cmd, *asJSON, report, report.Text, false)
	}
	return cmd
}
