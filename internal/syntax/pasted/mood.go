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
	ended  bool // the sentence has
}

// hear takes a line of prose. Of "it should move, but I get this" the last part counts.
func (m *mood) hear(text string) {
	const reach = 8
	var previous string
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		if m.ended {
			*m = mood{}
		}
		bare := strings.Trim(word, `.,:;?!*#_"()`)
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
		previous, m.ended = bare, strings.ContainsAny(word[len(word)-1:], ".?!")
	}
}
