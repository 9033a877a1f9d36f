package simulator

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"example.org/pacelab/internal/cases/input"
	"example.org/pacelab/internal/transcript"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

// format is a value of --output-as.
type format string

const (
	textFormat format = "text"
	xmlFormat  format = "xml"
	jsonFormat format = "json"
	noFormat   format = "none"
)

// standardStream stands for standard input or output in place of a file's name.
const standardStream = "-"

type options struct {
	input        string
	live         bool
	loader       cib.Loader
	releaseNamed bool

	run, simulate, inPlace bool
	injections             simulate.Injections
	failures               []string
	date                   cib.Optional
	profileDir             cib.Optional
	repeat                 uint

	saveInput, saveOutput, saveGraph, saveDot cib.Optional
	allActions                                bool

	style         transcript.Style
	format        format
	outputTo      string
	verbosity     int
	help, version bool
	ignored       []string // arguments that are not options
	repeated      []string // options of which an earlier value is dropped
}

func (o *options) executes() bool { return o.simulate || o.inPlace || len(o.failures) > 0 }

func (o *options) schedules() bool {
	return o.run || o.executes() || o.style.Scores || o.style.Utilization || o.saveGraph.Present || o.saveDot.Present
}

// showsStatus reports whether the status and the steps of the simulation are printed.
func (o *options) showsStatus() bool {
	return o.format != noFormat && (o.format != textFormat || !o.style.Quiet)
}

// output names the file that gets the CIB as the simulation leaves it.
func (o *options) output() cib.Optional {
	if o.inPlace {
		return cib.Some(o.input)
	}
	return o.saveOutput
}

// group is a part of the help.
type group struct {
	title string
	*pflag.FlagSet
}

func newGroup(title string) group {
	g := group{title, pflag.NewFlagSet(title, pflag.ContinueOnError)}
	g.SortFlags = false
	return g
}

// text declares an option that takes a value.
func (g group) text(name, short, usage string, set func(string)) {
	g.FuncP(name, short, usage, func(text string) error { set(text); return nil })
}

// action declares an option that takes no value.
func (g group) action(name, short, usage string, act func()) {
	g.BoolFuncP(name, short, usage, func(string) error { act(); return nil })
}

func (g group) optional(target *cib.Optional, name, short, usage string) {
	g.text(name, short, usage, func(text string) { *target = cib.Some(text) })
}

func (g group) list(target *[]string, name, short, usage string) {
	g.VarP((*listValue)(target), name, short, usage)
}

// listValue is pflag's string array without its CSV writer, which would be a tenth of what a small case allocates.
type listValue []string

func (l *listValue) Set(text string) error { *l = append(*l, text); return nil }
func (l *listValue) String() string        { return strings.Join(*l, " ") }
func (l *listValue) Type() string          { return "stringArray" }

func (o *options) groups() []group {
	return []group{o.sourceOptions(), o.operationOptions(), o.eventOptions(), o.fileOptions(), o.outputOptions()}
}

func (o *options) sourceOptions() group {
	g := newGroup("Input")
	g.text("xml-file", "x", "read the CIB from `FILE`, which can be compressed", func(file string) { o.input, o.live = file, false })
	g.action("xml-pipe", "p", "read the CIB from standard input (the default)", func() { o.input, o.live = standardStream, false })
	g.action("live-check", "L", "read the running cluster's CIB, through cibadmin", func() { o.input, o.live = standardStream, true })
	g.Func("release", "be Pacemaker `VERSION`, not 3.0.0; auto is the one that wrote the CIB", func(text string) (err error) {
		o.loader, err = input.LoaderFor(text)
		return err
	})
	return g
}

