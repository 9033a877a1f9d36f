package cib

import (
	"slices"
	"strconv"
	"strings"
)

// GuestNode returns the name of the guest node that a resource runs, if any.
func (r *Resource) GuestNode() string { return LiteralValue(r.Meta, "remote-node") }

func (e *Editor) noteGuest(r *Resource) {
	if name := r.GuestNode(); name != "" {
		store(e, e.launchers, name, r)
	}
}

// Launcher returns the resource that runs a guest node, or nil.
func (e *Editor) Launcher(name string) *Resource {
	if r := e.launchers[name]; r != nil && e.resources[r.ID] == r && r.GuestNode() == name {
		return r
	}
	return nil
}

// Node returns the entry of the nodes section with a name, or nil.
func (e *Editor) Node(name string) *Node {
	if at := slices.IndexFunc(e.config.Nodes, func(node *Node) bool { return node.Name == name }); at >= 0 {
		return e.config.Nodes[at]
	}
	return nil
}

// IsRemote reports whether a name is that of a remote node, and so of its connection.
func (e *Editor) IsRemote(name string) bool {
	r := e.resources[name]
	return r != nil && r.Agent.IsConnection()
}

// IsNode reports whether a name is that of a cluster, remote, guest or bundle node.
func (e *Editor) IsNode(name string) bool {
	return e.IsRemote(name) || e.Launcher(name) != nil || e.isReplica(name) || e.Node(name) != nil
}

func (e *Editor) isReplica(name string) bool {
	dash := strings.LastIndexByte(name, '-')
	if dash < 0 {
		return false
	}
	bundle := e.resources[name[:dash]]
	number, err := strconv.Atoi(name[dash+1:])
	return bundle != nil && len(bundle.Children) > 0 && err == nil && number < bundle.replicas()
}

// NodeNames lists the cluster, remote and guest nodes, but not those of bundles.
func (e *Editor) NodeNames() (names []string) {
	listed := map[string]bool{"": true}
	for _, node := range e.config.Nodes {
		names, listed[node.Name] = append(names, node.Name), true
	}
	for r := range e.config.AllResources() {
		name := r.GuestNode()
		if r.Agent.IsConnection() {
			name = r.ID
		}
		if !listed[name] {
			names = append(names, name)
		}
	}
	return names
}

// AddNode appends an entry to the nodes section. The ids of its sets must have been claimed, or be free.
func (e *Editor) AddNode(node *Node) {
	e.register().sets(node.Attributes, node.Utilization)
	push(e, &e.config.Nodes, node)
}

// DeleteNode removes an entry of the nodes section, and the locations that name the node.
func (e *Editor) DeleteNode(node *Node) {
	e.release().sets(node.Attributes, node.Utilization)
	Remove(e, &e.config.Nodes, node)
	if e.Node(node.Name) != nil {
		return // a namesake stays
	}
	for _, constraint := range slices.Backward(e.config.Constraints) {
		if location, ok := constraint.(*Location); ok && location.Node == node.Name && node.Name != "" {
			e.RemoveConstraint(location)
		}
	}
}
