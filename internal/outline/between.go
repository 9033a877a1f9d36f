package outline

import (
	"strings"

	"example.org/pacelab/scheduler/transition"
)

// Between compares two transitions that ought to be alike, once the words of both have been put through a function.
func Between(from, to *transition.Transition, rename func(word string) string) Diff {
	text := renaming(rename)
	return Compare(outlineAs(from, text), outlineAs(to, text))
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
