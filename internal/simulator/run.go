package simulator

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.org/pacelab/internal/atomicfile"
	"example.org/pacelab/internal/cases/input"
	"example.org/pacelab/internal/diagnose/older"
	"example.org/pacelab/internal/transcript"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// run is one simulation, and the record of it so far.
type run struct {
	*options
	transcript.Transcript
	opener   input.Opener
	clock    time.Time
	remark   func(string) // receives notes and warnings about the input
	explains bool         // remark prints them

	document   *cib.CIB
	settings   scheduler.Options
	simulation simulate.Simulation
	warnings   []transition.Warning
	stall      error
}

func newRun(o *options, opener input.Opener, clock time.Time) *run {
	o.style.Zone, o.style.Release = clock.Location(), o.loader.Release
	return &run{options: o, opener: opener, clock: clock, remark: func(string) {}, settings: scheduler.Options{
		Zone: clock.Location(), Live: o.live, AssumeMasked: true,
		Scores: o.style.Scores, Utilization: o.style.Utilization, AllActions: o.allActions && o.saveDot.Present,
	}}
}

// all goes through the phases in order. Each does nothing unless the options call for it.
func (r *run) all(ctx context.Context) error {
	phases := []func() error{
		func() error { return r.load(ctx) },
		r.readCurrent,
		r.inject,
		r.writeInput,
		r.schedule,
		r.writeGraphs,
		r.execute,
		r.writeOutput,
		r.readRevised,
	}
	for _, phase := range phases {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := phase(); err != nil {
			return err
		}
	}
	return r.stall
}

func (r *run) load(ctx context.Context) (err error) {
	if r.document, err = r.read(ctx); err != nil {
		return err
	}
	r.style.Release = r.document.Release
	if zone := r.document.Zone; zone != nil { // a scenario's
		r.clock, r.style.Zone, r.settings.Zone = r.clock.In(zone), zone, zone
	}
	for _, note := range r.document.Notes {
		r.remark("note: " + note)
	}
	r.simulation = simulate.Simulation{CIB: r.document, Clock: r.clock, SkipHistory: !r.showsStatus() && !r.output().Present}
	r.settings.Now, r.DateNote = r.effectiveDate(r.document.Header.ExecutionDate)
	return nil
}

func (r *run) read(ctx context.Context) (*cib.CIB, error) {
	if r.live {
		return r.queryCluster(ctx)
	}
	source, err := r.opener.Open(ctx, r.input)
	if err != nil {
		return nil, err
	}
	loader := r.loader
	loader.Own = loader.Own || source.IsScenario() && !r.releaseNamed
	document, err := source.LoadAsIs(loader)
	if err != nil {
		return nil, err
	} else if r.loader.Own {
		r.remark(source.DescribeRelease(document))
	}
	if r.releaseNamed && r.explains {
		document.Notes = append(document.Notes, older.Notes(document)...)
	}
	return document, r.checkSaves(source, r.opener.Stdin)
}

func (r *run) queryCluster(ctx context.Context) (*cib.CIB, error) {
	out, err := exec.CommandContext(ctx, "cibadmin", "--query").Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(strings.Join(strings.Fields(string(exit.Stderr)), " "))
	}
	if err != nil {
		return nil, failure(exitNotConnected, fmt.Errorf("cannot read the cluster's CIB with cibadmin --query: %w", err))
	}
	return r.loader.Parse(out, "cibadmin --query")
}

func (r *run) effectiveDate(executionDate string) (now time.Time, note string) {
	if r.date.Present {
		now, ok := scheduler.ParseTimeAs(r.style.Release, r.date.Text, r.clock)
		if !ok {
			now = r.clock
			r.remark(fmt.Sprintf("warning: %q is not an ISO 8601 date and time, so the present time is used", r.date.Text))
		}
		return now, "Setting effective cluster time: " + r.date.Text
	}
	if seconds, err := strconv.ParseInt(strings.TrimSpace(executionDate), 10, 64); err == nil && seconds != 0 {
		now = time.Unix(seconds, 0).In(r.clock.Location())
		return now, "Using the original execution date of: " + now.UTC().Format(time.DateTime) + "Z"
	}
	return r.clock, ""
}

