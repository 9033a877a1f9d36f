package main

import (
	"github.com/spf13/cobra"

	"example.org/pacelab/harness/why"
	"example.org/pacelab/internal/page"
	"example.org/pacelab/scheduler"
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

No parameter value is ever printed.`,
		Example: `  pacelab why pe-input-42.bz2
  pacelab why pe-input-42.bz2 web
  pcs cluster cib | pacelab why - web`,
		Args: arguments(1, 2),
	}
	asJSON, html := addJSONFlag(cmd), addHTMLFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		document, err := loadInput(cmd, args[0])
		if err != nil {
			return err
		}
		explainer, err := why.Explain(document, scheduler.Options{Scores: *html != ""})
		if err != nil {
			return err
		}
		var report *why.Report
		if len(args) == 1 {
			report = explainer.Overview()
		} else if report, err = explainer.Resource(args[1]); err != nil {
			return err
		}
		if err := savePage(*html, func() ([]byte, error) { return page.Why(cmd.Context(), args[0], explainer, report) }); err != nil {
			return err
		}
		return printResult(cmd, *asJSON, report, report.Text, false)
	}
	return cmd
}
