package main

import (
	"errors"
	"math"

	"github.com/spf13/cobra"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/cases/input"
	"example.org/pacelab/internal/diagnose/compare"
	"example.org/pacelab/internal/diagnose/reach"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
)

func newDiffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff PATH...",
		Short: "Show what differs between two inputs, two releases or two schedulers",
		Long: `Show what differs in decisions, actions, edges and scores, whatever their
numbering and order.

With two inputs, first show what changed in configuration and state. Values that
could be secret are never printed. One --release or --engine schedules both.

Or compare two schedulers:

  --release A --release B   two releases, with the rule behind each difference
  --release B               the release that wrote the input, and B
  --engine P --engine Q     two programs
  --engine P                pacelab and P; pacelab decides as the release of P,
                            or as the one that --release names

For a folder, a report, a corpus or several files, that shows the reach of a
change: the differences grouped by kind, with a reduced example of each.

The exit status is 1 if anything differs.`,
		Example: `  pacelab diff pe-input-41.bz2 pe-input-42.bz2
  pacelab diff pe-input-42.bz2 --release 2.1.7 --release 3.0.2
  pacelab diff pe-input-42.bz2 --engine /usr/sbin/crm_simulate
  pacelab diff scenarios report.tar.bz2 --engine old/crm_simulate --engine new/crm_simulate`,
		Args: arguments(1, math.MaxInt),
	}
	full := cmd.Flags().Bool("full", false, "print every line of long sections")
	releases := cmd.Flags().StringArray("release", nil, "decide as Pacemaker `VERSION` does, such as 2.1.7; auto is the one that wrote the input")
	folder := addOutputFlag(cmd, "save", "save the reduced example of each kind of difference in `DIR`")
	programs, asJSON := addEngineFlags(cmd), addJSONFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		engines, err := programs.openAll(cmd)
		if err != nil {
			return err
		}
		var schedulers []reach.Scheduler
		for _, text := range *releases {
			loader, err := loaderFor(text)
			if err != nil {
				return badUsage(cmd, err)
			}
			schedulers = append(schedulers, reach.Scheduler{Engine: engine.Builtin{}, Loader: loader})
		}
		for _, program := range engines {
			schedulers = append(schedulers, reach.Scheduler{Engine: program, Loader: cib.Loader{Release: program.Release().Rules()}})
		}
		var result *compare.Result
		var samples []reach.Sample
		if len(names) == 2 && len(schedulers) < 2 && *folder == "" {
			result, err = diffInputs(cmd, names, append(schedulers, asWritten)[0])
		} else if schedulers, err = twoSchedulers(cmd, schedulers); err != nil {
			return err
		} else if samples, err = severalInputs(cmd, names, *folder != ""); samples != nil {
			report, err := diffMany(cmd, samples, schedulers, *folder)
			if err != nil {
				return err
			}
			return printResult(cmd, *asJSON, report, func() string { return report.Text(*full) }, report.Differing > 0)
		} else if err == nil {
			result, err = diffSchedulers(cmd, names[0], schedulers)
		}
		if err != nil {
			return err
		}
		return printResult(cmd, *asJSON, result, func() string { return result.Text(*full) }, !result.Same)
	}
	return cmd
}

var asWritten = reach.Scheduler{Engine: engine.Builtin{}, Loader: cib.Loader{Own: true}}

func diffInputs(cmd *cobra.Command, names []string, scheduler reach.Scheduler) (*compare.Result, error) {
	if names[0] == input.Stdin && names[1] == input.Stdin {
		return nil, errors.New("only one input can be standard input")
	}
	var sides [2]compare.Side
	for i, name := range names {
		source, err := openInput(cmd, name)
		if err != nil {
			return nil, err
		}
		document, err := loadFrom(cmd, source, scheduler.Loader)
		if err != nil {
			return nil, err
		}
		sides[i] = compare.Side{Name: name, CIB: document, Engine: scheduler.Engine}
	}
	return compare.Inputs(cmd.Context(), sides[0], sides[1])
}

// twoSchedulers gives a lone scheduler the one that it is compared with.
func twoSchedulers(cmd *cobra.Command, schedulers []reach.Scheduler) ([]reach.Scheduler, error) {
	switch {
	case len(schedulers) == 0:
		return nil, errors.New("name a second input, or a second scheduler with --release or --engine")
	case len(schedulers) > 2:
		return nil, badUsage(cmd, errors.New("--release and --engine name more than two schedulers"))
	case len(schedulers) == 1 && schedulers[0].IsBuiltin():
		schedulers = []reach.Scheduler{asWritten, schedulers[0]}
	case len(schedulers) == 1:
		schedulers = []reach.Scheduler{{Engine: engine.Builtin{}, Loader: schedulers[0].Loader}, schedulers[0]}
	}
	return schedulers, nil
}

func diffSchedulers(cmd *cobra.Command, name string, schedulers []reach.Scheduler) (*compare.Result, error) {
	source, err := openInput(cmd, name)
	if err != nil {
		return nil, err
	}
	// Only the first reading for a scheduler says what it assumed.
	announced := reach.Sample{Load: func(loader cib.Loader) (*cib.CIB, error) {
		if loader == schedulers[0].Loader || loader == schedulers[1].Loader {
			return loadFrom(cmd, source, loader)
		}
		return source.Load(loader)
	}}
	var sides [2]compare.Side
	for i, scheduler := range schedulers {
		sides[i] = compare.Side{Name: scheduler.String(), CIB: sides[0].CIB, Engine: scheduler.Engine}
		if i == 0 || scheduler.Loader != schedulers[0].Loader {
			if sides[i].CIB, err = scheduler.Read(announced); err != nil {
				return nil, err
			}
		}
		if scheduler.IsBuiltin() {
			sides[i].Name += " as " + sides[i].CIB.Release.String()
		}
	}
	if !schedulers[1].IsBuiltin() {
		return compare.Engines(cmd.Context(), sides[0], sides[1])
	}
	return compare.Releases(cmd.Context(), sides[0], sides[1], func(r release.Release) (*cib.CIB, error) { return source.Load(cib.Loader{Release: r}) })
}
