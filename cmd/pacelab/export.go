package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.org/pacelab/internal/atomicfile"
	"example.org/pacelab/internal/cases/export"
	"example.org/pacelab/internal/cases/input"
	"example.org/pacelab/internal/cases/reduce"
	"example.org/pacelab/scheduler/cib"
)

func newExportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export FILE --as xml|pcs|cts -o OUT",
		Short: "Write a cluster out as a CIB, as pcs commands, or as a case for Pacemaker's own suite",
		Long: `Write any input out for other tools, scrubbed as by 'pacelab reduce'.

  xml   a CIB, which crm_simulate schedules alike on any day and in any time zone
  pcs   the commands that build its configuration
  cts   an input and its four expected outputs, added to the folder OUT, which is
        laid out like Pacemaker's cts/scheduler

Like that suite, cts decides as 3.0.0 unless --release says otherwise.`,
		Example: `  pacelab export mail.txt --as xml -o cluster.xml
  pacelab export pe-input-42.bz2 --as pcs -o -
  pacelab export scenarios/threads/flap.txtar/rejoin --as cts --name clone-rejoin -o pacemaker/cts/scheduler`,
		Args: arguments(1, 1),
	}
	form := cmd.Flags().String("as", "xml", "write it as `FORM`: xml, pcs or cts")
	output := cmd.Flags().StringP("output", "o", "", "write the result to `OUT`, or with - to standard output")
	name := cmd.Flags().String("name", "", "with --as cts, call the case `NAME`, and not after FILE")
	var flags shareFlags
	flags.addTo(cmd)
	asJSON := addJSONFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		switch {
		case *form != "xml" && *form != "pcs" && *form != "cts":
			return fmt.Errorf("--as %q: expected xml, pcs or cts", *form)
		case *form == "cts" && (*output == "" || *output == "-"):
			return errors.New("say which folder to add the case to with -o DIR")
		case *form != "cts" && *name != "":
			return errors.New("--name goes with --as cts")
		}
		if err := checkDataOutput(cmd, *output, names[0], *asJSON); err != nil {
			return err
		}
		loader := chosenLoader(cmd)
		if *form == "cts" && !cmd.Flags().Changed("release") {
			loader = cib.Loader{}
		}
		result, err := flags.share(cmd, names[0], loader)
		if err != nil {
			return err
		}
		report := exportReport{[]string{*output}, flags.describe(result), ""}
		if *form == "cts" {
			*name = cmp.Or(*name, caseName(names[0]))
			report.Files, err = export.Case(cmd.Context(), result.CIB, *output, *name)
			report.Entry = fmt.Sprintf("SchedulerTest(%q, \"DESCRIPTION\"),", *name)
		} else {
			err = writeCluster(cmd, result.CIB, *form == "pcs", *output)
		}
		if err != nil {
			return err
		}
		if flags.warn(cmd); *output == "-" {
			cmd.PrintErr(report.reduction.text())
			return nil
		}
		return printResult(cmd, *asJSON, report, report.text, false)
	}
	return cmd
}

// share loads an input and scrubs it.
func (f *shareFlags) share(cmd *cobra.Command, name string, loader cib.Loader) (*reduce.Result, error) {
	source, err := openInput(cmd, name)
	if err != nil {
		return nil, err
	}
	document, err := loadFrom(cmd, source, loader)
	if err != nil {
		return nil, err
	}
	if err := f.readDate(cmd, document); err != nil {
		return nil, err
	}
	return reduce.Run(cmd.Context(), document, f.options)
}

// caseName is a file's name, or a step's, without its extensions.
func caseName(file string) string {
	if file == input.Stdin {
		return "exported"
	}
	name, _, _ := strings.Cut(filepath.Base(file), ".")
	return name
}

// checkDataOutput vets the -o of a command that writes a cluster.
func checkDataOutput(cmd *cobra.Command, output, inputName string, asJSON bool) error {
	switch {
	case output == "":
		return errors.New("say where to write the result with -o OUT, or -o - for standard output")
	case output == "-" && asJSON:
		return errors.New("--json and -o - cannot share standard output")
	}
	return input.CheckOutput(output, inputName, cmd.InOrStdin())
}

// writeCluster writes a CIB, or its pcs commands, to a file or with "-" to standard output.
func writeCluster(cmd *cobra.Command, document *cib.CIB, asCommands bool, output string) (err error) {
	var fill func(io.Writer) error
	if asCommands {
		var commands []byte
		commands, err = export.Commands(document)
		fill = atomicfile.Bytes(commands)
	} else {
		document, err = export.Portable(document)
		fill = document.Write
	}
	if err != nil {
		return err
	} else if output == "-" {
		return fill(dataOutput(cmd))
	}
	return atomicfile.WriteFrom(output, document.Permissions(), fill)
}

type exportReport struct {
	Files []string `json:"files"`
	reduction
	// Entry is the line that lists a case in Pacemaker's runner.
	Entry string `json:"entry,omitempty"`
}

func (r exportReport) text() string {
	text := r.reduction.text()
	for _, file := range r.Files {
		text += "wrote " + file + "\n"
	}
	if r.Entry != "" {
		text += "List it in cts/cts-scheduler.in as: " + r.Entry + "\n"
	}
	return text
}
