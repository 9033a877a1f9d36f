package constraints

import (
	"cmp"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/request"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

type orderKind string

const (
	mandatory orderKind = "Mandatory"
	optional  orderKind = "Optional"
	serialize orderKind = "Serialize"
)

// relation tells the two halves of a symmetric ordering from an ordering that has only one.
type relation uint8

const (
	oneWay relation = iota
	forward
	inverse
)

func (r *reader) orderKind(kind, score string) orderKind {
	if kind == "" && score != "" {
		if n, _ := r.ParseScore(score); n == 0 {
			return optional
		}
	}
	if kind := orderKind(kind); kind == optional || kind == serialize {
		return kind
	}
	return mandatory
}

func firstRelation(kind orderKind, symmetrical string) relation {
	if kind == serialize || value.IsFalse(symmetrical) {
		return oneWay
	}
	return forward
}

func effectsOf(kind orderKind, direction relation, firstTask transition.Task) model.Effects {
	switch {
	case kind == optional:
		return model.Ordered
	case kind == serialize:
		return model.Serial
	case direction == oneWay:
		return model.Ordered | model.OneWay
	case direction == inverse:
		return model.Ordered | model.ThenNeedsFirst
	case firstTask == transition.Start || firstTask == transition.Promote:
		return model.Ordered | model.FirstForcesThen | model.FirstGatesThen
	}
	return model.Ordered | model.FirstForcesThen
}

func (r *reader) order(first *model.Resource, firstTask transition.Task, then *model.Resource, thenTask transition.Task, effects model.Effects) {
	switch {
	case firstTask == "" || thenTask == "":
	case first == then && firstTask == thenTask:
		r.Warn(transition.WarnIgnored.Of(r.constraint.ID), "constraint %s is ignored where it orders %s after itself", r.constraint.ID, first.ID)
	default:
		r.OrderFor(r.constraint, r.End(first, firstTask), r.End(then, thenTask), effects)
	}
}

func (r *reader) readOrder(element *cib.Order) {
	if len(element.Sets) > 0 {
		sets, _ := r.sets()
		r.orderSets(element, sets)
		return
	}
	if len(r.standsFor(element.First))+len(r.standsFor(element.Then)) > 0 {
		firsts, _ := r.asSet(element.First)
		thens, _ := r.asSet(element.Then)
		firsts.Action, thens.Action = element.FirstAction, element.ThenAction
		r.orderSets(element, []*cib.ResourceSet{firsts, thens})
		return
	}
	first, then := r.instance(element.First, element.FirstInstance), r.instance(element.Then, element.ThenInstance)
	if first == nil || then == nil {
		return
	}
	firstTask := cmp.Or(transition.Task(element.FirstAction), transition.Start)
	thenTask := cmp.Or(transition.Task(element.ThenAction), firstTask)
	kind := r.orderKind(element.Kind, element.Score)
	direction := firstRelation(kind, element.Symmetrical)
	effects, inverseEffects := effectsOf(kind, direction, firstTask), effectsOf(kind, inverse, "")
	if r.Release.Has(release.RestartType) && kind == optional && strings.EqualFold(then.Meta.Get("restart-type"), "restart") {
		effects |= model.FirstForcesThen
		inverseEffects |= model.ThenNeedsFirst
	}
	if minimum := minimumInstances(element, first); minimum > 0 {
		r.orderAfterMinimum("clone-"+transition.OneOrMorePrefix+element.ID, minimum,
			orderedSet{task: firstTask, members: first.Children}, orderedSet{task: thenTask, members: []*model.Resource{then}}, effects)
	} else {
		r.order(first, firstTask, then, thenTask, effects)
	}
	if direction == forward {
		r.order(then, thenTask.Opposite(), first, firstTask.Opposite(), inverseEffects)
	}
}

func minimumInstances(element *cib.Order, first *model.Resource) int {
	if first.Kind != model.Clone {
		return 0
	}
	if text, present := first.Meta.Lookup("clone-min"); present {
		return value.Count(text, 0)
	}
	if element.RequireAll != "" && !value.IsTrue(element.RequireAll) {
		return 1
	}
	return 0
}

// orderAfterMinimum lets the thens go ahead once enough of the firsts can run, whatever the constraint's kind.
func (r *reader) orderAfterMinimum(name string, minimum int, firsts, thens orderedSet, effects model.Effects) {
	enough := request.NamedPseudo(r.Cluster, name, nil)
	enough.Detailed().Minimum = minimum
	for _, first := range firsts.members {
		r.OrderFor(r.constraint, r.End(first, firsts.task), enough.End(), model.CountsTowardMinimum|model.FirstShowsThen)
	}
	for _, then := range thens.members {
		r.OrderFor(r.constraint, enough.End(), r.End(then, thens.task), effects|model.FirstGatesThen)
	}
}
