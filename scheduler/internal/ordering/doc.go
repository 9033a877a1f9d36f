// Package ordering turns orderings into edges, and propagates "required" and
// "runnable" along them. This is where one restart becomes many, and where a
// resource that cannot start holds back those after it.
//
//   - An ordering names tasks, and becomes an edge for each pair of actions that
//     have them. If its first has no action, a stand-in that cannot run is made.
//   - Each edge has Effects, which say what passes along it, and which way (pair.go).
//   - Each action is updated once, newest first. Whatever an update changes is updated
//     in turn, recursively (update.go). That is not repeated until nothing changes.
//   - An edge from a group's or clone's start is moved to its completion. The state
//     of such a pseudo-action is summed up from its children's (summary.go), and an
//     effect on it is passed down to them: to all, or with interleave to the one on the
//     same node (instances.go).
//   - Probes come before the stops that their results could make needless (probes.go).
//   - Few edges make an action wait. Judge says which (inputs.go).
//
// It adds and disables edges, and changes the State and the Reason of actions.
// It can take away the node of an interleaved instance that has no partner.
//
// Scenarios: ordering, interleaving, groups, migration.
package ordering
