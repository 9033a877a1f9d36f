package engine

import (
	"os"
	"slices"

	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
)

// Invocation says how to repeat an engine's Schedule by hand: save the input under the name file, and run the command.
func Invocation(e Engine, c *cib.CIB, file string) (input []byte, command []string, err error) {
	command = commandIn(zoneOf(c.Date()), e, c.Release, arguments(file, os.DevNull, os.DevNull, scheduleOptions()))
	if program, isProgram := e.(*Program); isProgram {
		input, err = program.input(c)
		return input, command, err
	}
	if c, err = scheduler.ForAssumedMasking(c); err != nil {
		return nil, nil, err
	}
	return c.Bytes(), command, nil
}

// Command returns the command line that runs an engine with crm_simulate's options; our own
// decides as the given release. It is nil for an engine that is neither ours nor a [Program].
func Command(e Engine, as release.Release, options ...string) []string {
	return commandIn("", e, as, options)
}

func commandIn(zone string, e Engine, as release.Release, options []string) []string {
	settings := append([]string{"env"}, environment(zone)...)
	switch e := e.(type) {
	case Builtin:
		return slices.Concat(settings, []string{"pacelab", "simulate", "--release", as.String()}, options)
	case *Program:
		// A build that is not installed does not run without it.
		if schemas := os.Getenv("PCMK_schema_directory"); schemas != "" {
			settings = append(settings, "PCMK_schema_directory="+schemas)
		}
		return slices.Concat(settings, []string{e.path}, options)
	}
	return nil
}
