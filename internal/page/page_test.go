package page

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"

	"example.org/pacelab/harness"
	"example.org/pacelab/harness/crmsimulate"
	"example.org/pacelab/harness/why"
	"example.org/pacelab/internal/atomicfile"
	"example.org/pacelab/internal/cases/input"
	"example.org/pacelab/internal/diagnose/check"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

const secret = "hunter2"

// stack starts db and then web, while idle has nothing to do with either.
const stack = `cluster n1 n2
pcs property set stonith-enabled=false
pcs resource create db ocf:pacemaker:Dummy passwd=` + secret + `
pcs resource create web ocf:pacemaker:Dummy
pcs resource create idle ocf:pacemaker:Dummy
pcs constraint order db then web
pcs constraint location web prefers n2=50
transition cold
`

// rearranged fails against the golden file of stack.
var rearranged = strings.NewReplacer("order db then web", "order web then db", "n2=50", "n2=70", "create idle", "create spare").Replace(stack)

const hostileNode = `<img src=x onerror="window.injected=1">\N&amp;]}-->'</script></svg>`

// hostile has markup for a node's name, and a secret in each kind of parameter, one of them just changed.
var hostile = `<cib validate-with="pacemaker-3.10" crm_feature_set="3.19.0" epoch="1" num_updates="0" admin_epoch="0" have-quorum="1" dc-uuid="1">
<configuration><crm_config/>
<nodes><node id="1" uname="` + html.EscapeString(hostileNode) + `"/><node id="2" uname="n2"/></nodes>
<resources>
<primitive id="fencer" class="stonith" type="fence_ipmilan">
  <instance_attributes id="f"><nvpair id="f1" name="password" value="` + secret + `"/><nvpair id="f2" name="pcmk_monitor_timeout" value="` + secret + `"/></instance_attributes>
</primitive>
<primitive id="db" class="ocf" provider="pacemaker" type="Dummy">
  <instance_attributes id="d"><nvpair id="d1" name="fake" value="` + secret + `"/><nvpair id="d2" name="1st" value="` + secret + `"/></instance_attributes>
  <operations><op id="m" name="monitor" interval="10s">
    <instance_attributes id="o"><nvpair id="o1" name="token" value="` + secret + `"/></instance_attributes>
  </op></operations>
</primitive>
</resources><constraints/></configuration>
<status>
<node_state id="1" uname="` + html.EscapeString(hostileNode) + `" in_ccm="true" crmd="online" join="member" expected="member"/>
<node_state id="2" uname="n2" in_ccm="true" crmd="online" join="member" expected="member"><lrm id="2"><lrm_resources>
<lrm_resource id="db" class="ocf" provider="pacemaker" type="Dummy"><lrm_rsc_op id="db_last_0" operation="start" call-id="2" rc-code="0" op-status="0"
  interval="0" transition-key="1:1:0:x" transition-magic="0:0;1:1:0:x" op-digest="00000000000000000000000000000000"/></lrm_resource>
</lrm_resources></lrm></node_state>
</status></cib>
`

func textOf(page Page) string {
	var text strings.Builder
	if err := page(&text); err != nil {
		panic(err)
	}
	return text.String()
}

func run(t *testing.T, path string, update bool) *harness.Report {
	t.Helper()
	return fixture.Must(harness.Run(t.Context(), []string{path}, harness.Options{Update: update, KeepOutcomes: true}))
}

// pageOfScenario runs one scenario against the golden files of another.
func pageOfScenario(t *testing.T, golden, actual string) string {
	t.Helper()
	file := fixture.Write(t, filepath.Join(t.TempDir(), "case.txtar"), golden)
	if report := run(t, file, true); report.Failed > 0 {
		t.Fatal(report.Results[0].Text(false))
	}
	return textOf(fixture.Must(Tests(t.Context(), run(t, fixture.Write(t, file, actual), false))))
}

func parseCIB(t *testing.T, text string) *cib.CIB {
	t.Helper()
	return fixture.Must(input.Load("-", strings.NewReader(text)))
}

func pageOfWhy(t *testing.T, document *cib.CIB, resource string) string {
	t.Helper()
	explainer := fixture.Must(why.Explain(document, scheduler.Options{Scores: true}))
	report := explainer.Overview()
	if resource != "" {
		report = fixture.Must(explainer.Resource(resource))
	}
	return textOf(fixture.Must(Why(t.Context(), hostileNode+".xml", explainer, report)))
}

