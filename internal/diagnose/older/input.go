package older

import (
	"slices"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

type (
	resource   = transition.ResourceRecord
	node       = transition.NodeRecord
	colocation = transition.ColocationRecord
)

// input is a CIB with what 2.1.7 makes of it.
type input struct {
	*transition.Causes
	document      *cib.CIB
	configuration *cib.Configuration
	next          *transition.Transition

	all  []*resource // of any kind
	byID map[string][]*resource
	// colocations are those of constraints. asDependent and asPrimary list them by their ends.
	colocations            []*colocation
	asDependent, asPrimary map[*resource][]*colocation
	decisions              map[*resource]transition.Decision
}

func newInput(document *cib.CIB, next *transition.Transition) *input {
	in := &input{
		Causes: next.Causes, document: document, configuration: document.Configuration(), next: next, byID: map[string][]*resource{},
		asDependent: map[*resource][]*colocation{}, asPrimary: map[*resource][]*colocation{}, decisions: map[*resource]transition.Decision{},
	}
	for _, top := range in.Resources {
		for r := range top.Tree() {
			in.all, in.byID[r.ConfiguredID] = append(in.all, r), append(in.byID[r.ConfiguredID], r)
		}
	}
	for _, tag := range in.configuration.Tags {
		for _, member := range tag.Members {
			in.byID[tag.ID] = append(in.byID[tag.ID], in.byID[member]...)
		}
	}
	for _, c := range in.Colocations {
		if !c.Implicit {
			in.colocations = append(in.colocations, c)
			in.asDependent[c.Dependent], in.asPrimary[c.Primary] = append(in.asDependent[c.Dependent], c), append(in.asPrimary[c.Primary], c)
		}
	}
	for i, d := range next.Decisions {
		if d.Verb != transition.VerbFence {
			in.decisions[in.Causes.Decisions[i].Resource] = d
		}
	}
	return in
}

func namesOf[T any](items []T, name func(T) string, wanted func(T) bool) (names []string) {
	for _, item := range items {
		if wanted(item) {
			names = append(names, name(item))
		}
	}
	return names
}

func (in *input) resourcesWhere(wanted func(*resource) bool) []string {
	return namesOf(in.all, func(r *resource) string { return r.ConfiguredID }, wanted)
}

func (in *input) nodesWhere(wanted func(*node) bool) []string {
	return namesOf(in.Nodes, func(n *node) string { return n.Name }, wanted)
}

func (in *input) statesWhere(wanted func(*cib.NodeState) bool) []string {
	return namesOf(in.document.Status.Nodes, stateName, wanted)
}

func stateName(state *cib.NodeState) string {
	if state.Name == "" {
		return "node " + state.ID
	}
	return state.Name
}

func (in *input) colocationsWhere(wanted func(*colocation) bool) []string {
	return namesOf(in.colocations, func(c *colocation) string { return cib.WrittenID(c.ID) }, wanted)
}

// ordersWhere hands each ordering the resources that it names, in order.
func (in *input) ordersWhere(wanted func(order *cib.Order, named []*resource) bool) []string {
	return namesOf(in.configuration.Constraints, func(c cib.Constraint) string { return cib.WrittenID(c.Common().ID) }, func(c cib.Constraint) bool {
		order, isOrder := c.(*cib.Order)
		if !isOrder {
			return false
		}
		var named []*resource
		for _, id := range cib.Subjects(order) {
			named = append(named, in.byID[*id]...)
		}
		return len(named) > 1 && wanted(order, named)
	})
}

func (in *input) historiesWhere(wanted func(*cib.NodeState, *cib.ResourceHistory, *cib.HistoryEntry) bool) (places []string) {
	for _, state := range in.document.Status.Nodes {
		for _, history := range state.Resources {
			if slices.ContainsFunc(history.Entries, func(entry *cib.HistoryEntry) bool { return wanted(state, history, entry) }) {
				places = append(places, transition.ConfiguredID(history.ID)+" on "+stateName(state))
			}
		}
	}
	return places
}

// meta returns the value that a resource has for a meta-attribute, or "".
func (in *input) meta(r *resource, name string) string {
	for _, source := range in.Inspector.Meta(r, name) {
		if source.Effective {
			return source.Value
		}
	}
	return ""
}

func (in *input) option(name string) string { return cib.LiteralValue(in.configuration.Options, name) }

// changes reports whether the transition does one of some things, or with none anything, to a part of a resource.
func (in *input) changes(r *resource, verbs ...transition.Verb) bool {
	return r.Any(func(part *resource) bool {
		d, decided := in.decisions[part]
		return decided && (verbs == nil || slices.Contains(verbs, d.Verb))
	})
}

func isGroup(r *resource) bool      { return r.Kind == cib.Group }
func isMember(r *resource) bool     { return r.Parent != nil && isGroup(r.Parent) }
func isBundle(r *resource) bool     { return r.Kind == cib.Bundle }
func isCollective(r *resource) bool { return r.Kind == cib.Clone || isBundle(r) }
func isActive(r *resource) bool     { return r.Kind == cib.Primitive && len(r.Active) > 0 }
func isPromotable(r *resource) bool {
	return r.Any(func(part *resource) bool { return part.Promotable })
}
func isGuest(n *node) bool  { return n.Connection != nil && n.Connection.Launcher != nil }
func isRemote(n *node) bool { return n.Connection != nil && !isGuest(n) }

func either(c *colocation, wanted func(*resource) bool) bool {
	return wanted(c.Dependent) || wanted(c.Primary)
}

// hasAction reports whether a part of a resource has an action that is required, and meets a condition.
func hasAction(r *resource, wanted func(*transition.ActionRecord) bool) bool {
	return r.Any(func(part *resource) bool {
		return slices.ContainsFunc(part.Actions, func(a *transition.ActionRecord) bool { return a.Required && wanted(a) })
	})
}

func isProbe(a *transition.ActionRecord) bool { return a.Task == transition.Monitor && !a.Recurring }

// causedBy reports whether an action of a resource is required for a kind of cause.
func causedBy(r *resource, kind transition.CauseKind) bool {
	return hasAction(r, func(a *transition.ActionRecord) bool { return a.WhyRequired != nil && a.WhyRequired.Kind == kind })
}
