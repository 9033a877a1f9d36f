// Package placement scores the nodes for each resource, assigns resources to
// nodes and chooses the instances to promote.
//
// It has two passes. ApplyNodeCriteria adds what is known beforehand: locks,
// locations, stickiness, fail counts. AssignAll then places one resource after
// another, greedily, and never goes back on a choice:
//
//   - Connections go first, then the rest by priority. With a placement-strategy,
//     those with the strongest preferences go first.
//   - A primitive has its primaries placed before it, and follows them (follow.go).
//     It also takes on the preferences of its dependents, so as to go where they can
//     follow (merge.go). Mandatory colocations come before optional ones.
//   - The highest score wins. Ties go to the node with more capacity or fewer resources,
//     the present node, and the first name (rank.go, assign.go). A node with a negative
//     score is never chosen.
//   - A group is its members, each colocated with the one before. Its own
//     colocations are handed to the member at one end (gather.go).
//   - A clone first keeps each instance where it is, as far as that spreads them
//     evenly, and then places the rest (instances.go). A bundle does the same
//     with its containers, and then places what belongs to them (bundle.go).
//   - Promotion is chosen last, among the placed instances (promotion.go).
//
// It changes the Placement part of resources and their next roles, and the load
// and capacity of nodes. It decides whether a remote node is available. Of
// actions it only adjusts those of a resource that gets no node, and lifts shutdown locks.
//
// Scenarios: location, colocation, groups, clones, promotion, utilization, bundles.
package placement
