// Package shell splits lines into words as a POSIX shell would, so that commands
// can be pasted from a terminal or a mail. Nothing is ever expanded.
package shell

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ErrContinued is returned for text that ends in a backslash, and so needs the next line.
var ErrContinued = errors.New(`the line ends in \ but nothing follows`)

// Split returns the words of a line, which may have been continued with
// backslash and newline. It departs from a shell where a shell would drop text
// unasked: # begins a comment only as a word of its own, so #uname is a word,
// and a backslash before a letter or digit stays, so \d is still a pattern.
// As in bash, $'...' holds escapes such as \n.
func Split(line string) ([]string, error) {
	var (
		words  []string
		word   strings.Builder
		inWord bool
		quote  rune
	)
	endWord := func() {
		if inWord {
			words = append(words, word.String())
		}
		word.Reset()
		inWord = false
	}
	for runes := []rune(line); len(runes) > 0; runes = runes[1:] {
		r, last := runes[0], len(runes) == 1
		switch {
		case r == '\\' && quote != '\'' && last:
			return nil, ErrContinued
		case r == '\\' && quote != '\'' && escapes(runes[1], quote):
			if runes = runes[1:]; runes[0] != '\n' {
				word.WriteRune(runes[0])
				inWord = true
			}
		case quote != 0 && r == quote:
			quote = 0
		case quote != 0:
			word.WriteRune(r)
		case r == '$' && !last && runes[1] == '\'':
			text, length, err := unescape(runes[2:])
			if err != nil {
				return nil, err
			}
			word.WriteString(text)
			runes, inWord = runes[1+length:], true
		case r == '\'' || r == '"':
			quote, inWord = r, true
		case strings.ContainsRune("‘’“”", r):
			return nil, fmt.Errorf(`%c is a typographic quote: write ' or " instead`, r)
		case unicode.IsSpace(r):
			endWord()
		case r == '#' && !inWord && (last || unicode.IsSpace(runes[1])):
			return words, nil
		default:
			word.WriteRune(r)
			inWord = true
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("the quote %c is not closed", quote)
	}
	endWord()
	return words, nil
}

// unescape reads what follows $' and counts its runes, the closing quote included.
func unescape(runes []rune) (text string, length int, err error) {
	for length < len(runes) && runes[length] != '\'' {
		if runes[length] == '\\' {
			length++
		}
		length++
	}
	if length >= len(runes) {
		return "", 0, errors.New("the quote $' is not closed")
	}
	var out []byte
	for rest := string(runes[:length]); rest != ""; {
		r, multibyte, tail, err := strconv.UnquoteChar(rest, '\'')
		switch {
		case err != nil:
			return "", 0, errors.New(`in $'...', a backslash must begin an escape such as \n, \t, \x1b, \u00a0, \' or \\`)
		case multibyte:
			out = utf8.AppendRune(out, r)
		default:
			out = append(out, byte(r))
		}
		rest = tail
	}
	return string(out), length + 1, nil
}

func escapes(next, quote rune) bool {
	if quote == '"' {
		return strings.ContainsRune("\"\\$`\n", next)
	}
	return !unicode.IsLetter(next) && !unicode.IsDigit(next)
}

// Join is the reverse of [Split]. It quotes only the words that need it, and
// gives one line that is safe to show on a terminal, whatever they hold.
func Join(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if !utf8.ValidString(word) || strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsPrint(r) }) {
			escaped := strconv.Quote(word)
			quoted[i] = "$'" + strings.NewReplacer(`\\`, `\\`, `\"`, `"`, `'`, `\'`).Replace(escaped[1:len(escaped)-1]) + "'"
		} else if word == "" || strings.ContainsFunc(word, isSpecial) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

func isSpecial(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.:/=+,@%", r)
}
