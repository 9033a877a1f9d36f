// Package english counts and lists things in sentences.
package english

import (
	"strconv"
	"strings"
)

// Count puts a number before a noun: 1 input, 2 inputs, 2 recoveries.
func Count[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if stem, found := strings.CutSuffix(noun, "y"); found && !strings.ContainsAny(stem[max(0, len(stem)-1):], "aeiou") {
		noun = stem + "ie"
	}
	return strconv.FormatInt(int64(n), 10) + " " + noun + "s"
}

// Conjunction stands before the last of several words.
type Conjunction string

// The conjunctions.
const (
	And Conjunction = "and"
	Or  Conjunction = "or"
)

// Join lists words as a sentence does: a, b and c.
func (c Conjunction) Join(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + string(c) + " " + words[last]
}

// Some cuts a long list of names short, and ends it with the number of the others.
func Some(names []string) []string {
	const most = 5
	if len(names) <= most {
		return names
	}
	return append(names[:most-1:most-1], Count(len(names)-most+1, "other"))
}
