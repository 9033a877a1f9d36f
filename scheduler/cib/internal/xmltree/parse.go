package xmltree

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"
	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/xml"
)

// Limits that keep a hostile document from exhausting memory or the stack.
const (
	MaxDepth      = 256
	maxElements   = 2_000_000 // comments included
	maxAttributes = 10_000_000
	maxPerElement = 500
)

// Document is a parsed XML file.
type Document struct {
	*etree.Document

	text   string
	starts []start // of every element, in document order
}

type start struct {
	element *etree.Element
	offset  int
}

// Line returns the line on which an element starts, or 0 if the element was not parsed from this document.
func (d *Document) Line(element *etree.Element) int {
	for _, start := range d.starts {
		if start.element == element {
			return d.lineAt(start.offset)
		}
	}
	return 0
}

func (d *Document) lineAt(offset int) int { return 1 + strings.Count(d.text[:offset], "\n") }

// parser builds a tree from the tokens of a fast but forgiving lexer, and adds
// the checks of well-formedness that the lexer leaves out. Names and most values
// are slices of the document's text.
type parser struct {
	Document
	root     *etree.Element
	buffer   []byte // the lexer's copy of the text
	input    *parse.Input
	lexer    *xml.Lexer
	offset   int // of the current token
	open     []openElement
	children []etree.Token // of all the open elements
	// recent holds the attributes of the last tag at each of the innermost depths. The next mostly repeats them.
	recent [8]tagAttributes
	values *shelf // if they are to be copied out of the text

	elementPool   pool[etree.Element]
	attributePool pool[etree.Attr]
	childPool     pool[etree.Token]
}

type openElement struct {
	start
	firstChild int
}

// CheckCounts fails if a document, which can be in pieces, has more elements or attributes than the limits.
func CheckCounts(pieces ...string) error {
	var elements, attributes int
	for _, text := range pieces {
		moreElements, moreAttributes := estimateCounts(text)
		elements, attributes = elements+moreElements, attributes+moreAttributes
	}
	if elements > maxElements || attributes > maxAttributes {
		return &SyntaxError{format: fmt.Sprintf("the file is past the limit of %d elements or %d attributes", maxElements, maxAttributes)}
	}
	return nil
}

// estimateCounts counts delimiters, which is nearly free, and errs only on the high side.
func estimateCounts(text string) (elements, attributes int) {
	return strings.Count(text, "<") - strings.Count(text, "</"), strings.Count(text, "=")
}

// Parse reads a document from what Decode returns.
func Parse(text string) (*Document, error) {
	p := newParser(text)
	if err := p.run(); err != nil {
		return nil, err
	}
	document := p.Document
	document.Document = etree.NewDocumentWithRoot(p.root)
	return &document, nil
}

func newParser(text string) *parser {
	elements, attributes := estimateCounts(text)
	p := &parser{Document: Document{starts: make([]start, 0, elements)}}
	p.elementPool.expected, p.childPool.expected, p.attributePool.expected = elements, elements, attributes
	p.begin(text)
	return p
}

func (p *parser) begin(text string) {
	// The lexer needs a buffer of its own, with room for a final NUL.
	p.text, p.buffer = text, append(slices.Grow(p.buffer[:0], len(text)+1), text...)
	p.input = parse.NewInputBytes(p.buffer)
	p.lexer = xml.NewLexer(p.input)
}

func (p *parser) next() (xml.TokenType, string) {
	kind, data := p.lexer.Next()
	end := p.input.Offset()
	p.offset = end - len(data)
	return kind, p.text[p.offset:end]
}

// nextOutsideTag is next, less the indentation that would be every other token.
func (p *parser) nextOutsideTag() (xml.TokenType, string) {
	p.input.Move(indentOf(p.text[p.input.Offset():]))
	p.input.Skip()
	return p.next()
}

func indentOf(text string) (size int) {
	for size < len(text) && text[size] <= ' ' {
		size++
	}
	return size
}

func (p *parser) run() error {
	if offset := firstIllegal(p.text); offset >= 0 {
		p.offset = offset
		return p.fail("this line has a byte that is not a character of XML text in the file's encoding")
	}
	for {
		kind, token := p.nextOutsideTag()
		if kind == xml.ErrorToken {
			return p.finish()
		}
		if err := p.token(kind, token); err != nil {
			return err
		}
	}
}