func (o *options) operationOptions() group {
	g := newGroup("Operations")
	g.BoolVarP(&o.run, "run", "R", false, "show what the cluster will do")
	g.BoolVarP(&o.simulate, "simulate", "S", false, "as --run, then take those actions and show the result")
	g.BoolVarP(&o.inPlace, "in-place", "X", false, "as --simulate, and store the result in the input file")
	g.BoolVarP(&o.style.Scores, "show-scores", "s", false, "show placement and promotion scores")
	g.BoolVarP(&o.style.Utilization, "show-utilization", "U", false, "show capacity and utilization")
	g.BoolVarP(&o.style.Attributes, "show-attrs", "A", false, "show node attributes")
	g.BoolVarP(&o.style.FailCounts, "show-failcounts", "c", false, "show fail counts and failed actions")
	g.optional(&o.profileDir, "profile", "P", "time the scheduling of each .xml file in `DIR`")
	g.UintVarP(&o.repeat, "repeat", "N", 1, "with --profile, schedule each file `N` times")
	return g
}

func (o *options) eventOptions() group {
	g, in := newGroup("Events"), &o.injections
	g.list(&in.NodeUp, "node-up", "u", "bring `NODE` online")
	g.list(&in.NodeDown, "node-down", "d", "take `NODE` offline cleanly")
	g.list(&in.NodeFail, "node-fail", "f", "lose `NODE`")
	g.list(&in.Operations, "op-inject", "i", "record the result `SPEC` before scheduling")
	g.list(&o.failures, "op-fail", "F", "as --simulate, but an action ends as `SPEC` says")
	g.optional(&o.date, "set-datetime", "t", "schedule as of `TIME` (ISO 8601)")
	g.optional(&in.Quorum, "quorum", "q", "set quorum to `BOOL`; only acts with another event")
	g.optional(&in.Watchdog, "watchdog", "w", "set have-watchdog to `BOOL`")
	g.list(&in.TicketGrant, "ticket-grant", "g", "grant `TICKET`")
	g.list(&in.TicketRevoke, "ticket-revoke", "r", "revoke `TICKET`")
	g.list(&in.TicketStandby, "ticket-standby", "b", "put `TICKET` in standby")
	g.list(&in.TicketActivate, "ticket-activate", "e", "take `TICKET` out of standby")
	return g
}

func (o *options) fileOptions() group {
	g := newGroup("Files")
	g.optional(&o.saveInput, "save-input", "I", "save the CIB, with the events applied, to `FILE`")
	g.optional(&o.saveOutput, "save-output", "O", "save the CIB, as the simulation leaves it, to `FILE`")
	g.optional(&o.saveGraph, "save-graph", "G", "save the transition graph to `FILE`, as XML")
	g.optional(&o.saveDot, "save-dotfile", "D", "save the transition graph to `FILE`, for Graphviz")
	g.BoolVarP(&o.allActions, "all-actions", "a", false, "with --save-dotfile, draw optional actions too")
	return g
}

func (o *options) outputOptions() group {
	g := newGroup("Output")
	g.text("output-as", "", "print as `FORMAT`: text (the default), xml, json or none", func(name string) { o.format = format(name) })
	g.action("json", "", "the same as --output-as=json", func() { o.format = jsonFormat })
	g.text("output-to", "", "print to `FILE` in place of standard output", func(file string) { o.outputTo = file })
	g.BoolVarP(&o.style.Quiet, "quiet", "Q", false, "print only scores and utilization")
	g.action("verbose", "V", "number the dot file's actions; as crm_simulate, show warnings", func() { o.verbosity++ })
	g.BoolVarP(&o.version, "version", "$", false, "print the version, and the Pacemaker release that it matches")
	g.BoolVarP(&o.help, "help", "h", false, "print this help")
	g.BoolVarP(&o.help, "help-all", "?", false, "")
	for _, topic := range []string{"output", "operations", "synthetic", "artifact", "source"} {
		g.BoolVar(&o.help, "help-"+topic, false, "")
	}
	g.BoolP("pending", "j", false, "") // pending actions are always shown
	g.VisitAll(func(flag *pflag.Flag) { flag.Hidden = flag.Usage == "" })
	return g
}

func (o *options) flags() *pflag.FlagSet {
	flags := newGroup("simulate").FlagSet
	flags.SetOutput(io.Discard)
	for _, g := range o.groups() {
		flags.AddFlagSet(g.FlagSet)
	}
	return flags
}

// Flags describes the options, for shell completions and man pages.
func Flags() *pflag.FlagSet { return new(options).flags() }

