package pasted

import (
	"regexp"
	"strings"
	"sync"

	"example.org/pacelab/internal/syntax/shell"
)

// variables are those that a shell script has set so far.
type variables struct {
	values map[string]string
	// spent is how many bytes have been put in for them, which is bounded so that a short text cannot stand for a vast one.
	spent int
}

var (
	assignment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:export |readonly |local )?([A-Za-z_]\w*)=(.*)`) })
	// reference matches a variable, and what would hide one: an escaped character, or text in single quotes.
	reference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\.|'[^']*'|\$\w+|\$\{\w+\}`) })
)

// assign takes a line that may set a variable. One that is set to the output of a program is not known.
func (v *variables) assign(text string) {
	if !strings.Contains(text, "=") {
		return
	}
	match := assignment().FindStringSubmatch(text)
	if match == nil {
		return
	}
	name, value := match[1], v.expand(match[2])
	words, err := shell.Split(value)
	if delete(v.values, name); err != nil || len(words) != 1 || strings.ContainsAny(value, "$`(") {
		return
	}
	if v.values == nil {
		v.values = map[string]string{}
	}
	v.values[name] = words[0]
}

// expand puts in the values of the variables that are known.
func (v *variables) expand(text string) string {
	if len(v.values) == 0 {
		return text
	}
	return reference().ReplaceAllStringFunc(text, func(found string) string {
		value, known := v.values[strings.Trim(found, "${}")]
		if !known || found[0] != '$' || v.spent > MaxSize {
			return found
		}
		v.spent += len(value)
		return value
	})
}