func (p *parser) token(kind xml.TokenType, token string) error {
	switch kind {
	case xml.StartTagToken:
		return p.startTag(token[1:])
	case xml.EndTagToken:
		return p.endTag(token)
	case xml.TextToken:
		return p.checkText(token)
	case xml.CommentToken:
		return p.comment(token)
	case xml.StartTagPIToken:
		p.skipInstruction()
	case xml.CDATAToken:
		return p.checkText("CDATA")
	}
	return nil
}

func (p *parser) finish() error {
	switch {
	case len(p.open) > 0:
		return p.truncated()
	case p.root == nil:
		return &SyntaxError{format: "the file is empty, or holds no XML element"}
	}
	return nil
}

func (p *parser) truncated() error {
	last := p.open[len(p.open)-1]
	p.offset = len(strings.TrimRight(p.text, whiteSpace))
	return p.fail("the file is truncated: it ends inside the <%s> of line "+strconv.Itoa(p.lineAt(last.offset)), last.element.Tag)
}

func (p *parser) atEnd() bool { return p.input.Offset() == len(p.buffer) }

func (p *parser) startTag(name string) error {
	element := &p.elementPool.copyOf(etree.Element{Tag: name})[0]
	switch {
	case !IsName(name) && !p.atEnd():
		return p.fail("a < is followed by no valid element name")
	case len(p.open) == MaxDepth:
		return p.fail("elements are nested deeper than the limit of " + strconv.Itoa(MaxDepth))
	case len(p.open) > 0:
		p.children = append(p.children, element)
	case p.root != nil:
		return p.fail("<%s> follows the end of <%s>; a file holds one document", name, p.root.Tag)
	default:
		p.root = element
	}
	p.starts = append(p.starts, start{element, p.offset})
	p.open = append(p.open, openElement{start{element, p.offset}, len(p.children)})

	kind, err := p.attributes(element)
	if err != nil {
		return err
	}
	switch kind {
	case xml.StartTagCloseToken:
	case xml.StartTagCloseVoidToken:
		p.open = p.open[:len(p.open)-1]
	case xml.StartTagClosePIToken:
		return p.fail("<%s> ends in ?>", name)
	default:
		return p.truncated()
	}
	return nil
}

func (p *parser) endTag(token string) error {
	name := token[len("</"):][:len(p.lexer.Text())]
	if len(p.open) == 0 {
		return p.fail("</%s> closes nothing", name)
	}
	last := p.open[len(p.open)-1]
	switch {
	case !strings.HasSuffix(token, ">"):
		return p.truncated()
	case name != last.element.Tag:
		return p.fail("found </%s>, but the <%s> of line "+strconv.Itoa(p.lineAt(last.offset))+" is still open", name, last.element.Tag)
	}
	children := p.children[last.firstChild:]
	last.element.Child = p.childPool.copyOf(children...)[:0]
	for _, child := range children {
		last.element.AddChild(child)
	}
	p.children, p.open = p.children[:last.firstChild], p.open[:len(p.open)-1]
	return nil
}

// checkText vets text before dropping it, as Pacemaker does.
func (p *parser) checkText(text string) error {
	switch {
	case len(p.open) > 0:
		if _, err := unescape(text); err != nil && !p.atEnd() {
			return p.fail("the text here " + err.Error())
		}
		return nil
	case p.root != nil:
		return p.fail("text follows the end of <%s>", p.root.Tag)
	case text[0] == '>':
		return p.fail(`the XML is quoted as in a mail; remove the "> " from the start of each line`)
	}
	return p.fail("this is not XML")
}

func (p *parser) comment(token string) error {
	text, closed := strings.CutSuffix(token[len("<!--"):], "-->")
	switch {
	case !closed:
		return p.fail("the comment that starts here never ends")
	case strings.Contains(text, "--") || strings.HasSuffix(text, "-"):
		return p.fail(`a comment cannot hold "--"`)
	case len(p.open) > 0:
		p.children = append(p.children, etree.NewComment(text))
	}
	return nil
}

func (p *parser) skipInstruction() {
	for kind := xml.AttributeToken; kind == xml.AttributeToken; {
		kind, _ = p.next()
	}
}
