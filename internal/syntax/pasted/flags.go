package pasted

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/pasted/internal/snapshot"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// recordFlags makes true what the status says of nodes and resources, where the configuration and the history have not.
func (r *recording) recordFlags() error {
	if len(r.Nodes)+len(r.Resources) == 0 {
		return nil
	}
	status, err := scheduler.ReadStatus(r.cluster.CIB, scheduler.Options{})
	if err != nil {
		return err
	}
	editor := r.configured
	return editor.Change(func() error {
		resources, done := map[string]*transition.ResourceStatus{}, map[*snapshot.Resource]bool{}
		indexResources(status.Resources, resources)
		maintained, forfeit := map[string]bool{}, r.fencedForTickets(resources)
		for _, node := range status.Nodes {
			if shown := r.shown[node.Name]; shown != nil {
				maintained[node.Name] = shown.Maintenance
				if err := r.flagNode(editor, node, shown, node.Unclean || forfeit[node.Name]); err != nil {
					return err
				}
			}
		}
		for shown, parent := range r.All() {
			id := value.BaseName(shown.ID)
			if shown.Kind == "" || parent != nil && parent.Kind == cib.Bundle {
				id = parent.ID
			}
			// What holds for a clone shows on its instances, and a group's flags on its members.
			if done[shown] = done[parent]; !done[shown] && editor.Resource(id) != nil && resources[id] != nil {
				onMaintained := slices.ContainsFunc(shown.Nodes, func(name string) bool { return maintained[name] })
				done[shown] = flagResource(editor, shown, resources[id], onMaintained || status.Maintenance || r.failedToStop(shown))
			}
		}
		return nil
	})
}

// flagNode sets the attributes that a node's state stands for. Unclean says that it is so already.
func (r *recording) flagNode(editor *cib.Editor, node *transition.NodeStatus, shown *snapshot.Node, unclean bool) error {
	if node.Unclean && !shown.Unclean && node.Kind == transition.ClusterNode {
		r.assume("%s is unclean, as the configuration and the failures have it, though the status does not say so", node.Name)
	}
	for _, flag := range []struct {
		missing     bool
		name, value string
		permanent   bool
	}{
		{shown.Standby && !node.Standby, "standby", "on", true},
		{shown.Maintenance && !node.Maintenance, "maintenance", "on", true},
		{shown.Unclean && shown.Online && !unclean && node.Kind == transition.ClusterNode, "terminate", "true", false},
		{shown.Health != "" && node.Health == transition.Green, "#health", shown.Health, false},
	} {
		switch configured := editor.Node(node.Name); {
		case !flag.missing:
		case flag.permanent && configured != nil && !r.listsAttributes && cib.LiteralValue(configured.Attributes, flag.name) == "":
			editor.EditFirstSet(&configured.Attributes, "nodes-"+configured.ID, cib.Attribute{Name: flag.name, Value: flag.value})
		default:
			if flag.name == "terminate" {
				r.assume("%s is unclean because somebody has asked to have it fenced", node.Name)
			}
			if err := r.cluster.SetAttribute(node.Name, flag.name, flag.value); err != nil {
				return err
			}
		}
	}
	return nil
}

// recordThresholds takes the migration-threshold that stands beside a fail count, where the configuration cannot have told it.
func (r *recording) recordThresholds() error {
	const name = "migration-threshold"
	told, derived := false, map[string]bool{}
	for set := range r.cluster.CIB.Configuration().AllSets() {
		told = told || slices.ContainsFunc(set.Pairs, func(pair cib.Pair) bool { return pair.Name == name })
	}
	for _, id := range r.derived {
		derived[id] = true
	}
	return r.configured.Change(func() error {
		for _, count := range r.Counts {
			resource := r.configured.Resource(value.BaseName(count.Resource))
			if resource != nil && (!told || derived[resource.ID]) && count.Threshold > 0 && count.Threshold < transition.Infinity {
				r.configured.SetMeta(resource, cib.Attribute{Name: name, Value: count.Threshold.String()})
			}
		}
		return nil
	})
}

