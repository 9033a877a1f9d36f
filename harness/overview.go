package harness

import (
	"fmt"
	"strings"

	"example.org/pacelab/internal/terminal"
)

// depth is how far a failed test is from what was expected.
type depth int

const (
	inScores depth = iota
	inGraph
	inDecisions
	inClaims
)

func (d depth) String() string {
	return [...]string{
		inScores:    "Only scores or capacities differ",
		inGraph:     "The decisions are the same, but the graph differs",
		inDecisions: "Every expect line holds, but decisions or their reasons differ",
		inClaims:    "An expect line or another check fails",
	}[d]
}

func (r Result) depth() (deepest depth) {
	for _, failure := range r.Failures {
		if failure.Diffs == nil {
			return inClaims
		}
		for _, diff := range failure.Diffs {
			switch {
			case !diff.Decisions.Empty():
				deepest = inDecisions
			case !diff.SameGraph():
				deepest = max(deepest, inGraph)
			}
		}
	}
	return deepest
}

// Overview lists the failed tests by how much differs, the least first, so that the
// worst stay on the screen. It is empty unless several failed.
func (r *Report) Overview() string {
	if r.Failed < 2 {
		return ""
	}
	var names [inClaims + 1][]string
	for _, result := range r.Results {
		if result.Status == Failed {
			d := result.depth()
			names[d] = append(names[d], terminal.Line(result.Name))
		}
	}
	var out strings.Builder
	for d, list := range names {
		if len(list) > 0 {
			fmt.Fprintf(&out, "\n%s (%d):\n  %s\n", depth(d), len(list), strings.Join(list, "\n  "))
		}
	}
	return out.String() + "\n"
}
