package scan

import (
	"fmt"
	"strings"
)

// Error says what could not be read, and where.
type Error struct {
	Line  int
	Cause error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Cause) }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Cause }

// Errorf returns an *Error.
func Errorf(line int, format string, args ...any) error {
	return &Error{line, fmt.Errorf(format, args...)}
}

// Cursor is a place among the words of some lines. To look ahead, read from a copy.
type Cursor struct {
	lines      []Line
	at         int
	word, rest string // the next word, and what follows it on its line
	begun      bool   // a word of this line has been taken
}

// NewCursor returns a cursor at the first word.
func NewCursor(lines []Line) *Cursor {
	c := &Cursor{lines: lines, at: -1}
	c.SkipLine()
	return c
}

// Done reports whether no line is left.
func (c *Cursor) Done() bool { return c.at >= len(c.lines) }

// Line returns the line of the next word. After the last it is an empty one.
func (c *Cursor) Line() Line {
	if c.Done() {
		return Line{Gap: true}
	}
	return c.lines[c.at]
}

// Depth returns how deeply the lines are quoted.
func (c *Cursor) Depth() int { return c.lines[0].Depth }

// AtStart reports whether the next word begins a line.
func (c *Cursor) AtStart() bool { return !c.begun }

// Indent returns the indentation of the next word, or -1 if it does not begin its line.
func (c *Cursor) Indent() int {
	if c.begun {
		return -1
	}
	return c.Line().Indent
}

// Adjacent reports whether nothing but one line break, if that, lies before the next word.
func (c *Cursor) Adjacent() bool {
	line := c.Line()
	return c.begun || !line.Gap && !line.Typed && !line.Elision
}

// Wrapped reports whether the next word begins a line, and might not have fitted on the one before.
func (c *Cursor) Wrapped() bool {
	return !c.begun && c.at > 0 && !c.Done() && wraps(&c.lines[c.at-1], &c.lines[c.at])
}

// Peek returns the next word.
func (c *Cursor) Peek() string { return c.word }

// Rest returns what is left of the line.
func (c *Cursor) Rest() string {
	text := c.Line().Text
	end := len(strings.TrimRight(text[:len(text)-len(c.rest)], " \t"))
	return text[end-len(c.word):]
}

// SkipLine moves to the start of the next line.
func (c *Cursor) SkipLine() {
	c.at, c.begun = min(c.at+1, len(c.lines)), false
	c.word, c.rest = cutWord(c.Line().Text)
}

// Word takes the next word.
func (c *Cursor) Word() string {
	word := c.word
	if c.rest == "" {
		c.SkipLine()
	} else {
		c.word, c.rest = cutWord(c.rest)
		c.begun = true
	}
	return word
}

// Match takes the next words if they fit a pattern, in any case. Each word of the pattern has
// alternatives between |, in each of which one % can stand for some text, which is stored in the next capture.
func (c *Cursor) Match(pattern string, captures ...*string) bool {
	const most = 4
	var found [most]string
	ahead, count := *c, 0
	for first := true; pattern != ""; first = false {
		var choices string
		choices, pattern, _ = strings.Cut(pattern, " ")
		text, fits := matchWord(choices, ahead.word)
		if !fits || !first && !ahead.begun && (ahead.Line().Typed || ahead.Line().Elision) {
			return false
		}
		if strings.Contains(choices, "%") {
			found[count], count = text, count+1
		}
		ahead.Word()
	}
	for i, capture := range captures {
		*capture = found[i]
	}
	*c = ahead
	return true
}

// Sees is Match, except that it takes nothing.
func (c *Cursor) Sees(pattern string) bool {
	ahead := *c
	return ahead.Match(pattern)
}

func matchWord(choices, word string) (text string, fits bool) {
	for choices != "" {
		var choice string
		choice, choices, _ = strings.Cut(choices, "|")
		prefix, suffix, open := strings.Cut(choice, "%")
		end := len(word) - len(suffix)
		switch {
		case !open && strings.EqualFold(word, choice):
			return word, true
		case open && end > len(prefix) && strings.EqualFold(word[:len(prefix)], prefix) && strings.EqualFold(word[end:], suffix):
			return word[len(prefix):end], true
		}
	}
	return "", false
}

// Enclosed takes the words from one that begins with an opening mark to one that ends with the closing mark, or with
// that and a colon or comma. It returns what stands between the marks, which must be no more than so many words.
func (c *Cursor) Enclosed(opening, closing string, limit int) (inner string, found bool) {
	if !strings.HasPrefix(c.word, opening) {
		return "", false
	}
	ahead := *c
	words := []string{ahead.Word()[len(opening):]}
	for range limit {
		last := &words[len(words)-1]
		if text, closed := strings.CutSuffix(strings.TrimRight(*last, ":,"), closing); closed {
			*c, *last = ahead, text
			return strings.TrimSpace(strings.Join(words, " ")), true
		}
		if !ahead.Adjacent() || strings.HasPrefix(ahead.word, opening) && opening != closing {
			break
		}
		words = append(words, ahead.Word())
	}
	return "", false
}

// Value takes a word, or text in quotes, that follows some bytes of the next word.
func (c *Cursor) Value(skip int) (text string, closed bool) {
	const mostLines = 40
	quote := c.word[skip:min(skip+1, len(c.word))]
	if quote != `"` && quote != "'" {
		return c.Word()[skip:], true
	}
	var pieces []string
	for skip++; len(pieces) < mostLines; skip = 0 {
		rest := c.Rest()[skip:]
		if end := closingQuote(rest, quote); end >= 0 {
			after := strings.TrimLeft(strings.TrimPrefix(rest[end+1:], ","), " \t")
			c.rest = after
			c.Word()
			return strings.Join(append(pieces, rest[:end]), " "), true
		}
		pieces = append(pieces, rest)
		if c.SkipLine(); !c.Adjacent() {
			break
		}
	}
	return "", false
}

// closingQuote finds the first quote that ends a word.
func closingQuote(text, quote string) int {
	for at := 0; ; at++ {
		next := strings.Index(text[at:], quote)
		if next < 0 {
			return -1
		}
		at += next
		if after := strings.TrimPrefix(text[at+1:], ","); after == "" || after[0] == ' ' || after[0] == '\t' {
			return at
		}
	}
}

// Pair takes NAME=VALUE, which must come next. A quote that is never closed is an error.
func (c *Cursor) Pair() (name, value string, err error) {
	line := c.Line().Number
	name, _, _ = strings.Cut(c.word, "=")
	value, closed := c.Value(len(name) + 1)
	if !closed {
		return "", "", Errorf(line, "the value of %s has no closing quote", name)
	}
	return name, value, nil
}
