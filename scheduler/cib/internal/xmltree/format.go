package xmltree

import (
	"github.com/beevik/etree"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/release"
)

// Format returns a tree in the text format of some release of Pacemaker.
func Format(root *etree.Element, r release.Release) []byte {
	return appendElement(make([]byte, 0, sizeOf(root, 0)), root, 0, r)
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

func appendElement(out []byte, element *etree.Element, depth int, r release.Release) []byte {
	out = append(append(indent(out, depth), '<'), element.Tag...)
	dialect := value.In(r)
	for i := range element.Attr {
		out = dialect.AppendAttribute(out, element.Attr[i].Key, element.Attr[i].Value)
	}
	if len(element.Child) == 0 {
		return append(out, "/>\n"...)
	}
	out = append(out, ">\n"...)
	for _, token := range element.Child {
		switch child := token.(type) {
		case *etree.Element:
			out = appendElement(out, child, depth+1, r)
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
