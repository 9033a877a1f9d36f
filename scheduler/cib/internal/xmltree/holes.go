package xmltree

import (
	"errors"
	"strings"

	"github.com/beevik/etree"
	"github.com/tdewolff/parse/v2/xml"
)

// A Hole is the contents of an element, cut out of a document to be parsed by
// themselves: on another core, and without keeping their tree.
type Hole struct {
	// Element is the one whose contents were cut out. ParseAround sets it.
	Element *etree.Element

	contents string
	tagAt    int // the offset of the start tag in what is left of the text
}

// Cut takes the contents out of the elements with a tag and no attributes. It
// only guesses where those are. The guess was right if ParseAround accepts the
// rest, and a Reader accepts each hole.
func Cut(text, tag string) (rest string, holes []*Hole) {
	startTag, endTag := "<"+tag+">", "</"+tag+">"
	var kept []string
	for keptSize, at := 0, 0; ; {
		before, after, found := strings.Cut(text[at:], startTag)
		contents, _, closed := strings.Cut(after, endTag)
		if !found || !closed {
			return strings.Join(append(kept, text[at:]), ""), holes
		}
		from := at + len(before) + len(startTag)
		holes = append(holes, &Hole{contents: contents, tagAt: keptSize + len(before)})
		kept, keptSize, at = append(kept, text[at:from]), keptSize+from-at, from+len(contents)
	}
}

// Size is the length of the hole's text.
func (h *Hole) Size() int { return len(h.contents) }

var errWrongCut = errors.New("what was cut out is not the contents of an element")

// ParseAround parses what Cut has left. Line numbers count only that.
func ParseAround(rest string, holes []*Hole) (*Document, error) {
	document, err := Parse(rest)
	if err != nil {
		return nil, err
	}
	for _, start := range document.starts {
		if len(holes) > 0 && holes[0].tagAt == start.offset {
			holes[0].Element, holes = start.element, holes[1:]
		}
	}
	if len(holes) > 0 {
		return nil, errWrongCut
	}
	return document, nil
}

// Fill puts the contents back in the tree. A Reader must have accepted them.
func (h *Hole) Fill() {
	p := newParser(h.contents)
	_ = p.contents(func() {})
	SetChildren(h.Element, p.children)
}

// A Reader parses one hole after another in the same memory.
type Reader struct {
	parser parser
	parent etree.Element
	values shelf
}

// Read passes on each child in a hole, inside a stand-in for the hole's element. Only the strings in it outlast the call.
// It goes piece by piece, so as to work within the processor's cache, and guesses that an end tag with some name ends a child.
func (r *Reader) Read(h *Hole, childTag string, take func(parent *etree.Element)) error {
	const piece = 32 << 10
	p, endTag := &r.parser, "</"+childTag+">"
	p.values = &r.values
	for rest := h.contents; rest != ""; {
		_, after, _ := strings.Cut(rest[min(piece, len(rest)):], endTag)
		p.begin(rest[:len(rest)-len(after)])
		rest = after
		err := p.contents(func() {
			r.parent.Child = p.children
			take(&r.parent)
			p.children, p.starts = p.children[:0], p.starts[:0]
			p.elementPool.reuse()
			p.attributePool.reuse()
			p.childPool.reuse()
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// holeDepth is how deep a resource's history stands in a CIB.
const holeDepth = 5

// contents parses a run of siblings into p.children, and calls back after each.
func (p *parser) contents(afterEach func()) error {
	if !IsText(p.text) {
		return errWrongCut
	}
	p.open = append(p.open[:0], make([]openElement, holeDepth)...)
	outside := New("")
	for i := range p.open {
		p.open[i].element = outside
	}
	for {
		switch kind, token := p.nextOutsideTag(); {
		case kind == xml.ErrorToken && len(p.open) == holeDepth:
			return nil
		case kind == xml.EndTagToken && len(p.open) == holeDepth:
			return errWrongCut
		// Other tokens pass for complete even where the end of the hole cuts them short.
		case kind != xml.StartTagToken && kind != xml.EndTagToken && kind != xml.TextToken && kind != xml.CommentToken:
			return errWrongCut
		case kind == xml.TextToken && p.atEnd() && strings.Contains(token, "&"):
			return errWrongCut
		default:
			if err := p.token(kind, token); err != nil {
				return err
			}
		}
		if len(p.open) == holeDepth && len(p.children) > 0 {
			afterEach()
		}
	}
}
