package page

import "slices"

// markLoops numbers the sets of actions that wait for one another: the strongly connected components, by Tarjan's method.
func markLoops(actions []*action) {
	reached, lowest, open := make([]int, len(actions)), make([]int, len(actions)), make([]bool, len(actions))
	var stack []*action
	var visit func(*action)
	count := 0
	visit = func(a *action) {
		count++
		reached[a.Index], lowest[a.Index], open[a.Index] = count, count, true
		base := len(stack)
		stack = append(stack, a)
		for _, input := range a.Inputs {
			first := input.First
			if !input.Awaited() || input.Change == removed || first.Blocked() {
				continue
			}
			if reached[first.Index] == 0 {
				visit(first)
			}
			if open[first.Index] {
				lowest[a.Index] = min(lowest[a.Index], lowest[first.Index])
			}
		}
		if lowest[a.Index] != reached[a.Index] {
			return
		}
		for _, member := range stack[base:] {
			if open[member.Index] = false; len(stack) > base+1 {
				member.loop = reached[a.Index]
			}
		}
		stack = stack[:base]
	}
	for _, a := range actions {
		if reached[a.Index] == 0 {
			visit(a)
		}
	}
}

// HasLoop reports whether any actions wait for one another.
func (g *graph) HasLoop() bool {
	return slices.ContainsFunc(g.Actions, func(a *action) bool { return a.loop != 0 })
}
