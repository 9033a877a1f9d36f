package cib

import (
	"testing"

	"github.com/beevik/etree"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/cib/internal/xmltree"
	"example.org/pacelab/scheduler/release"
)

// Upgrades move elements about, and the history is put in later.
func TestASourceStaysAProperTree(t *testing.T) {
	for _, file := range []string{"everything.xml", "schema-1.2.xml", "schema-3.9.xml"} {
		for _, r := range release.Known() {
			c := fixture.Must(Loader{Release: r}.Load("testdata/" + file))
			c.Bytes()
			xmltree.Walk(c.source, func(parent *etree.Element) {
				for i, child := range parent.Child {
					if child.Parent() != parent || child.Index() != i {
						t.Errorf("%s as %s: child %d of %s does not know its place", file, r, i, parent.GetPath())
					}
				}
			})
		}
	}
}
