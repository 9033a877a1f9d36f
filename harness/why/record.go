package why

import (
	"slices"

	"example.org/pacelab/scheduler/cib"
)

// collectiveOf returns the innermost clone or bundle around a resource, or nil.
func collectiveOf(r *resource) *resource {
	for r = r.Parent; r != nil && r.Kind == cib.Group; {
		r = r.Parent
	}
	return r
}

func contains(outer, r *resource) bool {
	for r != nil && r != outer {
		r = r.Parent
	}
	return r != nil
}

func firstPrimitive(r *resource) *resource {
	for r.Kind != cib.Primitive && len(r.Children) > 0 {
		r = r.Children[0]
	}
	return r
}

func moves(r *resource) bool { return len(r.Active) > 0 && !slices.Contains(r.Active, r.Assigned) }

func first[T any](list []*T) *T {
	if len(list) == 0 {
		return nil
	}
	return list[0]
}

func last[T any](list []*T) *T { return first(list[max(0, len(list)-1):]) }

func isUsable(n *node) bool {
	return n.Online && !n.Unclean && !n.Standby && !n.ShuttingDown && !n.Maintenance
}

// isPlaced reports whether a primitive, or else the group that it is in, has a node.
func isPlaced(r *resource) bool {
	return r.Assigned != nil || firstPrimitive(instanceOf(r)).Assigned != nil
}

// hasTwin reports whether a copy in an anonymous clone is one too many on its node.
func hasTwin(r *resource) bool {
	return r.Orphan && isAnonymous(r) && len(r.Active) > 0 && collectiveOf(r).Any(func(other *resource) bool {
		return other != r && other.ConfiguredID == r.ConfiguredID && slices.Contains(other.Active, r.Active[0])
	})
}