func pageOfCheck(t *testing.T, document *cib.CIB) string {
	t.Helper()
	return textOf(fixture.Must(Check(t.Context(), hostileNode+".xml", fixture.Must(check.Run(t.Context(), document, check.Options{})))))
}

func needDot(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("dot"); err != nil {
		t.Skip("Graphviz is not installed")
	}
}

// fakeDot puts a shell script in the place of dot.
func fakeDot(t *testing.T, body string) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("no shell")
	}
	file := fixture.Write(t, filepath.Join(t.TempDir(), "dot"), "#!/bin/sh\n"+body+"\n")
	fixture.Check(t, os.Chmod(file, 0o700))
	t.Setenv("PATH", filepath.Dir(file)+string(os.PathListSeparator)+os.Getenv("PATH"))
}

// elements returns those of a page, as a browser would parse it.
func elements(t *testing.T, page string) []*html.Node {
	t.Helper()
	nodes := slices.Collect(fixture.Must(html.Parse(strings.NewReader(page))).Descendants())
	return slices.DeleteFunc(nodes, func(n *html.Node) bool { return n.Type != html.ElementNode })
}

// texts returns the words of each element that has a tag and all of some classes.
func texts(t *testing.T, page, tag string, classes ...string) (found []string) {
	t.Helper()
	for _, element := range elements(t, page) {
		var own, words []string
		for _, attribute := range element.Attr {
			if attribute.Key == "class" {
				own = strings.Fields(attribute.Val)
			}
		}
		if element.Data != tag || slices.ContainsFunc(classes, func(class string) bool { return !slices.Contains(own, class) }) {
			continue
		}
		for n := range element.Descendants() {
			if n.Type == html.TextNode {
				words = append(words, strings.Fields(n.Data)...)
			}
		}
		found = append(found, strings.Join(words, " "))
	}
	return found
}

