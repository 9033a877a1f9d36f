package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"example.org/pacelab/internal/cases/reduce"
	"example.org/pacelab/internal/syntax/date"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
)

func newReduceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "reduce FILE --keep CLAIM -o OUT",
		Short: "Shrink a pe-input while a claim still holds",
		Long: `Take resources, constraints, nodes, history and attributes out of a pe-input for
as long as a claim holds, until no single further removal is possible. Then
scrub what is left, so that it can be shared.

A claim is one of an expect line (see 'pacelab help scenarios'), about one
transition and in the input's own names. "!" before a claim denies it. A
decision that is claimed also keeps its root cause, as 'pacelab why' gives it,
unless you say --any-cause. These can be kept too:

  crash, hang       the scheduler crashes, or gives no answer within --timeout
  cycle             the graph cannot be run to its end
  endless           the cluster never settles
  broken INVARIANT  the scheduler breaks it (see 'pacelab help scenarios')
  differs           --engine and pacelab disagree`,
		Example: `  pacelab reduce pe-input-42.bz2 --keep 'restart broker on n1' -o small.xml
  pacelab reduce pe-input-42.bz2 --keep unsettled -o small.xml
  pacelab reduce pe-input-42.bz2 --keep differs --engine ./crm_simulate -o small.xml`,
		Args: arguments(1, 1),
	}
	output := cmd.Flags().StringP("output", "o", "", "write the result to `OUT`, or with - to standard output")
	flags := addReduceFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		if len(flags.keep) == 0 || *output == "" {
			return errors.New("say what to keep with --keep CLAIM, and where to write the result with -o OUT")
		} else if err := checkDataOutput(cmd, *output, names[0], *flags.json); err != nil {
			return err
		}
		var result *reduce.Result
		err := flags.run(cmd, names, func(documents []*cib.CIB, options reduce.Options) (err error) {
			if result, err = reduce.Run(cmd.Context(), documents[0], options); err != nil {
				return err
			}
			return writeCluster(cmd, result.CIB, false, *output)
		})
		if err != nil {
			return err
		}
		if *output == "-" {
			cmd.PrintErr(flags.describe(result).text())
			return nil
		}
		report := struct {
			Output string `json:"output"`
			reduction
		}{*output, flags.describe(result)}
		return printResult(cmd, *flags.json, report, func() string { return report.text() + "wrote " + *output + "\n" }, false)
	}
	return cmd
}

// shareFlags are those of every command that writes a cluster out.
type shareFlags struct {
	options   reduce.Options
	date      string
	showNames bool
}

func (f *shareFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVarP(&f.date, "set-datetime", "t", "", "schedule as of `TIME` (ISO 8601), not the input's own date")
	flags.BoolVar(&f.options.KeepNames, "keep-names", false, "keep host names and addresses, but still no secrets")
	flags.BoolVar(&f.showNames, "show-names", false, "also print which node has become which")
	flags.BoolVar(&f.options.NoScrub, "no-scrub", false, "keep every value, passwords included")
	addReleaseFlag(cmd)
}

// readDate takes a date without an offset to be in the input's zone.
func (f *shareFlags) readDate(cmd *cobra.Command, document *cib.CIB) error {
	if !cmd.Flags().Changed("set-datetime") {
		return nil
	}
	period, err := date.Parse(f.date, document.Zone)
	if err != nil {
		return fmt.Errorf("--set-datetime: %w", err)
	}
	f.options.Date = period.First
	return nil
}

func (f *shareFlags) warn(cmd *cobra.Command) {
	if f.options.NoScrub {
		cmd.PrintErrln("pacelab: warning: the result is not scrubbed, and may hold passwords")
	}
}

// reduceFlags are those that reduce and add share.
type reduceFlags struct {
	shareFlags
	keep   []string
	engine *engineFlags
	json   *bool
}

func addReduceFlags(cmd *cobra.Command) *reduceFlags {
	var f reduceFlags
	flags := cmd.Flags()
	flags.StringArrayVar(&f.keep, "keep", nil, "take parts out while `CLAIM` holds (can be repeated)")
	flags.BoolVar(&f.options.AnyCause, "any-cause", false, "let a decision that is kept come to have another root cause")
	f.addTo(cmd)
	f.engine, f.json = addEngineFlags(cmd), addJSONFlag(cmd)
	return &f
}

// run reads the flags and the input, and shows progress while work runs.
func (f *reduceFlags) run(cmd *cobra.Command, names []string, work func([]*cib.CIB, reduce.Options) error) (err error) {
	for _, text := range f.keep {
		condition, err := reduce.ParseCondition(text)
		if err != nil {
			return fmt.Errorf("--keep %q: %w", text, err)
		}
		f.options.Keep = append(f.options.Keep, condition)
	}
	if f.options.Engine, err = f.engine.open(cmd); err != nil {
		return err
	}
	documents := make([]*cib.CIB, len(names))
	for i, name := range names {
		if documents[i], err = loadInput(cmd, name); err != nil {
			return err
		}
	}
	if err := f.readDate(cmd, documents[0]); err != nil {
		return err
	}
	bar := newProgressBar(cmd, "reducing")
	f.options.OnProgress = func(before, now reduce.Size) {
		bar.ChangeMax(before.Total())
		_ = bar.Set(before.Total() - now.Total())
	}
	err = work(documents, f.options)
	_ = bar.Clear()
	if err == nil {
		f.warn(cmd)
	}
	return err
}

// reduction is what reduce and add report about their input.
type reduction struct {
	Before reduce.Size       `json:"before"`
	After  reduce.Size       `json:"after"`
	Keep   []string          `json:"keep,omitempty"`
	Nodes  map[string]string `json:"nodes,omitempty"`
}

func (f *shareFlags) describe(result *reduce.Result) reduction {
	r := reduction{Before: result.Before, After: result.After}
	for _, condition := range result.Keep {
		r.Keep = append(r.Keep, condition.String())
	}
	if f.showNames {
		r.Nodes = result.Nodes
	}
	return r
}

func (r reduction) text() (text string) {
	if len(r.Keep) > 0 {
		text = fmt.Sprintf("before: %s\nafter:  %s\n", r.Before, r.After)
	}
	for _, condition := range r.Keep {
		text += "holds:  " + condition + "\n"
	}
	for _, name := range slices.SortedFunc(maps.Keys(r.Nodes), scheduler.CompareNodeNames) {
		text += name + " is now " + r.Nodes[name] + "\n"
	}
	return text
}
