// Package actions creates a transition's actions, and the orderings that they
// have without any constraint. Action numbers and the order of orderings show
// in the result, so nothing here may be reordered.
//
// Two of its passes come before placement:
//
//   - AddImplicitConstraints ties each resource's stop to its start, members to
//     their group, instances to their clone, and a resource to what it runs inside.
//   - ReactToChanges compares the digests in history with the present parameters,
//     and asks for a restart, a reload or a new monitor.
//
// The rest come after it:
//
//   - A resource is probed on each node where its state is not known, whatever its scores.
//   - Each primitive gets a full restart, which is optional unless something calls for
//     it, and then the steps from its role to its next role (primitive.go). Ordering
//     creates no real actions, so whatever it may need to force must exist by then.
//   - A live migration is added beside the stop and start, which remain as the fallback.
//   - A group, clone or bundle gets pseudo-actions for the beginning and the end of
//     each task, to which constraints attach (collective.go).
//   - What happens on a remote node is tied to its connection (remote.go).
//   - Fencing stands in for the stops on its node, and comes before every start
//     that needs it. A shutdown waits for the stops on its node (fencing.go).
//   - Notifications wait until the graph is emitted, when it is known what happens (notify.go).
//
// It adds actions, Orderings, edges, and implicit colocations and bans. It settles
// next roles that are still open, and can mark a remote node for fencing. It assigns no resource.
//
// Scenarios: changes, probes, monitors, migration, fencing, shutdown, notifications, remote-nodes.
package actions
