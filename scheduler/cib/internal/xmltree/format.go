package xmltree

import (
	"github.com/beevik/etree"

	"example.org/pacelab/internal/value"
)

// Format returns a tree in Pacemaker's text format.
func Format(root *etree.Element) []byte {
	return appendElement(make([]byte, 0, sizeOf(root, 0)), root, 0)
}

// sizeOf estimates the formatted size, to spare a large buffer from growing.
func sizeOf(element *etree.Element, depth int) int {
	size := 2 * (2*depth + len(element.Tag) + len("</>\n"))
	for i := range element.Attr {
		size += len(element.Attr[i].Key) + len(element.Attr[i].Value) + len(` =""`)
	}
	for child := range Children(element) {
		size += sizeOf(child, depth+1)
	}
	return size
}

func appendElement(out []byte, element *etree.Element, depth int) []byte {
	out = append(append(indent(out, depth), '<'), element.Tag...)
	for i := range element.Attr {
		out = value.AppendAttribute(out, element.Attr[i].Key, element.Attr[i].Value)
	}
	if len(element.Child) == 0 {
		return append(out, "/>\n"...)
	}
	out = append(out, ">\n"...)
	for _, token := range element.Child {
		switch child := token.(type) {
		case *etree.Element:
			out = appendElement(out, child, depth+1)
		case *etree.Comment:
			out = append(append(append(indent(out, depth+1), "<!--"...), child.Data...), "-->\n"...)
		}
	}
	return append(append(append(indent(out, depth), "</"...), element.Tag...), ">\n"...)
}

func indent(out []byte, depth int) []byte {
	for range depth {
		out = append(out, ' ', ' ')
	}
	return out
}
