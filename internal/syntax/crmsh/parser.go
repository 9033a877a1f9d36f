package crmsh

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/beevik/etree"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/scheduler/cib"
)

// split cuts a statement into words. It is no shell: # and $ are ordinary, and
// since crmsh prints a backslash as it is, one escapes only a quote or itself, in double quotes.
func split(text string) (words []string, err error) {
	var (
		word   []rune
		inWord bool
		quote  rune
	)
	for runes := append([]rune(text), ' '); len(runes) > 0; runes = runes[1:] {
		switch r := runes[0]; {
		case r == '\\' && quote == '"' && (runes[1] == '"' || runes[1] == '\\'):
			word, runes = append(word, runes[1]), runes[1:]
		case r == '\\' && quote != 0 && runes[1] == '\n':
			runes = runes[1:]
		case quote != 0 && r == quote:
			quote = 0
		case quote != 0:
			word = append(word, r)
		case r == '"' || r == '\'':
			quote, inWord = r, true
		case unicode.IsSpace(r) || r == '\\' && unicode.IsSpace(runes[1]):
			if inWord {
				words = append(words, string(word))
			}
			word, inWord = word[:0], false
		default:
			word, inWord = append(word, r), true
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("the quote %c is not closed", quote)
	}
	return words, nil
}

// parser takes words off a statement. After its first error it has none left, so every loop ends.
type parser struct {
	*Statement
	words []string
	err   error
	// afterValue is true once a parameter has been read, after which a stray word may be part of its value.
	afterValue bool
}

func (p *parser) fail(err error) {
	if p.words = nil; p.err == nil {
		p.err = err
	}
}

func (p *parser) unexpected(wanted string) {
	switch {
	case !p.more():
		p.fail(errors.New("expected " + wanted + " at the end"))
	case p.afterValue && !isPair(p.peek()):
		p.fail(errors.New("expected " + wanted + " after the parameters"))
	default:
		p.fail(fmt.Errorf("expected %s, not %s", wanted, admin.Quote(p.peek())))
	}
}

func (p *parser) more() bool { return len(p.words) > 0 }

func (p *parser) peek() string {
	if !p.more() {
		return ""
	}
	return p.words[0]
}

func (p *parser) next(wanted string) string {
	word := p.peek()
	if !p.more() {
		p.unexpected(wanted)
		return ""
	}
	p.words = p.words[1:]
	return word
}

// accept takes the next word if it is one of the keywords, and returns it.
func (p *parser) accept(keywords ...string) string {
	if !slices.Contains(keywords, p.peek()) {
		return ""
	}
	return p.next("")
}

func (p *parser) expect(keywords ...string) string {
	keyword := p.accept(keywords...)
	if keyword == "" {
		p.unexpected(english.Or.Join(keywords))
	}
	return keyword
}

// label takes a word that ends in a colon, such as a score, and returns it without.
func (p *parser) label() (text string, found bool) {
	if text, found = strings.CutSuffix(p.peek(), ":"); !found || isPair(text) {
		return "", false
	}
	p.next("")
	return text, true
}

func isPair(word string) bool { return strings.IndexByte(word, '=') > 0 }

// attribute takes a NAME=VALUE word with one of the names, and puts it on an element.
// A leading $ is optional, since releases differ on it.
func (p *parser) attribute(element *etree.Element, names ...string) bool {
	name, value, found := strings.Cut(strings.TrimPrefix(p.peek(), "$"), "=")
	if !found || !slices.Contains(names, name) {
		return false
	}
	p.next("")
	if name == "role" {
		value = spelt(value, roles()...)
	}
	element.CreateAttr(name, value)
	return true
}

// attributes takes as many as there are, and reports whether there were any.
func (p *parser) attributes(element *etree.Element, names ...string) (found bool) {
	for p.attribute(element, names...) {
		found = true
	}
	return found
}

// identity takes $id=ID or $id-ref=ID.
func (p *parser) identity(element *etree.Element) {
	if strings.HasPrefix(p.peek(), "$") {
		p.attribute(element, "id", "id-ref")
	}
}

// id takes the next word, which must be an id.
func (p *parser) id(wanted string) string {
	if !cib.IsID(p.peek()) {
		p.unexpected(wanted)
	}
	return p.next(wanted)
}

// begin makes the statement's element, whose id comes next.
func (p *parser) begin(tag string) *etree.Element {
	p.element, p.ID = etree.NewElement(tag), p.id("an id")
	p.element.CreateAttr("id", p.ID)
	return p.element
}

// use takes the id of a resource or tag.
func (p *parser) use() string {
	id := p.id("a resource")
	p.Uses = append(p.Uses, id)
	return id
}

func (p *parser) passOver() {
	p.ID = p.id("an id")
	p.words = nil
}

func roles() []string {
	return []string{"Started", "Stopped", "Promoted", "Unpromoted", "Master", "Slave"}
}

// spelt gives a fixed word the case that the schema demands. Any other is left for the schema to refuse.
func spelt(text string, words ...string) string {
	if at := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, text) }); at >= 0 {
		return words[at]
	}
	return text
}

const infinity = "INFINITY"

// scoreOf reads a number, or one of crmsh's words for one.
func scoreOf(text string) (score string, valid bool) {
	unsigned := strings.TrimLeft(text, "+-")
	sign := text[:len(text)-len(unsigned)]
	switch strings.ToLower(unsigned) {
	case "inf", "infinity", "mandatory":
		return sign + infinity, len(sign) < 2
	case "advisory", "optional":
		return "0", sign == ""
	}
	return text, len(sign) < 2 && unsigned != "" && strings.Trim(unsigned, "0123456789") == ""
}

// score takes "SCORE:", if that comes next, and puts it on an element.
func (p *parser) score(element *etree.Element) bool {
	text, labelled := strings.CutSuffix(p.peek(), ":")
	score, valid := scoreOf(text)
	if labelled && valid {
		p.next("")
		element.CreateAttr("score", score)
	}
	return labelled && valid
}
