package xmltree

import (
	"os"
	"testing"

	"github.com/beevik/etree"

	"example.org/pacelab/internal/fixture"
)

func TestADocumentIsTheOneThatEtreeReads(t *testing.T) {
	text := string(fixture.Must(os.ReadFile("../../testdata/everything.xml")))
	ours, theirs := fixture.Must(Parse(text)), etree.NewDocument()
	fixture.Check(t, theirs.ReadFromString(text))
	if got, want := ours.FindElement("//nvpair[@name='fake']/../..").GetPath(), "/cib/configuration/resources/primitive"; got != want {
		t.Errorf("got the path %s, want %s", got, want)
	}
	ours.Indent(2)
	theirs.Indent(2)
	if got, want := fixture.Must(ours.WriteToString()), fixture.Must(theirs.WriteToString()); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
