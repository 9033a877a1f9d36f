package transition

import "iter"

// Awaited yields the actions that the graph makes this one wait for.
func (a *Action) Awaited() iter.Seq[*Action] {
	return func(yield func(*Action) bool) {
		for _, edge := range a.Inputs {
			if edge.Trigger && !yield(edge.First) {
				return
			}
		}
	}
}

// ShortestPath returns a chain of actions from one of firsts to one of thens, in
// which each waits for the one before. It is nil if there is none.
func ShortestPath(firsts, thens []*Action) []*Action {
	isFirst := make(map[*Action]bool, len(firsts))
	for _, a := range firsts {
		isFirst[a] = true
	}
	// next leads from each action that has been reached towards one of thens.
	next, queue := make(map[*Action]*Action, len(thens)), make([]*Action, len(thens))
	for i, a := range thens {
		next[a], queue[i] = nil, a
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for earlier := range queue[0].Awaited() {
			if isFirst[earlier] {
				path := []*Action{earlier}
				for a := queue[0]; a != nil; a = next[a] {
					path = append(path, a)
				}
				return path
			}
			if _, reached := next[earlier]; !reached {
				next[earlier], queue = queue[0], append(queue, earlier)
			}
		}
	}
	return nil
}
