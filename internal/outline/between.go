package outline

import (
	"slices"
	"strings"

	"example.org/pacelab/scheduler/transition"
)

// Between compares two transitions that ought to be alike, once the words of both have been put through a function.
// That is called concurrently.
func Between(from, to *transition.Transition, rename func(word string) string) Diff {
	before := make(chan Outline, 1)
	go func() { before <- outlineAs(from, renaming(rename)) }()
	after := outlineAs(to, renaming(rename))
	return Compare(<-before, after)
}

// renaming returns a function that puts each word of a line through another.
func renaming(rename func(word string) string) func(line string) string {
	known := map[string]string{}
	var words []string
	return func(line string) string {
		words = slices.AppendSeq(words[:0], strings.SplitSeq(line, " "))
		changed := false
		for i, word := range words {
			renamed, seen := known[word]
			if !seen {
				renamed = rename(word)
				known[word] = renamed
			}
			words[i], changed = renamed, changed || renamed != word
		}
		if !changed {
			return line
		}
		return strings.Join(words, " ")
	}
}
