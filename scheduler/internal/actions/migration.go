package actions

import (
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/request"
	"example.org/pacelab/scheduler/transition"
)

// addMigration adds a live migration beside the stop and start, which remain as
// the fallback. Only propagation makes it required.
func addMigration(c *model.Cluster, r *model.Resource, source *model.Node) {
	const migrateTo, migrateFrom = transition.MigrateTo, transition.MigrateFrom
	target := r.Assigned
	migratable := func(task transition.Task, node *model.Node) *model.Action {
		a := request.Action(c, r, task, node, request.Optional)
		a.Migratable = true
		if task == migrateTo || task == migrateFrom {
			a.SetMeta("migrate_source", source.Name)
			a.SetMeta("migrate_target", target.Name)
		}
		return a
	}
	starting := migratable(start, target)
	migratable(stop, source)
	starting.Pseudo = true
	if r.PartialTarget != nil {
		migratable(migrateFrom, target).Needs = starting.Needs
		c.OrderTasks(r, monitor, r, migrateFrom, model.Ordered)
	} else {
		departure := migratable(migrateTo, source)
		migratable(migrateFrom, target)
		departure.Needs = starting.Needs
		if !r.IsConnection {
			setLateMeta(c, departure, "record-pending", "true")
		}
		c.OrderTasks(r, monitor, r, migrateTo, model.Ordered)
		c.OrderTasks(r, migrateTo, r, migrateFrom, model.Ordered|model.BothMustMigrate)
	}
	c.OrderTasks(r, migrateFrom, r, stop, model.Ordered|model.BothMustMigrate)
	c.OrderTasks(r, migrateFrom, r, start, model.Ordered|model.BothMustMigrate|model.ThenReplacesFirst)
}
