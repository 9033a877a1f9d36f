package cts

import (
	"errors"
	"regexp"
	"slices"
	"strings"
)

// runnerNames are those of Pacemaker's own runner, which lies beside the folder of cases. The
// template comes first: in a checkout that was built at another commit, the other is out of date.
var runnerNames = []string{"cts-scheduler.in", "cts-scheduler"}

// phrase is a piece of Python, as far as finding the list of cases needs it: a token, or brackets with what they hold.
type phrase struct {
	text  string     // the token, or the opening bracket
	items [][]phrase // within brackets, between commas
}

// parsePython reads a program's text. It is never run.
func parsePython(text string) []phrase {
	const (
		comment = `#[^\n]*`
		long    = `"""(?s:\\.|.)*?"""|'''(?s:\\.|.)*?'''`
		short   = `"(?:\\(?s:.)|[^"\\\n])*"|'(?:\\(?s:.)|[^'\\\n])*'`
	)
	open := []phrase{{items: make([][]phrase, 1)}}
	add := func(p phrase) {
		items := open[len(open)-1].items
		items[len(items)-1] = append(items[len(items)-1], p)
	}
	for _, token := range regexp.MustCompile(comment+"|"+long+"|"+short+`|\w+|\S`).FindAllString(text, -1) {
		switch last := len(open) - 1; token[0] {
		case '#', '\\':
		case '(', '[', '{':
			open = append(open, phrase{token, make([][]phrase, 1)})
		case ')', ']', '}':
			if closed := open[last]; last > 0 {
				closed.items = slices.DeleteFunc(closed.items, func(item []phrase) bool { return item == nil })
				open = open[:last]
				add(closed)
			}
		case ',':
			open[last].items = append(open[last].items, nil)
		default:
			add(phrase{text: token})
		}
	}
	return slices.Concat(open[0].items...)
}

// literal returns the value of a string, or of several that are joined.
func literal(item []phrase) (value string, isOne bool) {
	unescape := strings.NewReplacer(`\"`, `"`, `\'`, `'`, `\\`, `\`, "\\\n", "")
	for _, p := range item {
		switch {
		case len(p.text) >= 2 && (p.text[0] == '"' || p.text[0] == '\''):
			value += unescape.Replace(p.text[1 : len(p.text)-1])
		case p.text == "(" && len(p.items) == 1:
			inner, isOne := literal(p.items[0])
			if !isOne {
				return "", false
			}
			value += inner
		case p.text != "+":
			return "", false
		}
	}
	return value, len(item) > 0
}

// listedCases finds SchedulerTest("name", "Description", ["-t", "2005-020"]) or,
// in a runner from before 3.0, the same in square brackets as an item of a list.
func listedCases(text string) []Case {
	var calls, lists []Case
	var search func(item []phrase, inList bool)
	search = func(item []phrase, inList bool) {
		for i, p := range item {
			c, isCase := caseOf(p.items)
			switch {
			case isCase && p.text == "(" && i > 0 && item[i-1].text == "SchedulerTest":
				calls = append(calls, c)
			case isCase && p.text == "[" && inList && len(item) == 1 && len(p.items) <= 3:
				lists = append(lists, c)
			default:
				for _, inner := range p.items {
					search(inner, p.text == "[")
				}
			}
		}
	}
	if search(parsePython(text), false); calls != nil {
		return calls
	}
	return lists
}

func caseOf(items [][]phrase) (c Case, isCase bool) {
	if len(items) < 2 {
		return c, false
	}
	if c.Name, isCase = literal(items[0]); !isCase || c.Name == "" || c.Name[0] == '-' || strings.ContainsAny(c.Name, `/\ `) {
		return c, false
	}
	c.Description, _ = literal(items[1])
	if len(items) > 2 {
		c.args, c.err = optionsOf(items[2])
	}
	return c, true
}

func optionsOf(item []phrase) (options []string, _ error) {
	unreadable := errors.New("the runner gives its options in a form that cannot be read as text")
	list := item[len(item)-1] // after any "args="
	if list.text != "[" && list.text != "None" {
		return nil, unreadable
	}
	for _, word := range list.items {
		option, isLiteral := literal(word)
		if !isLiteral {
			return nil, unreadable
		}
		options = append(options, option)
	}
	return options, checkArguments(options)
}
