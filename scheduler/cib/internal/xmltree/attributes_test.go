package xmltree

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.org/pacelab/internal/seeded"
	"example.org/pacelab/scheduler/release"
)

// lastChild returns the last child of a document's root as text, or the error.
func lastChild(children ...string) string {
	document, err := Parse("<root>" + strings.Join(children, "") + "</root>")
	if err != nil {
		return err.Error()
	}
	elements := document.Root().ChildElements()
	var text strings.Builder
	if err := Write(&text, elements[len(elements)-1], nil, release.Release{}); err != nil {
		return err.Error()
	}
	return text.String()
}

func TestATagReadsAlikeWhateverCameBefore(t *testing.T) {
	sound := []string{` a="1"`, ` a="12"`, ` a='1'`, ` ab="1"`, ` b="x&amp;y"`, "\n c = \"\t\"", ` d=""`}
	faulty := []string{`a="1"`, ` a=1`, ` 1="1"`, ` b="<"`, ` b="&"`}
	nameOf := func(attribute string) string { return strings.Fields(strings.Split(attribute, "=")[0])[0] }
	seeded.Check(t, func(t *rapid.T) {
		earlier := rapid.SliceOfDistinct(rapid.SampledFrom(sound), nameOf).Draw(t, "earlier")
		repeated := earlier[:rapid.IntRange(0, len(earlier)).Draw(t, "repeated")]
		others := rapid.SliceOfN(rapid.SampledFrom(append(sound, faulty...)), 0, 3).Draw(t, "others")
		tag := "<e " + strings.TrimLeft(strings.Join(repeated, "")+strings.Join(others, ""), " ") + "/>"
		if alone, after := lastChild(tag), lastChild("<e"+strings.Join(earlier, "")+"/>", tag); alone != after {
			t.Fatalf("alone: %s\nafter another: %s", alone, after)
		}
	})
}
