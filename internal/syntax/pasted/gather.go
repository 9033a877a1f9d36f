package pasted

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"example.org/pacelab/internal/syntax/pasted/internal/scan"
)

// gathering is the lines of a statement or a command, of which the last few can be doubtful.
type gathering struct {
	pieces []string
	end    scan.Cursor
	// sure is how many pieces certainly belong, and sureEnd is where those end.
	sure    int
	sureEnd scan.Cursor
	quote   byte // that is still open
	// inComment says that one of XML's is still open.
	inComment bool
	size      int
	cut       bool // some of it has been left out
	doubted   bool // a line was doubtful when it was taken
}

// take adds the rest of the line at g.end, without any remark beside it.
func (g *gathering) take(sure bool) {
	const longestAside = 80
	text := g.dropComments(g.end.Rest())
	var kept strings.Builder
	var previous string
	for at := 0; at < len(text); at++ {
		if starts := at == 0 || text[at-1] == ' ' || text[at-1] == '\t'; g.quote == 0 && starts {
			word, _, _ := strings.Cut(text[at:], " ")
			if at > 0 && scan.IsRemark(word) && !strings.HasPrefix(word, "<<E") || scan.IsAside(previous, word) ||
				at > 0 && len(word) > 1 && word[0] == '(' && unicode.IsLetter(rune(word[1])) && scan.IsProse(text[at+1:min(at+longestAside, len(text))]) {
				break
			} else if word == `\` && at+2 < len(text) { // where two lines have been joined
				at++
				continue
			} else if previous = cmp.Or(word, previous); isDots(word) {
				g.cut, at = true, at+len(word)
				continue
			}
		}
		switch c := text[at]; {
		case c == '\\' && at+1 < len(text) && text[at+1] != ' ':
			kept.WriteByte(c)
			at++
		case c == g.quote:
			g.quote = 0
		case g.quote == 0 && (c == '"' || c == '\'' && (at == 0 || strings.IndexByte("= \t", text[at-1]) >= 0)):
			g.quote = c
		}
		kept.WriteByte(text[at])
	}
	g.end.SkipLine()
	g.doubted = g.doubted || !sure
	if g.pieces, g.size = append(g.pieces, strings.TrimSpace(kept.String())), g.size+kept.Len(); sure {
		g.sure, g.sureEnd = len(g.pieces), g.end
	}
}

// dropComments takes XML's comments out of a line, since they can hold anything.
func (g *gathering) dropComments(text string) string {
	first := text
	if len(g.pieces) > 0 {
		first = g.pieces[0]
	}
	if !strings.HasPrefix(first, "xml ") {
		return text
	}
	var kept strings.Builder
	for found := true; found; g.inComment = g.inComment != found {
		var before string
		if g.inComment {
			_, text, found = strings.Cut(text, "-->")
		} else {
			before, text, found = strings.Cut(text, "<!--")
		}
		kept.WriteString(before)
	}
	return kept.String()
}

func (g *gathering) last() string { return g.pieces[len(g.pieces)-1] }

// continued reports whether the last line says that another follows.
func (g *gathering) continued() bool { return strings.HasSuffix(g.last(), `\`) }

// text joins some of the pieces.
func (g *gathering) text(pieces int) string {
	lines := slices.Clone(g.pieces[:pieces])
	for i := range lines {
		lines[i] = strings.TrimSpace(strings.TrimSuffix(lines[i], `\`))
	}
	return strings.Join(lines, " ")
}

// hasPlaceholder recognises an example, by a word such as <resource> or $NODE.
func hasPlaceholder(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		return len(word) > 2 && (word[0] == '<' && !scan.IsRemark(word) || strings.ContainsAny(word[:1], "$`") && !scan.IsPair(word))
	})
}
