package harness

import (
	"context"
	"encoding/xml"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

const (
	opening = "cluster n1 n2\npcs property set stonith-enabled=false\npcs resource create web ocf:pacemaker:Dummy passwd=hunter2\n"
	story   = opening + "transition first\nexpect start web on n1\n"
	lonely  = `<configuration><crm_config/><nodes><node id="1" uname="n1"/></nodes><resources/><constraints/></configuration>`

	storyFile   = "scenarios/topic/story.txtar"
	storyGolden = "testdata/golden/topic/story/first.golden"
)

// expectRun checks how many tests fail, and that the output holds each of some phrases, in order.
func expectRun(t *testing.T, path string, options Options, failures int, phrases ...string) *Report {
	t.Helper()
	report, err := Run(t.Context(), []string{path}, options)
	fixture.Check(t, err)
	var output string
	for _, result := range report.Results {
		output += filepath.ToSlash(result.Text(false))
	}
	if report.Failed != failures {
		t.Fatalf("%d failed, want %d:\n%s", report.Failed, failures, output)
	}
	rest := output
	for _, phrase := range phrases {
		var found bool
		if _, rest, found = strings.Cut(rest, phrase); !found {
			t.Fatalf("no %q in its place in:\n%s", phrase, output)
		}
	}
	return report
}

// project makes a folder with one passing scenario the working directory.
func project(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	fixture.Write(t, "my café/"+storyFile, story)
	t.Chdir("my café")
	expectRun(t, "scenarios", Options{}, 1, storyFile+":4: transition first", storyGolden+" is missing", "--update")
	expectRun(t, "scenarios", Options{Update: true}, 0, "wrote "+storyGolden)
}

func TestGoldenFiles(t *testing.T) {
	project(t)
	golden := fixture.Read(t, storyGolden)
	if strings.Contains(golden, "hunter2") {
		t.Error("a parameter's value is in the golden file")
	}
	if report := expectRun(t, ".", Options{Update: true}, 0); report.Results[0].Written != nil {
		t.Error("an update rewrote a file that was right")
	}

	fixture.Write(t, storyFile, strings.Replace(story, "transition", "pcs constraint location web prefers n2=5\ntransition", 1))
	report := expectRun(t, "scenarios", Options{}, 1, "- Start web ( n1 )", "+ Start web ( n2 )", "edges:", "web (primitive) on n2: 0 -> 5",
		":6: expect start web on n1", "Start web ( n2 )")
	if f := report.Results[0].Failures[0]; f.Golden != golden || f.Class != DecisionsDiffer || f.Outcome == nil {
		t.Errorf("the failure lacks its data: %+v", f)
	}
	if expectRun(t, "scenarios", Options{Update: true}, 1); fixture.Read(t, storyGolden) != golden {
		t.Error("an update took the result of a failed scenario")
	}

	fixture.Write(t, storyFile, strings.Replace(story, "first", "second", 1))
	expectRun(t, "scenarios", Options{}, 1, "second.golden is missing", "first.golden belongs to no step")
	expectRun(t, "scenarios", Options{Update: true}, 0, "wrote", "removed "+storyGolden)
}

func TestGoldenFilesOfARemovedScenario(t *testing.T) {
	project(t)
	const foreign = "testdata/golden/parser/tree.golden"
	fixture.Write(t, foreign, "another test's")
	fixture.Check(t, os.Rename(storyFile, "scenarios/topic/tale.txtar"))
	expectRun(t, "scenarios/topic/tale.txtar", Options{Update: true}, 0)
	expectRun(t, "scenarios", Options{Match: regexp.MustCompile("tale")}, 0)
	for _, path := range []string{".", "scenarios", "scenarios/topic"} {
		expectRun(t, path, Options{}, 1, "FAIL topic/story", storyGolden)
	}
	expectRun(t, "scenarios", Options{Update: true}, 0, "removed "+storyGolden)
	expectRun(t, "scenarios", Options{}, 0)
	fixture.Read(t, foreign)
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	project(t)
	golden := fixture.Read(t, storyGolden)
	for name, save := range map[string]func(string) string{
		"CRLF":             func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"CR":               func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"BOM":              func(s string) string { return "\ufeff" + s },
		"no final newline": strings.TrimSpace,
		"trailing spaces":  func(s string) string { return strings.ReplaceAll(s, "\n", " \t\n") },
		"UTF-16": func(s string) string {
			s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
			return s
		},
	} {
		t.Run(name, func(t *testing.T) {
			fixture.Write(t, storyFile, save(strings.Replace(story, " passwd", " \\\n  passwd", 1)+"load a\n-- a --\n"+lonely))
			fixture.Write(t, storyGolden, save(golden))
			expectRun(t, "scenarios", Options{}, 0)
		})
	}
}

func TestTestdataIsFoundFromAnywhere(t *testing.T) {
	project(t)
	t.Chdir("scenarios/topic")
	for _, path := range []string{".", "..", "../..", "story.txtar"} {
		if name := expectRun(t, path, Options{}, 0).Results[0].Name; name != "topic/story" {
			t.Errorf("%s: the scenario is called %s", path, name)
		}
	}
}

func TestNothingInAFolderIsPassedOverSilently(t *testing.T) {
	project(t)
	fixture.Write(t, "elsewhere/linked.txtar", opening+"settle\nexpect stop web\n")
	fixture.Write(t, "scenarios/mailed.txtar.txt", story)
	fixture.Write(t, "scenarios/cts/xml/a.xml", "")
	fixture.Write(t, "scenarios/cts/exp/a.exp", "")
	for link, target := range map[string]string{"more": "../elsewhere", "again": "topic", "topic/circle": "..", "gone": "nowhere"} {
		if err := os.Symlink(target, filepath.Join("scenarios", link)); err != nil {
			t.Skip(err)
		}
	}
	report := expectRun(t, "scenarios", Options{}, 1, "FAIL more/linked", "skip scenarios/cts", "skip scenarios/gone", "skip scenarios/mailed.txtar.txt")
	if len(report.Results) != 5 || report.Results[0].Name != "topic/story" {
		t.Error(report.Results)
	}
}

func TestGoldieCannotBeMadeToWrite(t *testing.T) {
	project(t)
	golden := fixture.Read(t, storyGolden)
	fixture.Write(t, storyFile, strings.Replace(story, "transition", "pcs constraint location web prefers n1=5\ntransition", 1))
	// GOLDIE_UPDATE and GOLDIE_CLEAN set these when the program starts.
	for _, name := range []string{"update", "clean"} {
		option := flag.Lookup(name).Value
		defer func(before string) { fixture.Check(t, option.Set(before)) }(option.String())
		fixture.Check(t, option.Set("true"))
	}
	if expectRun(t, "scenarios", Options{}, 1, "on n1: 0 -> 5"); fixture.Read(t, storyGolden) != golden {
		t.Error("the golden file was rewritten")
	}
}

func TestLoad(t *testing.T) {
	t.Chdir(t.TempDir())
	const input = lonely
	fixture.Write(t, "inline.txtar", "load a.xml\ntransition\nexpect idle\n-- a.xml --\n"+input)
	fixture.Write(t, "beside.txtar", "load b.xml\nload pe-input/b.xml\nload testdata/pe-input/b.xml\ntransition\nexpect idle\n")
	fixture.Write(t, "testdata/pe-input/b.xml", input)
	expectRun(t, ".", Options{}, 0)

	fixture.Write(t, "outside.xml", input)
	if err := os.Symlink(filepath.Join("..", "outside.xml"), "testdata/link.xml"); err != nil {
		t.Skip(err)
	}
	fixture.Write(t, "linked.txtar", "load link.xml\ntransition\nexpect idle\n")
	expectRun(t, "linked.txtar", Options{}, 1, "escapes")
}

func TestGoldenFilesCannotLeadOutside(t *testing.T) {
	project(t)
	fixture.Write(t, "precious", "mine")
	fixture.Check(t, os.Remove(storyGolden))
	if err := os.Symlink("../../../../precious", storyGolden); err != nil {
		t.Skip(err)
	}
	if expectRun(t, "scenarios", Options{Update: true}, 1, "refused"); fixture.Read(t, "precious") != "mine" {
		t.Error("an update wrote through a link")
	}
}

// panicking is an engine that must not be reached, or stands for one with a bug.
type panicking struct{ engine.Builtin }

func (panicking) Schedule(context.Context, *cib.CIB) (*transition.Transition, error) {
	panic("the engine ran")
}

func TestFaultsAreFoundBeforeAnythingRuns(t *testing.T) {
	t.Chdir(t.TempDir())
	for text, want := range map[string]string{
		story + "exec touch made":                   `:6: exec touch made`,
		story + "! cp a b":                          `unknown command "cp"`,
		story + "[short] stop":                      `unknown condition "short"`,
		story + "skip":                              `unknown command "skip"`,
		story + "load ../a.xml":                     "refused",
		story + "transition ../a":                   "refused",
		story + "-- ../made --\n":                   "refused",
		story + "settle First":                      "an earlier step",
		story + "setle":                             `did you mean "settle"`,
		story + "settle within":                     "usage: settle [NAME] [within N]",
		story + "node reboot n1":                    "usage: node start|stop|crash NODE",
		story + "! node stop n1":                    "! cannot stand before node",
		story + "quorum lost #comment":              "usage",
		story + "time +soon":                        "not a duration",
		story + "fail web start on n1 oops":         "exit code",
		story + "needs 3.0":                         "must come first",
		story + "pcs resource \\\n":                 "nothing follows",
		story + "\x1b[2J":                           `\x1b[2J`,
		opening + "expect idle":                     "must come after transition or settle",
		"transition a":                              "must come after cluster or load",
		opening + "settle":                          "checks nothing",
		"":                                          "checks nothing",
		story + "\n-- failover --\nnode stop n1\n":  `:7: -- failover --`,
		story + "settle failover\n-- failover --\n": `nothing loads the file "failover"`,
		story + "node crash n1\nquorum lost\n! expect fence n1\nexpect idle": "no transition has seen the event of line 6",
		story + "pcs resource disable web\nexpect start web":                 "no transition has seen",
		story + "time +1h\n[2.1] settle\nexpect idle":                        "under 3.0.0, no transition has seen",
		story + "[2.2] expect idle":                                          "none of the releases",
		story + "[2.1] [3.0] expect idle":                                    "would never run",
		story + "[serial-fenching] expect idle":                              `did you mean "serial-fencing"`,
		story + "[2.1]":                                                      "the command is missing",
		story + "release 2.1.7":                                              "must come first",
		"release 2.1\n" + story:                                              "name one of them",
		"release 2.1.7\nrelease 2.1.8\n" + story:                             "one release line",
		"<cib/>":                                                             "not a scenario",
	} {
		fixture.Write(t, "a.txtar", text)
		if report := expectRun(t, "a.txtar", Options{Engine: panicking{}}, 1, want); len(report.Results[0].Failures) != 1 {
			t.Errorf("%q: %s", text, report.Results[0].Text(false))
		}
	}
	fixture.Write(t, "a.txtar", story)
	expectRun(t, "a.txtar", Options{Engine: panicking{}}, 1, "panic: the engine ran")
}

func TestEvents(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"fail":    "settle\nfail web monitor on n1 7\nfail web start on n1 timeout\nsettle\nexpect recover web\nexpect role web Started on n2",
		"cleanup": "fail web start on n1\nsettle\npcs resource cleanup web\nsettle\nexpect probe web on n1",
		"narrow": "fail web start on n1\nsettle\npcs resource cleanup web operation=monitor interval=1min\nsettle\nexpect idle\n" +
			"pcs resource cleanup web operation=start\nsettle\nexpect probe web on n1\nexpect score web n1 0",
		"running": "running web on n2\ntransition\nexpect role web Started on n2\nexpect unsettled",
		"quorum":  "settle\nquorum lost\nsettle\nexpect stop web\nquorum regained\nsettle within 1\nexpect start web",
		"ticket": "pcs constraint ticket add site web\nticket grant site\nsettle\nexpect start web\n" +
			"ticket standby site\nsettle\nexpect stop web",
		"attr":  "pcs constraint location web rule score=5 #uname eq n2 and cost eq \"$1\" # a comment\nattr n2 cost=$1\nsettle\nexpect score web n2 5",
		"time":  "pcs constraint location web rule score=-INFINITY date gt 2030-01-02\ntime 2030-01-01 12:00\nsettle\nexpect start web\ntime +1d15min\nsettle\nexpect stop web",
		"until": "settle\npcs node standby n1\ntransition until 'stop web'\nexpect role web Stopped\ntransition\nexpect start web on n2",
		"sudo":  "sudo pcs node standby n1\nsettle\nexpect start web on n2",
		"limit": "! settle within 0",
	} {
		fixture.Write(t, name+".txtar", opening+text)
	}
	expectRun(t, ".", Options{}, 0)

	for text, want := range map[string]string{
		"settle within 0": "it still wants:",
		"fail web start on n2\nsettle\n! expect stop web":              "a.txtar:4: fail web start on n2\n    this failure never happened",
		"fail web stop on n1\n" + opening + "settle\nexpect start web": "never happened",
		"! settle":                                  "was expected not to",
		"fail web sttart on n1\nsettle a":           `did you mean "start"`,
		"settle\n! expect stop wbe":                 `there is no resource "wbe"`,
		"settle\n! expect start web":                "Start web ( n1 )",
		"transition a until 'stop web'":             "has no stop web",
		"pcs resource frobnicate web\ntransition a": "frobnicate",
	} {
		fixture.Write(t, "a.txtar", opening+text)
		expectRun(t, "a.txtar", Options{}, 1, want)
	}
}

