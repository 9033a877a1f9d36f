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
	tokens []string
}

// attributes reads those of a start tag, and returns the kind of token that follows them.
func (p *parser) attributes(element *etree.Element) (xml.TokenType, error) {
	recent := &p.recent[len(p.open)%len(p.recent)]
	for place := 0; ; place++ {
		if place < len(recent.tokens) && strings.HasPrefix(p.text[p.input.Offset():], recent.tokens[place]) {
			p.input.Move(len(recent.tokens[place]))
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
	indent := 0
	for token[indent] <= ' ' {
		indent++
	}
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
		recent.list, recent.tokens = append(recent.list[:place], etree.Attr{Key: name}), append(recent.tokens[:place], token)
	}
	recent.list[place].Value, recent.tokens[place] = text, token
	return nil
}
