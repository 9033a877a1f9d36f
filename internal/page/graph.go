package page

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/internal/outline"
)

// change is how something differs from what a test expected. Each is a class of the style sheet.
type change string

const (
	unchanged change = ""
	added     change = "added"
	removed   change = "removed"
	altered   change = "changed"
)

// with is the change of something that is listed twice: once as it was, and once as it is.
func (c change) with(other change) change {
	if c == other {
		return c
	}
	return altered
}

// Sign tells the changes apart without colour.
func (c change) Sign() string {
	return map[change]string{added: "+", removed: "−", altered: "~"}[c]
}

// merged yields what a transition has and then what it lacks, each with its change.
func merged[T comparable](actual []T, diff outline.Change[T]) func(func(T, change) bool) {
	isAdded := make(map[T]change, len(diff.Added))
	for _, item := range diff.Added {
		isAdded[item] = added
	}
	return func(yield func(T, change) bool) {
		for _, item := range actual {
			if !yield(item, isAdded[item]) {
				return
			}
		}
		for _, item := range diff.Removed {
			if !yield(item, removed) {
				return
			}
		}
	}
}

// action is a vertex of a graph.
type action struct {
	caption
	Index             int
	Name              string
	Remarks, Expected string // Expected has the remarks of an altered action's golden file
	Change            change
	Pseudo            bool   // it only marks a point in the order, and runs nothing
	Why               string // a sentence about the decision that it serves
	Inputs            []*edge

	loop int // the same for the actions that wait for one another; 0 for any other
}

// Blocked reports whether the action is required but cannot run.
func (a *action) Blocked() bool { return a.Remarks == "blocked" }

// Classes are those of the style sheet that apply to the action.
func (a *action) Classes() string {
	classes := []string{string(a.Tone), string(a.Change)}
	if a.Pseudo {
		classes = append(classes, "pseudo")
	}
	if a.Blocked() {
		classes = append(classes, "blocked")
	}
	if a.loop != 0 {
		classes = append(classes, "loop")
	}
	return strings.Join(classes, " ")
}

// edge orders two actions.
type edge struct {
	First, Then *action
	Idle        bool
	Change      change
	// Source names the constraint or group that makes the ordering. Implied says that Pacemaker is known to make it by itself.
	Source  string
	Implied bool
}

// InLoop reports whether the edge is a part of a cycle that keeps its actions from running.
func (e *edge) InLoop() bool { return e.Awaited() && e.First.loop != 0 && e.First.loop == e.Then.loop }

// Awaited reports whether Then waits for First. A blocked action would if it
// could run, and a removed one did.
func (e *edge) Awaited() bool {
	return (!e.Idle || e.Then.Blocked()) && (e.Change != removed || e.Then.Change == removed)
}

// graph holds the actions of a transition, and those that a test expected of it.
type graph struct {
	Actions []*action
	// Stages hold the same actions in the order in which they can run.
	Stages []stage
	// Whole has every action, and Folded leaves out the probes. Either can be nil.
	Whole, Folded *picture
	// Undrawn says why there is no picture, or no whole one.
	Undrawn string

	byName map[string]*action
	byEnds map[[2]*action]*edge
}

// stage is a set of actions that do not wait for one another.
type stage struct {
	Title   string
	Actions []*action
}

// Batches divide a long list, so that a browser need lay out only the part in view.
func (s stage) Batches() [][]*action { return slices.Collect(slices.Chunk(s.Actions, 40)) }

func newGraph(actual outline.Outline, diff outline.Diff) *graph {
	g := &graph{byName: make(map[string]*action, len(actual.Actions))}
	for listed, how := range merged(actual.Actions, diff.Actions) {
		if known := g.byName[listed.Name]; known == nil {
			a := &action{caption: captionOf(listed.Name), Index: len(g.Actions), Name: listed.Name, Remarks: listed.Remarks, Change: how}
			a.Pseudo = !strings.Contains(a.Name, " ") // all that a removed action's name tells
			g.Actions, g.byName[a.Name] = append(g.Actions, a), a
		} else if known.Change = known.Change.with(how); how == removed {
			known.Expected = cmp.Or(listed.Remarks, "no remarks")
		}
	}
	edges := make(map[[2]*action]*edge, len(actual.Edges))
	for listed, how := range merged(actual.Edges, diff.Edges) {
		ends := [2]*action{g.byName[listed.First], g.byName[listed.Then]}
		if known := edges[ends]; known != nil {
			known.Change = known.Change.with(how)
		} else if ends[0] != nil && ends[1] != nil { // a golden file edited by hand can name anything
			edges[ends] = &edge{First: ends[0], Then: ends[1], Idle: listed.Idle, Change: how}
			ends[1].Inputs = append(ends[1].Inputs, edges[ends])
		}
	}
	g.byEnds, g.Stages = edges, stagesOf(g.Actions)
	markLoops(g.Actions)
	return g
}

// stagesOf puts each action one stage after the last that it waits for.
func stagesOf(actions []*action) []stage {
	var ready, stuck, blocked, gone []*action
	waiting, followers := make([]int, len(actions)), make([][]*action, len(actions))
	for _, a := range actions {
		switch {
		case a.Change == removed:
			gone = append(gone, a)
			continue
		case a.Blocked():
			blocked = append(blocked, a)
			continue
		}
		for _, input := range a.Inputs {
			if input.Awaited() && !input.First.Blocked() {
				waiting[a.Index]++
				followers[input.First.Index] = append(followers[input.First.Index], a)
			}
		}
		if waiting[a.Index] == 0 {
			ready = append(ready, a)
		}
	}
	var stages []stage
	for len(ready) > 0 {
		stages = append(stages, stage{"Wave " + strconv.Itoa(len(stages)+1), ready})
		var next []*action
		for _, done := range ready {
			for _, a := range followers[done.Index] {
				if waiting[a.Index]--; waiting[a.Index] == 0 {
					next = append(next, a)
				}
			}
		}
		ready = slices.SortedFunc(slices.Values(next), func(a, b *action) int { return a.Index - b.Index })
	}
	for _, a := range actions {
		if waiting[a.Index] > 0 {
			stuck = append(stuck, a)
		}
	}
	stages = append(stages, stage{"Never run: in an ordering cycle, or behind one", stuck},
		stage{"Blocked: required, but cannot run", blocked}, stage{"Expected, but not in the graph", gone})
	return slices.DeleteFunc(stages, func(s stage) bool { return s.Actions == nil })
}

// foldable picks the probes that a picture can do without: those that no change touches.
func (g *graph) foldable() map[*action]bool {
	probes := map[*action]bool{}
	for _, a := range g.Actions {
		if a.Tone == toneProbe && a.Change == unchanged && !a.Blocked() && a.loop == 0 {
			probes[a] = true
		}
	}
	for _, a := range g.Actions {
		for _, input := range a.Inputs {
			if input.Change != unchanged {
				delete(probes, input.First)
				delete(probes, a)
			}
		}
	}
	return probes
}

// Probes is the number of actions that the folded picture leaves out.
func (g *graph) Probes() int { return len(g.Actions) - len(g.Folded.Boxes) }

// StartsFolded reports whether the probes would crowd the picture.
func (g *graph) StartsFolded() bool {
	const few = 8
	return g.Folded != nil && (g.Whole == nil || g.Probes() > few)
}
