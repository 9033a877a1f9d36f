package xmltree

import (
	"runtime"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/xml"
)

// History is nearly all of a large CIB, so other cores parse runs of node_state
// elements ahead of the main parser. They only guess where one starts: a run is
// used if the main parser finds a start tag just there, and it parsed cleanly.

// stretch is a run of sibling elements that is being parsed ahead.
type stretch struct {
	from, to int // offsets; to is known once done is closed, and 0 if the run is of no use
	parser   *parser
	done     chan struct{}
}

// stretchDepth is how deep a node_state stands in a CIB.
const stretchDepth = 2

// parseAhead starts on the later parts of a long text.
func parseAhead(text string, elements, attributes int) (stretches []*stretch) {
	const smallest, most = 256 << 10, 8
	parts, end := min(runtime.GOMAXPROCS(0), len(text)/smallest, most), len(text)
	for part := parts - 1; part > 0; part-- {
		middle := len(text) * part / parts
		found := strings.Index(text[middle:max(middle, end)], "<node_state ")
		if found < 0 {
			continue
		}
		s, limit := &stretch{from: middle + found, done: make(chan struct{})}, end
		go func() {
			defer close(s.done)
			s.parser = newParser(text[:limit], s.from, elements/parts, attributes/parts)
			s.to = s.parser.siblings()
		}()
		stretches, end = append(stretches, s), s.from
	}
	slices.Reverse(stretches)
	return stretches
}

// siblings parses elements up to the end of the text or of their parent, and returns that offset; or 0.
func (p *parser) siblings() int {
	p.open = make([]openElement, stretchDepth)
	for i := range p.open {
		p.open[i].element = New("status")
	}
	for {
		kind, token := p.next()
		if len(p.open) == stretchDepth && (kind == xml.EndTagToken || (kind == xml.ErrorToken && p.atEnd())) {
			return p.offset
		}
		// Other tokens pass for complete even where the end of the run cuts them short.
		ordinary := kind == xml.StartTagToken || kind == xml.EndTagToken || kind == xml.TextToken || kind == xml.CommentToken
		if !ordinary || p.token(kind, token) != nil {
			return 0
		}
	}
}

// catchUp takes over a run that starts at the current token, and reports whether there was one.
func (p *parser) catchUp() bool {
	for len(p.ahead) > 0 && p.ahead[0].from < p.offset {
		p.ahead = p.ahead[1:]
	}
	if len(p.ahead) == 0 || p.ahead[0].from != p.offset || len(p.open) != stretchDepth {
		return false
	}
	s := p.ahead[0]
	if <-s.done; s.to == 0 {
		return false
	}
	p.children, p.starts = append(p.children, s.parser.children...), append(p.starts, s.parser.starts...)
	p.resumeAt(s.to)
	return true
}