func (r *run) readStatus() (*transition.Status, error) {
	status, err := scheduler.ReadStatus(r.document, r.settings)
	if err != nil {
		return nil, failure(exitInvalid, err)
	}
	r.warn(status.Warnings)
	return status, nil
}

// warn passes on the warnings that an earlier reading has not given.
func (r *run) warn(warnings []transition.Warning) {
	known := map[transition.Warning]bool{}
	for _, warning := range r.warnings {
		known[warning] = true
	}
	for _, warning := range warnings {
		if !known[warning] {
			r.warnings = append(r.warnings, warning)
			r.remark("warning: " + warning.Message)
		}
	}
}

// readCurrent leaves the reading to the scheduler if that will see the same CIB.
func (r *run) readCurrent() (err error) {
	if r.injections.Any() || !r.schedules() {
		r.Current, err = r.readStatus()
	}
	return err
}

func (r *run) inject() (err error) {
	if !r.injections.Any() {
		if r.injections.Quorum.Present {
			r.remark("warning: --quorum is ignored unless another event is given, as in crm_simulate")
		}
		return nil
	}
	r.Injections = &r.injections
	r.simulation.Report = func(event simulate.Event) { r.Injected = append(r.Injected, event) }
	if err = r.simulation.Inject(r.Injections, r.Current, r.settings); err == nil && !r.schedules() {
		r.Modified, err = r.readStatus()
	}
	return err
}

func (r *run) writeInput() error {
	if !r.saveInput.Present {
		return nil
	}
	return r.document.Save(r.saveInput.Text)
}

func (r *run) schedule() (err error) {
	if !r.schedules() {
		return nil
	}
	r.settings.Status = r.showsStatus() || r.executes()
	if r.Transition, err = scheduler.Schedule(r.document, r.settings); err != nil {
		return failure(exitInvalid, err)
	}
	if r.Injections != nil {
		r.Modified = r.Transition.Before
	} else {
		r.Current = r.Transition.Before
	}
	r.warn(r.Transition.Warnings)
	return nil
}

func (r *run) writeGraphs() (err error) {
	if r.saveGraph.Present {
		// The graph holds every parameter, passwords included.
		err = atomicfile.WriteDerived(r.saveGraph.Text, r.document.Permissions(), r.Transition.Graph.WriteXML)
	}
	if r.saveDot.Present && err == nil {
		err = atomicfile.WriteDerived(r.saveDot.Text, atomicfile.Public, atomicfile.Bytes(r.Transition.Dot(r.verbosity > 0)))
	}
	r.Cut = err != nil
	return failure(exitIO, err)
}

func (r *run) execute() error {
	if !r.executes() {
		return nil
	}
	graph, execution, shown := &r.Transition.Graph, new(transcript.Execution), r.showsStatus()
	if r.Execution = execution; shown {
		execution.Events = slices.Grow(execution.Events, len(graph.Synapses))
	}
	r.simulation.Report = func(event simulate.Event) {
		if shown || event.Kind == simulate.Problem {
			execution.Events = append(execution.Events, event)
		}
	}
	err := r.simulation.Execute(graph, r.Transition.Before, r.failures)
	if stalled(err) {
		r.stall, err = err, nil
	}
	return err
}

func (r *run) writeOutput() error {
	file := r.output()
	if !file.Present {
		return nil
	}
	err := r.document.Save(file.Text)
	if err != nil {
		// crm_simulate makes this file first, and so fails before it prints anything.
		r.Transcript = transcript.Transcript{}
	}
	return err
}

func (r *run) readRevised() (err error) {
	if r.executes() && r.showsStatus() {
		// Quirk: this reading does not allow for masked parameters.
		r.settings.Live = true
		r.Revised, err = r.readStatus()
	}
	return err
}
