package xmltree

import (
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"
	"github.com/tdewolff/parse/v2/xml"
)

// tagAttributes are sound attributes with distinct names, and the token that each was read from.
type tagAttributes struct {
	list   []etree.Attr
	tokens []attributeToken
}

type attributeToken struct {
	text    string
	valueAt int // just after the opening quote
}

// reread takes the attribute at the start of a text if it differs from the last one at its place
// in no more than a literal value, and otherwise returns 0. That spares the lexer nearly all of a large file.
func (t *tagAttributes) reread(text string, place int, values *shelf) (size int) {
	if place >= len(t.tokens) {
		return 0
	}
	token := &t.tokens[place]
	if strings.HasPrefix(text, token.text) {
		return len(token.text)
	}
	rest, sameName := strings.CutPrefix(text, token.text[:token.valueAt])
	if !sameName {
		return 0
	}
	end := strings.IndexByte(rest, text[token.valueAt-1])
	if end < 0 || !isLiteral(rest[:end]) {
		return 0
	}
	t.list[place].Value, token.text = values.keep(rest[:end]), text[:token.valueAt+end+1]
	return len(token.text)
}

// attributes reads those of a start tag, and returns the kind of token that follows them.
func (p *parser) attributes(element *etree.Element) (xml.TokenType, error) {
	recent := &p.recent[len(p.open)%len(p.recent)]
	for place := 0; ; place++ {
		if size := recent.reread(p.text[p.input.Offset():], place, p.values); size > 0 {
			p.input.Move(size)
			p.input.Skip()
			continue
		}
		kind, token := p.next()
		if kind != xml.AttributeToken || p.atEnd() {
			element.Attr = p.attributePool.copyOf(recent.list[:place]...)
			return kind, nil
		}
		if err := p.attribute(element.Tag, token, recent, place); err != nil {
			return kind, err
		}
	}
}

// attribute checks a token, and puts it at its place among a tag's attributes.
func (p *parser) attribute(tag, token string, recent *tagAttributes, place int) error {
	indent := indentOf(token)
	p.offset += indent
	name := token[indent : indent+len(p.lexer.Text())]
	quoted := token[len(token)-len(p.lexer.AttrVal()):]
	isNew := place == len(recent.list) || recent.list[place].Key != name
	switch {
	case indent == 0 || isNew && !IsName(name):
		return p.fail("<%s> has other text where a space and an attribute should be; is a quote or > missing or extra?", tag)
	case quoted == "" || quoted[0] != '"' && quoted[0] != '\'':
		return p.fail("attribute %s of <%s> needs a value in straight quotes", name, tag)
	case !isNew:
	case slices.ContainsFunc(recent.list[:place], func(a etree.Attr) bool { return a.Key == name }):
		return p.fail("<%s> has the attribute %s twice", tag, name)
	case place == maxPerElement:
		return p.fail("<%s> is past the limit of "+strconv.Itoa(maxPerElement)+" attributes", tag)
	}
	text, err := unescape(quoted[1 : len(quoted)-1])
	if err != nil {
		return p.fail("attribute %s of <%s> "+err.Error(), name, tag)
	}
	if isNew {
		recent.list, recent.tokens = append(recent.list[:place], etree.Attr{Key: name}), append(recent.tokens[:place], attributeToken{})
	}
	recent.list[place].Value, recent.tokens[place] = p.values.keep(text), attributeToken{token, len(token) - len(quoted) + 1}
	return nil
}
