package page

import (
	"slices"
	"testing"

	"example.org/pacelab/internal/diagnose/timeline"
	"example.org/pacelab/internal/fixture"
)

func TestATimelineInABrowser(t *testing.T) {
	browser := startBrowser(t)
	options := timeline.Options{Filter: timeline.Filter{Since: "2027-01-02 15:16:20Z", Until: "2027-01-02 15:16:30Z"}}
	told := fixture.Must(timeline.Read(t.Context(), []string{"../diagnose/timeline/testdata/report.tar.xz"}, options))
	b := open(browser, t, textOf(fixture.Must(Timeline(t.Context(), "report", told, false))))

	want := []string{"app", "base", "db", "fence", "fs", "mail", "node node1", "node node2", "node node3", "web"}
	if got := b.visible(".lane > text > title"); !slices.Equal(got, want) {
		t.Errorf("got the lanes %q", got)
	}
	if got := b.visible(".outcomes .badge"); len(got) != 0 {
		t.Errorf("%q show before a transition is opened", got)
	}
	b.click(".lanes a.failed circle")
	if got := b.visible(".outcomes .badge"); !slices.Equal(got, []string{"failed", "in part", "in part"}) {
		t.Errorf("the transition that failed has the outcomes %q", got)
	}
	if got := b.visible(".canvas title"); !slices.Contains(got, "fs_start_0 node2") {
		t.Errorf("its graph has %q", got)
	}
}
