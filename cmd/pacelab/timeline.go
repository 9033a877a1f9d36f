package main

import (
	"errors"
	"math"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"example.org/pacelab/internal/diagnose/timeline"
	"example.org/pacelab/internal/syntax/date"
)

func newTimelineCommand() *cobra.Command {
	var options timeline.Options
	cmd := &cobra.Command{
		Use:   "timeline REPORT...",
		Short: "List the transitions of a crm_report, an sos report or a pengine folder",
		Long: `List what a cluster did, and why, in time order across its nodes.

REPORT is a crm_report or sos tarball, a folder that holds pe-input, pe-warn and
pe-error files, or a single input. Nothing is unpacked: each input is listed
under a name that every other command takes. Times are local; set TZ to see
another zone's.

A damaged file is reported, the rest are read, and the exit status is 1.`,
		Example: `  pacelab timeline report.tar.bz2
  pacelab timeline /var/lib/pacemaker/pengine --resource web --since '2025-06-01 14:00'
  pacelab why report.tar.bz2/report/n1/pengine/pe-input-7.bz2`,
		Args: arguments(1, math.MaxInt),
	}
	flags := cmd.Flags()
	flags.StringSliceVarP(&options.Resources, "resource", "r", nil, "show only what was done to `RSC`, or to its members or instances")
	flags.StringSliceVarP(&options.Nodes, "node", "n", nil, "show only what was done on or to `NODE`")
	flags.Func("since", "begin at `TIME`: 2025-06-01, '2025-06-01 14:30' or 2025-06-01T14:30:05+02:00", func(text string) error {
		period, err := date.Parse(text, time.Local)
		options.Since = period.First
		return err
	})
	flags.Func("until", "end with the day, minute or second `TIME`", func(text string) error {
		period, err := date.Parse(text, time.Local)
		options.Until = period.Last
		return err
	})
	addReleaseFlag(cmd)
	all, asJSON := flags.BoolP("all", "a", false, "list empty transitions too"), addJSONFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, reports []string) error {
		if !options.Until.IsZero() && options.Until.Before(options.Since) {
			return errors.New("--until is before --since")
		}
		bar := newProgressBar(cmd, "reading")
		const percent = 100
		bar.ChangeMax(percent)
		shown := 0
		options.Progress = func(share float64) {
			// The bar stays until all is done.
			if now := int(share * (percent - 1)); now > shown {
				shown, _ = now, bar.Set(now)
			}
		}
		options.Opener, options.Loader = opener(cmd), chosenLoader(cmd)
		result, err := unlessInterrupted(cmd.Context(), func() (*timeline.Timeline, error) { return timeline.Read(cmd.Context(), reports, options) })
		_ = bar.Clear()
		if err != nil {
			return err
		}
		for _, note := range result.Notes {
			cmd.PrintErrln("pacelab:", note)
		}
		err = printResult(cmd, *asJSON, result, func() string { return result.Text(*all) }, len(result.Damaged) > 0)
		for _, damage := range slices.Concat(result.Damaged, result.Skipped) {
			cmd.PrintErrln("pacelab: skipped", damage)
		}
		return err
	}
	return cmd
}
