package emit

import (
	"cmp"
	"time"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// describer makes the public form of actions, each one once.
type describer struct {
	*model.Cluster
	actions    []*transition.Action         // by number
	resources  []*transition.ActionResource // by Resource.Index
	nodes      []nodeForms                  // by Node.Index
	arena      model.Arena[transition.Action]
	attributes attributeBuilder
}

// nodeForms holds a node as it is reached after its connection has moved, and before.
type nodeForms struct{ after, before *transition.ActionNode }

func newDescriber(c *model.Cluster) *describer {
	return &describer{
		Cluster: c, actions: make([]*transition.Action, len(c.Actions)+1), resources: make([]*transition.ActionResource, c.ResourceCount()),
		nodes: make([]nodeForms, len(c.NodeAt)), attributes: newAttributeBuilder(c),
	}
}

func (d *describer) known(a *model.Action) *transition.Action {
	for a.Number >= len(d.actions) {
		d.actions = append(d.actions, nil) // Notifications are created along the way.
	}
	return d.actions[a.Number]
}

func (d *describer) isEmitted(a *model.Action) bool {
	described := d.known(a)
	return described != nil && described.Fate == transition.InGraph
}

func fateOutsideGraph(a *model.Action) transition.Fate {
	switch {
	case a.Resource != nil && !a.Resource.Managed:
		return transition.Unmanaged
	case !a.Required:
		return transition.Optional
	}
	return transition.Blocked
}

func kindOf(a *model.Action) transition.ActionKind {
	switch {
	case a.Pseudo:
		return transition.PseudoEvent
	case a.Task == transition.ProbeAgain:
	case a.Resource == nil || a.Task == transition.ClearFailCount || a.Task == transition.DeleteHistory:
		return transition.ClusterEvent
	case a.Task == transition.Fence || a.Task == transition.Shutdown:
		return transition.ClusterEvent // Even a resource's own operation of that name.
	}
	return transition.ResourceOperation
}

// describe returns what is said of an action wherever it is mentioned.
func (d *describer) describe(a *model.Action) *transition.Action {
	if described := d.known(a); described != nil {
		return described
	}
	described := d.arena.New()
	described.Number, described.Kind, described.Fate, described.Pseudo = a.Number, kindOf(a), fateOutsideGraph(a), a.Pseudo
	described.Task, described.Interval = a.Task, time.Duration(a.Key.Interval)*time.Millisecond
	if a.Details != nil {
		described.Fencing, described.About = a.Fencing, about(a)
	}
	setNames(described, a)
	if a.Resource != nil {
		described.Resource = d.resource(a.Resource)
	}
	if a.Node != nil {
		described.Node = d.node(a)
	}
	d.actions[a.Number] = described
	return described
}

// emit completes the description of an action that is in the graph.
func (d *describer) emit(a *model.Action) *transition.Action {
	described := d.describe(a)
	described.Fate = transition.InGraph
	if a.Urgent {
		described.Priority = int(model.Infinity)
	}
	if a.Resource != nil {
		described.Priority = max(described.Priority, int(a.Resource.Priority.Score))
	}
	extras := transition.ActionExtras{ShutdownLock: lockTime(a)}
	described.Attributes, extras.Numbered = d.attributes.of(a, described.CarriesNode())
	if described.CarriesNode() {
		extras.Downed = downed(d.Cluster, a)
	} else if a.Resource == nil && a.Task == transition.MaintenanceNodes {
		extras.Maintenance = maintenanceChanges(d.Cluster)
	}
	if extras.ShutdownLock != 0 || len(extras.Numbered)+len(extras.Downed)+len(extras.Maintenance) > 0 {
		described.Extras = new(extras)
	}
	return described
}

func setNames(described *transition.Action, a *model.Action) {
	described.Key = a.Key.String()
	described.Label = described.Key
	switch r := a.Resource; {
	case r != nil && r.HistoryName != "":
		notification := func(kind, task string) string {
			return r.HistoryName + "_" + a.NotificationMeta(kind) + "_notify_" + a.NotificationMeta(task) + "_0"
		}
		described.InternalKey = described.Key
		switch a.Task {
		case transition.Notify:
			described.Key, described.Label = notification("notify_type", "notify_operation"), notification("notify_key_type", "notify_key_operation")
		case transition.NotifyDone:
			described.Key, described.Label = value.OperationKey(r.HistoryName, string(a.Task), 0), notification("notify_key_type", "notify_key_operation")
		default:
			described.Key = r.HistoryName + described.InternalKey[len(r.ID):]
			described.Label = described.Key
		}
	case a.Task == transition.Fence:
		described.Label = "stonith '" + cmp.Or(string(a.Detailed().Fencing), "(null)") + "'"
	case r == nil && a.Node != nil:
		described.Label = string(a.Task)
	}
	if a.Task == transition.Cancel {
		described.Label = "Cancel " + described.Label
	}
}

func (d *describer) resource(r *model.Resource) *transition.ActionResource {
	if d.resources[r.Index] != nil {
		return d.resources[r.Index]
	}
	described := &transition.ActionResource{Name: r.ID, Element: string(r.Definition.Kind), ID: r.ID}
	described.Class, described.Type = r.Definition.Agent.Class, r.Definition.Agent.Type
	described.Provider, _ = r.MetaValue("provider")
	switch {
	case r.Orphan && r.HistoryName != "":
		described.ID, described.LongID = r.HistoryName, r.ID
	case !r.Unique:
		described.ID, described.LongID = r.Definition.ID, r.NameInHistory()
		if described.LongID == described.ID {
			described.LongID = r.ID
		}
	}
	d.resources[r.Index] = described
	return described
}

func about(a *model.Action) transition.Task {
	switch a.Task {
	case transition.Cancel:
		return a.Key.Task
	case transition.Notify, transition.NotifyDone:
		return effectiveTask(a)
	}
	return ""
}

// effectiveTask is the task that a notification is about, and otherwise the action's own.
func effectiveTask(a *model.Action) transition.Task {
	if a.Task == transition.Notify || a.Task == transition.NotifyDone {
		return transition.Task(a.NotificationMeta("notify_operation"))
	}
	return a.Task
}

func (d *describer) node(a *model.Action) *transition.ActionNode {
	node := a.Node
	if !node.PacemakerRemote || node.Connection == nil {
		return nodeForm(&d.nodes[node.Index].after, node, nil)
	}
	if a.Task == transition.Fence {
		return &transition.ActionNode{Name: node.Name, ID: node.ID}
	}
	connection, forms := node.Connection, &d.nodes[node.Index]
	from, to := connection.CurrentNode(), connection.Assigned
	switch effectiveTask(a) {
	case transition.Stop, transition.Demote, transition.Cancel, transition.MigrateTo, transition.MigrateFrom:
		if connection.Launcher != nil || connection.PartialTarget == nil {
			return nodeForm(&forms.before, node, cmp.Or(from, to))
		}
	}
	return nodeForm(&forms.after, node, cmp.Or(to, from))
}

func nodeForm(form **transition.ActionNode, node, router *model.Node) *transition.ActionNode {
	if *form == nil {
		*form = &transition.ActionNode{Name: node.Name, ID: node.ID, Router: nameOf(router)}
	}
	return *form
}

func lockTime(a *model.Action) int64 {
	if r := a.Resource; r != nil && !a.Pseudo && r.LockNode == a.Node && (!a.Node.ShuttingDown || a.Task == transition.Stop) {
		return r.LockTime
	}
	return 0
}

// downed returns the ids of the nodes whose loss an action will cause.
func downed(c *model.Cluster, a *model.Action) (ids []string) {
	switch {
	case a.Task == transition.Shutdown:
		return []string{a.Node.ID}
	case a.Task == transition.Fence && a.Resource == nil && !a.IsUnfencing():
		ids = append(ids, a.Node.ID)
		for _, r := range a.Node.Running {
			// A cluster node that has a guest's name is listed too, but only if there is some real remote node.
			if r.IsConnection && r.Launcher != nil && c.HasRemoteNodes {
				ids = append(ids, r.ID)
			}
		}
	case a.Task == transition.Stop && a.Resource.IsConnection:
		for edge := a.In; edge != nil; edge = edge.NextIn {
			if edge.First.Task == transition.MigrateFrom && edge.First.Resource == a.Resource {
				return nil
			}
		}
		return []string{a.Resource.ID}
	}
	return ids
}
