package why

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.org/pacelab/internal/cases/generate"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/seeded"
	kit "example.org/pacelab/internal/testkit"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// inputsAtHand lists our own inputs, and those of some folders of Pacemaker's cases if they are there.
func inputsAtHand(folders ...string) []string {
	files := fixture.Must(filepath.Glob("testdata/*.xml"))
	for _, folder := range folders {
		files = append(files, fixture.Must(filepath.Glob(filepath.Join("../../../shared", folder, "xml", "*.xml")))...)
	}
	return files
}

var auditOptions = scheduler.Options{Scores: true, Now: time.Date(2025, 6, 1, 12, 0, 0, 0, time.UTC)}

type failer interface {
	Errorf(format string, arguments ...any)
	Fatal(arguments ...any)
}

// audit checks what must hold of every input, and counts what it checked.
type audit struct {
	failer
	input                      string
	scores, decisions, reasons int
}

func (a *audit) run(document *cib.CIB) {
	options := auditOptions
	if document.Header.ExecutionDate != "" {
		options.Now = time.Time{}
	}
	plain, err := scheduler.Schedule(document, options)
	if err != nil {
		a.Fatal(err)
	}
	e, err := Explain(document, options)
	if err != nil {
		a.Fatal(err)
	}
	if got := e.Transition; !reflect.DeepEqual(got.Decisions, plain.Decisions) || !reflect.DeepEqual(got.Trace, plain.Trace) ||
		string(got.Graph.XML()) != string(plain.Graph.XML()) {
		a.Errorf("%s: recording changed the result", a.input)
	}
	a.decisions += len(e.Decisions)
	a.checkScores(e)
	a.checkReport(e.Overview())
	for _, top := range e.Resources {
		report, err := e.Resource(top.ID)
		if err != nil {
			a.Fatal(err)
		}
		a.checkReport(report)
	}
}

func sum(steps []*transition.Step) (score transition.Score) {
	for _, step := range steps {
		if step.Replaces {
			score = step.Amount
		} else {
			score = score.Plus(step.Amount)
		}
	}
	return score
}

// afterPrinting are the causes that come into a score once it has been printed.
var afterPrinting = []transition.CauseKind{transition.CauseUtilization, transition.CauseSharedUtilization, transition.CauseTotalLimit}

// checkScores adds up the contributions, and compares them with the scores that were decided on and with those that were printed.
func (a *audit) checkScores(e *Explainer) {
	type cell struct {
		kind           transition.TraceKind
		resource, node string
	}
	printed := map[cell]transition.Score{}
	for _, row := range e.Transition.Trace {
		// Only the last of the tables that are printed for a resource is final.
		for _, n := range e.Nodes {
			delete(printed, cell{row.Kind, row.Resource, n.Name})
		}
		for i, node := range row.Nodes {
			printed[cell{row.Kind, row.Resource, node}] = row.Scores[i]
		}
	}
	check := func(c cell, tally transition.Tally) {
		steps := tally.Last.Trail()
		if a.scores++; sum(steps) != tally.Score {
			a.Errorf("%s: %v adds up to %s, not %s", a.input, c, sum(steps), tally.Score)
		}
		for len(steps) > 0 && slices.Contains(afterPrinting, last(steps).Cause.Kind) && sum(steps) != printed[c] {
			steps = steps[:len(steps)-1]
		}
		if want, isPrinted := printed[c]; isPrinted && sum(steps) != want {
			a.Errorf("%s: %v adds up to %s, and is printed as %s", a.input, c, sum(steps), want)
		}
		delete(printed, c)
	}
	for _, top := range e.Resources {
		for r := range top.Tree() {
			for _, n := range e.Nodes {
				if c := candidate(r, n); c.Listed {
					check(cell{transition.PrimitiveScore, r.ID, n.Name}, c.Tally)
				}
				if c := (cell{transition.PromotionScore, r.ID, n.Name}); r.Parent != nil && r.Parent.Kind == cib.Clone && r.Parent.Promotable && firstPrimitive(r).Assigned == n {
					check(c, r.Rank)
				}
			}
		}
	}
	for c := range printed {
		if c.kind == transition.PrimitiveScore {
			a.Errorf("%s: nothing is recorded for %v", a.input, c)
		}
	}
}

