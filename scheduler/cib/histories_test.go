package cib

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"example.org/pacelab/internal/seeded"
	"example.org/pacelab/scheduler/cib/internal/xmltree"
)

// reading is all that can be seen of a file that was read.
type reading struct {
	Status           Status
	Written, Refusal string
}

func readingOf(c *CIB, err error) reading {
	if err != nil {
		return reading{Refusal: err.Error()}
	}
	return reading{Status: c.Status, Written: string(c.Clone().Bytes())}
}

func withStatus(status string) string {
	return `<cib validate-with="pacemaker-4.0" epoch="1" num_updates="0" admin_epoch="0">
		<configuration><crm_config/><nodes/><resources/><constraints/></configuration><status>` + status + "</status></cib>"
}

func nodeWith(history string) string {
	return `<node_state id="1"><lrm id="1"><lrm_resources>` + history + "</lrm_resources></lrm></node_state>\n"
}

const resourceHistory = `<lrm_resource id="a" custom="kept"><lrm_rsc_op id="a_last_0" exit-reason="a &lt;` + "\n" + `b" call-id="2"/></lrm_resource>` + "\n"

func TestReadingHistoryApartChangesNothing(t *testing.T) {
	inHistory := rapid.SampledFrom([]string{
		resourceHistory, resourceHistory, resourceHistory, `<lrm_resource call-id="1" id="b"/>`, "<other/>", "<!-- a note -->", " text &amp; ",
		`<lrm_resource id="large" filler="` + strings.Repeat("x", 100<<10) + `"/>`,
		"<!-- </lrm_resources> -->", "<!-- </lrm_resource> -->", "<lrm_resource><lrm_resource></lrm_resource></lrm_resource>", "<![CDATA[</lrm_resources>]]>", "<?target </lrm_resources> ?>", "<lrm_resources></lrm_resources>",
	})
	node := rapid.Custom(func(t *rapid.T) string {
		return nodeWith(strings.Join(rapid.SliceOfN(inHistory, 0, 3).Draw(t, "history"), ""))
	})
	inStatus := rapid.OneOf(node, node, node, rapid.SampledFrom([]string{
		`<node_state id="2"/>`, "<tickets/>", "<!-- " + nodeWith(resourceHistory) + " -->", "<deeper>" + nodeWith(resourceHistory) + "</deeper>",
	}))
	faults := rapid.SampledFrom([]string{"<a b=c/>", "<a>", "</a>", "<!--", "&", "<a b='", `<a b="" b=""/>`, "\x01", "<a"})
	seeded.Check(t, func(t *rapid.T) {
		text := withStatus(strings.Join(rapid.SliceOfN(inStatus, 1, 4).Draw(t, "status"), ""))
		if rapid.IntRange(0, 2).Draw(t, "faulty") == 0 {
			mark := rapid.SampledFrom([]string{"</lrm_resources>", "<lrm_resource ", "<lrm_rsc_op ", "</status>"}).Draw(t, "before")
			text = strings.Replace(text, mark, faults.Draw(t, "fault")+mark, 1)
		}
		if diff := cmp.Diff(readingOf(Loader{}.interpret(text, nil, "file")), readingOf(Parse([]byte(text), "file"))); diff != "" {
			t.Fatalf("- read whole, + read apart:\n%.2000s", diff)
		}
	})
}

func TestOrdinaryHistoryIsReadApart(t *testing.T) {
	rest, holes := xmltree.Cut(withStatus(strings.Repeat(nodeWith(resourceHistory+"<!-- a note -->"+resourceHistory), 3)), historyTag)
	c, err := Loader{}.interpret(rest, holes, "file")
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(strings.Contains(rest, "lrm_rsc_op"), len(holes), len(c.Status.Nodes[2].Resources))
	if want := "false 3 2"; got != want {
		t.Errorf("history left in the text, holes, and resources on the last node: got %s, want %s", got, want)
	}
}
