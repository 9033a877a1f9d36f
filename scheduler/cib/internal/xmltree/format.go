package xmltree

import (
	"io"
	"iter"

	"github.com/beevik/etree"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/release"
)

// A Filling gives an empty element children that are made one at a time, as it is written.
// It may use the memory of each again for the next.
type Filling = iter.Seq[*etree.Element]

// Write writes a tree in the text format of some release of Pacemaker.
func Write(w io.Writer, root *etree.Element, fillings map[*etree.Element]Filling, r release.Release) error {
	f := &formatter{dialect: value.In(r), fillings: fillings, w: w}
	f.flush(f.append(nil, root, 0))
	return f.err
}

type formatter struct {
	dialect  *value.Dialect
	fillings map[*etree.Element]Filling
	w        io.Writer
	err      error
}

func (f *formatter) flush(out []byte) (emptied []byte) {
	if f.err == nil {
		_, f.err = f.w.Write(out)
	}
	return out[:0]
}

func (f *formatter) append(out []byte, element *etree.Element, depth int) []byte {
	const worthAWrite = 128 << 10
	if len(out) > worthAWrite {
		out = f.flush(out)
	}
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

func (f *formatter) appendFilling(out []byte, filling Filling, depth int) []byte {
	for child := range filling {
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
