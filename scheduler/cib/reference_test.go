package cib_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/beevik/etree"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/cib"
)

var (
	damagedCopies = flag.Int("damaged", 25, "how many damaged CIBs to compare with the reference")
	damageSeed    = flag.Uint64("damage-seed", 1, "the seed of that damage")
)

// damage makes one mistake in a document, and says what it was.
func damage(random *rand.Rand, document *etree.Document) string {
	// Choosing the kind of element first gives rare kinds their turn.
	byTag := map[string][]*etree.Element{}
	var tags []string
	for _, element := range document.FindElements("/cib/configuration//*") {
		if byTag[element.Tag] = append(byTag[element.Tag], element); len(byTag[element.Tag]) == 1 {
			tags = append(tags, element.Tag)
		}
	}
	pick := func() *etree.Element {
		elements := byTag[tags[random.IntN(len(tags))]]
		return elements[random.IntN(len(elements))]
	}
	element, other := pick(), pick()
	where := fmt.Sprintf("<%s id=%q>", element.Tag, element.SelectAttrValue("id", ""))
	words := []string{"", "0", "-1", "1.5", "yes", "true", "INFINITY", "inf", "Master", "promote", "a b", "a:b", "10", other.SelectAttrValue("id", "x")}
	switch choice := random.IntN(9); {
	case choice < 2 && len(element.Attr) > 0:
		name := element.Attr[random.IntN(len(element.Attr))].Key
		element.RemoveAttr(name)
		return "removed " + name + " of " + where
	case choice < 5 && len(element.Attr) > 0:
		changed := element.CreateAttr(element.Attr[random.IntN(len(element.Attr))].Key, words[random.IntN(len(words))])
		return fmt.Sprintf("set %s=%q on %s", changed.Key, changed.Value, where)
	case choice < 7 && len(other.Attr) > 0:
		added := other.Attr[random.IntN(len(other.Attr))]
		element.CreateAttr(added.Key, added.Value)
		return fmt.Sprintf("added %s=%q to %s", added.Key, added.Value, where)
	case choice == 7:
		added := other.Copy()
		for _, part := range append(added.FindElements(".//*"), added) {
			if id := part.SelectAttr("id"); id != nil && part.Tag != "resource_ref" {
				id.Value += "-copy"
			}
		}
		parent := []*etree.Element{element, other.Parent()}[random.IntN(2)]
		parent.AddChild(added)
		return fmt.Sprintf("added <%s> to <%s>", added.Tag, parent.Tag)
	}
	element.Parent().RemoveChild(element)
	return "removed " + where
}

func TestDamagedCIBsAreJudgedAsByTheReference(t *testing.T) {
	const exitInvalid = 78
	program := fixture.Reference(t, "crm_simulate")
	paths := fixture.Files(t, ownInputs)
	random, damaged, refused := rand.New(rand.NewPCG(*damageSeed, 0)), filepath.Join(t.TempDir(), "damaged.xml"), 0
	for i := range *damagedCopies {
		path, document := paths[random.IntN(len(paths))], etree.NewDocument()
		switch {
		case i%2 == 0:
			path = "testdata/everything.xml"
		case i%8 == 1:
			path = "testdata/schema-1.2.xml"
		case i%8 == 5:
			path = "testdata/schema-3.9.xml"
		}
		fixture.Must(0, document.ReadFromFile(path))
		if i%10 == 0 {
			document.Root().CreateAttr("validate-with", "pacemaker-3.10")
		}
		mistake := damage(random, document)
		fixture.Must(0, document.WriteToFile(damaged))

		output, err := exec.Command(program, "-Q", "-x", damaged).CombinedOutput()
		exit, failed := errors.AsType[*exec.ExitError](err)
		if failed && exit.ExitCode() != exitInvalid {
			continue // the reference crashed after validating
		}
		_, err = cib.Load(damaged)
		if err != nil {
			refused++
		}
		if (err != nil) != failed && (err == nil || !strings.Contains(err.Error(), "refers to itself")) {
			t.Errorf("%s, %s:\nwe say %v\nthe reference says %.400s", path, mistake, err, output)
		}
	}
	t.Logf("refused %d of %d", refused, *damagedCopies)
}
