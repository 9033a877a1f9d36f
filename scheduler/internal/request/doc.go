// Package request is the only way in which actions come to exist. A request
// finds an action or creates it, and re-evaluates it either way, so even one
// that looks pointless can change action numbers and flags.
//
//   - An action is known by its key and its node. One without a node is given
//     that of the first request that names one.
//   - A request can make it required. That of an unmanaged resource is made optional, unless it recurs.
//   - It cannot run without a node, on a node that is down or still joining, or, if it
//     needs quorum, where no-quorum-policy forbids it.
//   - To ask for fencing marks the node unclean at once. Whether it can be fenced is
//     settled later. A guest is fenced by recovering what it runs inside.
//
// It creates actions and sets their state. It can mark a node for fencing, and
// lower a next role for lack of quorum.
//
// Scenarios: quorum, fencing, maintenance.
package request
