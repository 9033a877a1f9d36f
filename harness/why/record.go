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
