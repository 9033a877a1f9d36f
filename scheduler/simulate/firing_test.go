package simulate_test

import (
	"errors"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"example.org/pacelab/internal/seeded"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// pseudoGraph makes pseudo-actions a0, a1, ... each waiting for those that it lists.
func pseudoGraph(inputs ...[]int) *transition.Graph {
	graph := new(transition.Graph)
	for i, firsts := range inputs {
		action := &transition.Action{Number: i, Kind: transition.PseudoEvent, Key: "a" + strconv.Itoa(i)}
		for _, first := range firsts {
			action.Inputs = append(action.Inputs, transition.Edge{First: &transition.Action{Number: first, Key: "a" + strconv.Itoa(first)}, Trigger: true})
		}
		graph.Synapses = append(graph.Synapses, action)
	}
	return graph
}

func fired(graph *transition.Graph) (keys []string, err error) {
	s := simulate.Simulation{CIB: cib.New(), Report: func(event simulate.Event) { keys = append(keys, event.Name) }}
	err = s.Execute(graph, new(transition.Status), nil)
	return keys, err
}

func TestFiringOrderIsThatOfRepeatedPasses(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		count := rapid.IntRange(1, 200).Draw(t, "count")
		inputs := rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(0, count-1), 0, 2), count, count).Draw(t, "inputs")
		var want []string
		done := make([]bool, count)
		for progress := true; progress; {
			progress = false
			for i, firsts := range inputs {
				if !done[i] && !slices.ContainsFunc(firsts, func(first int) bool { return !done[first] }) {
					done[i], progress, want = true, true, append(want, "a"+strconv.Itoa(i))
				}
			}
		}
		got, err := fired(pseudoGraph(inputs...))
		if !slices.Equal(got, want) || (err != nil) != (len(want) < count) {
			t.Fatalf("fired %v with error %v, want %v", got, err, want)
		}
	})
}

func TestStallNamesItsCause(t *testing.T) {
	for want, graph := range map[string]*transition.Graph{
		"ordering cycle: a2 -> a3 -> a1 -> a2":       pseudoGraph([]int{4, 1}, []int{3}, []int{1}, []int{2}, nil),
		"a1 waits for a9, which is not in the graph": pseudoGraph([]int{1}, []int{9}),
	} {
		_, simulated := fired(graph)
		_, controlled := simulate.ClusterOf(cib.New()).Execute(graph)
		for _, err := range []error{simulated, controlled} {
			if stall, ok := errors.AsType[*simulate.StallError](err); !ok || stall.Error() != want {
				t.Errorf("got %v, want %s", err, want)
			}
		}
	}
}

func TestStallNamesAnActionKnownOnlyByItsLabel(t *testing.T) {
	stall := simulate.StallError{
		Waiting: &transition.Action{Key: "front_running_0"},
		Missing: &transition.Action{Label: "app_start_0", Node: &transition.ActionNode{Name: "n1"}},
	}
	if got, want := stall.Error(), "front_running_0 waits for app_start_0 on n1, which is not in the graph"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
