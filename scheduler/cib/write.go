package cib

import (
	"bytes"
	"io"
	"io/fs"

	"github.com/beevik/etree"

	"example.org/pacelab/internal/atomicfile"
	"example.org/pacelab/scheduler/cib/internal/xmltree"
	"example.org/pacelab/scheduler/release"
)

func (c *CIB) bind(root codec) {
	c.bindUpToStatus(root)
	root.child("status", true, c.Status.bind)
}

func (c *CIB) bindUpToStatus(root codec) {
	c.Header.bind(root)
	if !root.encoding || c.configuration.edited || xmltree.Child(root.element, "configuration") == nil {
		root.child("configuration", true, c.configuration.bind)
	}
}

// Write writes the CIB as Pacemaker would. Whatever the source held besides
// the typed values is kept, except inside what has been removed or moved.
func (c *CIB) Write(w io.Writer) error { return c.writeAs(w, c.Release) }

// Bytes returns what Write writes.
func (c *CIB) Bytes() []byte { return c.format(c.Release) }

func (c *CIB) format(r release.Release) []byte {
	var text bytes.Buffer
	_ = c.writeAs(&text, r) // A buffer takes all.
	return text.Bytes()
}

func (c *CIB) writeAs(w io.Writer, r release.Release) error {
	if c.source != nil {
		c.fillSource()
		return xmltree.Write(w, encode("cib", c.source, c.bind), nil, r)
	}
	// With no source to lay them over, histories need not all be a tree at once.
	root, fillings := encode("cib", nil, c.withoutHistories().bind), map[*etree.Element]xmltree.Filling{}
	nodes := c.Status.Nodes
	for state := range xmltree.Children(xmltree.Child(root, "status")) {
		if len(nodes) > 0 && len(nodes[0].Resources) > 0 {
			fillings[historyElement(state)] = fillingOf(nodes[0].Resources)
		}
		nodes = nodes[min(1, len(nodes)):]
	}
	return xmltree.Write(w, root, fillings, r)
}

// withoutHistories returns a CIB that shares all else with c, and is only for encoding.
func (c *CIB) withoutHistories() *CIB {
	rest := *c
	rest.Status.Nodes = copyEach(c.Status.Nodes)
	for _, node := range rest.Status.Nodes {
		node.HasResources, node.Resources = node.HasResources || len(node.Resources) > 0, nil
	}
	return &rest
}

// fillingOf encodes one history after another in the same memory.
func fillingOf(histories []*ResourceHistory) xmltree.Filling {
	return func(yield func(*etree.Element) bool) {
		var bare ResourceHistory
		parent, entries := &etree.Element{Tag: resourceHistoryTag}, []*etree.Element(nil)
		for _, history := range histories {
			bare = *history
			bare.Entries = nil
			encodeAgain(parent, bare.bind)
			for i, entry := range history.Entries {
				if i == len(entries) {
					entries = append(entries, &etree.Element{Tag: entryTag})
				}
				parent.Child = append(parent.Child, encodeAgain(entries[i], entry.bind))
			}
			if !yield(parent) {
				return
			}
		}
	}
}

// Save replaces a file atomically. A CIB can hold passwords, so the file is
// no more readable than the one loaded, and private if there was none.
func (c *CIB) Save(path string) error { return atomicfile.WriteFrom(path, c.permissions, c.Write) }

// Permissions returns the most that a file which repeats the CIB's values should have.
func (c *CIB) Permissions() fs.FileMode { return c.permissions }
