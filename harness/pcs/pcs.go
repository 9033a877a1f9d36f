// Package pcs changes a CIB's configuration as the pcs command would, without
// pcs and without any resource agent installed.
package pcs

import (
	"errors"
	"time"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// Cluster answers for the running cluster, which a few commands need.
type Cluster interface {
	// Status tells where resources run, as scheduler.ReadStatus does.
	Status() (*transition.Status, error)
	// Now is the cluster's present time, from which a lifetime counts.
	Now() time.Time
	// Cleanup erases failures or history. If it fails it must change nothing.
	Cleanup(Cleanup) error
}

// Cleanup is what "resource cleanup" or "resource refresh" asks for.
type Cleanup struct {
	// Primitives are the configured ids of the primitives concerned, with no
	// instance numbers, and for a bundle the ids of its implicit resources too.
	// Nil means every resource, orphans included.
	Primitives []string
	Node       string // empty for every node
	// Operation and Interval narrow a cleanup to the failures of one operation.
	Operation, Interval string
	// Refresh erases all history, and not only that of failed resources.
	Refresh bool
}

// Editor applies pcs command lines to one CIB. Keep it from line to line, since
// it holds an index of ids, and make a new one if anything else edits the
// configuration.
type Editor struct {
	cib     *cib.CIB
	cluster Cluster
}

// New returns an editor of c. If cluster is nil, commands that need it fail.
func New(c *cib.CIB, cluster Cluster) *Editor { return &Editor{cib: c, cluster: cluster} }

// Apply runs one command line, given as the words after "pcs". A line that
// fails changes nothing.
func (e *Editor) Apply([]string) error { return errors.New("pcs commands are not written yet") }