func wantTexts(t *testing.T, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func wantMention(t *testing.T, got []string, want string) {
	t.Helper()
	if !slices.ContainsFunc(got, func(text string) bool { return strings.Contains(text, want) }) {
		t.Errorf("no %q in %q", want, got)
	}
}

func TestAFailedTestShowsWhatWasAddedAndRemoved(t *testing.T) {
	needDot(t)
	page := pageOfScenario(t, stack, rearranged)
	wantMention(t, texts(t, page, "li", "up", "added"), "+ Start spare n1 because")
	wantMention(t, texts(t, page, "li", "up", "removed"), "− Start idle n1")
	wantMention(t, texts(t, page, "g", "box", "added"), "spare_start_0 n1")
	wantMention(t, texts(t, page, "g", "box", "removed"), "idle_start_0 n1")
	wantMention(t, texts(t, page, "li", "added"), "+ web_start_0 n2 → db_start_0 n1")
	wantMention(t, texts(t, page, "li", "removed"), "− db_start_0 n1 → web_start_0 n2")
	wantMention(t, texts(t, page, "td", "changed", "chosen"), "50 70 +70 location")
	if len(texts(t, page, "g", "arrow", "added")) == 0 || len(texts(t, page, "g", "arrow", "removed")) == 0 {
		t.Error("the picture does not mark the orderings that differ")
	}
}

func TestAStepThatNeedsFewerTransitionsShowsTheMissingOne(t *testing.T) {
	const story = "cluster n1\npcs property set stonith-enabled=false\npcs resource create db ocf:pacemaker:Dummy\n%s\nsettle cold\n"
	page := pageOfScenario(t, fmt.Sprintf(story, "fail db start on n1"), fmt.Sprintf(story, ""))
	wantMention(t, texts(t, page, "summary"), "Transition 3, expected but not run")
}

func TestOnlyFailedStepsOfALongRunAreDrawn(t *testing.T) {
	folder := t.TempDir()
	passing := strings.Replace(stack, "transition cold", "transition\nexpect start web", 1)
	for i := range fewTests {
		fixture.Write(t, filepath.Join(folder, fmt.Sprint(i, ".txtar")), passing)
	}
	fixture.Write(t, filepath.Join(folder, "wrong.txtar"), passing+"expect stop web\n")
	page := textOf(fixture.Must(Tests(t.Context(), run(t, folder, false))))
	wantTexts(t, texts(t, page, "h1"), "1 of 11 tests failed")
	wantMention(t, texts(t, page, "div", "failures"), "line 10 expect stop web")
	if drawn := len(texts(t, page, "div", "bench")); drawn != 1 {
		t.Errorf("%d steps are drawn", drawn)
	}
}

// regressionFolder has a case in Pacemaker's layout, whose expected outputs are those of another input.
func regressionFolder(t *testing.T, expected, actual string) string {
	t.Helper()
	folder := t.TempDir()
	file := fixture.Write(t, filepath.Join(folder, "xml", "a.xml"), expected)
	outputs := fixture.Must(crmsimulate.Capture(t.Context(), file))
	for kind, content := range map[string][]byte{"summary": outputs.Summary, "dot": outputs.Dot, "exp": outputs.Graph, "scores": outputs.Scores} {
		fixture.Write(t, filepath.Join(folder, kind, "a."+kind), string(content))
	}
	fixture.Write(t, file, actual)
	return folder
}

func TestARegressionCaseShowsWhatWasAddedAndRemoved(t *testing.T) {
	plain := strings.ReplaceAll(hostile, html.EscapeString(hostileNode), "n1")
	report := run(t, regressionFolder(t, plain, strings.Replace(plain, `id="fencer"`, `id="ipmi"`, 1)), false)
	page := textOf(fixture.Must(Tests(t.Context(), report)))
	wantMention(t, texts(t, page, "li", "added"), "+ ipmi_start_0 n1")
	wantMention(t, texts(t, page, "li", "removed"), "− fencer_start_0 n1")
}

func TestWhyGivesCausesAndContributions(t *testing.T) {
	page := pageOfWhy(t, parseCIB(t, hostile), "db")
	wantMention(t, texts(t, page, "h1"), "db restarts on n2 because")
	wantMention(t, texts(t, page, "p", "because"), "db restarts on n2 because")
	wantMention(t, texts(t, page, "table", "sums"), "n2 0")
	if !strings.Contains(page, "data-chosen=") {
		t.Error("the page does not open on the resource's action")
	}
}

func TestADecisionFindsAnActionNamedForAnotherInstance(t *testing.T) {
	stop := &transition.Action{Label: "db:1_stop_0", Task: transition.Stop,
		Resource: &transition.ActionResource{Name: "db:0"}, Node: &transition.ActionNode{Name: "n1"}}
	v := newView(&transition.Transition{Actions: []*transition.Action{stop},
		Decisions: []transition.Decision{{Verb: transition.VerbStop, Resource: "db:0", From: "n1"}}}, outline.Diff{})
	if found := v.Decisions[0].Actions; len(found) != 1 || found[0].Name != "db:1_stop_0 n1" {
		t.Errorf("got %v", found)
	}
}

func TestCheckShowsEventsFindingsAndRemedies(t *testing.T) {
	const flapping = `cluster n1 n2
pcs property set stonith-enabled=false
pcs resource create router ocf:pacemaker:Dummy passwd=` + secret + ` clone
pcs resource create broker ocf:pacemaker:Dummy passwd=` + secret + ` clone
pcs constraint order router-clone then broker-clone
settle
transition
expect idle
`
	steps := run(t, fixture.Write(t, filepath.Join(t.TempDir(), "a.txtar"), flapping), false).Results[0].Steps
	page := pageOfCheck(t, steps[1].Outcome.Rounds[0].Input)
	wantMention(t, texts(t, page, "h2"), "1 · bystander")
	wantMention(t, texts(t, page, "tr", "surprising"), "n2 rejoins 1 ")
	wantMention(t, texts(t, page, "tr"), "n2 crashes none")
	wantMention(t, texts(t, page, "pre", "commands"), "broker-clone interleave=true")
	wantMention(t, texts(t, page, "ul", "decisions"), "Restart broker:0")
	if strings.Contains(page, secret) {
		t.Error("the page has a parameter's value")
	}
}

// pagesOfHostileInput has one of each kind.
func pagesOfHostileInput(t *testing.T) map[string]string {
	t.Helper()
	const scenario = "load in.xml\ntransition first\n%s\n-- in.xml --\n%s"
	renamed := strings.ReplaceAll(hostile, `"n2"`, `"n3"`)
	return map[string]string{
		"why":      pageOfWhy(t, parseCIB(t, hostile), ""),
		"resource": pageOfWhy(t, parseCIB(t, hostile), "db"),
		"check":    pageOfCheck(t, parseCIB(t, hostile)),
		"test":     pageOfScenario(t, fmt.Sprintf(scenario, "", renamed), fmt.Sprintf(scenario, "expect warning '<img src=x>'", hostile)),
	}
}

func TestNamesStayText(t *testing.T) {
	for name, page := range pagesOfHostileInput(t) {
		t.Run(name, func(t *testing.T) {
			wantMention(t, texts(t, page, "th"), hostileNode)
			wantMention(t, texts(t, page, "button", "name"), "fencer_monitor_0 "+hostileNode)
			wantTexts(t, texts(t, page, "img"))
			if scripts := len(texts(t, page, "script")); scripts != 1 {
				t.Errorf("the page has %d scripts", scripts)
			}
			needDot(t)
			wantMention(t, texts(t, page, "g", "box"), "fencer_monitor_0 "+hostileNode)
		})
	}
}

func TestNoNameReachesDot(t *testing.T) {
	source := filepath.Join(t.TempDir(), "source")
	fakeDot(t, "cat >> '"+source+"'")
	pageOfWhy(t, parseCIB(t, hostile), "")
	if given := string(fixture.Must(os.ReadFile(source))); !strings.Contains(given, "->") || strings.Contains(given, "fencer") || strings.Contains(given, "img") {
		t.Errorf("dot was given:\n%s", given)
	}
}

func TestNoParameterValueAppears(t *testing.T) {
	pages := pagesOfHostileInput(t)
	pages["golden"] = pageOfScenario(t, stack, rearranged)
	for name, path := range map[string]string{
		"regression case": regressionFolder(t, strings.ReplaceAll(hostile, secret, "old"+secret), hostile),
		"refused line":    fixture.Write(t, filepath.Join(t.TempDir(), "a.txtar"), stack+"pcss resource update db passwd="+secret+"\n"),
		"failed line":     fixture.Write(t, filepath.Join(t.TempDir(), "a.txtar"), stack+"pcs resource update db passwd= "+secret+"\n"),
	} {
		report := run(t, path, false)
		if report.Failed == 0 {
			t.Errorf("%s: nothing fails, so this tests nothing", name)
		}
		pages[name] = textOf(fixture.Must(Tests(t.Context(), report)))
	}
	for name, page := range pages {
		if at := strings.Index(page, secret); at >= 0 {
			t.Errorf("%s: ...%s", name, page[at-200:at+len(secret)])
		}
	}
}

func TestAPageRefersToNothingElse(t *testing.T) {
	for _, element := range elements(t, pageOfScenario(t, stack, rearranged)) {
		for _, attribute := range element.Attr {
			if attribute.Key == "src" || (attribute.Key == "href" && !strings.HasPrefix(attribute.Val, "#")) {
				t.Errorf("<%s %s=%q>", element.Data, attribute.Key, attribute.Val)
			}
		}
	}
}

func TestWithoutAPictureTheActionsAreListedInOrder(t *testing.T) {
	for notice, setUp := range map[string]func(*testing.T){
		"Install the graphviz package": func(t *testing.T) { t.Setenv("PATH", t.TempDir()) },
		"dot failed (exit status 3)":   func(t *testing.T) { fakeDot(t, "exit 3") },
		"not the layout":               func(t *testing.T) { fakeDot(t, "echo 'edge 0 1 1 1'; echo '<svg>'") },
	} {
		t.Run(notice, func(t *testing.T) {
			setUp(t)
			page := pageOfScenario(t, stack, stack)
			wantMention(t, texts(t, page, "p", "notice"), notice)
			wantTexts(t, texts(t, page, "svg"))
			names := texts(t, page, "button", "name")
			wantTexts(t, slices.DeleteFunc(names, func(name string) bool { return !strings.Contains(name, "start") }),
				"db_start_0 n1", "idle_start_0 n1", "web_start_0 n2")
			wantMention(t, texts(t, page, "p", "links"), "after db_start_0 n1 ordering order-db-web-mandatory web_monitor_0 n1 web_monitor_0 n2")
		})
	}
}

func TestCancellingEndsDot(t *testing.T) {
	fakeDot(t, "exec sleep 600")
	report := run(t, fixture.Write(t, filepath.Join(t.TempDir(), "a.txtar"), stack), true)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := Tests(ctx, report); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestSaveReplacesOnlyPages(t *testing.T) {
	page := pageOfScenario(t, stack, stack)
	for _, c := range []struct{ name, old, want string }{
		{"flapping.txtar", stack, stack}, {"report.html", "anything", page}, {"report", page + "old", page}, {"tmp.1", "", page},
	} {
		file := fixture.Write(t, filepath.Join(t.TempDir(), c.name), c.old)
		err := Save(file, atomicfile.Bytes([]byte(page)))
		if string(fixture.Must(os.ReadFile(file))) != c.want || (err == nil) != (c.want == page) {
			t.Errorf("%s has the wrong content, or the wrong error: %v", c.name, err)
		}
	}
}
