// Package history replays the status section to find what runs where, what has
// failed and who must be fenced. Each entry is judged with what is known at
// that moment and never revisited, so the order of the replay is part of the result.
//
//   - First each cluster node is judged: online, pending, down, or lost and to be
//     fenced (node.go).
//   - Then the nodes' histories are replayed in document order. That of a remote or
//     guest node must wait until its connection is known to run, so this goes round
//     until no more become ready (replay.go).
//   - Each history is matched with a primitive (match.go). Its entries are sorted
//     by age (timeline.go), and each moves the resource's role on that node (entry.go).
//   - A result fails if its exit code is not the one that was expected when it was
//     scheduled. Each failure calls for a response, by on-fail; the most severe is
//     carried out, unless a later success has cancelled it (failure.go).
//   - A failed resource counts as active, whatever the agent said, so that it will be stopped.
//   - Fail counts are node attributes, and are kept apart from the entries. They
//     ban a node only later, in placement (failcount.go, expiry.go).
//
// It sets the state of nodes and the Observed part of resources. It can add
// orphans, ban nodes, take a resource out of management, and request actions:
// stops, fencing, and an optional one for each monitor that is running.
//
// Scenarios: failures, fencing, migration, multiple-active, probes, remote-nodes.
package history