// orphanConnections takes out the connections that have been deleted. They stood in so that their nodes could be given a history.
func (r *recording) orphanConnections() error {
	orphans, launchers := map[string]bool{}, map[string]string{}
	for shown := range r.All() { // Without its indentation, an orphan seems to be in the group before it.
		if shown.Orphan && shown.Agent.IsConnection() {
			orphans[shown.ID] = true
			if launchers[shown.ID] = r.formerLauncher(shown); launchers[shown.ID] != "" {
				continue
			}
			if node := r.shown[shown.ID]; node == nil || node.Kind == transition.GuestNode {
				r.assume("%s, whose definition has been deleted, behaves as a remote node", shown.ID)
			}
		}
	}
	if len(orphans) == 0 {
		return nil
	}
	configuration := r.cluster.CIB.Edit()
	configuration.Resources = slices.DeleteFunc(configuration.Resources, func(resource *cib.Resource) bool { return orphans[resource.ID] })
	r.derived = slices.DeleteFunc(r.derived, func(id string) bool { return orphans[id] })
	for _, state := range r.cluster.CIB.Status.Nodes {
		for _, history := range state.Resources {
			history.Container = cmp.Or(launchers[history.ID], history.Container)
		}
	}
	return nil
}

// formerLauncher returns what a deleted connection's guest runs in, or "". A status can name it, and a bundle names a replica's container after the replica.
func (r *recording) formerLauncher(connection *snapshot.Resource) string {
	node := cmp.Or(r.shown[connection.ID], &snapshot.Node{Kind: transition.GuestNode}) // A remote node is always listed.
	if node.Kind != transition.GuestNode {
		return ""
	}
	candidates := []string{node.Launcher}
	if at := strings.LastIndexByte(connection.ID, '-'); at > 0 {
		for _, engine := range []string{"docker", "podman", "rkt"} {
			candidates = append(candidates, connection.ID[:at+1]+engine+connection.ID[at:])
		}
	}
	for _, id := range candidates {
		if slices.ContainsFunc(connection.Nodes, func(host string) bool { return r.stayAt[spot{id, host}] != nil }) {
			return id
		}
	}
	return ""
}

// failedToStop recognises what old releases call unmanaged, and later ones blocked.
func (r *recording) failedToStop(shown *snapshot.Resource) bool {
	return shown.Failed && slices.ContainsFunc(shown.Nodes, func(node string) bool {
		s := r.stayAt[spot{r.historyName(shown.ID), node}]
		return s != nil && slices.ContainsFunc(s.failures, func(failure snapshot.Failure) bool { return failure.Task == transition.Stop })
	})
}

// flagResource sets the meta-attributes that a resource's flags stand for, and reports whether it set any.
// Explained says that it has another reason to show as unmanaged.
func flagResource(editor *cib.Editor, shown *snapshot.Resource, present *transition.ResourceStatus, explained bool) bool {
	var meta []cib.Attribute
	if shown.Disabled && !anyIn(present, func(r *transition.ResourceStatus) bool {
		return slices.Contains([]transition.Role{transition.Stopped, transition.Unpromoted}, transition.ParseRole(r.TargetRole))
	}) {
		meta = append(meta, cib.Attribute{Name: "target-role", Value: "Stopped"})
	}
	if managed := !anyIn(present, func(r *transition.ResourceStatus) bool { return !r.Managed }) && !explained; managed && shown.Maintenance {
		meta = append(meta, cib.Attribute{Name: "maintenance", Value: "true"})
	} else if managed && shown.Unmanaged {
		meta = append(meta, cib.Attribute{Name: "is-managed", Value: "false"})
	}
	if len(meta) > 0 {
		editor.SetMeta(editor.Resource(value.BaseName(present.ID)), meta...)
	}
	return len(meta) > 0
}
