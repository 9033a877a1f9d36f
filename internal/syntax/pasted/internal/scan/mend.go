package scan

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// mendWords joins lines that were broken inside a word: after a hyphen, or at the edge of a terminal.
func mendWords(lines []Line) ([]Line, error) {
	if len(lines) == 0 {
		return nil, nil
	}
	widest := slices.MaxFunc(lines, func(a, b Line) int { return a.width - b.width }).width
	whole := sync.OnceValue(func() map[string]bool { return innerWords(lines) })
	edge, err := terminalWidth(lines, widest, whole)
	if err != nil {
		return nil, err
	}
	mended, margin := make([]Line, 0, len(lines)), marginOf(lines, widest)
	for i := 0; i < len(lines); i++ {
		line, pieces := lines[i], []string{lines[i].Text}
		for ; i+1 < len(lines) && (splitsWord(&lines[i], &lines[i+1], edge) || splitsLongWord(&lines[i], &lines[i+1], margin, whole)); i++ {
			next := &lines[i+1]
			if next.Indent > 0 && lines[i].width == edge {
				pieces = append(pieces, " ")
			}
			pieces, line.width = append(pieces, next.Text), next.width
		}
		line.Text = strings.Join(pieces, "")
		mended = append(mended, line)
	}
	return mended, nil
}

func splitsWord(before, line *Line, edge int) bool {
	last := lastWord(before.Text)
	switch {
	case line.Depth != before.Depth || !wraps(before, line):
		return false
	case before.width == edge && !endsAtEdge(before, line):
		return true
	case !strings.HasSuffix(last, "-") || line.Indent > before.Indent+1 || strings.HasSuffix(last, "---"):
		return false
	case strings.HasSuffix(strings.TrimRight(last, "0123456789-"), "=") && !strings.HasSuffix(last, "=-"):
		return unicode.IsDigit(rune(line.Text[0])) // otherwise it is a range with no end
	case last == "-":
		return unicode.IsDigit(rune(line.Text[0])) || strings.HasPrefix(strings.ToLower(line.Text), "inf") ||
			len(line.Text) > 1 && line.Text[0] == '-' && unicode.IsLetter(rune(line.Text[1])) // the second hyphen of an option
	}
	return last != "--" || strings.Count(before.Text, " -- ") == 0 && !strings.Contains(before.Text, "--force")
}

// marginOf returns the greatest width if lines of several words reach nearly as far, and else -1: it is then a word that was let run over.
func marginOf(lines []Line, widest int) int {
	const near = 4
	if slices.ContainsFunc(lines, func(line Line) bool { return line.width >= widest-near && strings.ContainsAny(line.Text, " \t") }) {
		return widest
	}
	return -1
}

// splitsLongWord recognises a word that was cut because no line could hold it, and tells it from one that just fitted if the text has the next word elsewhere.
func splitsLongWord(before, line *Line, margin int, whole func() map[string]bool) bool {
	first, _ := cutWord(line.Text)
	last := lastWord(before.Text)
	return before.width == margin && wraps(before, line) && line.Depth == before.Depth && line.Indent == 0 && len(last)+len(first) > margin &&
		first[0] != '(' && !IsPair(first) && !strings.HasSuffix(first, ":") && first != "Meta" && !strings.ContainsAny(last[len(last)-1:], `)">\`) && !whole()[first]
}

// innerWords returns the words that stand between two others, and so are no pieces of anything.
func innerWords(lines []Line) map[string]bool {
	inner := map[string]bool{}
	for _, line := range lines {
		_, rest := cutWord(line.Text)
		for word, rest := cutWord(rest); rest != ""; word, rest = cutWord(rest) {
			inner[word] = true
		}
	}
	return inner
}
