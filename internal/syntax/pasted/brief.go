package pasted

import (
	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/scan"
	"example.org/pacelab/scheduler/cib"
)

// nameCounted takes the primitives that a brief status only counts for those that are configured with the same agent, in order.
func (b *builder) nameCounted() error {
	if b.status == nil {
		return nil
	}
	type likeness struct{ group, agent string }
	candidates := map[likeness][]string{}
	offer := func(group string, e *draft.Element) {
		if e.Tag == "primitive" {
			like := likeness{group, e.Get("type")}
			candidates[like] = append(candidates[like], e.ID())
		}
	}
	for _, top := range b.draft.Elements[draft.Resources] {
		offer("", top)
		for _, member := range top.Children {
			offer(top.ID(), member)
		}
	}
	var lines []int
	for shown, parent := range b.status.All() {
		if !shown.Nameless {
			continue
		}
		like := likeness{agent: shown.Agent.Type}
		if parent != nil && parent.Kind == cib.Group && len(candidates[likeness{parent.ID, like.agent}]) > 0 {
			like.group = parent.ID
		}
		if lines = append(lines, shown.Line); len(candidates[like]) > 0 {
			shown.ID, candidates[like] = candidates[like][0], candidates[like][1:]
		} else if len(b.created) > 0 || parent != nil && parent.Kind != cib.Group {
			return scan.Errorf(shown.Line, "there is no telling which resources this line counts: give the status without --brief")
		}
	}
	if len(lines) > 0 {
		b.assume("the resources that the status only counts (%s) are those with the same agent, in order, or else have made-up names", lineList(lines))
	}
	return nil
}
