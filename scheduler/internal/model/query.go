package model

import (
	"iter"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/transition"
)

// Tree yields a resource and then its descendants, depth first.
func (r *Resource) Tree() iter.Seq[*Resource] {
	return func(yield func(*Resource) bool) { r.walk(yield) }
}

func (r *Resource) walk(yield func(*Resource) bool) bool {
	if !yield(r) {
		return false
	}
	for _, child := range r.Children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// Leaves yields the primitives in a resource, depth first.
func (r *Resource) Leaves() iter.Seq[*Resource] {
	return func(yield func(*Resource) bool) { r.walkLeaves(yield) }
}

func (r *Resource) walkLeaves(yield func(*Resource) bool) bool {
	if r.Kind == Primitive {
		return yield(r)
	}
	for _, child := range r.Children {
		if !child.walkLeaves(yield) {
			return false
		}
	}
	return true
}

// Primitives yields every primitive of the cluster, depth first.
func (c *Cluster) Primitives() iter.Seq[*Resource] {
	return func(yield func(*Resource) bool) {
		for _, r := range c.Resources {
			if !r.walkLeaves(yield) {
				return
			}
		}
	}
}

// Any reports whether the resource or one of its descendants meets a condition.
func (r *Resource) Any(condition func(*Resource) bool) bool {
	if condition(r) {
		return true
	}
	for _, child := range r.Children {
		if child.Any(condition) {
			return true
		}
	}
	return false
}

// Contains reports whether the other resource is this one or lies inside it.
func (r *Resource) Contains(other *Resource) bool {
	for ; other != nil; other = other.Parent {
		if other == r {
			return true
		}
	}
	return false
}

// Instances returns a bundle's containers, and otherwise the children.
func (r *Resource) Instances() []*Resource {
	if r.Kind == Bundle {
		return r.Containers
	}
	return r.Children
}

// LastChild returns a group's last member.
func (r *Resource) LastChild() *Resource { return r.Children[len(r.Children)-1] }

// Bundled reports whether the resource is a part of a bundle.
func (r *Resource) Bundled() bool { return r.Top.Kind == Bundle && r.Top != r }

// IsAnonymousClone reports whether it is a clone whose instances are interchangeable.
func (r *Resource) IsAnonymousClone() bool { return r.Kind == Clone && !r.Unique }

// BanTarget returns what a failure of the resource bans: its clone if it is anonymous.
func (r *Resource) BanTarget() *Resource {
	if r.Unique {
		return r
	}
	return r.Outer
}

// NameInHistory returns the name that history knows the resource by.
func (r *Resource) NameInHistory() string {
	if r.HistoryName != "" {
		return r.HistoryName
	}
	return r.ID
}

// MetaValue finds a meta-attribute. The attributes of the resource's element count as such, and come first.
func (r *Resource) MetaValue(name string) (text string, found bool) {
	switch agent := r.Definition.Agent; name {
	case "id":
		text = r.Definition.ID
	case "class":
		text = agent.Class
	case "provider":
		text = agent.Provider
	case "type":
		text = agent.Type
	}
	if text != "" {
		return text, true
	}
	return r.Meta.Lookup(name)
}

// Inside returns the instance that runs in a bundle's container, and otherwise the resource itself.
func (r *Resource) Inside() *Resource {
	if r.Replica != nil && r.Replica.Container == r && r.Replica.Instance != nil {
		return r.Replica.Instance
	}
	return r
}

// IsBundleConnection reports whether it is the connection to a bundle node.
func (r *Resource) IsBundleConnection() bool { return r.Replica != nil && r.Replica.Connection == r }

// GuestConnection returns the first connection that the resource launches, or nil.
func (r *Resource) GuestConnection() *Resource {
	for _, launched := range r.Launched {
		if launched.IsConnection {
			return launched
		}
	}
	return nil
}

// ActiveOn reports whether the node is among the active nodes.
func (r *Resource) ActiveOn(n *Node) bool { return slices.Contains(r.Active, n) }

// IsUp reports whether a primitive may be running now.
func (r *Resource) IsUp() bool {
	return slices.ContainsFunc(r.Active, func(n *Node) bool { return n.Online || n.Unclean || !r.Managed })
}

// CurrentNode picks one of the active nodes, or nil if there is none.
func (r *Resource) CurrentNode() *Node {
	active := r.Active
	if r.Kind == Bundle {
		active = nil
		for _, container := range r.Containers {
			active = append(active, container.Active...)
		}
	}
	switch {
	case len(active) == 0:
		return nil
	case r.PartialSource != nil:
		if r.ActiveOn(r.PartialSource) {
			return r.PartialSource
		}
	case r.Needs < NeedsFencing:
		if i := slices.IndexFunc(active, (*Node).Sound); i >= 0 {
			return active[i]
		}
	}
	return active[0]
}

// MultiplyActive reports whether it runs in more places than it may. One that
// needs no fencing may start while a lost node could still be running it.
func (r *Resource) MultiplyActive() bool {
	count := 0
	for _, node := range r.Active {
		if r.Needs >= NeedsFencing || node.Sound() {
			count++
		}
	}
	return count > 1
}

// OverallRole is the highest role among its primitives. A bundle's is Unknown.
func (r *Resource) OverallRole() transition.Role {
	return r.highest(func(leaf *Resource) transition.Role { return leaf.Role })
}

// OverallNextRole is the highest next role among its primitives.
func (r *Resource) OverallNextRole() transition.Role {
	return r.highest(func(leaf *Resource) transition.Role { return leaf.NextRole })
}

func (r *Resource) highest(of func(*Resource) transition.Role) (role transition.Role) {
	if r.Kind == Primitive {
		return of(r)
	}
	if r.Kind != Bundle {
		for _, child := range r.Children {
			role = max(role, child.highest(of))
		}
	}
	return role
}

// SoleAssignedNode is the one node of a primitive, or of a group's assigned members; otherwise nil.
func (r *Resource) SoleAssignedNode() *Node {
	sole := r.Assigned
	for _, member := range r.Children {
		if sole == nil {
			sole = member.Assigned
		} else if member.Assigned != nil && member.Assigned != sole {
			return nil
		}
	}
	return sole
}

// SoleActiveNode is the one node on which its primitives are active or pending; otherwise nil.
func (r *Resource) SoleActiveNode() (sole *Node) {
	for leaf := range r.Leaves() {
		for _, node := range leaf.Active {
			if sole != nil && node != sole {
				return nil
			}
			sole = node
		}
	}
	return sole
}

// HostPlaceholder stands in a connection's addr for the name of its container's host.
const HostPlaceholder = "#uname"

// AwaitsAddress reports whether it is a connection whose address depends on placement.
func (c *Cluster) AwaitsAddress(r *Resource) bool {
	parameters := c.Parameters(r, nil) // Quirk all-parameters-are-evaluated: for any resource, so the dates in its rules count toward the recheck time.
	return r.IsConnection && strings.EqualFold(parameters.Get("addr"), HostPlaceholder)
}

// HostAddress returns the name of the node that a bundle connection's container
// is going to, or else is on. It is empty if there is none, or no need for one.
func (c *Cluster) HostAddress(r *Resource) string {
	if !c.AwaitsAddress(r) || !r.IsBundleConnection() {
		return ""
	}
	for _, host := range []*Node{r.Replica.Container.Assigned, r.Replica.Container.CurrentNode()} {
		if host != nil {
			return host.Name
		}
	}
	return ""
}

// Host picks the node of a guest's launcher at one point in the transition.
type Host bool

// The points.
const (
	CurrentHost  Host = false
	AssignedHost Host = true
)

// AttributeOn reads a node attribute on behalf of a resource. With
// container-attribute-target=host, a guest's are read from its host.
func (r *Resource) AttributeOn(n *Node, name string, host Host) (text string, found bool) {
	if launcher := n.Launcher(); launcher != nil && r.AttributesOnHost {
		n = launcher.Assigned
		if host == CurrentHost {
			n = nil
			if len(launcher.Active) > 0 {
				n = launcher.Active[0]
			}
		}
	}
	if n == nil {
		return "", false
	}
	return n.Attributes.Lookup(name)
}
