package check

import (
	"slices"
	"strings"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// state indexes a cluster's status.
type state struct {
	*transition.Status
	primitives []primitive
	byID       map[string]primitive
	tops       map[string]*transition.ResourceStatus // by any id inside them
	nodes      map[string]*transition.NodeStatus
}

// primitive is a primitive, or one instance of one.
type primitive struct {
	*transition.ResourceStatus
	top *transition.ResourceStatus
	// unit is the group or bundle whose members on one node stand and fall together, or else the primitive's own id.
	unit       string
	promotable bool
}

func index(status *transition.Status) *state {
	size := 0
	for _, top := range status.Resources {
		size += 1 + len(top.Children)
	}
	s := &state{
		Status: status, primitives: make([]primitive, 0, size), byID: make(map[string]primitive, size),
		tops: make(map[string]*transition.ResourceStatus, size), nodes: map[string]*transition.NodeStatus{},
	}
	for _, node := range status.Nodes {
		s.nodes[node.Name] = node
	}
	for _, top := range status.Resources {
		s.add(primitive{ResourceStatus: top, top: top})
	}
	return s
}

func (s *state) add(p primitive) {
	s.tops[p.ID], s.tops[p.ConfiguredID] = p.top, p.top
	if p.unit == "" && p.Kind != cib.Clone {
		p.unit = p.ConfiguredID
	}
	if p.Kind == cib.Primitive {
		s.primitives, s.byID[p.ID] = append(s.primitives, p), p
	}
	for _, child := range p.Children {
		s.add(primitive{child, p.top, p.unit, p.promotable || (p.Clone != nil && p.Clone.Promotable)})
	}
}

// service names what the copies of a primitive provide between them. A bundle's parts have ids of their own, and provide the bundle.
func (p primitive) service() string {
	if p.top.Bundle != nil && !strings.Contains(p.ID, ":") {
		return p.top.ID
	}
	return p.ConfiguredID
}

// isPlumbing reports whether the resource serves the cluster, and so no client minds where it runs.
func (p primitive) isPlumbing() bool { return p.isFenceDevice() || p.Agent.IsConnection() }

func (p primitive) isFenceDevice() bool { return p.Agent.Class == "stonith" }

func (p primitive) isRunning() bool { return len(p.Active) > 0 && p.Role > transition.Stopped }

// services lists those that have a copy in some condition.
func (s *state) services(condition func(primitive) bool) map[string]bool {
	found := map[string]bool{}
	for _, p := range s.primitives {
		if condition(p) {
			found[p.service()] = true
		}
	}
	return found
}

func (p primitive) isPromoted() bool { return p.Role == transition.Promoted }

func (s *state) clusterNodes() []*transition.NodeStatus {
	return slices.DeleteFunc(slices.Clone(s.Nodes), func(n *transition.NodeStatus) bool { return n.Kind != transition.ClusterNode })
}

func isUsable(n *transition.NodeStatus) bool { return n.Online && !n.Standby && !n.Maintenance }

// topID is the top-level resource that holds one of any id.
func (s *state) topID(id string) string {
	if top := s.tops[id]; top != nil {
		return top.ID
	}
	return id
}

// host is the node on which a bundle's node runs, and any other node itself.
func (s *state) host(node string) string {
	if n := s.nodes[node]; n != nil {
		if container, isGuest := s.byID[n.Launcher]; isGuest && container.top.Bundle != nil && container.isRunning() {
			return container.Active[0].Name
		}
	}
	return node
}

func constraintOf(document *cib.CIB, id string) cib.Constraint {
	for _, constraint := range document.Configuration().Constraints {
		if constraint.Common().ID == id {
			return constraint
		}
	}
	return nil
}

func (s *state) isClusterNode(name string) bool {
	return s.nodes[name] != nil && s.nodes[name].Kind == transition.ClusterNode
}

// usableNodes lists the cluster nodes that can take resources, the busiest first.
func (s *state) usableNodes() []*transition.NodeStatus {
	nodes := slices.DeleteFunc(s.clusterNodes(), func(n *transition.NodeStatus) bool { return !isUsable(n) })
	slices.SortStableFunc(nodes, func(a, b *transition.NodeStatus) int { return b.Running - a.Running })
	return nodes
}

// isSole reports whether a primitive is what clients depend on in one place: it is not a copy among others, or it is promoted.
func (p primitive) isSole() bool {
	return p.isRunning() && !p.isPlumbing() && (p.isPromoted() || (p.top.Clone == nil && p.top.Bundle == nil))
}

// hasAgent reports whether a primitive's agent is of one of some types.
func (p primitive) hasAgent(types ...string) bool { return slices.Contains(types, p.Agent.Type) }

// name is what an event calls a primitive. The instances of an anonymous clone have no number.
func (p primitive) name() string {
	if p.Unique {
		return p.ID
	}
	return p.ConfiguredID
}

// subjectOf returns the primitive that an event befalls, if it is there.
func (s *state) subjectOf(e Event) primitive {
	for r := range transition.Trees(s.tops[e.Resource]) {
		if p, isPrimitive := s.byID[r.ID]; isPrimitive && p.name() == e.Resource && p.isRunning() && p.Active[0].Name == e.Node {
			return p
		}
	}
	return primitive{}
}
