package scan

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// everyday holds words that few sentences lack, and that nobody gives to a resource or a node.
var everyday = sync.OnceValue(func() map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(`the an is are was were be been being it its it's this that these those i i'm i've we you my our your
		of to for from but not if when while which what why how has have had will would should could can cannot can't does doesn't don't
		didn't isn't won't so as there here at by on in with then than also only just because says shows gives output please
		thanks thank regards cheers hi hello any some after before between about using like without again above below`) {
		words[word] = true
	}
	return words
})

// IsProse reports whether a line reads as part of a sentence. Keywords are the everyday words that the syntax in question uses too.
func IsProse(text string, keywords ...string) bool {
	var word string
	text = strings.TrimLeft(text, " \t")
	for quoted := false; text != ""; {
		previous := word
		word, text = cutWord(text)
		wasQuoted := quoted
		quoted = quoted != (strings.Count(word, `"`)%2 == 1 || strings.Contains(word, "='") != strings.HasSuffix(word, "'") || word[0] == '\'' && strings.Count(word, "'") == 1)
		if wasQuoted || quoted {
			continue
		}
		if IsRemark(word) || IsAside(previous, word) {
			return false
		}
		bare := strings.ToLower(strings.TrimRight(word, ".,:;?!"))
		if everyday()[bare] && !slices.Contains(keywords, word) {
			return true
		}
	}
	return len(word) > 1 && strings.ContainsAny(word[len(word)-1:], ".,?!") && !strings.Contains(word, "=") && !strings.HasSuffix(word, "..")
}

// IsRemark reports whether a word opens something that the poster wrote beside a line, as in "<-- this one".
func IsRemark(word string) bool {
	return word == "#" || slices.ContainsFunc([]string{"<-", "<=", "<<", "->", "-->", "=>", "==>", "//", "##", "←", "!!", "??", "**"}, func(mark string) bool {
		return strings.HasPrefix(word, mark)
	})
}

// IsAside reports whether a word opens a parenthesis after a value, as in "ip=192.0.2.1 (not the real one)".
func IsAside(previous, word string) bool { return IsPair(previous) && len(word) > 1 && word[0] == '(' }

// IsName reports whether a word could be the name of a node, a resource or an attribute.
func IsName(word string) bool {
	return word != "" && word[0] != '-' && !strings.HasSuffix(word, ":") && !strings.ContainsFunc(word, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.:#", r)
	})
}

// IsPair reports whether a word begins NAME=VALUE.
func IsPair(word string) bool {
	name, _, found := strings.Cut(word, "=")
	return found && IsName(strings.TrimPrefix(name, "$"))
}

var logStamp = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[\w./-]+:|\[|<\d+>|\d+ )?(?:[A-Z][a-z]{2} +\d+ |\d{4}[-/]\d\d[-/]\d\d[T_ ])\d\d:\d\d:\d\d|^\S+\[\d+\]: `)
})

// IsLog reports whether a line begins as one of a log does.
func IsLog(text string) bool {
	const longestStamp = 80
	return logStamp().MatchString(text[:min(len(text), longestStamp)])
}
