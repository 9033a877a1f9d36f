package xmltree

import (
	"iter"

	"github.com/beevik/etree"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/release"
)

// A Filling gives an empty element children that are made one at a time, as it is formatted.
type Filling struct {
	// Children may use the memory of each element again for the next.
	Children iter.Seq[*etree.Element]
	// Size is a generous guess at the length of their text.
	Size int
}

// Format returns a tree in the text format of some release of Pacemaker.
func Format(root *etree.Element, fillings map[*etree.Element]Filling, r release.Release) []byte {
	size := sizeOf(root, 0)
	for _, filling := range fillings {
		size += filling.Size
	}
	return formatter{value.In(r), fillings}.append(make([]byte, 0, size), root, 0)
}

type formatter struct {
	dialect  *value.Dialect
	fillings map[*etree.Element]Filling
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

func (f formatter) append(out []byte, element *etree.Element, depth int) []byte {
	out = append(append(indent(out, depth), '<'), element.Tag...)
	for i := range element.Attr {
		out = f.dialect.AppendAttribute(out, element.Attr[i].Key, element.Attr[i].Value)
	}
	filling, isFilled := f.fillings[element]
	if len(element.Child) == 0 && !isFilled {
		return append(out, "/>\n"...)
	}
	out = append(out, ">\n"...)
	if isFilled {
		out = f.appendFilling(out, filling, depth+1)
	}
	for _, token := range element.Child {
		switch child := token.(type) {
		case *etree.Element:
			out = f.append(out, child, depth+1)
		case *etree.Comment:
			out = append(append(append(indent(out, depth+1), "<!--"...), child.Data...), "-->\n"...)
		}
	}
	return append(append(append(indent(out, depth), "</"...), element.Tag...), ">\n"...)
}

func (f formatter) appendFilling(out []byte, filling Filling, depth int) []byte {
	f.fillings = nil
	for child := range filling.Children {
		out = f.append(out, child, depth)
	}
	return out
}

func indent(out []byte, depth int) []byte {
	for range depth {
		out = append(out, ' ', ' ')
	}
	return out
}
