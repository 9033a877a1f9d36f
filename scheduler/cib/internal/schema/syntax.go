package schema

import (
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/scheduler/cib/internal/xmltree"
)

// A syntax says which values an attribute may have. Nil allows any.
type syntax struct {
	expected string
	accepts  func(text string) versions
	identity identity
}

type identity int

const (
	definesID identity = iota + 1
	refersToID
)

func syntaxOf(expected string, accepts func(string) bool) *syntax {
	return &syntax{expected: expected, accepts: func(text string) versions {
		if accepts(text) {
			return always
		}
		return 0
	}}
}

func oneOf(words ...string) *syntax {
	return syntaxOf("one of "+strings.Join(words, ", "), func(text string) bool { return slices.Contains(words, text) })
}

// except returns a syntax in which some words are allowed in just these versions.
func (s *syntax) except(allowed versions, words ...string) *syntax {
	return &syntax{expected: s.expected, accepts: func(text string) versions {
		if slices.Contains(words, text) {
			return allowed
		}
		return s.accepts(text)
	}}
}

func idSyntax(role identity) *syntax {
	s := syntaxOf("a name of letters, digits, '-', '.' and '_' that starts with a letter or '_'", func(text string) bool {
		return xmltree.IsName(text) && !strings.Contains(text, ":")
	})
	s.identity = role
	return s
}

func madeOf(expected, alphabet string) *syntax {
	return syntaxOf(expected, func(text string) bool { return text != "" && strings.Trim(text, alphabet) == "" })
}

const decimalDigits = "0123456789"

func isInteger(text string) bool {
	const mostDigits = 24 // as many as Pacemaker's XML library takes
	if strings.HasPrefix(text, "+") || strings.HasPrefix(text, "-") {
		text = text[1:]
	}
	return text != "" && strings.Trim(text, decimalDigits) == "" && len(strings.TrimLeft(text, "0")) <= mostDigits
}

func isCounter(text string) bool {
	return isInteger(text) && (text[0] != '-' || strings.Trim(text, "-0") == "")
}

// IsScore reports whether the schema allows text as a score.
func IsScore(text string) bool {
	return text == "INFINITY" || text == "-INFINITY" || text == "+INFINITY" || isInteger(text)
}

const lastFencingLevel = 9

func fencingIndex(text string) versions {
	switch index, _ := strconv.Atoi(text); {
	case !isInteger(text) || index < 1:
		return 0
	case index > lastFencingLevel:
		return before4
	}
	return always
}
