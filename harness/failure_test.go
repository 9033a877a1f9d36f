package harness

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"example.org/pacelab/internal/fixture"
)

// failingFolder has a scenario, named for its class, for each way to fail on our own scheduler.
func failingFolder(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	changes := map[Class]string{
		ScoresDiffer:    "pcs constraint location web prefers n1=5",
		BadGoldenFile:   "transition unheard-of\n" + opening,
		GraphDiffers:    "pcs resource update web op start timeout=1",
		DecisionsDiffer: "pcs resource create more ocf:pacemaker:Dummy",
		ClaimFails:      "pcs resource disable web",
		Unsettled:       "settle within 0",
		BadTest:         "node stop n3",
	}
	for class := range changes {
		fixture.Write(t, string(class)+".txtar", story)
	}
	expectRun(t, ".", Options{Update: true}, 0)
	for class, change := range changes {
		fixture.Write(t, string(class)+".txtar", strings.Replace(story, "transition", change+"\ntransition", 1))
	}
}

func TestOverviewSortsFailuresByClass(t *testing.T) {
	failingFolder(t)
	var want string
	for _, c := range classes {
		if _, err := os.Stat(string(c.class) + ".txtar"); err == nil {
			want += fmt.Sprintf("\n%s (1):\n  %s\n", c.heading, c.class)
		}
	}
	report := expectRun(t, ".", Options{}, 7)
	if got := report.Overview(); got != want+"\n" {
		t.Error(got)
	}
	if text := fixture.Must(json.Marshal(report)); !strings.Contains(string(text), `"diffs":[{"scores":[{`) || !strings.Contains(string(text), `"class":"scores"`) {
		t.Errorf("%s", text)
	}
}

func TestKnownFailures(t *testing.T) {
	failingFolder(t)
	fixture.Write(t, "my test.txtar", opening+"settle\nexpect start web\n")
	const list = "\ufeff# Kept as it is.\r\n\r\nscores\tit's harmless\r\ngraph: scores: was milder\r\n'my test'  mended since\r\nelsewhere  of another run"
	known, err := ParseKnown([]byte(list))
	fixture.Check(t, err)
	report := expectRun(t, ".", Options{Known: known}, 6,
		"FAIL graph", `known failure of the class "scores", but now of the class "graph"`, "FIXED my test", "(mended since)", "known scores: it's harmless")
	if !strings.HasPrefix(report.String(), "1 passed, 6 failed, 1 known to fail, 1 no longer failing") {
		t.Error(report)
	}

	updated, err := report.UpdateKnown([]byte(list))
	fixture.Check(t, err)
	const want = "# Kept as it is.\n\nscores\tit's harmless\ngraph  graph: was milder\nelsewhere  of another run\n" +
		`claim  claim: fails at "expect start web on n1"` + "\n"
	if !strings.HasPrefix(string(updated), want) {
		t.Errorf("%s", updated)
	}
	if report = expectRun(t, ".", Options{Known: fixture.Must(ParseKnown(updated))}, 0); report.Known != 7 || report.Fixed != 0 {
		t.Error(report)
	}

	for text, want := range map[string]string{"a x\n\na y\n": "line 3: a is listed twice", "'a x\n": "line 1: the quote"} {
		if _, err := ParseKnown([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestOnlyFailedStepsKeepTheirOutcomes(t *testing.T) {
	t.Chdir(t.TempDir())
	fixture.Write(t, "a.txtar", opening+"settle\nexpect start web\nsettle\nexpect stop web\n")
	result := expectRun(t, ".", Options{}, 1).Results[0]
	if result.Steps[0].Outcome != nil || result.Steps[1].Outcome == nil || result.Steps[1].Outcome != result.Failures[0].Outcome {
		t.Errorf("%+v", result)
	}
}

func TestAFailureGivesTheOpeningCommentWithoutValues(t *testing.T) {
	t.Chdir(t.TempDir())
	const comment = "\n# With on-fail=block, and key=s3cret as well, it stays.\n# It had key='two s3cret' once.\n#pcs resource update web key=a s3cret\n\n# No more.\n"
	fixture.Write(t, "a.txtar", comment+opening+"settle\nexpect idle\n")
	want := []string{"# With on-fail=block, and key=… as well, it stays.", "# It had key=…", "#pcs resource update web key=…"}
	if got := expectRun(t, ".", Options{}, 1).Results[0].Comment; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
