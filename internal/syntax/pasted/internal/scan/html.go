package scan

import (
	"strings"

	"golang.org/x/net/html"
)

// isHTML recognises a saved page, such as one of a list's archive.
func isHTML(text string) bool {
	start := strings.TrimSpace(text)
	start = strings.ToLower(start[:min(len(start), len("<!doctype html"))])
	return start == "<!doctype html" || strings.HasPrefix(start, "<html")
}

// textOfHTML returns the lines that a browser would show.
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
	tokens := html.NewTokenizer(strings.NewReader(whole.String()))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		next, opens := at+strings.Count(string(tokens.Raw()), "\n"), kind != html.EndTagToken
		if kind == html.TextToken && !hidden {
			for piece := range strings.Lines(string(tokens.Text())) {
				text, ends := strings.CutSuffix(piece, "\n")
				if shown.WriteString(text); ends && verbatim {
					endLine()
					at++
				} else if ends && shown.Len() > 0 {
					shown.WriteString(" ")
				}
			}
		}
		switch name, _ := tokens.TagName(); string(name) {
		case "br":
			endLine()
		case "style", "script", "title":
			hidden = opens
		case "p", "div", "li", "tr", "pre", "blockquote", "h1", "h2", "h3":
			if shown.Len() > 0 {
				endLine()
			}
			if string(name) == "pre" {
				verbatim = opens
			} else if string(name) == "blockquote" && opens {
				quotes++
			} else if string(name) == "blockquote" {
				quotes = max(0, quotes-1)
			}
		}
		at = next
	}
	endLine()
	return lines
}
