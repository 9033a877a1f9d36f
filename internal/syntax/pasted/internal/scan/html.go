package scan

import (
	"html"
	"strings"
)

// isHTML recognises a saved page, such as one of a list's archive.
func isHTML(text string) bool {
	start := strings.TrimSpace(text)
	start = strings.ToLower(start[:min(len(start), len("<!doctype html"))])
	return start == "<!doctype html" || strings.HasPrefix(start, "<html")
}

// textOfHTML returns the lines that a browser would show. It does without a real parser, whose tables every start of the program would pay for.
func textOfHTML(source []rawLine) (lines []rawLine) {
	if len(source) == 0 {
		return nil
	}
	var whole, shown strings.Builder
	for _, line := range source {
		whole.WriteString(line.text + "\n")
	}
	at, quotes, verbatim, hidden := 0, 0, false, false
	endLine := func() {
		const deepest = 20
		lines = append(lines, rawLine{source[min(at, len(source)-1)].number, strings.Repeat("> ", min(quotes, deepest)) + shown.String()})
		shown.Reset()
	}
	for rest := whole.String(); rest != ""; {
		var text, tag string
		text, rest, _ = strings.Cut(rest, "<")
		tag, rest, _ = strings.Cut(rest, ">")
		for piece := range strings.Lines(text) {
			piece, ends := strings.CutSuffix(piece, "\n")
			if !hidden {
				shown.WriteString(html.UnescapeString(piece))
			}
			if ends && verbatim {
				endLine()
			} else if ends && shown.Len() > 0 {
				shown.WriteString(" ")
			}
			if ends {
				at++
			}
		}
		at += strings.Count(tag, "\n")
		name, _ := cutWord(strings.ToLower(strings.ReplaceAll(strings.Trim(tag, "/"), "\n", " ")))
		switch opens := !strings.HasPrefix(tag, "/"); name {
		case "br":
			endLine()
		case "style", "script", "title":
			hidden = opens
		case "p", "div", "li", "tr", "pre", "blockquote", "h1", "h2", "h3":
			if shown.Len() > 0 {
				endLine()
			}
			switch {
			case name == "pre":
				verbatim = opens
			case name == "blockquote" && opens:
				quotes++
			case name == "blockquote":
				quotes = max(0, quotes-1)
			}
		}
	}
	endLine()
	return lines
}
