package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.org/pacelab/internal/cases/hunt"
	"example.org/pacelab/internal/english"
	"example.org/pacelab/scheduler/cib"
)

// huntTimeout is shorter than other commands', since a hang is met many times while it is reduced.
const huntTimeout = 10 * time.Second

func newHuntCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hunt [PATH...]",
		Short: "Search for inputs on which a scheduler goes wrong",
		Long: `Take random clusters, and any of your own, through random events. Look for
crashes, hangs, graphs that cannot run, clusters that never settle, broken
invariants, and differences between engines. Each fault is reduced, scrubbed
and saved as a short scenario. PATH is a file, a folder, a report or a corpus.

The search runs on pacelab's own scheduler. With --engine, what it finds is
confirmed on that program, which also gets the rarest inputs. One program is
compared with pacelab, and several with the first.

The same seed gives the same finds. Ctrl-C keeps them. The exit status is 1 if
there are any.`,
		Example: `  pacelab hunt --engine tools/crm_simulate --for 10m --save finds
  pacelab hunt --engine old/crm_simulate --engine new/crm_simulate --seed 7
  pacelab hunt report.tar.bz2 --for 30s`,
		Args: arguments(0, math.MaxInt),
	}
	var options hunt.Options
	duration := cmd.Flags().Duration("for", time.Minute, "search for `DURATION`")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 0, "repeat the hunt that had the seed `N` (default: a random one)")
	cmd.Flags().IntVar(&options.MostFinds, "stop-after", 0, "end early with `N` finds")
	cmd.Flags().BoolVar(&options.OnlyNew, "new", false, "leave out the known faults of the release, and those of the first of several engines")
	folder := addOutputFlag(cmd, "save", "save each find as a scenario in `DIR`")
	programs, asJSON := addEngineFlagsWithin(cmd, huntTimeout), addJSONFlag(cmd)
	addReleaseFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, paths []string) (err error) {
		if *duration <= 0 || options.MostFinds < 0 {
			return badUsage(cmd, errors.New("--for and --stop-after must be more than 0"))
		} else if options.OnlyNew && len(programs.programs) == 0 {
			return badUsage(cmd, errors.New("--new needs an --engine"))
		} else if options.Engines, err = programs.openAll(cmd); err != nil {
			return err
		}
		loader := chosenLoader(cmd)
		if len(options.Engines) > 0 && loader.Own {
			loader = cib.Loader{Release: options.Engines[0].Release().Rules()}
		}
		if options.Inputs, err = loadAll(cmd, paths, loader); err != nil {
			return err
		}
		if options.Release, options.Folder = loader.Release, *folder; *folder != "" {
			// Better to learn now than after an hour.
			if err := os.MkdirAll(*folder, 0o755); err != nil {
				return err
			}
		}
		if !cmd.Flags().Changed("seed") {
			options.Seed = rand.Uint64N(1_000_000)
		}
		return runHunt(cmd, options, *duration, *asJSON)
	}
	return cmd
}

func runHunt(cmd *cobra.Command, options hunt.Options, duration time.Duration, asJSON bool) error {
	cmd.PrintErrf("pacelab: hunting for %s with --seed %d\n", duration, options.Seed)
	start, bar := time.Now(), newProgressBar(cmd, "hunting")
	bar.ChangeMax(int(duration.Seconds()) + 1)
	options.OnProgress = func(r *hunt.Report) {
		bar.Describe(fmt.Sprintf("%d transitions, %s", r.Transitions, english.Count(len(r.Finds), "find")))
		_ = bar.Set(int(min(time.Since(start), duration).Seconds()))
	}
	if !asJSON {
		options.OnFind = func(find *hunt.Find) {
			_ = bar.Clear()
			fmt.Fprint(cmd.OutOrStdout(), describeFind(find, len(options.Engines)))
		}
	}
	ctx, cancel := context.WithTimeout(cmd.Context(), duration)
	defer cancel()
	report, err := hunt.Run(ctx, options)
	_ = bar.Clear()
	if err != nil {
		return err
	}
	err = printResult(cmd, asJSON, report, func() string { return summarizeHunt(report, options, time.Since(start)) }, len(report.Finds) > 0)
	return errors.Join(cmd.Context().Err(), err)
}

func describeFind(find *hunt.Find, engines int) string {
	lines := append([]string{fmt.Sprintf("%s: %s", find.Kind, find.Summary)}, find.Details...)
	if find.Known && engines > 0 {
		lines = append(lines, "not new: --new leaves it out")
	}
	if engines > 1 {
		lines = append(lines, "on "+find.Engine)
	}
	if !find.Minimal {
		lines = append(lines, "time ran out before it was fully reduced")
	}
	if find.File != "" {
		lines = append(lines, "saved as "+find.File)
	} else if find.Unsaved != "" {
		lines = append(lines, "not saved: "+find.Unsaved)
	}
	return strings.Join(lines, "\n  ") + "\n"
}

func summarizeHunt(r *hunt.Report, options hunt.Options, took time.Duration) string {
	text := fmt.Sprintf("%s in %s: %s, %s", english.Count(len(r.Finds), "find"), took.Round(time.Second),
		english.Count(r.Transitions, "transition"), english.Count(r.Situations, "situation"))
	if len(options.Engines) > 0 {
		text += ", " + english.Count(r.EngineInputs, "input") + " tried with --engine"
	}
	text += fmt.Sprintf("; %s set aside\n", english.Count(r.Contradictions, "contradictory input"))
	if len(r.Finds) > 0 && options.Folder == "" {
		text += fmt.Sprintf("To keep them, run it again with --seed %d --save DIR\n", r.Seed)
	}
	return text
}
