// Package simulator is Pacemaker's crm_simulate command, on pacelab's scheduler.
package simulator

import (
	"context"
	"fmt"
	"io"
	"time"

	"example.org/pacelab/internal/atomicfile"
	"example.org/pacelab/internal/cases/input"
	"example.org/pacelab/internal/transcript"
	"example.org/pacelab/internal/version"
)

// Name is that of the program which the command replaces.
const Name = "crm_simulate"

// Command is the setting in which a command line runs.
type Command struct {
	// Name begins each message. If it is [Name], notes and warnings about the
	// input take -V, because Pacemaker's test runner allows no other messages.
	Name           string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Clock is the present time, in the local zone.
	Clock time.Time
	// Play lets a scenario be the input.
	Play input.Player
}

// Run carries out a command line, less the program's name, and returns the exit status.
func (c Command) Run(ctx context.Context, args []string) int {
	o, err := parseOptions(args)
	if err != nil {
		return c.fail(err)
	}
	result := transcript.Result{Request: append([]string{c.Name}, args...)}
	switch {
	case o.help:
		return c.fail(c.print(standardStream, []byte(Help(c.Name))))
	case o.version:
		return c.fail(c.print(o.outputTo, versionOutput(o, result)))
	}
	if err := o.checkOutputs(c.Stdin); err != nil {
		return c.fail(err)
	}
	r := newRun(o, input.Opener{Stdin: c.Stdin, Play: c.Play}, c.Clock)
	if c.Name != Name || o.verbosity > 0 {
		r.remark, r.explains = c.message, true
	}
	if len(o.ignored) > 0 {
		r.remark(fmt.Sprintf("warning: ignoring %s, which is not an option; name an input with -x", o.ignored[0]))
	}
	for _, name := range o.repeated {
		r.remark(fmt.Sprintf("warning: --%s is given more than once, and only the last counts, as in crm_simulate", name))
	}
	if o.profileDir.Present {
		err = r.profile(ctx, c.message)
	} else {
		err = r.all(ctx)
	}
	if r.document != nil && r.document.Header.Schema == "none" && c.Name == Name {
		fmt.Fprintln(c.Stderr, `Schema validation of configuration is disabled (support for validate-with set to "none" is deprecated and will be removed in a future release)`)
	}
	result.Code, result.Errors = exitStatus(err), r.Problems()
	if stalled(err) {
		result.Errors = append(result.Errors, "Transition failed: terminated", "An invalid transition was produced")
	}
	if printErr := c.report(r, result); err == nil {
		err = printErr
	}
	return c.fail(err)
}

func (c Command) message(text string) { fmt.Fprintf(c.Stderr, "%s: %s\n", c.Name, text) }

// fail reports an error, if there is one, and returns the exit status.
func (c Command) fail(err error) int {
	if err != nil {
		c.message(err.Error())
	}
	return exitStatus(err)
}

func (c Command) report(r *run, result transcript.Result) error {
	var out []byte
	switch r.format {
	case xmlFormat:
		return c.print(r.outputTo, r.XML(r.style, result))
	case jsonFormat:
		out = r.json()
	case textFormat:
		out = r.Text(r.style)
	case noFormat:
		return nil
	}
	var err error
	if len(out) > 0 || result.Code == exitOK {
		err = c.print(r.outputTo, out)
	}
	for _, text := range result.Errors {
		fmt.Fprintln(c.Stderr, text)
	}
	return err
}

func (c Command) print(file string, out []byte) error {
	if file != standardStream {
		return atomicfile.Write(file, out, atomicfile.Public)
	}
	_, err := c.Stdout.Write(out)
	return failure(exitIO, err)
}

func versionOutput(o *options, result transcript.Result) []byte {
	if o.format == xmlFormat {
		return transcript.Version{Program: "pacelab", Release: o.loader.Release, Build: version.Own()}.XML(result)
	}
	return []byte(version.Text(o.loader.Release))
}
