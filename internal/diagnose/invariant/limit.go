package invariant

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// checkLimits looks at each start and promotion for the worst order in which the graph may run.
func (c *checker) checkLimits() {
	for _, a := range c.changes {
		r := c.primitiveOf(a)
		switch {
		case r == nil || r.Orphan || c.states[r.ID].Implicit:
		case a.Task == transition.Start && r.Unique:
			c.checkLimit(a, []*resource{r}, 1)
		case a.Task == transition.Start && collectiveOf(r) != nil && collectiveOf(r).MaxInstances == 1:
			c.checkLimit(a, c.named[r.ConfiguredID], 1)
		case a.Task == transition.Promote && collectiveOf(r) != nil:
			c.checkLimit(a, c.named[r.ConfiguredID], c.promotedMax(collectiveOf(r)))
		}
	}
}

func (f *facts) promotedMax(clone *resource) int {
	if clone.Kind == cib.Clone && clone.Parent == nil {
		return value.Count(cmp.Or(f.meta(clone, "promoted-max"), f.meta(clone, "master-max"), "1"), 1)
	}
	return max(1, value.Count(f.containerOf(topOf(clone)).PromotedMax, 1))
}

// checkLimit counts the rivals that may hold the role which an action gives, while it runs.
func (c *checker) checkLimit(a *transition.Action, rivals []*resource, limit int) {
	role, subject := roleAfter(a.Task), c.primitiveOf(a)
	type place struct{ identity, node string }
	counted := map[place]bool{{identity(subject), a.Node.Name}: true}
	var online, lost []string
	count := func(r *resource, node string, list *[]string) {
		if at := (place{identity(r), node}); !counted[at] {
			counted[at], *list = true, append(*list, node)
		}
	}
	for _, r := range rivals {
		for _, node := range c.places(r, role) {
			switch {
			case c.hasLeft(r, role, node, a):
			case !node.Unclean:
				count(r, node.Name, &online)
			case c.waitsForFencing(r):
				count(r, node.Name, &lost)
			}
		}
	}
	// Of two that arrive, the one that the graph lists later is blamed.
	for _, other := range c.byResource[subject.ConfiguredID] {
		if other == a {
			break
		} else if r := c.primitiveOf(other); other.Task == a.Task && slices.Contains(rivals, r) {
			count(r, other.Node.Name, &online)
		}
	}
	if len(online)+len(lost) < limit {
		return
	}
	v := Violation{Invariant: Unique, Resources: []string{subject.ConfiguredID}, Pattern: string(a.Task)}
	state := strings.ToLower(role.String())
	if len(online) >= limit {
		c.report(v, "%s can be %s on %s while it is %s on %s", identity(subject), state, a.Node.Name, state, english.And.Join(english.Some(append(online, lost...))))
		return
	}
	v.Invariant = Fencing
	c.report(v, "%s can be %s on %s before %s, where it was %s, is fenced", identity(subject), state, a.Node.Name, english.And.Join(english.Some(lost)), state)
}
