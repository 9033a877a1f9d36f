package main

import (
	"errors"

	"github.com/spf13/cobra"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/cases/input"
	"example.org/pacelab/internal/diagnose/compare"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
)

func newDiffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff A [B]",
		Short: "Show what differs between two inputs, two releases or two schedulers",
		Long: `Show what differs in decisions, actions, edges and scores, whatever their
numbering and order.

With two inputs, first show what changed in configuration and state. Values that
could be secret are never printed. One --release or --engine schedules both.

With one input, compare two schedulers:

  --release A --release B   two releases, with the rule behind each difference
  --release B               the release that wrote the input, and B
  --engine P --engine Q     two programs
  --engine P                pacelab and P; pacelab decides as the release of P,
                            or as the one that --release names

The exit status is 1 if anything differs.`,
		Example: `  pacelab diff pe-input-41.bz2 pe-input-42.bz2
  pacelab diff pe-input-42.bz2 --release 2.1.7 --release 3.0.2
  pacelab diff pe-input-42.bz2 --engine /usr/sbin/crm_simulate`,
		Args: arguments(1, 2),
	}
	full := cmd.Flags().Bool("full", false, "print every line of long sections")
	releases := cmd.Flags().StringArray("release", nil, "decide as Pacemaker `VERSION` does, such as 2.1.7; auto is the one that wrote the input")
	programs, asJSON := addEngineFlags(cmd), addJSONFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		engines, err := programs.openAll(cmd)
		if err != nil {
			return err
		}
		var schedulers []diffScheduler
		for _, text := range *releases {
			loader, err := loaderFor(text)
			if err != nil {
				return badUsage(cmd, err)
			}
			schedulers = append(schedulers, diffScheduler{engine.Builtin{}, loader})
		}
		for _, program := range engines {
			schedulers = append(schedulers, diffScheduler{program, cib.Loader{Release: program.Release().Rules()}})
		}
		var result *compare.Result
		if len(names) == 2 {
			result, err = diffInputs(cmd, names, schedulers)
		} else {
			result, err = diffSchedulers(cmd, names[0], schedulers)
		}
		if err != nil {
			return err
		}
		return printResult(cmd, *asJSON, result, func() string { return result.Text(*full) }, !result.Same)
	}
	return cmd
}

// diffScheduler is an engine, and the way in which it reads an input.
type diffScheduler struct {
	engine.Engine
	loader cib.Loader
}

func (s diffScheduler) isBuiltin() bool { return s.Engine == engine.Builtin{} }

var asWritten = diffScheduler{engine.Builtin{}, cib.Loader{Own: true}}

func diffInputs(cmd *cobra.Command, names []string, schedulers []diffScheduler) (*compare.Result, error) {
	if len(schedulers) > 1 {
		return nil, badUsage(cmd, errors.New("two inputs take one --release or --engine; to compare two schedulers, name one input"))
	} else if names[0] == input.Stdin && names[1] == input.Stdin {
		return nil, errors.New("only one input can be standard input")
	}
	scheduler := append(schedulers, asWritten)[0]
	var sides [2]compare.Side
	for i, name := range names {
		source, err := openInput(cmd, name)
		if err != nil {
			return nil, err
		}
		document, err := loadFrom(cmd, source, scheduler.loader)
		if err != nil {
			return nil, err
		}
		sides[i] = compare.Side{Name: name, CIB: document, Engine: scheduler.Engine}
	}
	return compare.Inputs(cmd.Context(), sides[0], sides[1])
}

func diffSchedulers(cmd *cobra.Command, name string, schedulers []diffScheduler) (*compare.Result, error) {
	switch {
	case len(schedulers) == 0:
		return nil, errors.New("name a second input, or a second scheduler with --release or --engine")
	case len(schedulers) > 2:
		return nil, badUsage(cmd, errors.New("--release and --engine name more than two schedulers"))
	case len(schedulers) == 1 && schedulers[0].isBuiltin():
		schedulers = []diffScheduler{asWritten, schedulers[0]}
	case len(schedulers) == 1:
		schedulers = []diffScheduler{{engine.Builtin{}, schedulers[0].loader}, schedulers[0]}
	}
	source, err := openInput(cmd, name)
	if err != nil {
		return nil, err
	}
	var sides [2]compare.Side
	for i, scheduler := range schedulers {
		sides[i] = compare.Side{Name: scheduler.String(), CIB: sides[0].CIB, Engine: scheduler.Engine}
		if i == 0 || scheduler.loader != schedulers[0].loader {
			if sides[i].CIB, err = loadAsBuilt(cmd, source, scheduler); err != nil {
				return nil, err
			}
		}
		if scheduler.isBuiltin() {
			sides[i].Name += " as " + sides[i].CIB.Release.String()
		}
	}
	if !schedulers[1].isBuiltin() {
		return compare.Engines(cmd.Context(), sides[0], sides[1])
	}
	return compare.Releases(cmd.Context(), sides[0], sides[1], func(r release.Release) (*cib.CIB, error) { return source.Load(cib.Loader{Release: r}) })
}

// loadAsBuilt reads an input for a scheduler. The release that wrote it stands for its vendor's build, or an upgrade would seem to change what the vendor chose.
func loadAsBuilt(cmd *cobra.Command, source *input.Source, scheduler diffScheduler) (*cib.CIB, error) {
	document, err := loadFrom(cmd, source, scheduler.loader)
	if err != nil || !scheduler.isBuiltin() {
		return document, err
	}
	if writer, named := document.Writer(); named && writer != document.Release && writer.Upstream() == document.Release {
		return source.Load(cib.Loader{Release: writer})
	}
	return document, nil
}
