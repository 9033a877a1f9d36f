// Package emit turns the finished model into a transition: its summary and its graph.
//
//   - The summary has a line for each node that is fenced, and each primitive that changes.
//     It is read off roles, nodes and the state of actions (decisions.go).
//   - An action is in the graph if it can run, and is required or is needed to
//     connect others. Resources come in order, each with its newest action first, and
//     then the actions of the cluster (graph.go).
//   - Its inputs are the edges that ordering.Judge lets through, by ascending number.
//   - Its attributes are all that the agent is told: parameters, and meta-attributes
//     with CRM_meta_ before their names (attributes.go).
//
// It is not free of side effects. The summary can give an action a node, and a
// resource the role Started. A clone's notifications are created as it is emitted.
//
// Scenarios: monitors, notifications, remote-nodes.
package emit
