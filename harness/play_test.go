package harness

import (
	"strings"
	"testing"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/release"
)

func TestPlay(t *testing.T) {
	const text = "release 2.1.9\n" + opening + "settle first\nexpect stop nosuch\nnode stop n1\nsettle leave\n[2.1] pcs resource disable web\n"
	newer := release.MustParse("3.0.1")
	for _, test := range []struct {
		text, step string
		as         *release.Release
		want       string
	}{
		{text, "first", nil, "2.1.9 Start web ( n1 )"},
		{text, "leave", nil, "2.1.9 Move web ( n1 -> n2 )"},
		{text, "", nil, "2.1.9 Stop web ( n2 )"},
		{text, "", &newer, "3.0.1."},
		{text, "leve", nil, `a.txtar has no step "leve" (did you mean "leave"?); it has first, leave`},
		{text + "node stop n3\n", "leave", nil, "Move web"},
		{text + "node stop n3\n", "", nil, "a.txtar:10: there is no node n3"},
		{opening + "settle within 0\n", "", nil, "3.0.0."},
		{opening + "pcs resource update web op monitor timeout=s3cret\n", "", nil, "…"},
		{"load ../a.xml", "", nil, "refused"},
		{"# nothing\n", "", nil, "no cluster or load line"},
	} {
		var got string
		if document, err := Play(t.Context(), "a.txtar", []byte(test.text), test.as).CIB(test.step); err != nil {
			got = err.Error()
		} else {
			got = document.Release.String()
			for _, decision := range fixture.Must(engine.Builtin{}.Schedule(t.Context(), document)).Decisions {
				got += " " + decision.String()
			}
		}
		if !strings.Contains(got+".", test.want) {
			t.Errorf("step %q of\n%s\ngives %q, want %q", test.step, test.text, got, test.want)
		}
	}
}