func parseOptions(args []string) (*options, error) {
	o := &options{input: standardStream, outputTo: standardStream, format: textFormat}
	flags := o.flags()
	last := map[string]string{}
	err := flags.ParseAll(args, func(flag *pflag.Flag, value string) error {
		if _, isList := flag.Value.(*listValue); flag.Changed && !isList && last[flag.Name] != value {
			o.repeated = append(o.repeated, flag.Name)
		}
		last[flag.Name] = value
		return flags.Set(flag.Name, value)
	})
	if err != nil {
		return nil, failure(exitUsage, reworded(err))
	}
	o.ignored, o.releaseNamed = flags.Args(), flags.Changed("release")
	switch o.format {
	case textFormat, xmlFormat, jsonFormat, noFormat:
	default:
		return nil, failure(exitNoSuchObject, fmt.Errorf("unknown output format %q: choose text, xml, json or none", o.format))
	}
	if o.inPlace && o.input == standardStream && !o.profileDir.Present {
		return nil, failure(exitUsage, errors.New("--in-place needs a file to store the result in: name one with --xml-file"))
	}
	return o, nil
}

// checkOutputs keeps what is not a CIB from being written over the input.
func (o *options) checkOutputs(stdin io.Reader) error {
	for _, output := range []string{o.saveGraph.Text, o.saveDot.Text, o.outputTo} {
		if output == "" || output == standardStream || o.live {
			continue
		}
		if err := input.CheckOutput(output, o.input, stdin); err != nil {
			return failure(exitUsage, err)
		}
	}
	return nil
}

// checkSaves lets a CIB replace the input, as -X does, unless the input's file holds more than a CIB.
func (o *options) checkSaves(source *input.Source, stdin io.Reader) error {
	if source.IsWholeFile() {
		return nil
	} else if o.inPlace {
		return failure(exitUsage, fmt.Errorf("%s is not a CIB in a file of its own, so --in-place cannot replace it: use --save-output", o.input))
	}
	return failure(exitUsage, cmp.Or(input.CheckOutput(o.saveInput.Text, o.input, stdin), input.CheckOutput(o.saveOutput.Text, o.input, stdin)))
}

// reworded puts the commonest mistakes in crm_simulate's words.
func reworded(err error) error {
	option := func(name, shorthands string) string {
		if shorthands != "" {
			return "-" + name
		}
		return "--" + name
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		return errors.New("Unknown option " + option(unknown.GetSpecifiedName(), unknown.GetSpecifiedShortnames()))
	}
	if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return errors.New("Missing argument for " + option(missing.GetSpecifiedName(), missing.GetSpecifiedShortnames()))
	}
	return err
}

// Description says what the command does, for its help and its man page.
const Description = `Show the state of a cluster, and what its scheduler will do next, after any
events that you name. Options, output and exit status are those of Pacemaker
3.0's crm_simulate.

A SPEC is RESOURCE_ACTION_INTERVAL@NODE=CODE, with the interval in milliseconds
and an agent's exit code, such as 1 (error) or 7 (not running).`

// Examples are command lines for the help and the man page.
const Examples = `  # What did the cluster decide, and by what scores?
  pacelab simulate -x pe-input-42.bz2 -Rs

  # What if node2 were lost?
  pacelab simulate -x cib.xml -S --node-fail node2

  # A monitor finds db stopped, and then its stop fails. What follows?
  pacelab simulate -x cib.xml -i db_monitor_10000@node1=7 -F db_stop_0@node1=1 -O after.xml
  pacelab simulate -x after.xml -S`

// Help returns the text of --help, for a command that is invoked by the given name.
func Help(name string) string {
	var help strings.Builder
	help.WriteString("Usage: " + name + " [OPTION...]\n\n" + Description + "\n")
	for _, g := range new(options).groups() {
		help.WriteString("\n" + g.title + ":\n" + g.FlagUsages())
	}
	help.WriteString("\nExamples:\n" + strings.ReplaceAll(Examples, "pacelab simulate", name) + "\n")
	return help.String()
}
