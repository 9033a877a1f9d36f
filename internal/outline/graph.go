package outline

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/transition"
)

// Action is an action of the graph, or a required one that cannot run.
type Action struct {
	// Name is that of its vertex in a dot file: web_start_0 n1.
	Name string `json:"name"`
	// Remarks say how it differs from a plain, runnable action: blocked, timeout=40000.
	Remarks string `json:"remarks,omitempty"`
}

// Edge orders two actions, by name.
type Edge struct {
	First string `json:"first"`
	Then  string `json:"then"`
	// Idle marks an ordering that the graph does not wait on, dashed in a dot file.
	Idle bool `json:"idle,omitempty"`
}

// ActionName is an action's name in an outline.
func ActionName(action *transition.Action) string {
	if action.Node == nil {
		return action.Label
	}
	return action.Label + " " + action.Node.Name
}

// graphOf sorts the actions, and then the edges by the ranks of their ends: there can be millions, and names are slow to compare.
func graphOf(all []*transition.Action, rename func(line string) string) (actions []Action, edges []Edge) {
	type vertex struct {
		Action
		source *transition.Action
	}
	vertices, edgeCount := make([]vertex, len(all)), 0
	for i, action := range all {
		vertices[i] = vertex{Action{rename(ActionName(action)), rename(remarks(action))}, action}
		edgeCount += len(action.Inputs)
	}
	slices.SortFunc(vertices, func(a, b vertex) int { return a.compare(b.Action) })
	actions, edges = slices.Grow(actions, len(all)), slices.Grow(edges, edgeCount)
	ranks := make(map[*transition.Action]int, len(all))
	for i, v := range vertices {
		actions, ranks[v.source] = append(actions, v.Action), i
	}
	var inputs []int // twice the rank, and one more for an idle edge
	for _, v := range vertices {
		inputs = inputs[:0]
		for _, input := range v.source.Inputs {
			if rank, listed := ranks[input.First]; !listed {
				edges = append(edges, Edge{rename(ActionName(input.First)), v.Name, !input.Trigger})
			} else if input.Trigger {
				inputs = append(inputs, 2*rank)
			} else {
				inputs = append(inputs, 2*rank+1)
			}
		}
		slices.Sort(inputs)
		for _, input := range inputs {
			edges = append(edges, Edge{vertices[input/2].Name, v.Name, input%2 == 1})
		}
	}
	// Only actions that share a name, or are not listed, leave anything to be sorted.
	return slices.Compact(actions), sortedSet(edges, Edge.compare)
}

func (a Action) compare(b Action) int {
	if a.Name != b.Name {
		return strings.Compare(a.Name, b.Name)
	}
	return strings.Compare(a.Remarks, b.Remarks)
}

func (e Edge) compare(other Edge) int {
	if order := strings.Compare(e.Then, other.Then); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(e.First, other.First), strings.Compare(e.suffix(), other.suffix()))
}
