package model

import "example.org/pacelab/scheduler/cib"

// Effects say what an ordering or an edge means beyond "first, then".
type Effects uint32

// The effects. Resources deal with those up to OneWay, in the order declared.
const (
	FirstForcesThen        Effects = 1 << iota // a required first makes then required
	Restart                                    // a then that is required, or cannot run, makes the stop before it required
	ThenNeedsFirst                             // passes on unmigratability and blocked stops
	PromotedThenNeedsFirst                     // a required then of a promoted resource makes first required
	NestedProbe                                // a container's start before its connection's probe
	FirstGatesThen                             // an unrunnable first makes then unrunnable
	BothMustMigrate                            // first can run only if then can run and migrate
	ThenReplacesFirst                          // an unrunnable first turns then into a real action
	Ordered                                    // sequence only
	OneWay                                     // an unrunnable first blocks then, unless then has nothing to do
	UnlessFirstMigrates                        // holds only where first is no part of a live migration
	FirstForcesThenOnNode                      // FirstForcesThen, for unfencing
	Serial                                     // sequence only, for kind Serialize
	SameNodeOnly                               // holds only on one node
	ThenShowsFirst                             // a required then puts first in the graph
	FirstShowsThen                             // a required, runnable first puts then in the graph
	SameNodeOrTarget                           // holds on one node, or on a migration's target
	CountsTowardMinimum                        // then can run once enough firsts can
	RequiredSameNodeOnly                       // holds where first is required and on then's node
	AllowedOnGuest                             // holds although first runs on a guest and then belongs to its launcher
	ThenCancelsFirst                           // a required then makes first optional
)

// Has reports whether any of the given effects is present.
func (e Effects) Has(some Effects) bool { return e&some != 0 }

// Edge joins two actions.
type Edge struct {
	First, Then     *Action
	NextIn, NextOut *Edge               // the next older edge of Then, and of First
	Constraint      *cib.ConstraintBase // nil if the edge is implicit
	// Effects are empty once the edge is disabled. Created never changes.
	Effects, Created Effects
}

// Join adds an implicit edge. See JoinFor.
func (c *Cluster) Join(first, then *Action, effects Effects) bool {
	return c.JoinFor(nil, first, then, effects)
}

// JoinFor adds an edge between two actions, either of which can be nil, and
// reports whether it did. Quirk overlapping-edge-is-dropped: an earlier edge with any of the same effects
// makes it drop the whole request.
func (c *Cluster) JoinFor(constraint *cib.ConstraintBase, first, then *Action, effects Effects) bool {
	if first == nil || then == nil || effects == 0 || first == then {
		return false
	}
	if first.outCount < then.inCount {
		for edge := first.Out; edge != nil; edge = edge.NextOut {
			if edge.Then == then && edge.Created.Has(effects) {
				return false
			}
		}
	} else {
		for edge := then.In; edge != nil; edge = edge.NextIn {
			if edge.First == first && edge.Created.Has(effects) {
				return false
			}
		}
	}
	c.JoinUnchecked(first, then, effects).Constraint = constraint
	return true
}

// JoinUnchecked adds an edge that the caller knows to be new.
func (c *Cluster) JoinUnchecked(first, then *Action, effects Effects) *Edge {
	edge := c.edges.New()
	*edge = Edge{First: first, Then: then, NextIn: then.In, NextOut: first.Out, Effects: effects, Created: effects}
	first.Out, then.In = edge, edge
	first.outCount++
	then.inCount++
	return edge
}
