package scheduler

import (
	"example.org/pacelab/scheduler/internal/actions"
	"example.org/pacelab/scheduler/internal/build"
	"example.org/pacelab/scheduler/internal/constraints"
	"example.org/pacelab/scheduler/internal/emit"
	"example.org/pacelab/scheduler/internal/explain"
	"example.org/pacelab/scheduler/internal/history"
	"example.org/pacelab/scheduler/internal/ordering"
	"example.org/pacelab/scheduler/internal/placement"
	"example.org/pacelab/scheduler/internal/snapshot"
)

// A pass is one step of a run. Its method has its name, so a profile shows it.
type pass struct {
	name string
	run  func(*run)
}

// statePasses work out the cluster's present state.
var statePasses = []pass{
	{"build", (*run).build},
	{"replay", (*run).replay},
}

// decisionPasses follow them. No pass is repeated and none is undone, so their
// order is a part of the result: passOrder says why it is this one.
var decisionPasses = []pass{
	{"snapshot", (*run).snapshot},
	{"constraints", (*run).constraints},
	{"criteria", (*run).criteria},
	{"implicit", (*run).implicit},
	{"changes", (*run).changes},
	{"assign", (*run).assign},
	{"deferred", (*run).deferred},
	{"probes", (*run).probes},
	{"orphans", (*run).orphans},
	{"actions", (*run).actions},
	{"connections", (*run).connections},
	{"fencing", (*run).fencing},
	{"propagate", (*run).propagate},
	{"summary", (*run).summary},
	{"graph", (*run).graph},
	{"causes", (*run).causes},
}

// passOrder says why each pass must come before another. Besides, actions are
// numbered as they are created, so no two passes that create them can swap.
var passOrder = [...]struct{ first, then, why string }{
	{"build", "replay", "history is matched with the resources and nodes that exist; what is left over becomes orphans"},
	{"replay", "snapshot", "the status is what history shows"},
	{"snapshot", "constraints", "a lost ticket bans, blocks and fences at once, and the status shows none of that"},
	{"replay", "constraints", "rules test transient attributes, patterns match orphans, and a ticket's loss-policy acts on what is running"},
	{"constraints", "criteria", "locations are applied newest first, so all must have been read"},
	{"criteria", "implicit", "unfencing and utilization are ordered on each candidate, and in an opt-in cluster only locations make candidates"},
	{"criteria", "changes", "a threshold that is reached bans its node unless the count is being cleared, which a changed definition must not yet have asked for"},
	{"implicit", "changes", "edges are made in the order of their orderings, and an edge is dropped if an earlier one has any of its effects"},
	{"implicit", "assign", "the members of a group, and what runs inside a container, are held together by implicit colocations"},
	{"changes", "assign", "a resource that finds no node makes its existing starts unrunnable, those for a changed definition included"},
	{"assign", "deferred", "the address of a bundle's connection is its container's host, and goes into its digests"},
	{"assign", "probes", "a remote node counts as online once its connection has a place, and the instance to probe can be the one assigned there"},
	{"deferred", "probes", "a probe is put before a reload only if that is known by then"},
	{"deferred", "actions", "a restart or a reload must be known before the resource's actions are laid out"},
	{"probes", "orphans", "only for the numbers of their actions"},
	{"probes", "actions", "a monitor for the Stopped role is joined to the probe on its node, and probing puts a clone's instances back in numeric order"},
	{"orphans", "actions", "only for the numbers of their actions"},
	{"actions", "connections", "every action on a remote or guest node is tied to its connection"},
	{"connections", "fencing", "a stop that its connection cannot carry marks the node for fencing"},
	{"fencing", "propagate", "fencing turns stops into pseudo-actions that can run, and a shutdown makes them required"},
	{"propagate", "summary", "only now is it known what is required and what can run"},
	{"summary", "graph", "looking actions up gives some of them a node, and corrects roles that the notifications then list"},
	{"graph", "causes", "notifications are created as their clone is put in the graph"},
}

func (r *run) build() { r.builder, r.err = build.Configuration(r.cluster) }

func (r *run) replay() { history.Replay(r.builder) }

func (r *run) snapshot() {
	if r.options.Status {
		r.result.Before = snapshot.Of(r.cluster)
	}
}

func (r *run) constraints() { constraints.Read(r.cluster) }

func (r *run) criteria() {
	r.placer = placement.New(r.cluster)
	r.placer.ApplyNodeCriteria()
}

func (r *run) implicit()    { actions.AddImplicitConstraints(r.cluster) }
func (r *run) changes()     { actions.ReactToChanges(r.cluster) }
func (r *run) assign()      { r.err = r.placer.AssignAll() }
func (r *run) deferred()    { actions.RunDeferredChecks(r.cluster) }
func (r *run) orphans()     { actions.ClearOrphanFailures(r.cluster) }
func (r *run) actions()     { actions.AddResourceActions(r.cluster) }
func (r *run) connections() { actions.OrderAroundConnections(r.cluster) }
func (r *run) fencing()     { actions.AddFencingAndShutdowns(r.cluster) }
func (r *run) propagate()   { r.propagator = ordering.Apply(r.cluster, r.placer) }
func (r *run) summary()     { r.result.Decisions = emit.Decisions(r.cluster) }
func (r *run) graph()       { r.result.Graph, r.result.Actions = emit.Graph(r.cluster, r.propagator) }

func (r *run) probes() {
	r.chooseUnprobed()
	actions.AddProbes(r.cluster)
}

func (r *run) causes() {
	if r.options.Causes || r.options.Records {
		r.result.Causes = explain.Causes(r.cluster)
	}
}
