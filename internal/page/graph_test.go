package page

import (
	"fmt"
	"strings"
	"testing"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/outline"
)

func TestCaptions(t *testing.T) {
	for name, want := range map[string]caption{
		"my_web_start_0 n1":                     {"start", "my_web", "n1", toneUp},
		"web:1_monitor_0 n_1":                   {"probe", "web:1", "n_1", toneProbe},
		"web_monitor_120000 n1":                 {"monitor 2m", "web", "n1", toneRoutine},
		"Cancel db_monitor_500 n1":              {"cancel monitor 500ms", "db", "n1", toneRoutine},
		"vm_1_migrate_to_0 n1":                  {"migrate to", "vm_1", "n1", toneMove},
		"db-clone_confirmed-post_notify_stop_0": {"notified stop", "db-clone", "", toneRoutine},
		"db-clone_promoted_0":                   {"promoted", "db-clone", "", toneRole},
		"stonith 'off' n1":                      {"fence (off)", "n1", "", toneFence},
		"stonith 'on' n1":                       {"unfence", "n1", "", toneUp},
		"do_shutdown n1":                        {"shut down", "n1", "", toneDown},
		"load_stopped_n_1 n_1":                  {"load stopped", "n_1", "", toneRoutine},
		"one-or-more:set-1":                     {"", "one-or-more:set-1", "", toneRoutine},
	} {
		if got := captionOf(name); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

// outlineOf reads the actions section of a golden file, with ; for a new line.
func outlineOf(t *testing.T, actions string) outline.Outline {
	t.Helper()
	return fixture.Must(outline.Parse(outline.Header + "\nactions:\n" + strings.ReplaceAll(actions, ";", "\n")))[0]
}

func TestStages(t *testing.T) {
	const actual = "z; b; after z; c; after b; after z; free; after c (not awaited);" +
		"p; after q; q; after p; r; after q; stuck [blocked]; after z (not awaited)"
	o := outlineOf(t, actual)
	var got []string
	for _, s := range newGraph(o, outline.Compare(outlineOf(t, actual+"; gone; after c; z; after gone; after nothing"), o)).Stages {
		title, _, _ := strings.Cut(s.Title, ":")
		for _, a := range s.Actions {
			title += " " + a.Name
		}
		got = append(got, title)
	}
	wantTexts(t, got, "Wave 1 free z", "Wave 2 b", "Wave 3 c", "Never run p q r", "Blocked stuck", "Expected, but not in the graph gone")
}

func TestWhatIsListedTwiceIsAltered(t *testing.T) {
	actual := outlineOf(t, "a; b [blocked]; after a (not awaited)")
	g := newGraph(actual, outline.Compare(outlineOf(t, "a; b [timeout=5]; after a"), actual))
	if b := g.byName["b"]; len(g.Actions) != 2 || b.Change != altered || b.Expected != "timeout=5" || len(b.Inputs) != 1 || b.Inputs[0].Change != altered {
		t.Errorf("got %+v", b)
	}
}

func TestFoldingKeepsPathsThroughProbes(t *testing.T) {
	g := newGraph(outlineOf(t, "link_start_0 n1; web_monitor_0 r1; after link_start_0 n1; web_start_0 r1; after web_monitor_0 r1"), outline.Diff{})
	p := newPicture(g.Actions, g.foldable())
	if len(p.Boxes) != 2 || len(p.Arrows) != 1 || !p.Arrows[0].Indirect || p.Arrows[0].First.Name != "link_start_0 n1" {
		t.Errorf("got %d boxes and the arrows %v", len(p.Boxes), p.Arrows)
	}
}

func TestAFencingBeforeALongChainIsNotLeftToTimeOut(t *testing.T) {
	actions := "stonith_reboot n2; web0_start_0 n1"
	for i := range 400 {
		actions += fmt.Sprintf("; web%d_start_0 n1; after web%d_start_0 n1; after stonith_reboot n2", i+1, i)
	}
	g := newGraph(outlineOf(t, actions), outline.Diff{})
	if g.draw(t.Context()); g.Whole != nil || !strings.Contains(g.Undrawn, "arrows that pass more than") {
		t.Errorf("got %q", g.Undrawn)
	}
}

func TestTooManyProbesLeaveTheFoldedPicture(t *testing.T) {
	needDot(t)
	actions := "web_start_0 n1"
	for i := range maxBoxes {
		actions += fmt.Sprintf("; web_monitor_0 n%d", i)
	}
	g := newGraph(outlineOf(t, actions), outline.Diff{})
	if g.draw(t.Context()); g.Whole != nil || !g.StartsFolded() || !strings.Contains(g.Undrawn, "cannot show the probes: the graph is too large") {
		t.Errorf("got %q", g.Undrawn)
	}
}
