// Package scheduler decides what a Pacemaker cluster should do next, exactly as
// Pacemaker 3.0 does.
package scheduler

import (
	"errors"
	"time"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// Options choose the effective time and the optional parts of the result.
type Options struct {
	// Now is the effective time, in the zone that date rules see. If it is zero,
	// the CIB's execution-date is used, and failing that the clock.
	Now time.Time
	// Zone is the local time zone; nil means UTC.
	Zone *time.Location
	// Live says that the CIB comes from a running cluster. Otherwise private
	// parameters may have been masked, and a change to them alone is disregarded.
	Live bool

	Status      bool // fill in Transition.Before
	Scores      bool // put score lines in Transition.Trace
	Utilization bool // put capacity and utilization lines in Transition.Trace
	AllActions  bool // put optional actions, and every edge, in Transition.Actions
}

var errUnbuilt = errors.New("the scheduling stages are not written yet")

// Schedule works out the next transition. It does not change the CIB, and is
// safe to call concurrently. It fails only on input past a limit.
func Schedule(*cib.CIB, Options) (*transition.Transition, error) { return nil, errUnbuilt }

// ReadStatus works out the cluster's present state without scheduling anything.
func ReadStatus(*cib.CIB, Options) (*transition.Status, error) { return nil, errUnbuilt }
