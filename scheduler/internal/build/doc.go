// Package build turns a configuration into nodes and resources that have no history yet.
//
//   - Options come first, then nodes, then resources in document order. A resource
//     that connects to a remote node, or has remote-node set, makes that node.
//   - A resource is finished before its children are begun, since they inherit
//     from it. Meta-attributes are evaluated once, for no node; the nearest
//     setting wins.
//   - A clone gets all its instances now, as resources in their own right. A bundle
//     is spelt out into ordinary primitives (a container, an address and a connection
//     for each replica), a node for each replica, and a clone of its primitive.
//   - In a symmetric cluster every resource starts with every node as a candidate.
//     In an opt-in cluster it starts with none.
//   - What cannot be built is left out with a warning, and its history becomes an orphan's.
//   - With startup-fencing every node starts out unclean, until history clears it.
//
// It creates the Options, the nodes, and the resources with their Configured
// part and first candidates. History calls on it again, for orphans and for
// transient attributes.
//
// Scenarios: configuration, clones, bundles, guest-nodes.
package build
