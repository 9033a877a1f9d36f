package pasted

import (
	"html"
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/scan"
	"example.org/pacelab/scheduler/cib"
)

// markup reads XML that can have been wrapped, cut short or shortened, which no XML parser would take.
type markup struct {
	*scan.Cursor
	text string // what is left of the line that has been begun
	line int
	open []*draft.Element
	cut  bool
}

// load begins the next line.
func (m *markup) load() {
	m.text, m.line = strings.TrimSpace(strings.TrimSuffix(m.Rest(), `\`)), m.Line().Number
	m.SkipLine()
}

// element reads an element to its end, or to where the XML breaks off. It returns nil for a stray end tag.
func (m *markup) element() (root *draft.Element, _ error) {
	const deepest = 100
	for first := true; first || len(m.open) > 0; {
		if m.text == "" && !first && !m.Line().Elision && (m.Done() || m.Line().Typed || !strings.HasPrefix(m.Peek(), "<")) {
			return root, m.breakOff()
		} else if m.text == "" {
			if m.cut = m.cut || m.Line().Elision; m.Line().Elision {
				m.SkipLine()
				continue
			}
			m.load()
		}
		if word, _, _ := strings.Cut(m.text, " "); !strings.HasPrefix(word, "<") || scan.IsRemark(word) {
			// Between tags stand dots, or a remark.
			next := strings.IndexByte(m.text, '<')
			if m.cut = m.cut || strings.HasPrefix(word, ".."); next <= 0 {
				next = len(m.text)
			}
			m.text, first = m.text[next:], false
			continue
		}
		if m.cut && !first && !m.closeBefore(tagName(m.text)) {
			return root, nil
		}
		line := m.line
		tag, err := m.tag()
		switch {
		case err != nil:
			return nil, err
		case tag == "":
			first = first && m.text != ""
			continue
		case tag[0] == '/':
			err = m.closeTo(strings.TrimSpace(tag[1:]))
		case len(m.open) == deepest:
			err = scan.Errorf(line, "this XML is nested more than %d deep", deepest)
		default:
			var e *draft.Element
			if e, err = m.start(tag, line); first {
				root = e
			}
		}
		if first = false; err != nil {
			return nil, err
		}
	}
	return root, nil
}

// tagName returns the name in the start tag that a text begins with.
func tagName(text string) string {
	if end := strings.IndexAny(text, " \t/>"); end > 0 {
		return text[1:end]
	}
	return text[1:]
}

// closeBefore ends the elements that cannot hold another, as their end tags have been left out. It reports whether any is still open.
func (m *markup) closeBefore(name string) bool {
	for len(m.open) > 0 && !canHold(m.open[len(m.open)-1].Tag, name) {
		m.open = m.open[:len(m.open)-1]
	}
	return len(m.open) > 0
}

// canHold judges only sections and what lies at the top of one.
func canHold(parent, child string) bool {
	section := draft.SectionOf(child)
	switch {
	case slices.Contains(wrappers[:], parent) || slices.Contains(foreign[:], parent):
		return true
	case child == "node" && parent == "resource":
		return true
	case parent == "group" && child == "primitive", slices.Contains([]string{"clone", "master", "bundle"}, parent) && (child == "primitive" || child == "group"):
		return true
	case section != "":
		return draft.Section(parent) == section
	}
	return !slices.Contains(draft.Sections(), draft.Section(child))
}

// breakOff accepts an excerpt that lacks its end, but not a whole CIB that does.
func (m *markup) breakOff() error {
	outermost := m.open[0]
	if m.open = nil; slices.Contains(wrappers[:], outermost.Tag) && len(outermost.Children) > 0 && m.Done() && !m.cut {
		return scan.Errorf(m.line, "the text ends inside the <%s> of line %d: it has been cut short", outermost.Tag, outermost.Line)
	}
	m.cut = m.cut || len(outermost.Children) > 0 || !slices.Contains(wrappers[:], outermost.Tag)
	return nil
}

// tag returns what stands between < and >, joining lines as need be. For a comment or a declaration it returns "".
func (m *markup) tag() (string, error) {
	const mostLines = 200
	var inner strings.Builder
	line, end, quote := m.line, ">", byte(0)
	if strings.HasPrefix(m.text, "<!--") {
		end = "-->"
	}
	m.text = m.text[1:]
	for range mostLines {
		for at := range len(m.text) {
			switch c := m.text[at]; {
			case c == quote:
				quote = 0
			case quote == 0 && end == ">" && (c == '"' || c == '\''):
				quote = c
			case quote == 0 && strings.HasPrefix(m.text[at:], end):
				inner.WriteString(m.text[:at])
				m.text = strings.TrimLeft(m.text[at+len(end):], " \t")
				if tag := strings.TrimSpace(inner.String()); tag != "" && tag[0] != '!' && tag[0] != '?' {
					return tag, nil
				}
				return "", nil
			}
		}
		if inner.WriteString(m.text); m.Done() || m.Line().Typed || end == ">" && quote == 0 && strings.HasPrefix(m.Peek(), "<") {
			break
		}
		if m.load(); m.text == "" || m.text[0] != quote {
			inner.WriteByte(' ')
		}
	}
	m.text = ""
	return "", scan.Errorf(line, "an XML tag that begins here has no end, or a quote in it has none")
}

func (m *markup) start(tag string, line int) (*draft.Element, error) {
	const mostAttributes = 100
	tag, isEmpty := strings.CutSuffix(tag, "/")
	name, rest, _ := strings.Cut(strings.ReplaceAll(tag, "\t", " "), " ")
	if !cib.IsID(name) {
		return nil, scan.Errorf(line, "an XML tag has no name")
	}
	e := draft.New(line, name)
	for rest = strings.TrimSpace(rest); rest != ""; rest = strings.TrimSpace(rest) {
		if after := strings.TrimLeft(rest, ".…"); after != rest {
			m.cut, rest = true, after
			continue
		}
		attribute, quoted, _ := strings.Cut(rest, "=")
		attribute, quoted = strings.TrimSpace(attribute), strings.TrimSpace(quoted)
		value, after, closed := strings.Cut(quoted[min(1, len(quoted)):], quoted[:min(1, len(quoted))])
		if !closed || !cib.IsID(attribute) || quoted == "" || quoted[0] != '"' && quoted[0] != '\'' || len(e.Attributes) == mostAttributes {
			return nil, scan.Errorf(line, `<%s> has something other than NAME="VALUE" in it`, name)
		}
		e.Set(attribute, html.UnescapeString(value))
		rest = after
	}
	if len(m.open) > 0 {
		m.open[len(m.open)-1].Add(e)
	}
	if !isEmpty {
		m.open = append(m.open, e)
	}
	return e, nil
}

// closeTo ends an element. Those in it can lack their end tags only if lines have been left out.
func (m *markup) closeTo(name string) error {
	for at, e := range slices.Backward(m.open) {
		if e.Tag == name && (m.cut || at == len(m.open)-1) {
			m.open = m.open[:at]
			return nil
		}
	}
	if len(m.open) == 0 || m.cut {
		return nil
	}
	innermost := m.open[len(m.open)-1]
	return scan.Errorf(m.line, "the <%s> of line %d has not been closed", innermost.Tag, innermost.Line)
}
