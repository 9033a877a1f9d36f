// Package nearmiss finds what a mistyped name was probably meant to be.
package nearmiss

import (
	"strconv"
	"strings"
)

// longest bounds the quadratic comparison; nobody types longer names.
const longest = 200

// find returns the candidate closest to name, if one is close enough to be a
// slip of the fingers. Of equally close ones it takes the alphabetically first.
func find(name string, candidates []string) (closest string, found bool) {
	if len(name) > longest {
		return "", false
	}
	typed := strings.ToLower(name)
	best := min(max(len(name)/3, 1), 3)
	for _, candidate := range candidates {
		if gap := len(candidate) - len(name); candidate == name || max(gap, -gap) > best {
			continue
		}
		if d := distance(typed, strings.ToLower(candidate)); d < best || d == best && (!found || candidate < closest) {
			closest, best, found = candidate, d, true
		}
	}
	return closest, found
}

// Hint returns ` (did you mean "x"?)` to end a message with, or "" if no candidate is close.
func Hint(name string, candidates []string) string {
	closest, found := find(name, candidates)
	if !found {
		return ""
	}
	return " (did you mean " + strconv.Quote(closest) + "?)"
}

// distance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b.
func distance(a, b string) int {
	width := len(b) + 1
	cells := make([]int, 3*width)
	older, previous, row := cells[:width], cells[width:2*width], cells[2*width:]
	for j := range previous {
		previous[j] = j
	}
	for i := range len(a) {
		row[0] = i + 1
		for j := range len(b) {
			replace := previous[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, previous[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, previous, row = previous, row, older
	}
	return previous[len(b)]
}
