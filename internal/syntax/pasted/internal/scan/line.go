// Package scan undoes what mail programs, web forms and terminals do to a text,
// and offers its words to parsers that do not care where its lines were broken.
package scan

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// Line is a line that is not blank, without its quoting, indentation and prompt.
type Line struct {
	Number int // in the file
	Text   string
	Indent int
	Depth  int // how many times it has been quoted
	// Gap says that it does not directly follow the line before it.
	Gap bool
	// Resumed says that somebody else's words come before it.
	Resumed bool
	// Typed says that it followed a prompt. A comment looks the same.
	Typed bool
	// Host is the one that the prompt names, if any.
	Host string
	// Elision says that it stands for lines that were left out.
	Elision bool

	width  int // of its last piece, as posted
	blanks int // blank lines before it
}

// Voices cleans a text, which may be a whole mail, and sorts its lines by how deeply they are quoted.
// What one person wrote is then in one piece, without the replies that interrupt it.
func Voices(data []byte) ([][]Line, error) {
	posted, err := unpack(data)
	if err != nil {
		return nil, err
	}
	dropNumbers(posted)
	unwrapRelayed(posted)
	lines := cleanAll(posted)
	closeDoubleSpacing(lines)
	dropEmphasis(lines)
	restoreQuoting(lines)
	if lines, err = mendWords(lines); err != nil {
		return nil, err
	}

	var voices [][]Line
	places := map[int]int{}
	for i, line := range lines {
		at, known := places[line.Depth]
		if !known {
			at, places[line.Depth], voices = len(voices), len(voices), append(voices, nil)
		}
		line.Resumed = i == 0 || lines[i-1].Depth != line.Depth
		line.Gap = line.Gap || line.Resumed
		voices[at] = append(voices[at], line)
	}
	return voices, nil
}

// dropNumbers takes off the numbers that an editor or a paste site puts before each line.
func dropNumbers(lines []rawLine) {
	const telling = 4
	numberOf := func(line rawLine) (number int, rest string) {
		text := strings.TrimLeft(line.text, " ")
		rest = strings.TrimLeft(text, "0123456789")
		number, err := strconv.Atoi(text[:len(text)-len(rest)])
		if rest = strings.TrimPrefix(rest, "."); err != nil || rest != "" && rest[0] != ' ' && rest[0] != '\t' {
			return -1, ""
		}
		return number, rest[min(1, len(rest)):]
	}
	for start, end := 0, 0; start < len(lines); start = end {
		first, _ := numberOf(lines[start])
		for end = start + 1; first >= 0 && end < len(lines); end++ {
			if number, _ := numberOf(lines[end]); number != first+end-start {
				break
			}
		}
		for i := start; i < end && end-start >= telling; i++ {
			_, lines[i].text = numberOf(lines[i])
		}
	}
}

func cleanAll(posted []rawLine) []Line {
	lines, blanks := make([]Line, 0, len(posted)), 0
	// Where XML has come through as it is, no archive has escaped the text, and its entities are meant.
	hasXML := slices.ContainsFunc(posted, func(line rawLine) bool { return strings.Contains(line.text, "<nvpair ") })
	for _, raw := range posted {
		if !hasXML && strings.ContainsAny(raw.text, `&\`) && !isEscapedXML(raw.text) {
			raw.text = escapes().Replace(raw.text)
		}
		line := clean(raw)
		if line.Text == "" && !line.Typed {
			blanks++
			continue
		}
		line.blanks, line.Gap, blanks = blanks, blanks > 0, 0
		lines = append(lines, line)
	}
	return lines
}

// closeDoubleSpacing takes out the blank line that some mail programs put after every line.
func closeDoubleSpacing(lines []Line) {
	const telling = 6 // so many paragraphs of one line in a row are no accident
	for start := 0; start < len(lines); start++ {
		end := start
		for end < len(lines) && lines[end].blanks > 0 {
			end++
		}
		for i := start; i < end && end-start >= telling; i++ {
			lines[i].Gap = lines[i].blanks > 1
		}
		start = end
	}
}

// dropEmphasis takes off the stars that webmail puts around bold or coloured text, where they have come to stand on different lines.
func dropEmphasis(lines []Line) {
	var opening *Line
	for i := range lines {
		line := &lines[i]
		inner, closes := strings.CutSuffix(line.Text, "*")
		switch {
		case len(line.Text) > 1 && line.Text[0] == '*' && line.Text[1] != '*' && !closes:
			opening = line
		case closes && opening != nil && !line.Gap && inner != "" && !strings.ContainsAny(inner[len(inner)-1:], "*=. /"):
			opening.Text, line.Text, opening = strings.TrimLeft(opening.Text[1:], " \t"), inner, nil
		case line.Gap:
			opening = nil
		}
	}
}

// narrowest is the least width at which text is taken to have been wrapped.
const narrowest = 56

// wraps reports whether a line could be what did not fit on the one before.
func wraps(before, line *Line) bool {
	first, _ := cutWord(line.Text)
	return !line.Gap && !line.Typed && !line.Elision && before.width+1+len(first) > narrowest
}

// restoreQuoting gives the rest of a wrapped line the depth of its start, and
// takes the prompt that a shell shows after a backslash for no quoting at all.
func restoreQuoting(lines []Line) {
	for i := 1; i < len(lines); i++ {
		before, line := &lines[i-1], &lines[i]
		switch {
		case line.Depth == before.Depth+1 && !line.Gap && strings.HasSuffix(before.Text, `\`):
			line.Depth = before.Depth
		case line.Depth < before.Depth && line.Indent <= 1 && wraps(before, line) && resumes(lines[i:], before.Depth):
			line.Depth = before.Depth
		}
	}
}

// resumes reports whether quoting comes back after the first few lines, or the paragraph ends with them and they are no reply.
func resumes(lines []Line, depth int) bool {
	const pieces = 8
	settings := true // each line so far has one
	for i := 1; i <= min(pieces, len(lines)); i++ {
		switch settings = settings && strings.Contains(lines[i-1].Text, "="); {
		case i == len(lines):
			return settings || i <= 2
		case lines[i].Gap:
			return settings || i <= 2 && (!IsProse(lines[0].Text) || isDated(lines[i-1].Text))
		case lines[i].Depth >= depth:
			return true
		}
	}
	return false
}

// isDated reports whether a text has a time of day to the second, as the sentence about a failed action ends with.
func isDated(text string) bool {
	return slices.ContainsFunc(strings.Fields(text), func(word string) bool {
		_, err := time.Parse(time.TimeOnly, word)
		return err == nil
	})
}

// cutWord splits off the first word of a text that does not begin with a blank.
func cutWord(text string) (word, rest string) {
	for i := range len(text) {
		if text[i] == ' ' || text[i] == '\t' {
			return text[:i], strings.TrimLeft(text[i:], " \t")
		}
	}
	return text, ""
}

func lastWord(text string) string { return text[strings.LastIndexAny(text, " \t")+1:] }

// columns is the width of a text on a screen.
func columns(text string) (width int) {
	const tabStop = 8
	if !strings.Contains(text, "\t") {
		return utf8.RuneCountInString(text)
	}
	for _, r := range text {
		if width++; r == '\t' {
			width += (tabStop - width%tabStop) % tabStop
		}
	}
	return width
}
