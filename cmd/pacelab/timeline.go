package main

import (
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.org/pacelab/internal/diagnose/timeline"
	"example.org/pacelab/internal/page"
	"example.org/pacelab/internal/syntax/date"
)

func newTimelineCommand() *cobra.Command {
	var options timeline.Options
	cmd := &cobra.Command{
		Use:   "timeline REPORT...",
		Short: "Tell what a cluster did, from a report, its pe-inputs or its logs",
		Long: `Tell what a cluster did, and why, in time order across its nodes: first each
outage, and then each transition with what became of its decisions, between the
failures, fencing and changes of membership that set them off.

REPORT is an archive of crm_report, crm report, sos or supportconfig, a folder,
a log, or a single input. Nothing is unpacked: each input is listed under a name
that every other command takes. Times are in the logs' zone, unless TZ is set.

A damaged file is reported, the rest are read, and the exit status is 1.`,
		Example: `  pacelab timeline report.tar.bz2 --html report.html
  pacelab timeline /var/lib/pacemaker/pengine /var/log/pacemaker --resource web --since '2025-06-01 14:00'
  pacelab why report.tar.bz2/report/n1/pengine/pe-input-7.bz2`,
		Args: arguments(1, math.MaxInt),
	}
	flags := cmd.Flags()
	// The zone of a date may come from the logs, so for now it is only checked.
	dateFlag := func(target *string, name, usage string) {
		flags.Func(name, usage, func(text string) error {
			_, err := date.Parse(text, nil)
			*target = text
			return err
		})
	}
	flags.StringSliceVarP(&options.Resources, "resource", "r", nil, "show only what was done to `RSC`, or to its members or instances")
	flags.StringSliceVarP(&options.Nodes, "node", "n", nil, "show only what was done on or to `NODE`")
	dateFlag(&options.Since, "since", "begin at `TIME`: 2025-06-01, '2025-06-01 14:30' or 2025-06-01T14:30:05+02:00")
	dateFlag(&options.Until, "until", "end with the day, minute or second `TIME`")
	flags.BoolVar(&options.FullReasons, "exit-reasons", false, "give agents' exit reasons in full, in JSON and pages too; they can hold passwords")
	addReleaseFlag(cmd)
	all, asJSON := flags.BoolP("all", "a", false, "fold nothing: list transitions that were empty, superseded or tried again"), addJSONFlag(cmd)
	html := addHTMLFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, reports []string) error {
		result, err := readTimeline(cmd, reports, options)
		if err != nil {
			return err
		}
		for _, note := range result.Notes {
			cmd.PrintErrln("pacelab:", note)
		}
		text := ""
		if !*asJSON {
			text = result.Text(*all)
		}
		// Only the terminal gets exit reasons unasked.
		if !options.FullReasons {
			result.DropReasons()
		}
		if err := savePage(*html, func() (page.Page, error) {
			return page.Timeline(cmd.Context(), strings.Join(reports, " "), result, *all)
		}); err != nil {
			return err
		}
		err = printResult(cmd, *asJSON, result, func() string { return text }, len(result.Damaged) > 0)
		for _, damage := range slices.Concat(result.Damaged, result.Skipped) {
			cmd.PrintErrln("pacelab: skipped", damage)
		}
		return err
	}
	return cmd
}

func readTimeline(cmd *cobra.Command, reports []string, options timeline.Options) (*timeline.Timeline, error) {
	if os.Getenv("GOMEMLIMIT") == "" {
		limitHeap()
	}
	const percent = 100
	bar, shown := newProgressBar(cmd, "reading"), 0
	bar.ChangeMax(percent)
	defer bar.Clear() //nolint:errcheck // It is only decoration.
	options.Progress = func(share float64) {
		// The bar stays until all is done.
		if now := int(share * (percent - 1)); now > shown {
			shown, _ = now, bar.Set(now)
		}
	}
	if options.Opener, options.Loader = opener(cmd), chosenLoader(cmd); os.Getenv("TZ") != "" {
		options.Zone = time.Local
	}
	return unlessInterrupted(cmd.Context(), func() (*timeline.Timeline, error) { return timeline.Read(cmd.Context(), reports, options) })
}
