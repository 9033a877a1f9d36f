package pasted

import (
	"cmp"
	"slices"

	"example.org/pacelab/internal/syntax/pasted/internal/scan"
	"example.org/pacelab/internal/syntax/pasted/internal/snapshot"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// spot is a primitive, by the name of its history, on a node.
type spot struct{ resource, node string }

// stay is all that a status says of a spot.
type stay struct {
	spot
	role     transition.Role
	shown    snapshot.Resource // for its flags
	failures []snapshot.Failure
	count    *snapshot.Count
	line     int
}

func (r *recording) stay(resource, node string, line int) *stay {
	at := spot{r.historyName(resource), node}
	if r.stayAt[at] == nil {
		r.stayAt[at] = &stay{spot: at, role: transition.Stopped, line: line}
		r.stays = append(r.stays, r.stayAt[at])
	}
	return r.stayAt[at]
}

func (r *recording) runs(resource, node string, shown *snapshot.Resource) {
	s := r.stay(resource, node, shown.Line)
	s.role, s.shown = shown.Role, *shown
	if shown.Pending != transition.Stop {
		return
	}
	// A status says "Stopping" whether or not the history still has the resource as active. Only a connection's node tells.
	if remote := r.shown[resource]; remote != nil && shown.Agent.IsConnection() && !remote.Online && !remote.Unclean {
		s.role = transition.Stopped
	} else {
		r.assume("%s, which is stopping on %s, is still active there", resource, node)
	}
}

// findStays sorts what the status says by primitive and node.
func (r *recording) findStays() error {
	for _, failure := range r.Failures {
		s := r.stay(failure.Resource, failure.Node, failure.Line)
		s.failures = append(s.failures, failure)
	}
	for _, count := range r.Counts {
		r.stay(count.Resource, count.Node, 0).count = &count
	}
	replicas, addresses := map[string]*transition.ReplicaStatus{}, map[string]bool{}
	for _, top := range r.bare.Resources {
		for i := range cmp.Or(top.Bundle, new(transition.BundleStatus)).Replicas {
			replica := &top.Bundle.Replicas[i]
			replicas[cmp.Or(replica.Connection, replica.Container).ID] = replica
			if replica.IP != nil {
				addresses[replica.IP.ID] = true
			}
		}
	}
	for shown, parent := range r.All() {
		if shown.Failed && len(shown.Nodes) == 0 {
			r.assume("%s, which has failed on a node that is not shown, is stopped", shown.ID)
		}
		switch replica := replicas[shown.ID]; {
		case shown.Kind == "":
			r.findInstances(shown, parent)
		case shown.Kind != cib.Primitive:
		case replica != nil && !shown.Agent.IsConnection():
			r.findReplica(shown, replica)
		default:
			delete(addresses, shown.ID)
			r.findPrimitive(shown)
			// For a part of a bundle, such a probe would be a failure.
			if shown.Probe != 0 && shown.Role == transition.Stopped && len(shown.Nodes) == 0 && (parent == nil || parent.Kind != cib.Bundle) {
				r.findUnusable(shown)
			}
		}
	}
	r.findAddresses(addresses)
	r.findConnections()
	return nil
}

// findPrimitive takes a line about one primitive. If it has failed and is active on several nodes, the failed actions say on which it failed.
func (r *recording) findPrimitive(shown *snapshot.Resource) {
	hasFailed := func(node string) bool {
		s := r.stayAt[spot{r.historyName(shown.ID), node}]
		return s != nil && len(s.failures) > 0
	}
	explained := slices.ContainsFunc(shown.Nodes, hasFailed)
	for _, node := range shown.Nodes {
		here := *shown
		if shown.Failed && explained && !hasFailed(node) {
			here.Failed, here.Role = false, max(shown.Role, transition.Started)
		}
		r.runs(shown.ID, node, &here)
	}
}

// findUnusable takes a line such as "Stopped (not installed)", which names no node. Had any been fit, the resource would run there.
func (r *recording) findUnusable(shown *snapshot.Resource) {
	for _, node := range r.bare.Nodes {
		if r.stayAt[spot{r.historyName(shown.ID), node.Name}] == nil && r.isMember(node.Name) && r.isUp(node.Name) {
			r.runs(shown.ID, node.Name, shown)
			r.assume("the probe that shows %s to be unusable has done so on every node", shown.ID)
		}
	}
}

// findAddresses settles the addresses of replicas that the status does not list. One that has failed to stop is still there,
// and one that runs where an error bars it has yet to be recovered.
func (r *recording) findAddresses(unlisted map[string]bool) {
	if len(unlisted) > 0 && len(r.Resources) > 0 {
		r.assume("a bundle's address runs only where its container does (crm_mon --show-detail would show it)")
	}
	for _, s := range r.stays {
		if !unlisted[s.resource] || len(s.failures) == 0 {
			continue
		}
		if last := s.failures[len(s.failures)-1]; last.Task == transition.Stop || s.role != transition.Stopped && bars(last) {
			s.role, s.shown.Failed = transition.Started, true
		}
	}
}

// bars reports whether a failure keeps a resource from starting on its node again, whatever its fail count.
func bars(failure snapshot.Failure) bool {
	return !isMasked(failure) && slices.Contains([]transition.ExitCode{
		transition.CodeInvalidParameter, transition.CodeNoPrivilege, transition.CodeNotInstalled, transition.CodeNotConfigured,
	}, failure.Result.Code)
}

// findInstances takes a list of the nodes on which a clone has a role.
func (r *recording) findInstances(list, clone *snapshot.Resource) {
	known := r.resources[clone.ID]
	if known == nil || len(known.Children) == 0 || list.Role == transition.Stopped && list.Probe == 0 {
		return
	}
	for _, node := range list.Nodes {
		// Releases differ in which clones are unique by default, so even such a one can be listed so.
		instance := known.Children[r.instances[known]%len(known.Children)]
		r.instances[known]++
		if list.Role == transition.Promoted && len(instance.Children) > 1 {
			r.assume("where %s is promoted, all members of its group are (crm_mon --show-detail would show them)", clone.ID)
		}
		anyIn(instance, func(member *transition.ResourceStatus) bool {
			if member.Kind == cib.Primitive {
				r.runs(member.ID, node, list)
			}
			return false
		})
	}
}

// findReplica takes the one line about a replica of a bundle. That gives the node of its container, and the role of what runs inside.
func (r *recording) findReplica(shown *snapshot.Resource, replica *transition.ReplicaStatus) {
	if len(shown.Nodes) == 0 {
		return
	}
	host, started := shown.Nodes[0], &snapshot.Resource{Role: transition.Started, Line: shown.Line}
	if replica.Instance == nil {
		r.runs(replica.Container.ID, host, shown)
	} else if host != shown.ID {
		r.runs(replica.Container.ID, host, started)
	}
	if replica.IP != nil && host != shown.ID {
		r.runs(replica.IP.ID, host, started)
	}
	if replica.Instance == nil {
		return
	}
	r.runs(replica.Instance.ID, shown.ID, shown)
	// What is inside fails with its container, or with the connection to it.
	connectedFrom := host
	if node := r.nodes[host]; node != nil && node.Kind != transition.ClusterNode && shown.Failed { // which cannot hold a connection
		if at := slices.IndexFunc(r.Failures, func(failure snapshot.Failure) bool { return failure.Resource == shown.ID }); at >= 0 {
			connectedFrom = r.Failures[at].Node
		}
	}
	for _, part := range []spot{{replica.Container.ID, host}, {shown.ID, connectedFrom}} {
		if s := r.stayAt[part]; shown.Failed && s != nil && len(s.failures) > 0 && !r.isUp(shown.ID) {
			s.role, s.shown.Failed = transition.Started, true
			return
		}
	}
}

func (r *recording) isUp(node string) bool {
	if shown := r.shown[node]; shown != nil {
		return shown.Online && !shown.Unclean
	}
	return !r.Shows[snapshot.Nodes]
}

// assumePlaces starts what is said to run, but not where, on the node that the scheduler chooses for it.
func (r *recording) assumePlaces() error {
	unplaced := map[string]*snapshot.Resource{}
	for shown := range r.All() {
		if shown.IsUnplaced() {
			unplaced[shown.ID] = shown
		}
	}
	if len(unplaced) == 0 {
		return nil
	}
	graph, err := scheduler.Schedule(r.cluster.CIB, scheduler.Options{})
	if err != nil {
		return err
	}
	recorder, err := r.cluster.Recorder()
	for _, decision := range graph.Decisions {
		if shown := unplaced[decision.Resource]; err == nil && shown != nil && decision.Verb == transition.VerbStart {
			delete(unplaced, shown.ID)
			err = recorder.SetRole(r.historyName(shown.ID), transition.Started, decision.To)
			r.assume("%s, whose node is not shown, runs on %s, where it would start", shown.ID, decision.To)
		}
	}
	for shown := range r.All() {
		if unplaced[shown.ID] == shown {
			return scan.Errorf(shown.Line, "%s is said to be running, but not on which node", shown.ID)
		}
	}
	return err
}
