package xmltree

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.org/pacelab/internal/seeded"
)

// outcome is all that can be seen of a parse: the tree and the line of its last node, or the error and its line.
func outcome(text string, cores int) string {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	document, err := Parse([]byte(text))
	if err != nil {
		return fmt.Sprintf("%#v", err)
	}
	return fmt.Sprint(string(Format(document.Root)), document.Line(document.starts[len(document.starts)-1].element))
}

func TestParsingAheadChangesNothing(t *testing.T) {
	filler := strings.Repeat("x", 100<<10)
	node := `<node_state id="a"><lrm note="` + filler + `"/></node_state>` + "\n"
	pieces := []string{
		node, node, node, node, node, node,
		"<!-- " + node + " -->", "<![CDATA[" + node + "]]>", "<deeper>" + node + "</deeper>", "<tickets/>", "</status><status>",
	}
	faults := []string{"", "", "", "<node_state id=a/>", "<node_state id='a'>", "</lrm>", "<!--", "&"}
	seeded.Check(t, func(t *rapid.T) {
		body := rapid.SliceOfN(rapid.SampledFrom(pieces), 8, 12).Draw(t, "pieces")
		body[rapid.IntRange(0, len(body)-1).Draw(t, "place")] += rapid.SampledFrom(faults).Draw(t, "fault")
		text := "<cib><status>" + strings.Join(body, "") + "</status></cib>"
		if alone, together := outcome(text, 1), outcome(text, 4); alone != together {
			t.Fatalf("on one core: %.200s\non four: %.200s", alone, together)
		}
	})
}