func TestReport(t *testing.T) {
	t.Chdir(t.TempDir())
	var want, got []string
	for i := range 20 {
		want = append(want, fmt.Sprintf("s%02d", i))
		fixture.Write(t, want[i]+".txtar", []string{"needs 9.1\n" + story, "needs 3.0\n" + opening + "settle\nexpect start web", "<&>"}[i%3])
	}
	report := expectRun(t, ".", Options{Jobs: 8, OnResult: func(r Result, _ int) { got = append(got, r.Name) }}, 6,
		"skip s00: needs Pacemaker 9.1.0, not 3.0.0")
	if !slices.Equal(got, want) || !strings.HasPrefix(report.String(), "7 passed, 6 failed, 7 skipped on pacelab") {
		t.Error(got, report)
	}
	document, err := report.JUnit()
	fixture.Check(t, err)
	var junit struct {
		Failures []string `xml:"testsuite>testcase>failure"`
		Skipped  []string `xml:"testsuite>testcase>skipped"`
	}
	if fixture.Check(t, xml.Unmarshal(document, &junit)); len(junit.Failures) != 6 || len(junit.Skipped) != 7 {
		t.Error(string(document))
	}
}

func TestNothingToRunIsAnError(t *testing.T) {
	t.Chdir(t.TempDir())
	fixture.Write(t, "empty/notes.txt", "")
	fixture.Write(t, "full/a.txtar", story)
	for _, paths := range [][]string{{"full", "empty"}, {"missing"}, nil} {
		if _, err := Run(t.Context(), paths, Options{}); err == nil {
			t.Errorf("%v ran", paths)
		}
	}
	if _, err := Run(t.Context(), []string{"full"}, Options{Match: regexp.MustCompile("b")}); err == nil {
		t.Error("a pattern that matches nothing passed")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Run(ctx, []string{"full"}, Options{}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
