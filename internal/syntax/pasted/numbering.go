package pasted

import (
	"slices"

	"example.org/pacelab/internal/syntax/pasted/internal/snapshot"
	"example.org/pacelab/scheduler/cib"
)

// orderStates puts the nodes' states in the order that the status gives away. Anonymous instances are numbered
// in that order, and of several that are equally fit to be promoted, the lowest is.
func (r *recording) orderStates() error {
	if r.ByNode {
		return nil
	}
	var sequences [][]string
	for shown := range r.All() {
		if known := r.resources[shown.ID]; shown.Kind == cib.Clone && known != nil && !known.Unique {
			sequences = append(sequences, nodesOfInstances(shown))
		}
	}
	// All tell of one order, so the fullest has the last word.
	slices.SortStableFunc(sequences, func(a, b []string) int { return len(a) - len(b) })
	states := r.cluster.CIB.Status.Nodes
	placeOf := make(map[string]int, len(states))
	for i, state := range states {
		placeOf[state.Name] = i
	}
	for _, names := range sequences {
		var places []int
		var moving []*cib.NodeState
		for _, name := range distinct(names) {
			if at, known := placeOf[name]; known {
				places, moving = append(places, at), append(moving, states[at])
			}
		}
		slices.Sort(places)
		for i, state := range moving {
			states[places[i]], placeOf[state.Name] = state, places[i]
		}
	}
	return nil
}

// nodesOfInstances returns the nodes of the instances that are listed one by one, which is by number. A list of nodes is sorted by name.
func nodesOfInstances(clone *snapshot.Resource) (nodes []string) {
	for _, instance := range clone.Children {
		if instance.Kind == cib.Group && len(instance.Children) > 0 {
			instance = instance.Children[0]
		}
		if instance.Kind == cib.Primitive && !instance.Orphan && len(instance.Nodes) == 1 {
			nodes = append(nodes, instance.Nodes[0])
		}
	}
	return nodes
}
