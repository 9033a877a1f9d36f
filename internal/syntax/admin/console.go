// Package admin does what an administrator's commands do to a cluster, where
// pcs, crmsh and Pacemaker's own tools do the same. It also reads the command
// lines of crm_attribute and crm_resource, on which the other two are built.
package admin

import (
	"errors"

	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// Console is where commands are typed. Keep it from line to line, as its editor asks.
type Console struct {
	*cib.Editor
	// Cluster is the running cluster whose CIB is edited. It is nil for a CIB by itself.
	Cluster *simulate.Cluster
	// Plan schedules while a command waits for the cluster.
	Plan simulate.Planner
	// Lenient is for lines that someone has posted. They did run, on some release
	// of their tool, so what only today's release would refuse is let through.
	Lenient bool

	next func() error // the step that follows the present one
}

var (
	// ErrNoEffect is the error for a command that only prints, or that sets up hosts.
	ErrNoEffect = errors.New("this changes nothing that the scheduler sees")
	// ErrNoCluster is the error for a command that cannot work on a CIB by itself.
	ErrNoCluster = errors.New("this needs a running cluster")
	// ErrNoLocalNode is the error for a command that would act on the node where it is typed.
	ErrNoLocalNode = errors.New("name a node, since there is no local node")
)

// WaitError says that the scheduler failed, or the cluster did not settle. It is no refusal of the command.
type WaitError struct{ Err error }

func (e *WaitError) Error() string { return "while it waited: " + e.Err.Error() }

func (e *WaitError) Unwrap() error { return e.Err }

// Run makes one change that takes effect in full or not at all, and then any that it puts off with AfterWaiting.
func (c *Console) Run(step func() error) error {
	for {
		c.next = nil
		if err := c.Change(step); err != nil || c.next == nil {
			return err
		}
		step = c.next
		if err := c.Cluster.Wait(c.Plan); err != nil {
			return &WaitError{err}
		}
	}
}

// AfterWaiting has the cluster settle when the present change is made, and then
// runs another step. That must look up again, by id, whatever it changes.
func (c *Console) AfterWaiting(step func() error) { c.next = step }

// Wait has the cluster, if there is one, settle when the present change is made.
func (c *Console) Wait() {
	if c.Cluster != nil && c.next == nil {
		c.AfterWaiting(func() error { return nil })
	}
}

// CheckLimits refuses a change that has made the cluster too large. That goes through all of the configuration,
// so for posted lines, and where there are many resources, it is left to the validation and the scheduler that follow.
func (c *Console) CheckLimits() error {
	const manyResources = 100
	if c.Lenient || len(c.Configuration().Resources) > manyResources {
		return nil
	}
	return c.Configuration().CheckLimits()
}

// Status tells what runs where.
func (c *Console) Status() (*transition.Status, error) {
	if c.Cluster == nil {
		return nil, ErrNoCluster
	}
	return scheduler.ReadStatus(c.CIB(), scheduler.Options{})
}
