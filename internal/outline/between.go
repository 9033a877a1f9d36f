package outline

import (
	"slices"

	"example.org/pacelab/scheduler/transition"
)

// Between compares two transitions that ought to be alike, once the words of both have been put through a function.
// Their scores, of which there can be millions, are sorted only if they were not printed in the same way.
func Between(from, to *transition.Transition, rename func(word string) string) Diff {
	text := renaming(rename)
	same := func(a, b string) bool { return a == b || text(a) == text(b) }
	alike := func(a, b transition.TraceLine) bool {
		return a.Kind == b.Kind && a.Score == b.Score && same(a.Resource, b.Resource) && same(a.Node, b.Node)
	}
	outline := Of
	if slices.EqualFunc(from.Trace, to.Trace, alike) {
		outline = withoutScores
	}
	return Compare(outline(from).renamed(text), outline(to).renamed(text))
}
