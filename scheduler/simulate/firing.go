package simulate

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/transition"
)

// StallError reports a graph that cannot be run to its end.
type StallError struct {
	// Cycle holds actions of which each must precede the next, and the last the first.
	Cycle []*transition.Action
	// Without a cycle, Waiting has an input, Missing, that is not in the graph.
	Waiting, Missing *transition.Action
}

func (e *StallError) Error() string {
	if e.Missing != nil {
		return describe(e.Waiting) + " waits for " + describe(e.Missing) + ", which is not in the graph"
	}
	var names []string
	for _, action := range e.Cycle {
		names = append(names, describe(action))
	}
	return "ordering cycle: " + strings.Join(append(names, names[0]), " -> ")
}

func describe(action *transition.Action) string {
	name := cmp.Or(action.Key, action.Label) // A blocked action that was read from a dot file has no key.
	if action.CarriesNode() {
		return name + " on " + action.Node.Name
	}
	return name
}

// firing tracks which synapses of a graph may fire. Synapses go by their position.
type firing struct {
	synapses []*transition.Action
	position map[int]int32 // by action number
	waiting  []int32       // inputs not yet complete
	ready    []uint64      // a set of positions
	// The synapses that wait for synapse i are followers[starts[i]:starts[i+1]].
	starts, followers []int32
}

func newFiring(graph *transition.Graph) *firing {
	count := len(graph.Synapses)
	f := &firing{
		synapses: graph.Synapses,
		position: make(map[int]int32, count),
		waiting:  make([]int32, count),
		ready:    make([]uint64, count/64+1),
		starts:   make([]int32, count+2),
	}
	for i, action := range f.synapses {
		f.position[action.Number] = int32(i)
	}
	type link struct{ first, then int32 }
	links := make([]link, 0, 2*count)
	for i, action := range f.synapses {
		for input := range action.Awaited() {
			f.waiting[i]++
			if first, present := f.position[input.Number]; present {
				links = append(links, link{first, int32(i)})
				f.starts[first+2]++
			}
		}
		if f.waiting[i] == 0 {
			f.ready[i/64] |= 1 << (i % 64)
		}
	}
	for i := 1; i < len(f.starts); i++ {
		f.starts[i] += f.starts[i-1]
	}
	f.followers = make([]int32, len(links))
	for _, l := range links {
		f.followers[f.starts[l.first+1]] = l.then
		f.starts[l.first+1]++
	}
	return f
}

// take removes the first ready synapse at or after a position, wrapping round at the end.
func (f *firing) take(from int) (position int, ok bool) {
	word, mask := from/64, ^uint64(0)<<(from%64)
	for range len(f.ready) + 1 {
		if found := f.ready[word] & mask; found != 0 {
			bit := bits.TrailingZeros64(found)
			f.ready[word] &^= 1 << bit
			return word*64 + bit, true
		}
		if word, mask = word+1, ^uint64(0); word == len(f.ready) {
			word = 0
		}
	}
	return 0, false
}

// complete counts a synapse as done for those of its followers that accept it, or for all.
func (f *firing) complete(position int, accepts func(*transition.Action) bool) {
	for _, follower := range f.followers[f.starts[position]:f.starts[position+1]] {
		if accepts != nil && !accepts(f.synapses[follower]) {
			continue
		}
		if f.waiting[follower]--; f.waiting[follower] == 0 {
			f.ready[follower/64] |= 1 << (follower % 64)
		}
	}
}

// stall explains why synapses are left once all that could fire have completed. It is nil if none is.
func (f *firing) stall() error {
	at := slices.IndexFunc(f.waiting, func(inputs int32) bool { return inputs > 0 })
	if at < 0 {
		return nil
	}
	var path []*transition.Action
	visited := map[int]int{}
	for {
		if start, again := visited[at]; again {
			slices.Reverse(path[start:])
			return &StallError{Cycle: path[start:]}
		}
		action := f.synapses[at]
		visited[at], path = len(path), append(path, action)
		for input := range action.Awaited() {
			first, present := f.position[input.Number]
			if !present {
				return &StallError{Waiting: action, Missing: input}
			}
			if f.waiting[first] > 0 {
				at = int(first)
				break
			}
		}
	}
}

// Stall returns a [*StallError] if a graph cannot be run to its end even though every action succeeds.
func Stall(graph *transition.Graph) error {
	f := newFiring(graph)
	for at, ok := f.take(0); ok; at, ok = f.take(at) {
		f.complete(at, nil)
	}
	return f.stall()
}
