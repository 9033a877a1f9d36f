// Package scheduler decides what a Pacemaker cluster should do next, exactly as
// Pacemaker does: as 3.0.0, or as the release that the CIB names. docs/scheduler.md
// explains how a run works, and passes.go lists its steps.
package scheduler

import (
	"time"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/snapshot"
	"example.org/pacelab/scheduler/transition"
)

// Options choose the effective time and the optional parts of the result.
type Options struct {
	// Now is the effective time, in the zone that date rules see. If it is zero,
	// the CIB's execution-date is used, and failing that the clock.
	Now time.Time
	// Zone is the local time zone; nil means the CIB's, or else UTC.
	Zone *time.Location
	// Live says that the CIB comes from a running cluster, so that no value is a mask. Otherwise a
	// resource with a masked value is not restarted for a change to its private parameters alone.
	Live bool
	// AssumeMasked extends that to every resource, as crm_simulate does for any file. It hides a changed password.
	AssumeMasked bool

	Status      bool // fill in Transition.Before
	Scores      bool // put score lines in Transition.Trace
	Utilization bool // put capacity and utilization lines in Transition.Trace
	AllActions  bool // put optional actions, and every edge, in Transition.Actions
	Causes      bool // fill in Transition.Causes
	Records     bool // fill in its nodes, resources, colocations and inspector, which cost far less without actions and reasons
	// SkipUnprobed leaves ResourceRecord.WhyUnprobed out of the causes. With many remote nodes, it is most of them.
	SkipUnprobed bool
	// UnprobedOf, if set, leaves it out of all but the top-level resources that hold this id.
	UnprobedOf string
}

// Schedule works out the next transition. It does not change the CIB, and is
// safe to call concurrently. It fails only on input past a limit.
func Schedule(document *cib.CIB, options Options) (*transition.Transition, error) {
	r, err := begin(document, options)
	if err != nil {
		return nil, err
	}
	if err := r.perform(decisionPasses); err != nil {
		return nil, err
	}
	r.result.Trace, r.result.Warnings = r.cluster.Trace, r.cluster.Warnings
	if r.result.Causes == nil { // Their inspector goes on reading it.
		r.cluster.Close()
	}
	return new(r.result), nil
}

// ReadStatus works out the cluster's present state without scheduling anything.
func ReadStatus(document *cib.CIB, options Options) (*transition.Status, error) {
	r, err := begin(document, options)
	if err != nil {
		return nil, err
	}
	defer r.cluster.Close()
	return snapshot.Of(r.cluster), nil
}
