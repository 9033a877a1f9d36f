package actions

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/rules"
	"example.org/pacelab/scheduler/transition"
)

// listing is an entry of a notification list.
type listing struct {
	leaf *model.Resource
	node *model.Node
}

// notificationLists returns what agents are told about a clone, and one action for each task that is happening.
func notificationLists(c *model.Cluster, clone *model.Resource) (*rules.Table, map[transition.Task]*model.Action) {
	byRole, byTask := map[transition.Role][]listing{}, map[transition.Task][]listing{}
	activity := map[transition.Task]*model.Action{}
	var active []listing
	var inactive []string
	for leaf := range clone.Leaves() {
		if leaf.Role == transition.Stopped {
			inactive = append(inactive, leaf.ID)
		} else if leaf.Role > transition.Stopped && len(leaf.Active) > 0 {
			entry := listing{leaf, leaf.Active[0]}
			active, byRole[leaf.Role] = append(active, entry), append(byRole[leaf.Role], entry)
		}
		for _, task := range roleChanges {
			for _, a := range leaf.ActionsFor(task) {
				if a.Required && a.Node != nil && (a.Runnable || (task == stop && a.Node.Unclean)) {
					byTask[task], activity[task] = append(byTask[task], listing{leaf, a.Node}), a
				}
			}
		}
	}
	lists := rules.NewTable(24)
	for _, task := range roleChanges {
		setList(lists, byTask[task], string(task))
	}
	setList(lists, active, "active")
	setList(lists, byRole[transition.Promoted], "promoted", "master")
	setList(lists, byRole[transition.Unpromoted], "unpromoted", "slave")
	slices.Sort(inactive)
	lists.Set("notify_inactive_resource", spaced(inactive))
	setNodeLists(c, lists, clone)
	return lists, activity
}

// spaced joins names. An empty list is a single space.
func spaced(names []string) string { return cmp.Or(strings.Join(names, " "), " ") }

func setList(lists *rules.Table, entries []listing, names ...string) {
	slices.SortFunc(entries, func(a, b listing) int {
		return cmp.Or(strings.Compare(a.leaf.ID, b.leaf.ID), strings.Compare(a.node.ID, b.node.ID))
	})
	var resources, nodes []string
	for _, entry := range slices.CompactFunc(entries, func(a, b listing) bool { return a.leaf == b.leaf }) {
		resources, nodes = append(resources, entry.leaf.ID), append(nodes, entry.node.Name)
	}
	for _, name := range names {
		lists.Set("notify_"+name+"_resource", spaced(resources))
		lists.Set("notify_"+name+"_uname", spaced(nodes))
	}
}

func setNodeLists(c *model.Cluster, lists *rules.Table, clone *model.Resource) {
	var available, all, hosts []string
	for _, node := range c.Nodes {
		all = append(all, node.Name)
		if clone.Candidates.Has(node) {
			available = append(available, node.Name)
		}
		if launcher := node.Launcher(); launcher != nil {
			node = cmp.Or(launcher.CurrentNode(), node)
		}
		hosts = append(hosts, node.Name)
	}
	lists.Set("notify_available_uname", spaced(available))
	lists.Set("notify_all_uname", spaced(all))
	if clone.Meta.Get("container-attribute-target") == "host" {
		lists.Set("notify_all_hosts", spaced(hosts))
	}
}
