// Package constraints reads the constraints section into locations, colocations and orderings.
//
//   - Node health comes first, as a location for every resource. Then the
//     constraints are read in document order.
//   - Tags, templates and sets are spelt out, so that later stages see only a
//     location for one resource, or a link between two.
//   - A location's rule is evaluated now, for each node. Its scores are not added yet.
//   - Each resource keeps its colocations in the order in which they will be
//     applied: by the priority, the kind and the id of the other end.
//   - A symmetric ordering becomes two: the one that was written, and its inverse
//     for the opposite tasks. What each means is a set of model.Effects. A mandatory
//     anti-colocation brings orderings too, so that one leaves before the other arrives.
//   - A ticket that is not granted acts at once.
//   - A constraint that names something unknown is dropped with a warning, though
//     what it has added by then stays.
//
// It adds Locations, colocations and Orderings, and the pseudo-actions that wait
// for some of a set. For a ticket it can ban or block a resource, and have its node fenced.
//
// Scenarios: location, colocation, ordering, health, tickets.
package constraints
