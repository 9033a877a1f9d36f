package fuzz

import (
	"crypto/sha256"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/beevik/etree"
)

// FuzzTree changes the elements and attributes of CIBs, which so stay well-formed. Each
// four bytes of edits choose one change. Without validation anything can reach the scheduler.
func FuzzTree(f *testing.F) {
	inputs := mustOriginals(f)
	for i := range uint16(40) {
		f.Add(i*13, []byte("abcdefghijklmnop"[:4+i%4*4]), "0", i%4 == 0)
	}
	f.Fuzz(func(t *testing.T, original uint16, edits []byte, word string, validated bool) {
		data := damage(t, inputs, int(original), edits, word, validated)
		t.Logf("to keep this input, save it under testdata/finds:\n%s", data)
		checkPipeline(t, data)
	})
}

// TestDamageReachesTheScheduler keeps FuzzTree from testing only the loader.
func TestDamageReachesTheScheduler(t *testing.T) {
	const tries = 100
	inputs, scheduled := mustOriginals(t), 0
	for i := range tries {
		if checkPipeline(t, damage(t, inputs, i, []byte("two edits"), "x", false)) {
			scheduled++
		}
	}
	if scheduled < tries*3/4 {
		t.Errorf("only %d of %d damaged CIBs were scheduled", scheduled, tries)
	}
}

func damage(t *testing.T, inputs [][]byte, original int, edits []byte, word string, validated bool) []byte {
	const editSize, mostEdits = 4, 16
	document := etree.NewDocument()
	if err := document.ReadFromBytes(inputs[original%len(inputs)]); err != nil {
		t.Fatal(err)
	}
	for edit := range slices.Chunk(edits[:min(len(edits), editSize*mostEdits)], editSize) {
		seed := sha256.Sum256(append([]byte{byte(original), byte(original >> 8)}, edit...))
		v := vandal{Rand: rand.New(rand.NewChaCha8(seed)), root: document.Root(), inputs: inputs, word: word}
		v.change(t)
	}
	if !validated {
		document.Root().CreateAttr("validate-with", "none")
	}
	data, err := document.WriteToBytes()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

var oddValues = strings.Split("|0|1|2|3|-1|7|8|193|true|false|INFINITY|-INFINITY|2147483648|99999999999999999999|1s|P1Y|0:0|x:0|_|a_b_c|%1|.*|<&\"|"+
	"Started|Stopped|Promoted|Unpromoted|start|stop|promote|demote|monitor|migrate_to|migrate_from|notify|remote|member|ping|"+
	"notified|cancel|do_shutdown|clear_failcount|lrm_delete|running|stopped|"+
	"fence|block|standby|ignore|restart-container|unfencing|stonith|Optional|Serialize|#uname|2025-01-06", "|")

var metaAttributes = strings.Fields("remote-node container clone-max clone-min clone-node-max promoted-max promoted-node-max promotable " +
	"globally-unique notify interleave ordered collocated allow-migrate requires provides is-managed maintenance target-role " +
	"multiple-active migration-threshold failure-timeout container-attribute-target priority critical")

// vandal makes one random change to a CIB.
type vandal struct {
	*rand.Rand
	root   *etree.Element
	inputs [][]byte
	word   string
}

func pick[T any](v vandal, choices []T) T { return choices[v.IntN(len(choices))] }

func descendants(parent *etree.Element) (all []*etree.Element) {
	for _, child := range parent.ChildElements() {
		all = append(append(all, child), descendants(child)...)
	}
	return all
}

// element chooses a tag first, so that history entries do not crowd out the rest.
func (v vandal) element(root *etree.Element) *etree.Element {
	var tags []string
	byTag := map[string][]*etree.Element{}
	for _, e := range append(descendants(root), root) {
		if byTag[e.Tag] = append(byTag[e.Tag], e); len(byTag[e.Tag]) == 1 && (len(e.Attr) > 0 || e == root) {
			tags = append(tags, e.Tag)
		}
	}
	return pick(v, byTag[pick(v, tags)])
}

// value is an odd one, the fuzzer's word, or the name of something in the CIB.
func (v vandal) value() string {
	named := v.root.FindElements("./configuration//*[@id]")
	named = slices.DeleteFunc(named, func(e *etree.Element) bool {
		return !slices.Contains([]string{"node", "primitive", "group", "clone", "bundle", "template", "tag"}, e.Tag)
	})
	switch choice := v.IntN(8); {
	case choice == 0:
		return v.word
	case choice == 1:
		return v.element(v.root).SelectAttrValue("id", "")
	case choice < 5 && len(named) > 0:
		e := pick(v, named)
		return e.SelectAttrValue("uname", e.SelectAttrValue("id", "")) + pick(v, []string{"", "", "", "", ":0", ":1", "-0"})
	}
	return pick(v, oddValues)
}

func (v vandal) change(t *testing.T) {
	e := v.element(v.root)
	switch choice := v.IntN(12); {
	case choice < 4 && len(e.Attr) > 0:
		e.Attr[v.IntN(len(e.Attr))].Value = v.value()
	case choice == 4 && len(e.Attr) > 0:
		e.RemoveAttr(pick(v, e.Attr).Key)
	case choice == 5:
		v.addMetaAttribute()
	case choice == 6:
		v.graft(t)
	case e == v.root:
	case choice == 7:
		e.Parent().RemoveChild(e)
	case choice == 8:
		twin := e.Copy()
		twin.CreateAttr("id", v.value())
		e.Parent().AddChild(twin)
	case choice == 9:
		e.Tag = pick(v, e.Parent().ChildElements()).Tag
	default:
		// Most elements mean something only in a parent like their own, or in a resource.
		homes := []string{e.Parent().Tag, e.Parent().Tag, "group", "clone", "bundle", "resources", v.element(v.root).Tag}
		e.Parent().RemoveChild(e)
		v.addToAny(pick(v, homes), e)
	}
}

func (v vandal) addToAny(parentTag string, e *etree.Element) {
	if parents := v.root.FindElements(".//" + parentTag); len(parents) > 0 {
		pick(v, parents).AddChild(e)
	}
}

func (v vandal) addMetaAttribute() {
	set := etree.NewElement("meta_attributes")
	pair, name := set.CreateElement("nvpair"), pick(v, metaAttributes)
	set.CreateAttr("id", "added-"+name)
	pair.CreateAttr("id", "added-"+name+"-value")
	pair.CreateAttr("name", name)
	pair.CreateAttr("value", pick(v, []string{"true", v.value(), v.value()}))
	v.addToAny(pick(v, []string{"primitive", "primitive", "group", "clone", "bundle", "rsc_defaults"}), set)
}

// graft brings in an element of another CIB.
func (v vandal) graft(t *testing.T) {
	donor := etree.NewDocument()
	if err := donor.ReadFromBytes(pick(v, v.inputs)); err != nil {
		t.Fatal(err)
	}
	if e := v.element(donor.Root()); e != donor.Root() {
		v.addToAny(e.Parent().Tag, e)
	}
}
