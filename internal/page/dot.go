package page

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// What dot is asked to lay out, and how long it may take over one picture.
const (
	maxBoxes   = 2000
	maxArrows  = 5000
	maxCrossed = 50_000
	dotTimeout = 20 * time.Second
)

const pixelsPerInch = 72.0

// draw lays out the graph's pictures. It is no error if dot cannot: the page lists the actions anyway.
func (g *graph) draw(ctx context.Context) {
	var err error
	if probes := g.foldable(); len(probes) > 0 && len(probes) < len(g.Actions) {
		if g.Folded, err = layOut(ctx, newPicture(g.Actions, probes)); err != nil {
			g.Undrawn = "There is no picture: " + err.Error() + "."
			return
		}
	}
	if g.Whole, err = layOut(ctx, newPicture(g.Actions, nil)); err != nil && g.Folded != nil {
		g.Undrawn = "The picture cannot show the probes: " + err.Error() + "."
	} else if err != nil {
		g.Undrawn = "There is no picture: " + err.Error() + "."
	}
}

// layOut has Graphviz place the boxes and route the arrows. Its errors are worded for the page.
func layOut(ctx context.Context, p *picture) (*picture, error) {
	if len(p.Boxes) > maxBoxes || len(p.Arrows) > maxArrows {
		return nil, fmt.Errorf("the graph is too large for dot, with more than %d actions or %d orderings", maxBoxes, maxArrows)
	} else if p.stagesCrossed > maxCrossed {
		return nil, fmt.Errorf("the graph is too large for dot, with arrows that pass more than %d waves of actions in all", maxCrossed)
	}
	ctx, cancel := context.WithTimeout(ctx, dotTimeout)
	defer cancel()
	dot := exec.CommandContext(ctx, "dot", "-Tplain", "-y")
	dot.Stdin, dot.WaitDelay = bytes.NewReader(p.source()), time.Second
	plain, err := dot.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("it takes Graphviz's dot. Install the graphviz package, and write this page again")
	case ctx.Err() != nil:
		return nil, fmt.Errorf("dot took more than %v to lay it out", dotTimeout)
	case err != nil:
		return nil, fmt.Errorf("dot failed (%w)", err)
	case !p.place(string(plain)):
		return nil, errors.New("dot's output is not the layout that was asked for")
	}
	return p, nil
}

// source describes the picture by numbers and sizes alone. No name reaches dot, so none can be misread by it.
func (p *picture) source() []byte {
	direction := "LR"
	if p.Downward {
		direction = "TB"
	}
	out := fmt.Appendf(nil, `digraph {
graph [rankdir=%s nodesep=%.3f ranksep=%.3f pack=44 packmode=array_t%d %s]
node [shape=box fixedsize=true label="" height=%.3f]
edge [arrowsize=%.2f]
`, direction, boxGap/pixelsPerInch, stageGap/pixelsPerInch, p.partsAbreast(), p.effort(), boxHeight/pixelsPerInch, arrowLength/10.0)
	for _, b := range p.Boxes {
		out = fmt.Appendf(out, "%d [width=%.3f]\n", b.Action.Index, b.Width/pixelsPerInch)
	}
	for _, a := range p.Arrows {
		weight := 4 // keeps an action close to what it really waits for
		if a.Idle {
			weight = 1
		}
		out = fmt.Appendf(out, "%d -> %d [weight=%d]\n", a.First.Index, a.Then.Index, weight)
	}
	return append(out, "}\n"...)
}

// effort bounds dot's search for few crossings and straight arrows. It works on a point for each stage that an arrow crosses, and a fencing
// comes before every start in a chain. With its usual effort, a chain of 100 resources takes it 20 seconds.
func (p *picture) effort() string {
	const manyCrossed = 2000
	if p.stagesCrossed > manyCrossed {
		return "nslimit=1 mclimit=0.1"
	}
	return "nslimit=8"
}

// partsAbreast is how many unconnected parts to put side by side, for a picture somewhat wider than it is high.
func (p *picture) partsAbreast() int {
	firsts, thens := map[*action]bool{}, map[*action]bool{}
	for _, a := range p.Arrows {
		firsts[a.First], thens[a.Then] = true, true
	}
	mostParts := len(p.Boxes) - max(len(firsts), len(thens)) // each has a beginning and an end
	return max(5, int(1.3*math.Sqrt(float64(mostParts))))
}

// place reads dot's plain output, and reports whether it gave every box and arrow a place.
func (p *picture) place(plain string) bool {
	boxes, arrows := make(map[int]*box, len(p.Boxes)), make(map[[2]int]*arrow, len(p.Arrows))
	for _, b := range p.Boxes {
		boxes[b.Action.Index] = b
	}
	for _, a := range p.Arrows {
		arrows[[2]int{a.First.Index, a.Then.Index}] = a
	}
	// dot continues a long line after a backslash.
	for line := range strings.Lines(strings.ReplaceAll(plain, "\\\n", "")) {
		kind, rest, _ := strings.Cut(line, " ")
		n := leadingNumbers(rest)
		switch {
		case len(n) < 3:
		case kind == "graph": // scale width height
			p.Width, p.Height = pixels(n[1]), pixels(n[2])
		case kind == "node": // name x y ...
			if b := boxes[int(n[0])]; b != nil {
				b.X, b.Y = pixels(n[1])-b.Width/2, pixels(n[2])-boxHeight/2
				delete(boxes, int(n[0]))
			}
		case kind == "edge": // tail head count x y x y ...
			ends := [2]int{int(n[0]), int(n[1])}
			if a := arrows[ends]; a != nil && n[2] >= 4 && len(n) == 3+2*int(n[2]) {
				for i := 3; i < len(n); i += 2 {
					a.course = append(a.course, point{pixels(n[i]), pixels(n[i+1])})
				}
				delete(arrows, ends)
			}
		}
	}
	return len(boxes)+len(arrows) == 0
}

func leadingNumbers(text string) (numbers []float64) {
	for word := range strings.FieldsSeq(text) {
		number, err := strconv.ParseFloat(word, 64)
		if err != nil {
			break
		}
		numbers = append(numbers, number)
	}
	return numbers
}

func pixels(inches float64) float64 { return math.Round(inches * pixelsPerInch) }
