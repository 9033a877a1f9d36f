// Package terminal keeps names from a stranger's file from driving the terminal.
package terminal

import (
	"io"
	"strconv"
	"strings"
	"unicode"
)

// Line escapes the control characters of one line, line breaks included.
func Line(text string) string { return escape(text, "\t") }

func escape(text, allowed string) string {
	drives := func(r rune) bool {
		return (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) && !strings.ContainsRune(allowed, r)
	}
	if !strings.ContainsFunc(text, drives) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if drives(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Writer escapes the control characters in text of many lines.
type Writer struct {
	Out io.Writer
	// broken holds each name with a line break in it, and then its escaped form.
	broken []string
}

// Expect tells of a name that may be written, so that a line break in it is not taken for the end of a line.
func (w *Writer) Expect(name string) {
	if strings.Contains(name, "\n") {
		w.broken = append(w.broken, name, Line(name))
	}
}

func (w *Writer) Write(data []byte) (int, error) {
	text := string(data)
	if w.broken != nil {
		text = strings.NewReplacer(w.broken...).Replace(text)
	}
	if _, err := io.WriteString(w.Out, escape(text, "\t\n")); err != nil {
		return 0, err
	}
	return len(data), nil
}
