package constraints

import (
	"cmp"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// orderedSet is a set of an ordering with its names resolved.
type orderedSet struct {
	*cib.ResourceSet
	task    transition.Task
	members []*model.Resource
}

func (r *reader) orderSets(element *cib.Order, sets []*cib.ResourceSet) {
	kind := r.orderKind(element.Kind, element.Score)
	direction := firstRelation(kind, element.Symmetrical)
	var previous orderedSet
	for i, written := range sets {
		members, complete := r.resources(written.Members)
		if !complete {
			return
		}
		set := orderedSet{written, cmp.Or(transition.Task(written.Action), transition.Start), members}
		r.orderWithin(set, kind, element.Symmetrical)
		if i > 0 {
			r.orderBetween(previous, set, kind, direction)
		}
		if i > 0 && direction == forward {
			r.orderBetween(previous, set, kind, inverse)
		}
		previous = set
	}
}

func (r *reader) orderWithin(set orderedSet, kind orderKind, symmetrical string) {
	// Quirk set-score-hides-kind: a score on the set hides the constraint's kind from the test for symmetry, and from nothing else.
	kindForSymmetry := kind
	if set.Kind != "" || set.Score != "" {
		kindForSymmetry = r.orderKind(set.Kind, set.Score)
	}
	if set.Kind != "" {
		kind = kindForSymmetry
	}
	direction, sequential := firstRelation(kindForSymmetry, symmetrical), isSequential(set.ResourceSet)
	effects := effectsOf(kind, direction, set.task)
	for i, first := range set.members {
		thens := set.members[i+1:]
		if kind != serialize {
			if !sequential {
				return
			}
			thens = thens[:min(1, len(thens))]
		}
		for _, then := range thens {
			r.order(first, set.task, then, set.task, effects)
		}
	}
	if direction == forward && sequential {
		undo := set.task.Opposite()
		for i := 1; i < len(set.members); i++ {
			r.order(set.members[i], undo, set.members[i-1], undo, effectsOf(kind, inverse, undo))
		}
	}
}

func (r *reader) orderBetween(earlier, later orderedSet, kind orderKind, direction relation) {
	source, target := &earlier, &later
	if direction == inverse {
		source, target = target, source
		source.task, target.task = source.task.Opposite(), target.task.Opposite()
	}
	effects := effectsOf(kind, direction, source.task)
	if value.IsFalse(source.RequireAll) && source.task != transition.Stop && source.task != transition.Demote {
		r.orderAfterMinimum(transition.OneOrMorePrefix+source.ID, 1, *source, *target, effects)
		return
	}
	// Quirk sequential-has-two-defaults: sequential defaults to true within a set, but to false here.
	if value.IsTrue(earlier.Sequential) {
		earlier.members = earlier.members[max(0, len(earlier.members)-1):]
	}
	if value.IsTrue(later.Sequential) {
		later.members = later.members[:min(1, len(later.members))]
	}
	for _, first := range source.members {
		for _, then := range target.members {
			r.order(first, source.task, then, target.task, effects)
		}
	}
}
