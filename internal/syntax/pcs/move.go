package pcs

import (
	"errors"
	"fmt"
	"slices"

	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// parseRelocation reads RESOURCE [NODE], and if it is timed a lifetime.
func parseRelocation(l *line, timed bool) (m admin.Relocation, err error) {
	words, options := splitAtOptions(l.words)
	if err := (&line{words: words}).count(1, 2, "RESOURCE [NODE]"); err != nil {
		return m, err
	}
	m.Resource, m.Promoted = words[0], l.has(flagPromoted) || l.has(flagMaster)
	if len(words) == 2 {
		m.Node = words[1]
	}
	var fields []field
	if timed {
		fields = []field{{"lifetime", &m.Lifetime, anyText}}
	}
	err = fill(options, fields...)
	return m, err
}

func (e *Editor) ban(l *line) error {
	m, err := parseRelocation(l, true)
	if err == nil {
		_, err = e.Ban(m)
	}
	return err
}

func (e *Editor) moveWithConstraint(l *line) error {
	m, err := parseRelocation(l, true)
	if err == nil {
		_, err = e.Move(m)
	}
	return err
}

func (e *Editor) clearMoves(l *line) error {
	m, err := parseRelocation(l, false)
	if err != nil {
		return err
	}
	return e.Clear(m, l.has(flagExpired))
}

func (e *Editor) restart(l *line) error {
	m, err := parseRelocation(l, false)
	if err == nil {
		err = e.checkLive(l, m.Resource)
	}
	if err != nil {
		return err
	}
	return e.Restart(m.Resource, m.Node)
}

// checkLive refuses what neither "move" nor "restart" takes.
func (e *Editor) checkLive(l *line, id string) error {
	r, err := e.FindResource(id)
	switch {
	case err != nil:
		return err
	case !e.isLive(l):
		return admin.ErrNoCluster
	case e.IsFenceDevice(r):
		return fmt.Errorf("%q is a fence device", id)
	}
	return nil
}

// move leaves no constraint behind. So it first tries, on copies, whether the resource would go and then stay.
func (e *Editor) move(l *line) error {
	if e.Lenient && !l.has(flagAutodelete) {
		return e.moveWithConstraint(l) // as before pcs 0.11
	}
	m, err := parseRelocation(l, true)
	if err == nil {
		err = e.checkLive(l, m.Resource)
	}
	if m.Lifetime != "" || l.has(flagFile) {
		err = errors.New(`only "move-with-constraint" takes a lifetime or -f`)
	}
	if err != nil {
		return err
	}
	before, err := e.Status()
	if err != nil {
		return err
	}
	j := journey{Relocation: m, strict: l.has(flagStrict), plan: e.Plan, from: admin.Whereabouts(before, m.Resource, m.Role())}
	if j.constraint, err = e.Move(m); err != nil {
		return err
	}
	if len(j.from) == 0 {
		return fmt.Errorf("%q is not running", m.Resource)
	}
	if err := admin.CheckManaged(before, m.Resource); err != nil {
		return err
	}
	if len(j.from) > 1 && admin.IsPromotable(e.Resource(m.Resource)) {
		j.Promoted, j.from = true, admin.Whereabouts(before, m.Resource, transition.Promoted)
	}
	j.primitives = admin.PrimitivesOf(before, m.Resource)
	if err := j.rehearse(e.CIB().Clone()); err != nil {
		return err
	}
	e.AfterWaiting(func() error {
		if err := j.checkArrival(e.CIB().Clone()); err != nil {
			return fmt.Errorf("%w; the constraint %q has been left", err, j.constraint)
		}
		e.RemoveConstraint(e.Constraint(j.constraint))
		e.Wait()
		return nil
	})
	return nil
}

// journey is a move that is under way. Its methods use up the copy of the CIB that they are given, which has the constraint.
type journey struct {
	admin.Relocation
	strict     bool // no other resource may be touched
	plan       simulate.Planner
	from       []string
	primitives []string
	constraint string
}

// rehearse runs one transition as crm_simulate does, so that no agent has a say.
func (j journey) rehearse(c *cib.CIB) error {
	planned, err := j.plan(c)
	if err != nil {
		return &admin.WaitError{Err: err}
	}
	if _, other := j.touches(planned); other != "" && j.strict {
		return fmt.Errorf("the move would also affect %q", other)
	}
	status, err := scheduler.ReadStatus(c, scheduler.Options{})
	if err != nil {
		return err
	}
	simulation := simulate.Simulation{CIB: c, Clock: simulate.ClusterOf(c).Now()}
	if err := simulation.Execute(&planned.Graph, status, nil); err != nil {
		return err
	}
	return j.checkArrival(c)
}

// checkArrival checks that the resource is where it was sent, and would stay there without the constraint.
func (j journey) checkArrival(c *cib.CIB) error {
	status, err := scheduler.ReadStatus(c, scheduler.Options{})
	if err != nil {
		return err
	}
	switch to := admin.Whereabouts(status, j.Resource, j.Role()); {
	case len(to) == 0:
		return fmt.Errorf("%q would not move, but stop", j.Resource)
	case j.Node != "" && !slices.Contains(to, j.Node):
		return fmt.Errorf("%q would not move to %q", j.Resource, j.Node)
	case j.Node == "" && slices.Contains(to, j.from[0]):
		return fmt.Errorf("%q would not move", j.Resource)
	}
	editor := cib.NewEditor(c)
	editor.RemoveConstraint(editor.Constraint(j.constraint))
	planned, err := j.plan(c)
	if err != nil {
		return &admin.WaitError{Err: err}
	}
	switch itself, other := j.touches(planned); {
	case itself:
		return fmt.Errorf(`%q would not stay without a constraint: use "move-with-constraint", or give it more stickiness`, j.Resource)
	case other != "" && j.strict:
		return fmt.Errorf("removing the constraint would affect %q", other)
	}
	return nil
}

// touches tells whether a transition starts, stops, migrates, promotes or demotes the resource, and names any other to which it does.
func (j journey) touches(t *transition.Transition) (itself bool, other string) {
	tasks := []transition.Task{transition.Start, transition.Stop, transition.MigrateTo, transition.MigrateFrom, transition.Promote, transition.Demote}
	for _, a := range t.Graph.Synapses {
		if a.Kind != transition.ResourceOperation || !slices.Contains(tasks, a.Task) {
			continue
		}
		if id := transition.ConfiguredID(a.Resource.ID); slices.Contains(j.primitives, id) {
			itself = true
		} else {
			other = id
		}
	}
	return itself, other
}
