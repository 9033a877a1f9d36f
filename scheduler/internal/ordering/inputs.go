package ordering

import (
	"slices"

	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// Verdict is what becomes of an edge in the graph.
type Verdict uint8

// The verdicts.
const (
	Trigger  Verdict = iota // then waits for first
	Dropped                 // it is only drawn
	Disabled                // it does not apply at all
)

// Judge decides whether an edge with these effects makes an action wait.
//
// Edges are made generously, for all that might happen and often between the actions
// on any two nodes. An action that waits for one that is never executed stalls the
// transition, so only now, with every state known, are the real ones picked out.
// Where effects are compared with ==, an edge that means something else as well
// is not let off.
func Judge(first, then *model.Action, effects model.Effects) Verdict {
	switch {
	case effects == 0:
		return Disabled
	case canGoWithout(first, effects), isReplacedByMigration(first, effects):
		return Dropped
	case effects == model.SameNodeOrTarget && then.Task == transition.MigrateTo:
		// Room must be made on the target, though the action runs on the source.
		return triggerIf(first.Node != nil && first.Node == then.Resource.Assigned)
	case effects == model.SameNodeOrTarget:
		return triggerIf(first.Required && first.Node != nil && first.Node == then.Node)
	case effects == model.RequiredSameNodeOnly:
		// Resources that avoid each other need to take turns only on one node.
		return triggerIf(first.Required && (first.Node == nil || then.Node == nil || first.Node == then.Node))
	case isAbandonedStop(first) && then.Resource != nil && then.Resource.Kind == model.Clone && then.Resource != first.Resource:
		return Dropped // One instance that cannot be stopped does not hold up its whole clone.
	case !first.Required && !first.AlwaysGraphed:
		return Dropped // It does not happen.
	}
	return Trigger
}

// canGoWithout reports whether first cannot run, and the edge asks for no more than "if both happen, in this order".
// So it is, too, with one of several that would do, and with a migration, which has its fallback.
func canGoWithout(first *model.Action, effects model.Effects) bool {
	const weak = model.Ordered | model.ThenShowsFirst | model.FirstShowsThen
	return !first.Runnable && (effects&^weak == 0 || effects.Has(model.CountsTowardMinimum|model.BothMustMigrate))
}

// isReplacedByMigration reports whether first belongs to a live migration, which starts before it stops.
// The usual order would then make a loop, and the migration has edges of its own.
func isReplacedByMigration(first *model.Action, effects model.Effects) bool {
	return first.Migratable && (effects.Has(model.UnlessFirstMigrates) || (effects == model.Ordered && first.Key.EndsIn(transition.Stop)))
}

func triggerIf(applies bool) Verdict {
	if applies {
		return Trigger
	}
	return Disabled
}

// isAbandonedStop reports whether it is the stop of a resource that has failed and been given up.
func isAbandonedStop(a *model.Action) bool {
	return a.Resource != nil && a.Resource.Failed && !a.Resource.Managed && a.Key.EndsIn(transition.Stop)
}

// disableInvalidEdges breaks the two kinds of loop that the scheduler knows how to. Any other stalls the transition.
func (p *Propagator) disableInvalidEdges() {
	for _, then := range slices.Backward(p.Actions) {
		if then.Resource == nil || (len(then.Resource.Launched) == 0 && then.Task != transition.MigrateTo) {
			continue
		}
		for edge := then.In; edge != nil; edge = edge.NextIn {
			if makesLauncherWaitForGuest(edge) {
				if edge.Constraint != nil {
					p.Warn(transition.WarnIgnored.Of(edge.Constraint.ID), "constraint %s is ignored where it has %s wait for %s, which runs inside it",
						edge.Constraint.ID, then.Resource.ID, edge.First.Resource.ID)
				}
				p.disable(edge)
			} else if edge.Effects == model.SameNodeOrTarget && then.Task == transition.MigrateTo {
				// Two resources that swap nodes would each wait for the other to make room.
				p.walk++
				if p.leadsBackTo(then, edge) {
					p.disable(edge)
				}
			}
		}
	}
}

// makesLauncherWaitForGuest finds an action of a virtual machine that waits for one inside it, which needs it running.
// Quirk namesake-counts-as-guest: a cluster node that has a guest's name counts as that guest here.
func makesLauncherWaitForGuest(edge *model.Edge) bool {
	first := edge.First
	return edge.Effects != 0 && !edge.Effects.Has(model.AllowedOnGuest) && first.Resource != nil && first.Node != nil &&
		first.Node.Connection != nil && first.Node.Connection.Launcher == edge.Then.Resource
}

// leadsBackTo searches backwards from an edge, along triggers only. It also disables
// the edges that it finds not to apply, which keeps them out of a drawing.
func (p *Propagator) leadsBackTo(goal *model.Action, edge *model.Edge) (found bool) {
	first := edge.First
	progress := &p.progress[first.Number]
	if progress.onPath {
		return false
	}
	switch verdict := Judge(first, edge.Then, edge.Effects); {
	case verdict == Disabled:
		p.disable(edge)
		return false
	case verdict == Dropped || progress.visited == p.walk:
		return false
	case first == goal:
		return true
	}
	progress.visited, progress.onPath = p.walk, true
	for earlier := first.In; earlier != nil && !found; earlier = earlier.NextIn {
		found = p.leadsBackTo(goal, earlier)
	}
	progress.onPath = false
	return found
}
