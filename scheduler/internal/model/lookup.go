package model

import (
	"cmp"
	"slices"

	"example.org/pacelab/scheduler/internal/glib"
)

func inSearchOrder(a, b *Resource) int {
	return cmp.Or(cmp.Compare(a.Top.position, b.Top.position), cmp.Compare(a.Index, b.Index))
}

// AddResource appends a complete top-level resource.
func (c *Cluster) AddResource(r *Resource) {
	r.position = len(c.Resources)
	c.Resources = append(c.Resources, r)
	c.Register(r)
}

// Register lets a resource and its descendants be found by id.
func (c *Cluster) Register(r *Resource) {
	c.enter(r.ID, r)
	for _, child := range r.Children {
		c.Register(child)
	}
}

func (c *Cluster) enter(name string, r *Resource) {
	list := c.byName.At(name)
	at, _ := slices.BinarySearchFunc(*list, r, inSearchOrder)
	*list = slices.Insert(*list, at, r)
}

// SortByPriority puts the top-level resources in their final order for searches by name.
func (c *Cluster) SortByPriority() {
	higherFirst := func(a, b *Resource) int { return cmp.Compare(b.Priority.Score, a.Priority.Score) }
	if slices.IsSortedFunc(c.Resources, higherFirst) {
		return
	}
	glib.Sort(c.Resources, higherFirst)
	for i, r := range c.Resources {
		r.position = i
	}
	for list := range c.byName.Values() {
		slices.SortFunc(list, inSearchOrder)
	}
}

// SetHistoryName changes the name under which history knows a resource; "" forgets it.
func (c *Cluster) SetHistoryName(r *Resource, name string) {
	if name == r.HistoryName {
		return
	}
	if r.HistoryName != "" {
		list := c.byName.At(r.HistoryName)
		*list = slices.DeleteFunc(*list, func(other *Resource) bool { return other == r })
	}
	r.HistoryName = name
	if name != "" {
		c.enter(name, r)
	}
}

// AllNamed returns the resources with this id or history name, in depth-first order.
func (c *Cluster) AllNamed(name string) []*Resource { return c.byName.Get(name) }

// Named returns the first resource with this id or history name, or nil.
func (c *Cluster) Named(name string) *Resource {
	if list := c.byName.Get(name); len(list) > 0 {
		return list[0]
	}
	return nil
}

// TrueFirst orders true before false.
func TrueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
