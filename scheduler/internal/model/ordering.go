package model

import (
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// Ordering asks for edges between actions that may not exist yet.
type Ordering struct {
	First, Then End
	Constraint  *cib.ConstraintBase // nil if it is implicit
	Effects     Effects
}

// End is one end of an ordering: one action or, without one, all that will have the key.
type End struct {
	Key    *Key
	Action *Action
}

// End names this very action.
func (a *Action) End() End { return End{Key: a.Key, Action: a} }

// End names all of a resource's actions for a task.
func (c *Cluster) End(r *Resource, task transition.Task) End { return End{Key: c.Key(r, task)} }

// Task returns the name of the end's actions.
func (e End) Task() transition.Task {
	if e.Action != nil {
		return e.Action.Task
	}
	return e.Key.Task
}

// OrderTasks records an implicit ordering between tasks of two resources.
func (c *Cluster) OrderTasks(first *Resource, firstTask transition.Task, then *Resource, thenTask transition.Task, effects Effects) {
	c.Order(c.End(first, firstTask), c.End(then, thenTask), effects)
}

// Order records an implicit ordering.
func (c *Cluster) Order(first, then End, effects Effects) { c.OrderFor(nil, first, then, effects) }

// OrderFor records an ordering, and its equivalents for a live migration.
func (c *Cluster) OrderFor(constraint *cib.ConstraintBase, first, then End, effects Effects) {
	*c.Orderings.New() = Ordering{First: first, Then: then, Constraint: constraint, Effects: effects}
	a, b := first.Key.Resource, then.Key.Resource
	if a == nil || b == nil || !b.MayMigrate || a.Contains(b) || b.Contains(a) {
		return
	}
	order := func(firstTask, thenTask transition.Task, effects Effects) {
		c.OrderFor(constraint, c.End(a, firstTask), c.End(b, thenTask), effects)
	}
	firstTask, thenTask := first.Task(), then.Task()
	effects = Ordered
	if a.MayMigrate && firstTask == thenTask {
		effects |= UnlessFirstMigrates
	}
	switch {
	case thenTask == transition.Start && (firstTask == transition.Start || firstTask == transition.Promote):
		if effects.Has(UnlessFirstMigrates) {
			order(transition.MigrateFrom, transition.MigrateTo, Ordered)
		}
		order(firstTask, transition.MigrateTo, effects)
	case thenTask == transition.Stop && (firstTask == transition.Stop || firstTask == transition.Demote):
		order(firstTask, transition.MigrateTo, effects)
		if b.PartialTarget != nil {
			order(firstTask, transition.MigrateFrom, effects)
		}
	}
}
