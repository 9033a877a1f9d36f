package invariant

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

func colocates(configuration *cib.Configuration) bool {
	for r := range configuration.AllResources() {
		if r.Kind == cib.Group {
			return true
		}
	}
	return slices.ContainsFunc(configuration.Constraints, func(c cib.Constraint) bool {
		_, is := c.(*cib.Colocation)
		return is
	})
}

// checkColocations looks at a cluster in which the scheduler finds nothing to do.
func (c *checker) checkColocations() {
	for _, colocation := range c.causes.Colocations {
		dependent, primary := colocation.Dependent, colocation.Primary
		dependentRole, primaryRole := cmp.Or(colocation.DependentRole, transition.Started), cmp.Or(colocation.PrimaryRole, transition.Started)
		if !colocation.Score.Infinite() || c.warned[colocation.ID] || (colocation.Implicit && topOf(dependent).Kind == cib.Bundle) ||
			!canTake(dependent, dependentRole) || !canTake(primary, primaryRole) {
			continue
		}
		held := map[string]bool{}
		for _, node := range c.hosts(primary, primaryRole) {
			held[c.attribute(node, colocation.Attribute)] = true
		}
		for _, node := range c.hosts(dependent, dependentRole) {
			if held[c.attribute(node, colocation.Attribute)] == (colocation.Score > 0) {
				continue
			} else if !c.isFree(dependent) || !c.isFree(primary) {
				break
			}
			where := "where"
			if colocation.Attribute != "" {
				where = "in whose " + colocation.Attribute
			}
			is := "is not"
			if colocation.Score < 0 {
				is = "is"
			}
			c.report(Violation{
				Invariant: Colocation, Pattern: roleWord(dependentRole) + " " + is + " " + roleWord(primaryRole), Contradiction: c.colocationLoop(colocation),
				Resources: append(c.primitivesOf(dependent.ConfiguredID), c.primitivesOf(primary.ConfiguredID)...),
			}, "%s stays %s on %s, %s %s %s %s, against %s",
				dependent.ConfiguredID, roleWord(dependentRole), node.Name, where, primary.ConfiguredID, is, roleWord(primaryRole), colocation.ID)
			break
		}
	}
}

func canTake(r *resource, role transition.Role) bool {
	return isDefinite(role) && (role != transition.Promoted || isPromotable(r))
}

// isFree reports whether the scheduler may do as it likes with all of a resource, and has to keep it together.
func (f *facts) isFree(r *resource) bool {
	return !topOf(r).Any(func(part *resource) bool {
		state := f.states[part.ID]
		return state == nil || !part.Managed || state.Blocked || state.Failed || state.FailureIgnored || state.LockNode != nil ||
			(part.Kind == cib.Group && value.IsFalse(f.meta(part, "collocated"))) ||
			// The guest that it runs in then counts as the guest's host.
			(topOf(part).Kind != cib.Bundle && strings.EqualFold(f.meta(part, "container-attribute-target"), "host")) ||
			slices.ContainsFunc(state.Active, func(node *transition.NodeStatus) bool { return !node.Online || node.Unclean || node.Maintenance })
	})
}

// hosts lists the nodes on which a part of a resource has a role. What runs in a bundle is on its container's node.
func (f *facts) hosts(r *resource, role transition.Role) (nodes []*transition.NodeRecord) {
	parts := slices.Collect(r.Primitives())
	if r.Kind == cib.Bundle && role == transition.Started {
		parts = r.Containers
	}
	for _, part := range parts {
		for _, node := range f.places(part, role) {
			if node.Bundled {
				nodes = append(nodes, f.places(launcherOf(node), transition.Started)...)
			} else {
				nodes = append(nodes, node)
			}
		}
	}
	return nodes
}

// attribute is what a colocation compares nodes by, which is in any case.
func (f *facts) attribute(node *transition.NodeRecord, name string) string {
	if name == "" {
		return node.Name
	}
	return strings.ToLower(transition.Attributes{Own: f.causes.Inspector.NodeAttributes(node)}.Get(name))
}

func roleWord(role transition.Role) string { return strings.ToLower(role.String()) }
