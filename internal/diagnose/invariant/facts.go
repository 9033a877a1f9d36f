package invariant

import (
	"slices"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

type resource = transition.ResourceRecord

// facts are what an input says, before anything is decided.
type facts struct {
	configuration *cib.Configuration
	causes        *transition.Causes
	nodes         map[string]*transition.NodeRecord
	states        map[string]*transition.ResourceStatus // by id
	// named has every resource by its configured id, and primitives has those by their identity.
	named, primitives map[string][]*resource
	// warned are the ids of the parts that the scheduler ignores, wholly or in part.
	warned map[string]bool
}

func newFacts(input *cib.CIB, reading *transition.Transition) *facts {
	f := &facts{
		configuration: input.Configuration(), causes: reading.Causes, nodes: map[string]*transition.NodeRecord{},
		states: map[string]*transition.ResourceStatus{}, named: map[string][]*resource{}, primitives: map[string][]*resource{}, warned: map[string]bool{},
	}
	for _, node := range f.causes.Nodes {
		f.nodes[node.Name] = node
	}
	for state := range transition.Trees(reading.Before.Resources...) {
		f.states[state.ID] = state
	}
	for _, top := range f.causes.Resources {
		for r := range top.Tree() {
			if f.states[r.ID] == nil {
				continue
			}
			f.named[r.ConfiguredID] = append(f.named[r.ConfiguredID], r)
			if r.Kind == cib.Primitive {
				f.primitives[identity(r)] = append(f.primitives[identity(r)], r)
			}
		}
	}
	for _, warning := range reading.Warnings {
		f.warned[warning.ID], f.warned[warning.LoadedID] = true, true
	}
	return f
}

// identity is the name by which any scheduler knows a primitive. The instances of an anonymous clone
// share one, since their numbers are each scheduler's own affair.
func identity(r *resource) string {
	if r.Unique {
		return r.ID
	}
	return r.ConfiguredID
}

// primitiveOf returns a primitive with the identity of the one that an action is about, or nil.
func (f *facts) primitiveOf(a *transition.Action) *resource {
	if a.Resource == nil {
		return nil
	}
	for _, name := range []string{a.Resource.Name, configuredID(a)} {
		if found := f.primitives[name]; found != nil {
			return found[0]
		}
	}
	return nil
}

// primitivesOf lists the configured ids of the primitives in a resource.
func (f *facts) primitivesOf(id string) (ids []string) {
	for _, r := range f.named[id] {
		for primitive := range r.Primitives() {
			ids = append(ids, primitive.ConfiguredID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// standsFor lists the resources that a constraint means by a name: itself, the members of a tag, or the users of a template.
func (f *facts) standsFor(name string) []string {
	for _, tag := range f.configuration.Tags {
		if tag.ID == name {
			return tag.Members
		}
	}
	if f.named[name] != nil {
		return []string{name}
	}
	var users []string
	for r := range f.configuration.AllResources() {
		if name != "" && r.Template == name {
			users = append(users, r.ID)
		}
	}
	return users
}

func (f *facts) meta(r *resource, name string) string {
	for _, source := range f.causes.Inspector.Meta(r, name) {
		if source.Effective {
			return source.Value
		}
	}
	return ""
}

// places lists the nodes on which a primitive may hold a role to begin with. Started is any role.
func (f *facts) places(r *resource, role transition.Role) (nodes []*transition.NodeRecord) {
	state := f.states[r.ID]
	if state == nil || state.Role <= transition.Stopped || (role != transition.Started && state.Role != role) {
		return nil
	}
	for _, node := range state.Active {
		if node.Online || node.Unclean {
			nodes = append(nodes, f.nodes[node.Name])
		}
	}
	return nodes
}

// waitsForFencing reports whether a resource must take a lost node to be running it still.
func (f *facts) waitsForFencing(r *resource) bool {
	if !f.causes.FencingEnabled || r.Agent.Class == "stonith" || f.isConnection(r) {
		return false
	}
	requires := f.meta(r, "requires")
	return requires != "nothing" && requires != "quorum"
}

// isConnection reports whether a resource is the connection to a Pacemaker Remote node, which takes one client at a time.
func (f *facts) isConnection(r *resource) bool {
	return f.nodes[r.ID] != nil && f.nodes[r.ID].Connection == r
}

func (f *facts) isInterleaved(r *resource) bool {
	return r.Kind == cib.Bundle || value.IsTrue(f.meta(r, "interleave"))
}

// isOnePerNode reports whether the clone or bundle that is or holds a resource has one instance on a node at most.
func (f *facts) isOnePerNode(r *resource) bool {
	if top := topOf(r); top.Kind == cib.Bundle {
		return value.Count(f.containerOf(top).ReplicasPerHost, 1) <= 1
	}
	return value.Count(f.meta(topOf(r), "clone-node-max"), 1) <= 1
}

func (f *facts) containerOf(bundle *resource) *cib.Container {
	at := slices.IndexFunc(f.configuration.Resources, func(r *cib.Resource) bool { return r.ID == bundle.ConfiguredID })
	return f.configuration.Resources[at].Container
}

// collectiveOf returns the nearest clone or bundle that is or holds a resource, or nil.
func collectiveOf(r *resource) *resource {
	for r != nil && r.Kind != cib.Clone && r.Kind != cib.Bundle {
		r = r.Parent
	}
	return r
}

// isPromotable reports whether a resource is, holds or is in a promotable clone.
func isPromotable(r *resource) bool {
	clone := collectiveOf(r)
	return clone != nil && clone.Any(func(part *resource) bool { return part.Promotable }) && (r.Kind != cib.Primitive || clone.Kind == cib.Clone)
}

func topOf(r *resource) *resource {
	for r.Parent != nil {
		r = r.Parent
	}
	return r
}

func launcherOf(node *transition.NodeRecord) *resource {
	if node.Connection == nil {
		return nil
	}
	return node.Connection.Launcher
}
