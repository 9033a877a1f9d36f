package scan

import (
	"slices"
	"strings"
	"unicode"

	"example.org/pacelab/internal/syntax/crmsh"
)

// usualEdge is the width of most terminals, and the least that one is taken to have.
const usualEdge = 80

// terminalWidth returns the width at which all long lines were cut, as in a copy from a screen, or else -1.
// A mail program leaves some lines that wide too, but it breaks others sooner, and none inside a word.
// It fails where one line alone may have been cut inside a value, since either guess could change that value.
func terminalWidth(lines []Line, widest int, known func() map[string]bool) (int, error) {
	const telling = 2
	if widest < usualEdge {
		return -1, nil
	}
	var cut, whole, strays, wrapped int
	var doubtful *Line
	for i := range lines[:len(lines)-1] {
		line, next := &lines[i], &lines[i+1]
		first, _ := cutWord(next.Text)
		switch last := lastWord(line.Text); {
		case line.width < widest-1: // A cut after a blank leaves one column less.
			if line.width+1+len(first) > widest && isStray(line, next) {
				wrapped++
			}
		case line.width < widest:
		case next.Gap || next.Indent > 1 || strings.HasSuffix(last, `\`) || strings.HasSuffix(first, ":") && !isStray(line, next) || first == "*":
			whole++
		case next.Indent == 0 && areHalves(last, first):
			cut++
			if len(first) > 1 && isStray(line, next) && !IsProse(next.Text) {
				strays++
			}
		case !isStray(line, next):
		case areWhole(last, first) || known()[last] && known()[first] && !known()[last+first]:
			wrapped++
		case first == "-" || strings.Trim(first, "#") == "" || isProseForTools(next.Text) || unicode.IsUpper(rune(first[0])) && !strings.ContainsAny(next.Text, "=()\\"):
			// The poster goes on.
		case splitsName(last, first) && !known()[last]:
			strays += telling
		case IsPair(last) && !IsPair(first) && !strings.ContainsAny(last, `"'>`):
			strays, doubtful = strays+1, line
		default:
			strays++
		}
	}
	if cut >= telling && cut > whole || wrapped == 0 && (cut+strays >= telling || cut+strays > 0 && widest == usualEdge) {
		return widest, nil
	} else if wrapped == 0 && doubtful != nil {
		return 0, Errorf(doubtful.Number, "the edge of a screen may have cut this line: join the next one to it, or put an empty line between them")
	}
	return -1, nil
}

// isStray reports whether a line stands at the left edge, where nothing that a tool prints after the line before would.
func isStray(before, line *Line) bool {
	keyword, _ := cutWord(before.Text)
	return line.Indent == 0 && line.Depth == before.Depth && wraps(before, line) && (before.Indent > 0 || crmsh.IsKeyword(keyword)) &&
		!endsAtEdge(before, line) && !isProseForTools(strings.TrimSuffix(before.Text, lastWord(before.Text)))
}

// isProseForTools disregards the small words that pcs and crmsh print too.
func isProseForTools(text string) bool { return IsProse(text, "in", "on", "to", "with", "then") }

// endsAtEdge reports whether a line is complete, even if it reaches the edge.
func endsAtEdge(before, line *Line) bool {
	first, rest := cutWord(line.Text)
	return strings.HasSuffix(before.Text, `\`) || line.Indent == 0 && (crmsh.IsKeyword(first) && rest != "" ||
		strings.HasSuffix(line.Text, ":") && unicode.IsUpper(rune(first[0])) && !strings.ContainsAny(line.Text, "=()"))
}

// areWhole reports whether two pieces cannot have been one word.
func areWhole(first, second string) bool {
	return IsPair(first) && !strings.HasSuffix(first, "=") && IsPair(second) && !strings.ContainsAny(first, `"'`) ||
		second[0] == '(' || second == `\` || crmsh.Continues(second) && !strings.Contains(second, "=") || strings.HasSuffix(first, `"`) && !strings.HasSuffix(first, `="`) && IsPair(second)
}

// splitsName reports whether two pieces would make the name of a pair, and the first is no word that pairs follow.
func splitsName(first, second string) bool {
	return IsPair(first+second) && IsName(first) && !strings.Contains(first, ":") && !crmsh.Continues(first) &&
		!slices.Contains([]string{"monitor", "start", "stop", "promote", "demote", "notify", "reload"}, first)
}

// areHalves reports whether two pieces cannot have been words of their own.
func areHalves(first, second string) bool {
	switch {
	case strings.HasPrefix(first, "(") && !strings.ContainsAny(first, ")=") && !strings.HasSuffix(first, ":"):
		return strings.HasSuffix(second, ")")
	case strings.Contains(first, "=") && !strings.ContainsAny(first, `"'`):
		return strings.HasSuffix(first, "=") || len(second) == 1 && second != `\`
	}
	return strings.HasPrefix(second, "=")
}
