package outline

import (
	"strings"

	"example.org/pacelab/scheduler/transition"
)

// Between compares two transitions that ought to be alike, once the words of both have been put through a function.
func Between(from, to *transition.Transition, rename func(word string) string) Diff {
	text := renaming(rename)
	return Compare(renamed(from, text), renamed(to, text))
}

// renaming returns a function that puts each word of a line through another.
func renaming(rename func(word string) string) func(line string) string {
	known := map[string]string{}
	return func(line string) string {
		renamed, seen := known[line]
		if !seen {
			words := strings.Split(line, " ")
			for i, word := range words {
				words[i] = rename(word)
			}
			renamed = strings.Join(words, " ")
			known[line] = renamed
		}
		return renamed
	}
}

// renamed outlines a transition with its text, other than the scores themselves, put through a function.
func renamed(t *transition.Transition, text func(line string) string) Outline {
	o := unsorted(t)
	for _, lines := range [][]string{o.Decisions, o.Notifications, o.Settings, o.Capacities} {
		for i, line := range lines {
			lines[i] = text(line)
		}
	}
	for i, action := range o.Actions {
		o.Actions[i] = Action{text(action.Name), text(action.Remarks)}
	}
	for i, edge := range o.Edges {
		o.Edges[i] = Edge{text(edge.First), text(edge.Then), edge.Idle}
	}
	o.sort()
	o.Scores = scoresOf(t.Trace, text)
	return o
}
