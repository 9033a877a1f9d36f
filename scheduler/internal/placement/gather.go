package placement

import (
	"slices"

	"example.org/pacelab/scheduler/internal/model"
)

// Constraints name groups, clones and bundles, but it is primitives that are placed. So when
// a resource's colocations are needed, its parents' are gathered with its own. Every instance
// gets its clone's. In a group, the first member follows the group's primaries and the last
// hears its dependents; the chain between the members does the rest. The answer is not
// kept, since a bundle's changes as placement goes on.

// gathering collects the colocations that count for one resource in one direction.
type gathering struct {
	asker     *model.Resource
	direction model.Direction
	list      []*model.Colocation
	owned     bool // whether list is a copy that may be changed
}

// Colocations returns those that count for a resource: its own, and those that
// it shares with its group, clone or bundle. The result is for reading only.
func Colocations(r *model.Resource, direction model.Direction) []*model.Colocation {
	g := gathering{asker: r, direction: direction}
	g.list = g.own(r)
	if r.Parent != nil {
		g.inherit(r)
	}
	if r.Kind == model.Group {
		g.addFromMembers(r, nil)
	}
	return g.list
}

func (g *gathering) own(r *model.Resource) []*model.Colocation {
	if g.direction == model.AsDependent {
		return r.ThisWith
	}
	return r.WithThis
}

func (g *gathering) add(col *model.Colocation) {
	if !g.owned {
		g.list, g.owned = slices.Clone(g.list), true
	}
	g.list = model.InsertColocation(g.list, col, g.direction)
}

// addBatch adds a parent's own colocations. Quirk first-colocation-repeats: unless the list is still
// empty, the first of them is added once for each, and the others not at all.
func (g *gathering) addBatch(parent *model.Resource) {
	batch := g.own(parent)
	if len(g.list) == 0 {
		g.list = batch
		return
	}
	for range batch {
		g.add(batch[0])
	}
}

func (g *gathering) inherit(child *model.Resource) {
	switch parent := child.Parent; {
	case parent == nil:
	case parent.Kind == model.Group:
		g.inheritFromGroup(parent, child)
	case parent.Kind == model.Clone:
		g.addBatch(parent)
		g.inherit(parent)
	case g.sharesWithBundle(parent):
		g.addBatch(parent)
	}
}

// sharesWithBundle says that a bundle's colocations first place its containers, and then choose what is promoted.
func (g *gathering) sharesWithBundle(bundle *model.Resource) bool {
	r, inner := g.asker, bundle.Inner
	switch {
	case r.Outer != inner:
		return r.Replica.Container == r
	case r == inner:
		return inner.Ranked
	}
	return inner.Promotable && r.Decided
}

// inheritFromGroup gives a group's colocations to the member at one end. The
// implicit colocations between members carry them to the rest.
func (g *gathering) inheritFromGroup(group, member *model.Resource) {
	end := group.LastChild()
	if g.direction == model.AsDependent {
		end = group.Children[0]
	}
	if member == end {
		g.addBatch(group)
		g.inherit(group)
		g.addFromMembers(group, member)
		return
	}
	if g.direction == model.AsPrimary || len(group.ThisWith) == 0 {
		return
	}
	// An unmanaged member stays where it is, and so cannot pass a mandatory colocation on.
	earlier := group.Children[:slices.Index(group.Children, member)]
	if slices.ContainsFunc(earlier, func(r *model.Resource) bool { return !r.Managed }) {
		for _, col := range group.ThisWith {
			if col.Score >= model.Infinity {
				g.add(col)
			}
		}
	}
}

func (g *gathering) addFromMembers(group, except *model.Resource) {
	if !group.Colocated {
		return
	}
	for _, member := range group.Children {
		for _, col := range g.own(member) {
			if col.Explicit && member != except {
				g.add(col)
			}
		}
	}
}

// hasInfluence reports whether the dependent's preferences count when the primary, or an instance of it, is placed.
func hasInfluence(col *model.Colocation, primary *model.Resource) bool {
	if col.Dependent.IsBundleConnection() && !primary.Failed && len(primary.Active) == 1 {
		return false
	}
	return col.Influence || len(primary.Active) == 0
}
