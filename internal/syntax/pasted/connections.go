package pasted

import (
	"cmp"
	"slices"
	"time"

	"example.org/pacelab/internal/syntax/pasted/internal/snapshot"
	"example.org/pacelab/scheduler/transition"
)

// findConnections starts the connection of each remote or guest node that is in use, unless the status shows it.
func (r *recording) findConnections() {
	hosts, used, listed, failing := map[string]string{}, map[string]bool{}, map[string]bool{}, map[string]bool{}
	for resource := range r.All() {
		listed[resource.ID] = resource.Agent.IsConnection()
	}
	for _, s := range r.stays {
		if s.role != transition.Stopped {
			hosts[s.resource], used[s.node] = s.node, true
		}
		failing[s.node] = failing[s.node] || s.shown.Failed && len(s.failures) > 0
	}
	anchor := r.DC
	for _, node := range r.bare.Nodes {
		if r.nodes[anchor] == nil && node.Kind == transition.ClusterNode && r.isUp(node.Name) {
			anchor = node.Name
		}
	}
	for _, node := range r.bare.Nodes {
		shown, host := cmp.Or(r.shown[node.Name], new(snapshot.Node)), hosts[node.Launcher]
		launcher := r.stayAt[spot{node.Launcher, host}]
		isDown := launcher != nil && launcher.shown.Failed && !shown.Online
		if isDown {
			r.assume("nothing but what is listed was running on %s, whose launcher has failed", node.Name)
		} else if launcher != nil && len(launcher.failures) == 0 && failing[node.Name] {
			launcher.shown.Failed = false // It is only marked so to fence the guest, which a failure of its own would have taken offline.
		}
		// A guest whose host is lost is not listed, and its launcher is marked as failed if anything ran in it.
		if launcher != nil && r.isLost(host) && len(launcher.failures) == 0 && !listed[node.Name] {
			launcher.shown.Failed, launcher.role, used[node.Name] = false, transition.Started, true
		}
		if node.Kind == transition.ClusterNode || hosts[node.Name] != "" || listed[node.Name] || !shown.Online && !used[node.Name] && (host == "" || r.Shows[snapshot.Nodes]) {
			continue
		}
		// Only a cluster node can hold a connection. That of a guest on a remote node is kept with the remote node's own.
		host = cmp.Or(host, shown.Host)
		if !r.isMember(host) {
			host = hosts[host]
		}
		if !r.isMember(host) {
			host = anchor
		}
		if host != "" {
			failed := isDown && failedTogether(launcher, r.stayAt[spot{node.Name, host}])
			r.runs(node.Name, host, &snapshot.Resource{Role: transition.Started, Failed: failed, Line: shown.Line})
		}
	}
}

func (r *recording) isMember(node string) bool {
	return r.nodes[node] != nil && r.nodes[node].Kind == transition.ClusterNode
}

func (r *recording) isLost(node string) bool {
	shown := r.shown[node]
	return shown != nil && shown.Unclean && !shown.Online
}

// failedTogether reports whether a connection, which can be nil, has a failure that is not much older than all of its launcher's.
func failedTogether(launcher, connection *stay) bool {
	const monitorsApart = 2 * time.Minute
	return connection != nil && slices.ContainsFunc(connection.failures, func(own snapshot.Failure) bool {
		return !slices.ContainsFunc(launcher.failures, func(other snapshot.Failure) bool {
			return !own.When.IsZero() && other.When.Sub(own.When) > monitorsApart
		})
	})
}
