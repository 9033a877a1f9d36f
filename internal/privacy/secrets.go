// Package privacy keeps the values of parameters, any of which can be a password,
// out of what pacelab prints and writes.
//
// Summaries, outlines and causes are built from types that have no place for such
// a value. The rest is errors, whose wording may be a library's or another program's,
// and the user's own lines. Both pass through here before anyone sees them.
package privacy

import (
	"cmp"
	"html"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.org/pacelab/internal/cases/scrub"
	"example.org/pacelab/scheduler/cib"
)

// Hidden stands in for a value.
const Hidden = "…"

// Secrets are the values that an error must not repeat. The zero value has none.
type Secrets struct {
	// values is false for a text that is also a name, and so is shown anyway.
	values map[string]bool
}

func (s *Secrets) set(text string, secret bool) {
	if s.values == nil {
		s.values = map[string]bool{}
	}
	if earlier, known := s.values[text]; text != "" && (!known || earlier) {
		s.values[text] = secret
	}
}

// isCommonplace reports whether errors are full of a word anyway, so that hiding it would garble them and protect nothing.
func isCommonplace(value string) bool {
	_, err := strconv.Atoi(value)
	return (err == nil && len(value) <= 3) || slices.Contains([]string{"true", "false", "INFINITY", "-INFINITY"}, value)
}

func (s *Secrets) add(value string) {
	if isCommonplace(value) {
		return
	}
	quoted := strconv.Quote(value)
	for _, form := range []string{value, quoted[1 : len(quoted)-1], html.EscapeString(value)} {
		s.set(form, true)
	}
}

// AddConfiguration adds every value but those of the scheduler's own settings.
func (s *Secrets) AddConfiguration(configuration *cib.Configuration) {
	for _, node := range configuration.Nodes {
		s.set(node.Name, false)
	}
	for _, constraint := range configuration.Constraints {
		s.set(constraint.Common().ID, false)
	}
	for resource := range configuration.AllResources() {
		s.set(resource.ID, false)
		if container := resource.Container; container != nil {
			s.add(container.Options.Text)
			s.add(container.RunCommand)
		}
	}
	for set, list := range configuration.AllSets() {
		for _, pair := range set.Pairs {
			if !scrub.IsPublic(list.Kind, pair.Name, pair.Value) {
				s.add(pair.Value)
			}
		}
	}
}

// AddWords adds the values that a command line gives.
func (s *Secrets) AddWords(words []string) {
	for _, value := range valuesIn(words) {
		s.add(value)
	}
}

// Hide replaces each secret that stands in a text as a whole word.
func (s *Secrets) Hide(text string) string {
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }
	for _, value := range slices.SortedFunc(maps.Keys(s.values), longestFirst) {
		if s.values[value] {
			text = hideWord(text, value)
		}
	}
	return text
}

func hideWord(text, word string) string {
	pieces := strings.Split(text, word)
	var out strings.Builder
	for i, piece := range pieces[:len(pieces)-1] {
		before, _ := utf8.DecodeLastRuneInString(piece)
		after, _ := utf8.DecodeRuneInString(pieces[i+1])
		if out.WriteString(piece); inWord(before) || inWord(after) {
			out.WriteString(word)
		} else {
			out.WriteString(Hidden)
		}
	}
	return out.String() + pieces[len(pieces)-1]
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
