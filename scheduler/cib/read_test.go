package cib_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/seeded"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
)

func testdata(name string) string {
	return string(fixture.Must(os.ReadFile(filepath.Join("testdata", name))))
}

// sample returns a CIB that uses every kind of element, with each old text replaced by a new one.
func sample(oldNew ...string) string {
	text := testdata("everything.xml")
	for i := 0; i < len(oldNew); i += 2 {
		if !strings.Contains(text, oldNew[i]) {
			panic("the sample lacks " + oldNew[i])
		}
		text = strings.Replace(text, oldNew[i], oldNew[i+1], 1)
	}
	return text
}

func parse(t testing.TB, text string) *cib.CIB {
	t.Helper()
	c, err := cib.Parse([]byte(text), "in.xml")
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func wantText(t *testing.T, c *cib.CIB, want string) {
	t.Helper()
	if diff := cmp.Diff(want, string(c.Bytes())); diff != "" {
		t.Errorf("written CIB (-want +got):\n%s", diff)
	}
}

func gzipped(text string) string {
	var packed strings.Builder
	w := fixture.Must(gzip.NewWriterLevel(&packed, gzip.BestSpeed))
	fixture.Must(io.WriteString(w, text))
	fixture.Must(0, w.Close())
	return packed.String()
}

func TestWaysOfSavingGiveOneResult(t *testing.T) {
	clean := sample()
	declared := func(label string, e encoding.Encoding) string {
		return fixture.Must(e.NewEncoder().String("<?xml version='1.0' encoding = '" + label + "'?>\n" + clean))
	}
	for name, text := range map[string]string{
		"clean":              clean,
		"BOM and CRLF":       "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                 strings.ReplaceAll(clean, "\n", "\r"),
		"one line":           strings.ReplaceAll(clean, "\n", ""),
		"blank first line":   "\n<?xml version=\"1.0\"?>\n" + clean,
		"doctype":            "<!DOCTYPE cib>\n<!-- saved by hand -->" + clean,
		"apostrophes":        strings.ReplaceAll(clean, `"`, `'`),
		"references":         sample("café", "&#99;af&#xE9;"),
		"stray text":         sample("<nodes>", "<nodes>text &amp; <![CDATA[<]]>"),
		"wrapped attribute":  sample("rack 4", "rack\r\n4"),
		"gzip":               gzipped(clean),
		"bzip2":              testdata("everything.xml.bz2"),
		"xz":                 testdata("everything.xml.xz"),
		"Latin-1":            declared("ISO-8859-1", charmap.ISO8859_1),
		"UTF-16":             declared("UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16 big-endian":  declared("UTF-16", unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"stale declaration":  declared("UTF-16", unicode.UTF8),
		"BOM over Latin-1":   declared("ISO-8859-1", unicode.UTF8BOM),
		"zstd":               testdata("everything.xml.zst"),
		"compressed twice":   gzipped(testdata("everything.xml.bz2")),
		"final NUL":          gzipped(clean + "\x00"),
		"in a tool's output": "<pacemaker-result><output>" + clean + "</output></pacemaker-result>",
		"no schema":          sample(`validate-with="pacemaker-4.0"`, `validate-with=""`),
		"schema next":        sample("pacemaker-4.0", "pacemaker-next", `with-rsc-role`, `rsc-instance="1" with-rsc-role`),
		"release 3.0.2": sample("3.20.0", "3.20.5", `<nvpair id="no-fencing" name="stonith-enabled"`,
			`<nvpair id="old" name="stonith-enabled" value="true"/><nvpair id="no-fencing" name="fencing-enabled"`),
	} {
		t.Run(name, func(t *testing.T) {
			c, err := cib.Read(strings.NewReader(text), "-")
			if err != nil {
				t.Fatal(err)
			}
			wantText(t, c, clean)
		})
	}
}

func TestConfigurationAloneIsAnIdleCluster(t *testing.T) {
	text := sample()
	c := parse(t, text[strings.Index(text, "<configuration>"):strings.Index(text, "<status>")])
	if len(c.Status.Nodes) != 2 || c.Status.Nodes[1].Controller != "online" || c.Header.HaveQuorum != "1" || c.Header.DC != "1" || len(c.Notes) != 1 {
		t.Errorf("got %+v", c)
	}
}

func doublingRules(n int) (rules string) {
	for i := range n {
		rules += fmt.Sprintf(`<rule id="r%d"><rule id-ref="r%d"/><rule id-ref="r%[2]d"/></rule>`, i, i+1)
	}
	return rules + fmt.Sprintf(`<rule id="r%d"><rule id-ref="office-hours"/></rule>`, n)
}

func TestRefusals(t *testing.T) {
	for kind, cases := range map[error]map[string]string{
		cib.ErrUnreadable: {
			"in.xml: the file is empty":                " \n",
			"in.xml:2: the file is truncated":          sample()[:160],
			"in.xml:1: the XML is quoted as in a mail": "> " + sample(),
			"this is not XML":                          "node 1: n1",
			"a file holds one document":                sample() + sample(),
			`text follows the end of <cib>`:            sample() + "junk",
			"<nodes> of line 9 is still open":          sample("</nodes>", ""),
			"has the attribute id twice":               sample(`uname="n1"`, `id="n1"`),
			"needs a value in straight quotes":         sample(`"n1"`, `“n1”`),
			"is a quote or > missing":                  sample(`"n1" id`, `"n1 id`),
			"starts no known reference":                sample("rack 4", "R&D"),
			"holds a <":                                sample("rack 4", "a<b"),
			"in.xml:27: this line has a byte":          sample("é", "\xE9"),
			`a comment cannot hold "--"`:               sample("a remark", "pcs --force"),
			`encoding "klingon" is unknown`:            `<?xml version="1.0" encoding="klingon"?><cib/>`,
			"gzip data is truncated":                   gzipped(sample())[:200],
			"past the limit of 128 MiB":                strings.Repeat(gzipped(strings.Repeat(" ", 1<<20)), 200),
			"nested deeper than the limit":             strings.Repeat("<a>", 1000),
			"past the limit of 500 attributes":         "<a" + manyAttributes(600) + "/>",
			"the comment that starts here never ends":  sample("-->", ""),
			"no valid element name":                    sample("<primitive ", "<primitive, "),
			"in.xml:1: </cib> closes nothing":          "</cib>",
			"xz data is truncated":                     testdata("everything.xml.xz")[:100],
			"bzip2 data is truncated":                  testdata("everything.xml.bz2")[:100],
			"in.xml:10: this line has a byte":          sample("rack", "\x00"),
		},
		cib.ErrInvalid: {
			"its top element is <html>":                                     "<html/>",
			`validate-with="pacemaker-4.1", which is not a schema`:          sample("pacemaker-4.0", "pacemaker-4.1"),
			"<cib> needs epoch":                                             sample(` epoch="7"`, ""),
			"duplicate id, already used by <primitive> on line 27":          sample(`id="front"`, `id="web"`),
			`rsc="wbe", but nothing has that id (did you mean "web"?)`:      sample(`rsc="web"`, `rsc="wbe"`),
			`unknown attribute scroe (did you mean "score"?)`:               sample(`score="100"`, `scroe="100"`),
			`in.xml:66: <rsc_location id="web-on-n1"> has an invalid score`: sample(`score="100"`, `score="inf"`),
			`<rsc_location id="web-on-n1"> needs node`:                      sample(`node="n1" `, ""),
			"cannot have score and kind together":                           sample(`kind="Mandatory"`, `kind="Mandatory" score="1"`),
			"must come before the rule":                                     sample(`rsc-pattern="^box"`, "", "</rsc_location>", `<resource_set id-ref="in-turn-set"/></rsc_location>`),
			"needs provider":                                                sample(`provider="pacemaker" `, ""),
			`with operation="gt" takes only start`:                          sample(`"in_range"`, `"gt"`),
			"is an element which its schema version does not allow":         sample("<clone", "<master", "</clone", "</master"),
			"refers to itself: big -> big":                                  sample(`id-ref="office-hours"`, `id-ref="big"`),
			"refers to itself: front -> back -> front":                      sample(`<obj_ref id="web"/>`, `<obj_ref id="back"/></tag><tag id="back"><obj_ref id="front"/>`),
			"refers to itself: in-turn-set -> in-turn-set":                  sample("pacemaker-4.0", "none", `sequential="true"`, `id-ref="in-turn-set"`),
			"expands past the limit":                                        sample(`<rule id-ref="office-hours"/>`, doublingRules(60)),
			"sets clone-max past the limit":                                 sample(`"clone-max" value="2"`, `"clone-max" value="99999999999"`),
			`<bundle id="box"> has 5000 replicas`:                           sample(`replicas="2"`, `replicas="5000"`),
			"takes the cluster past the limit":                              sample(`"clone-max" value="2"`, `"clone-max" value="10000"`, `<group id="stack">`, `<group id="stack">`+primitives(30)),
			"an invalid score, which must be an integer":                    sample("pacemaker-4.0", "pacemaker-1.2", `score="100"`, `score="1.5"`),
		},
	} {
		for message, text := range cases {
			if _, err := cib.Parse([]byte(text), "in.xml"); !errors.Is(err, kind) || !strings.Contains(err.Error(), message) {
				t.Errorf("got %v, want an %v with %q", err, kind, message)
			}
		}
	}
}

func TestNoErrorQuotesAValue(t *testing.T) {
	pieces := rapid.SliceOfN(rapid.SampledFrom([]string{"secret", `"`, `'`, " ", "=", "<", ">", "/", "&", ";", "<!--", "\n"}), 1, 9)
	seeded.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom([]string{`name="fake"`, `name="fake`, `name=fake"`}).Draw(t, "name")
		password := strings.Join(pieces.Draw(t, "password"), "")
		_, err := cib.Parse([]byte(sample(`name="fake" value="`, name+` value="`+password)), "in.xml")
		if err != nil && strings.Contains(err.Error(), "secret") {
			t.Fatal(err)
		}
	})
}

func manyAttributes(n int) (text string) {
	for i := range n {
		text += fmt.Sprintf(` a%d=""`, i)
	}
	return text
}

func primitives(n int) (text string) {
	for i := range n {
		text += fmt.Sprintf(`<primitive id="p%d" template="dummy"/>`, i)
	}
	return text
}

func TestMissingFile(t *testing.T) {
	if _, err := cib.Load("absent.xml"); !errors.Is(err, cib.ErrUnreadable) || !errors.Is(err, os.ErrNotExist) || strings.Count(err.Error(), "absent.xml") != 1 {
		t.Errorf("got %v", err)
	}
}

// ownInputs are real problems, rebuilt as small clusters.
const ownInputs = "../../harness/why/testdata/*.xml"

func TestInputsSurviveEncoding(t *testing.T) {
	for _, path := range append(fixture.Files(t, ownInputs), fixture.Files(t, "testdata/*.xml")...) {
		for _, r := range []release.Release{{}, release.MustParse("2.1.8")} {
			c := fixture.Must(cib.Loader{Release: r}.Load(path))
			unedited := c.Bytes()
			c.Clone()
			c.Edit()
			if err := c.Validate(); err != nil || !bytes.Equal(c.Bytes(), unedited) {
				t.Errorf("%s as %s: changed by an empty edit, or invalid: %v\n%s", path, r, err, cmp.Diff(string(unedited), string(c.Bytes())))
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, name := range []string{"everything.xml", "schema-1.2.xml", "schema-3.9.xml"} {
		f.Add([]byte(testdata(name)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := cib.Parse(data, "in.xml")
		if err != nil {
			if errors.Is(err, cib.ErrUnreadable) == errors.Is(err, cib.ErrInvalid) {
				t.Fatalf("untyped error %v", err)
			}
			return
		}
		written := string(c.Bytes())
		wantText(t, parse(t, written), written)
	})
}

func BenchmarkLoadSuite(b *testing.B) {
	paths := fixture.Files(b, ownInputs)
	for b.Loop() {
		for _, path := range paths {
			fixture.Must(cib.Load(path))
		}
	}
}

func BenchmarkLargeStatus(b *testing.B) {
	c := parse(b, sample())
	for i := range 22_000 {
		id := fmt.Sprint("resource", i)
		key := "4:12:0:6d0c2f2e-5d5e-4a42-9d4e-0f1d9f3f8a11"
		c.Status.Nodes[0].Resources = append(c.Status.Nodes[0].Resources, &cib.ResourceHistory{ID: id, Entries: []*cib.HistoryEntry{{
			ID: id + "_last_0", Key: id + "_start_0", Operation: "start", FeatureSet: "3.20.0", TransitionKey: key, TransitionMagic: "0:0;" + key,
			OnNode: "n1", CallID: "4", Code: "0", Status: "0", Interval: "0", LastChange: "1750000000", Digest: "f2317cad3d54cec5d7d7aa7d0bf35cf8",
		}}})
	}
	text := c.Bytes()
	loaded := fixture.Must(cib.Parse(text, ""))
	for name, work := range map[string]func(){
		"parse":      func() { fixture.Must(cib.Parse(text, "")) },
		"write new":  func() { c.Bytes() },
		"write back": func() { loaded.Bytes() },
		"clone":      func() { loaded.Clone() },
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				work()
			}
		})
	}
}
