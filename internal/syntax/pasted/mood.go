package pasted

import (
	"slices"
	"strings"
)

// mood is what the sentence before a piece of text says of it.
type mood struct {
	// wish is for how many more words a status that begins is taken for the one that the poster wanted.
	wish int
	// trying says that statements are an alternative.
	trying bool
	// advising says that commands are for somebody else to run.
	advising bool
	ended    bool   // the sentence has
	last     string // its last word so far
}

// hear takes a line of prose. Of "it should move, but I get this" the last part counts.
func (m *mood) hear(text string) {
	const reach = 8
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		if m.ended {
			*m = mood{}
		}
		previous, bare := m.last, strings.Trim(word, `.,:;?!*#_"()`)
		switch m.wish--; bare {
		case "expect", "expected", "expecting", "expectation", "should", "want", "wanted", "desired", "ideally", "hoped":
			if previous != "as" && previous != "not" {
				m.wish = reach
			}
		case "like":
			if previous == "would" || previous == "i'd" {
				m.wish = reach
			}
		case "but", "however", "yet", "instead", "actual", "actually", "got", "current", "currently", "now", "shows", "happens", "happened", "here", "here's":
			m.wish = 0
		}
		m.trying = m.trying || slices.Contains([]string{"tried", "try", "alternatively", "instead"}, bare)
		switch {
		case previous == "try" && bare == "to": // a step of a report
			m.advising = false
		case bare == "try" && slices.Contains([]string{"", "please", "you", "maybe"}, previous),
			previous == "you" && slices.Contains([]string{"should", "could", "need", "must", "might"}, bare):
			m.advising = true
		}
		m.last, m.ended = bare, strings.ContainsAny(word[len(word)-1:], ".?!")
	}
}

// opensAnswers recognises the heading under which a question's page goes on with other people's words.
func opensAnswers(text string) bool {
	count, noun, _ := strings.Cut(text, " ")
	return strings.Trim(count, "0123456789") == "" && (noun == "Answer" || noun == "Answers" || strings.HasPrefix(noun, "Answers ") || strings.HasPrefix(noun, "Answer "))
}
