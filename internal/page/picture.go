package page

import (
	"fmt"
	"math"
	"strings"

	"github.com/rivo/uniseg"
)

// Sizes in the picture, in pixels. Text is set in a fixed pitch, so that its width is known here.
const (
	boxHeight    = 38
	boxPadding   = 12
	subjectPitch = 7.3
	detailPitch  = 6.4
	longestText  = 44 // in characters
	arrowLength  = 7
	boxGap       = 12 // between boxes side by side
	stageGap     = 32 // between a box and one that follows it
)

// picture is a graph that has been laid out.
type picture struct {
	Width, Height float64
	// Downward says that arrows lead down, and not to the right.
	Downward bool
	Boxes    []*box
	Arrows   []*arrow

	stagesCrossed int // by all arrows together, between their ends
}

// box is an action's place in a picture.
type box struct {
	Action          *action
	Subject, Detail string
	X, Y, Width     float64
}

// arrow is an edge's course in a picture: a chain of cubic Bézier curves.
type arrow struct {
	*edge
	// Indirect says that it stands for a path through probes that are not shown.
	Indirect bool
	course   []point
}

type point struct{ x, y float64 }

// newPicture chooses the boxes and arrows for all but the hidden actions. They have no places yet.
func newPicture(actions []*action, hidden map[*action]bool) *picture {
	p := &picture{}
	for _, a := range actions {
		if !hidden[a] {
			p.Boxes = append(p.Boxes, newBox(a))
			p.Arrows = append(p.Arrows, arrowsTo(a, hidden)...)
		}
	}
	depths := p.depths()
	for _, a := range p.Arrows {
		p.stagesCrossed += max(0, depths[a.Then]-depths[a.First]-1)
	}
	p.Downward = p.fitsBetterDownward(depths)
	return p
}

// depths gives each box the length of the longest chain that ends in it.
func (p *picture) depths() map[*action]int {
	depths, inputs := map[*action]int{}, map[*action][]*action{}
	for _, a := range p.Arrows {
		inputs[a.Then] = append(inputs[a.Then], a.First)
	}
	var depthOf func(*action) int
	depthOf = func(a *action) int {
		if depths[a] == 0 {
			depths[a] = 1 // also ends a cycle
			for _, first := range inputs[a] {
				depths[a] = max(depths[a], depthOf(first)+1)
			}
		}
		return depths[a]
	}
	for _, b := range p.Boxes {
		depthOf(b.Action)
	}
	return depths
}

// fitsBetterDownward guesses at both layouts, to choose the one that a screen shows larger.
// Long chains do better downward, since boxes are wider than they are high.
func (p *picture) fitsBetterDownward(depths map[*action]int) bool {
	const screenWidth, screenHeight = 950, 560
	type rank struct{ boxes, widths, widest float64 }
	ranks := map[int]rank{}
	for _, b := range p.Boxes {
		depth := depths[b.Action]
		r := ranks[depth]
		ranks[depth] = rank{r.boxes + 1, r.widths + b.Width + boxGap, max(r.widest, b.Width)}
	}
	var down, right point
	for _, r := range ranks {
		down = point{max(down.x, r.widths), down.y + boxHeight + stageGap}
		right = point{right.x + r.widest + stageGap, max(right.y, r.boxes*(boxHeight+boxGap))}
	}
	scale := func(size point) float64 { return min(screenWidth/size.x, screenHeight/size.y, 1) }
	return scale(down) > scale(right)
}

func newBox(a *action) *box {
	b := &box{Action: a, Subject: clip(a.Subject), Detail: a.Task}
	if a.Node != "" {
		b.Detail = strings.TrimSpace(a.Task + " on " + a.Node)
	}
	if b.Detail = clip(b.Detail); a.Blocked() {
		b.Detail += " (blocked)"
	}
	text := max(subjectPitch*float64(uniseg.StringWidth(b.Subject)), detailPitch*float64(uniseg.StringWidth(b.Detail)))
	b.Width = math.Ceil(text) + 2*boxPadding
	return b
}

// clip cuts the middle out of a long text, since names tend to differ at their ends.
func clip(text string) string {
	if runes := []rune(text); len(runes) > longestText {
		return string(runes[:longestText/2]) + "…" + string(runes[len(runes)-longestText/2+1:])
	}
	return text
}

func arrowsTo(then *action, hidden map[*action]bool) (arrows []*arrow) {
	var through []*action
	seen := make(map[*action]bool, len(then.Inputs))
	for _, input := range then.Inputs {
		seen[input.First] = true
		if !hidden[input.First] {
			arrows = append(arrows, &arrow{edge: input})
		} else if input.Awaited() {
			through = append(through, input.First)
		}
	}
	for i := 0; i < len(through); i++ {
		for _, input := range through[i].Inputs {
			if seen[input.First] || !input.Awaited() {
				continue
			}
			if seen[input.First] = true; hidden[input.First] {
				through = append(through, input.First)
			} else {
				arrows = append(arrows, &arrow{edge: &edge{First: input.First, Then: then}, Indirect: true})
			}
		}
	}
	return arrows
}

// Line is the SVG path of the arrow's shaft.
func (a *arrow) Line() string {
	path := fmt.Appendf(nil, "M%.0f %.0fC", a.course[0].x, a.course[0].y)
	for _, p := range a.course[1:] {
		path = fmt.Appendf(path, " %.0f %.0f", p.x, p.y)
	}
	return string(path)
}

// Head is the SVG path of the arrow's head, in the gap that dot leaves for it.
func (a *arrow) Head() string {
	base, before := a.course[len(a.course)-1], a.course[len(a.course)-2]
	sin, cos := math.Sincos(math.Atan2(base.y-before.y, base.x-before.x))
	along, across := point{arrowLength * cos, arrowLength * sin}, point{-arrowLength * sin / 2, arrowLength * cos / 2}
	return fmt.Sprintf("M%.1f %.1fL%.1f %.1f %.1f %.1fZ", base.x+along.x, base.y+along.y,
		base.x+across.x, base.y+across.y, base.x-across.x, base.y-across.y)
}
