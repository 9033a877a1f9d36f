package invariant

import (
	"cmp"
	"slices"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// end is a task of a resource.
type end struct {
	*resource
	task transition.Task
}

// ordering is what a constraint or a group asks of two resources.
type ordering struct {
	source      string // the constraint's or the group's id
	first, then end
	// binding is false if the ordering is optional, or is content with some of its firsts.
	binding bool
	// gates says that then must not happen at all without first. An inverse only orders.
	gates bool
	// local says that it holds on each node by itself.
	local bool
}

func (o ordering) inverse() ordering {
	o.first, o.then = end{o.then.resource, o.then.task.Opposite()}, end{o.first.resource, o.first.task.Opposite()}
	o.gates = false
	return o
}

// orderings spells out the constraints and the groups, with their inverses.
func (f *facts) orderings() (all []ordering) {
	for _, constraint := range f.configuration.Constraints {
		if order, is := constraint.(*cib.Order); is {
			all = append(all, f.orderingsOf(order)...)
		}
	}
	for _, top := range f.causes.Resources {
		for group := range top.Tree() {
			// One instance of an anonymous clone speaks for all.
			if group.Kind != cib.Group || (!group.Unique && f.named[group.ConfiguredID][0] != group) || value.IsFalse(f.meta(group, "ordered")) {
				continue
			}
			for i := 1; i < len(group.Children); i++ {
				first, then := group.Children[i-1], group.Children[i]
				o := ordering{source: group.ConfiguredID, first: end{first, transition.Start}, then: end{then, transition.Start}, gates: true}
				o.local = !first.Unique || !then.Unique
				o.binding = !o.local || (f.isOnePerNode(group) && !value.IsFalse(f.meta(group, "collocated")))
				all = append(all, o, o.inverse())
			}
		}
	}
	return all
}

func (f *facts) orderingsOf(order *cib.Order) (all []ordering) {
	score, _ := transition.ParseScore(cmp.Or(order.Score, "1"))
	mandatory := (order.Kind == "Mandatory" || order.Kind == "" && score != 0) && f.heeds(order)
	add := func(firsts, thens []string, firstTask, thenTask string, binding bool) {
		for _, first := range f.ends(firsts, firstTask) {
			for _, then := range f.ends(thens, thenTask) {
				o := ordering{source: order.ID, first: first, then: then, gates: true}
				// What is inside a clone is ordered instance by instance, or not at all.
				o.binding = binding && collectiveOf(first.Parent) == nil && collectiveOf(then.Parent) == nil &&
					(first.Kind != cib.Clone || value.Count(f.meta(first.resource, "clone-min"), 0) == 0)
				o.local = collectiveOf(first.resource) != nil && collectiveOf(then.resource) != nil && (f.isInterleaved(first.resource) || f.isInterleaved(then.resource))
				// Which instances are partners is the scheduler's choice, where a node has several.
				o.binding = o.binding && (!o.local || f.isOnePerNode(first.resource) && f.isOnePerNode(then.resource))
				if all = append(all, o); !value.IsFalse(order.Symmetrical) && order.Kind != "Serialize" {
					all = append(all, o.inverse())
				}
			}
		}
	}
	if len(order.Sets) == 0 {
		add([]string{order.First}, []string{order.Then}, order.FirstAction, cmp.Or(order.ThenAction, order.FirstAction), mandatory && !value.IsFalse(order.RequireAll))
	}
	mandatory = mandatory && !slices.ContainsFunc(order.Sets, func(set *cib.ResourceSet) bool { return set.Kind+set.Score+set.Ref != "" })
	for i, set := range order.Sets {
		for j := 1; j < len(set.Members) && !value.IsFalse(set.Sequential); j++ {
			add(set.Members[j-1:j], set.Members[j:j+1], set.Action, set.Action, mandatory)
		}
		if i == 0 {
			continue
		}
		earlier := order.Sets[i-1]
		firsts, thens := earlier.Members, set.Members
		if !value.IsFalse(earlier.Sequential) {
			firsts = firsts[max(0, len(firsts)-1):]
		}
		if !value.IsFalse(set.Sequential) {
			thens = thens[:min(1, len(thens))]
		}
		add(firsts, thens, earlier.Action, set.Action, mandatory && !value.IsFalse(earlier.RequireAll) && !value.IsFalse(set.RequireAll))
	}
	return all
}

func (f *facts) ends(names []string, task string) (ends []end) {
	for _, name := range names {
		for _, id := range f.standsFor(name) {
			if found := f.named[id]; found != nil {
				ends = append(ends, end{found[0], cmp.Or(transition.Task(task), transition.Start)})
			}
		}
	}
	return ends
}

// parts lists the primitives that carry out an end's task, one of each identity.
// A bundle starts and stops with its containers, and is promoted with what runs in them.
func (e end) parts() (parts []*resource) {
	if e.Kind == cib.Bundle && (e.task == transition.Start || e.task == transition.Stop) {
		return e.Containers
	}
	seen := map[string]bool{}
	for r := range e.Primitives() {
		if !seen[identity(r)] && !r.Orphan && (e.task == transition.Start || e.task == transition.Stop || isPromotable(r)) {
			seen[identity(r)], parts = true, append(parts, r)
		}
	}
	return parts
}

func (g *graph) actionsOf(e end) (actions []*transition.Action) {
	for _, r := range e.parts() {
		actions = append(actions, g.actions(r, e.task)...)
	}
	return actions
}

func (c *checker) checkOrderings() {
	for _, o := range c.orderings() {
		if o.binding {
			c.checkOrdering(o)
		}
	}
}

// checkOrdering reports the first action that does not wait as it should.
func (c *checker) checkOrdering(o ordering) {
	thens := c.actionsOf(o.then)
	if len(thens) == 0 || o.first.parts() == nil {
		return
	}
	violation := func(pattern string, then *transition.Action, firsts ...string) Violation {
		v := Violation{Invariant: Order, Pattern: string(o.then.task) + pattern + string(o.first.task)}
		v.Resources = append([]string{configuredID(then)}, firsts...)
		v.Contradiction = c.orderingLoop(v.Resources)
		return v
	}
	if role := roleAfter(o.first.task); o.gates && role != transition.Unknown && roleAfter(o.then.task) != transition.Unknown && !c.everHolds(o.first, role) {
		c.report(violation(" without ", thens[0], c.primitivesOf(o.first.ConfiguredID)...), "%s runs though %s is %s nowhere, against %s",
			describe(thens[0]), o.first.ConfiguredID, roleWord(role), o.source)
		return
	}
	firsts := c.actionsOf(o.first)
	for _, then := range thens {
		for _, first := range firsts {
			// A node can have a surplus instance, and then either may be the partner.
			standsIn := func(twin *transition.Action) bool {
				return o.local && twin.Node.Name == first.Node.Name && configuredID(twin) == configuredID(first) && c.precedes(twin, then)
			}
			if (!o.local || first.Node.Name == then.Node.Name) && !c.precedes(first, then) && !slices.ContainsFunc(firsts, standsIn) {
				c.report(violation(" before ", then, configuredID(first)), "%s does not wait for %s, against %s", describe(then), describe(first), o.source)
				return
			}
		}
	}
}

// everHolds reports whether any part of a resource has a role, before the graph or through it.
func (c *checker) everHolds(e end, role transition.Role) bool {
	return len(c.actionsOf(e)) > 0 || slices.ContainsFunc(e.parts(), func(part *resource) bool {
		return slices.ContainsFunc(c.primitives[identity(part)], func(r *resource) bool { return c.states[r.ID].Role >= role })
	})
}

func configuredID(a *transition.Action) string { return transition.ConfiguredID(a.Resource.Name) }

func describe(a *transition.Action) string {
	return string(a.Task) + " of " + configuredID(a) + " on " + a.Node.Name
}
