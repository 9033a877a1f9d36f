package transcript

import (
	"strconv"

	"example.org/pacelab/internal/value"
)

// markup writes indented XML as it goes.
type markup struct {
	out      []byte
	elements []string // those that are open
	inTag    bool     // the last start tag can still take attributes
}

func (m *markup) indent() {
	for range m.elements {
		m.out = append(m.out, "  "...)
	}
}

func (m *markup) open(name string) *markup {
	if m.inTag {
		m.out = append(m.out, ">\n"...)
	}
	m.indent()
	m.out, m.elements, m.inTag = append(append(m.out, '<'), name...), append(m.elements, name), true
	return m
}

func (m *markup) set(name, text string) *markup {
	m.out = value.AppendAttribute(m.out, name, text)
	return m
}

// optional sets an attribute, unless its text is empty.
func (m *markup) optional(name, text string) *markup {
	if text == "" {
		return m
	}
	return m.set(name, text)
}

func (m *markup) flag(name string, holds bool) *markup { return m.set(name, strconv.FormatBool(holds)) }

func (m *markup) pop() (name string) {
	last := len(m.elements) - 1
	name, m.elements, m.inTag = m.elements[last], m.elements[:last], false
	return name
}

func (m *markup) endTag(name string) {
	m.out = append(append(append(m.out, "</"...), name...), ">\n"...)
}

func (m *markup) close() {
	empty := m.inTag
	name := m.pop()
	if empty {
		m.out = append(m.out, "/>\n"...)
		return
	}
	m.indent()
	m.endTag(name)
}

// closeWith gives the element that was just opened its text, and closes it.
func (m *markup) closeWith(text string) {
	m.out = value.AppendEscaped(append(m.out, '>'), text)
	m.endTag(m.pop())
}