func (a *audit) checkReport(report *Report) {
	var check func([]Reason)
	check = func(reasons []Reason) {
		for _, r := range reasons {
			if a.reasons++; r.Root().Kind == KindUnknown || r.Root().Kind == transition.CauseOrdering {
				a.Errorf("%s: no root cause: %s", a.input, r.Sentence)
			}
			check(r.Also)
		}
	}
	check(report.Reasons)
	check(report.Unprobed)
	text := report.Text()
	for line := range strings.Lines(text) {
		if strings.Contains(line, "%!") || strings.Contains(line, orUnknown(nil).Text) {
			a.Errorf("%s: %s: faulty line: %s", a.input, report.Resource, line)
			break
		}
	}
}

func TestEveryGeneratedClusterIsExplained(t *testing.T) {
	t.Parallel()
	seeded.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		a := &audit{failer: t}
		for step := range generate.Story(seed, 4, simulate.Schedule) {
			a.input = fmt.Sprint("seed ", seed)
			a.run(fixture.Must(step.CIB.As(releaseFor(seed))))
		}
	})
}

func TestAResourceNeedsOnlyItsOwnUnprobedCauses(t *testing.T) {
	t.Parallel()
	seeded.Check(t, func(t *rapid.T) {
		for step := range generate.Story(rapid.Uint64().Draw(t, "seed"), 2, simulate.Schedule) {
			whole := fixture.Must(Explain(step.CIB, scheduler.Options{}))
			id := rapid.SampledFrom(slices.Collect(rapid.SampledFrom(whole.Resources).Draw(t, "top").Tree())).Draw(t, "part").ConfiguredID
			narrow := fixture.Must(Explain(step.CIB, scheduler.Options{UnprobedOf: id}))
			if got, want := fixture.Must(narrow.Resource(id)).Text(), fixture.Must(whole.Resource(id)).Text(); got != want {
				t.Fatalf("got:\n%s\nwant:\n%s", got, want)
			}
		}
	})
}

func TestEveryInputAtHandIsExplained(t *testing.T) {
	t.Parallel()
	a := &audit{failer: t}
	for _, file := range inputsAtHand("cts", "older", "crm-report") {
		a.input = file
		a.run(fixture.Must(cib.Load(file)))
	}
	t.Logf("%d scores, %d decisions, %d reasons", a.scores, a.decisions, a.reasons)
}

// When the container fails its promotion score is lost, and what is ordered after the promotion is blocked.
func TestWhatFollowsAFailedContainerIsExplained(t *testing.T) {
	cluster := kit.Cluster(t, "n1", `property set stonith-enabled=false
		resource bundle create box container podman image=db promoted-max=1 network control-port=3121
		resource create db ocf:pacemaker:Stateful bundle box
		resource create app ocf:pacemaker:Dummy
		constraint order promote box then start app`)
	a := &audit{failer: t, input: "bundle"}
	audited := func(document *cib.CIB) (*transition.Graph, error) {
		a.run(document)
		return simulate.Schedule(document)
	}
	fixture.Must(cluster.Settle(audited, 10))
	fixture.Check(t, cluster.SetAttribute("box-0", "master-db", "10"))
	fixture.Must(cluster.Settle(audited, 10))
	monitor := simulate.Step{Resource: "box-podman-0", Task: transition.Monitor, Node: "n1"}
	fixture.Check(t, cluster.Fail(simulate.Failure{Step: monitor, Result: simulate.Result{Code: transition.CodeError}}))
	fixture.Must(cluster.Settle(audited, 10))
}

// releaseFor goes round the releases.
func releaseFor(seed uint64) release.Release {
	return release.Known()[seed%uint64(len(release.Known()))]
}
