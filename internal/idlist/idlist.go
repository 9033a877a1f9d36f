// Package idlist finds the ids that a pattern matches. Most patterns begin with ^ and some letters,
// and those are tried only on the ids that begin so: a configuration can have hundreds, and thousands of ids.
package idlist

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

// List is some ids, indexed for searches.
type List struct {
	ids    []string
	sorted []int // their positions, by id
}

// New indexes ids, which must not change afterwards.
func New(ids []string) *List {
	l := &List{ids: ids, sorted: make([]int, len(ids))}
	for i := range ids {
		l.sorted[i] = i
	}
	slices.SortFunc(l.sorted, func(a, b int) int { return strings.Compare(ids[a], ids[b]) })
	return l
}

// Matches returns the positions of the ids that a pattern matches, in ascending order.
func (l *List) Matches(pattern *regexp.Regexp) (positions []int) {
	start := beginning(pattern)
	first, _ := slices.BinarySearchFunc(l.sorted, start, func(i int, start string) int { return strings.Compare(l.ids[i], start) })
	for _, i := range l.sorted[first:] {
		if !strings.HasPrefix(l.ids[i], start) {
			break
		} else if pattern.MatchString(l.ids[i]) {
			positions = append(positions, i)
		}
	}
	slices.Sort(positions)
	return positions
}

// Selected is Matches for an rsc-pattern, which a "!" before it inverts. The pattern is nil if it is inverted, and then has no submatches.
func (l *List) Selected(rscPattern string) (positions []int, pattern *regexp.Regexp, err error) {
	text, inverted := strings.CutPrefix(rscPattern, "!")
	if pattern, err = regexp.Compile(text); err != nil {
		return nil, nil, err
	}
	pattern.Longest()
	matches := l.Matches(pattern)
	if !inverted {
		return matches, pattern, nil
	}
	for i := range l.ids {
		if _, matched := slices.BinarySearch(matches, i); !matched {
			positions = append(positions, i)
		}
	}
	return positions, nil, nil
}

// beginning returns text with which every id that a pattern matches begins. It can be empty.
func beginning(pattern *regexp.Regexp) string {
	parsed, err := syntax.Parse(pattern.String(), syntax.Perl)
	if err != nil || parsed.Op != syntax.OpConcat || parsed.Sub[0].Op != syntax.OpBeginText {
		return ""
	}
	if letters := parsed.Sub[1]; letters.Op == syntax.OpLiteral && letters.Flags&syntax.FoldCase == 0 {
		return string(letters.Rune)
	}
	return ""
}
