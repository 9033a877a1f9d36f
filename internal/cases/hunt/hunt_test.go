package hunt

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"example.org/pacelab/harness"
	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// sabotage is a way to break an engine, with what a hunt should then find.
type sabotage struct {
	name  string
	kinds []Kind
	spoil func(*cib.CIB, *transition.Transition) error
}

type brokenEngine struct {
	engine.Engine
	*sabotage
}

func (b brokenEngine) Schedule(ctx context.Context, c *cib.CIB) (*transition.Transition, error) {
	t, err := b.Engine.Schedule(ctx, c)
	if err == nil {
		err = b.spoil(c, t)
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

func eachAction(spoil func(*transition.Transition, *transition.Action)) func(*cib.CIB, *transition.Transition) error {
	return func(_ *cib.CIB, t *transition.Transition) error {
		for _, a := range t.Graph.Synapses {
			spoil(t, a)
		}
		return nil
	}
}

func dropEdges(drops func(first, then *transition.Action) bool) func(*cib.CIB, *transition.Transition) error {
	return eachAction(func(_ *transition.Transition, a *transition.Action) {
		a.Inputs = slices.DeleteFunc(slices.Clone(a.Inputs), func(e transition.Edge) bool { return drops(e.First, a) })
	})
}

func failsWith(kind cib.ResourceKind, err error) func(*cib.CIB, *transition.Transition) error {
	return func(c *cib.CIB, _ *transition.Transition) error {
		if slices.ContainsFunc(c.Configuration().Resources, func(r *cib.Resource) bool { return r.Kind == kind }) {
			return err
		}
		return nil
	}
}

func sabotages() []sabotage {
	const start, stop, promote = transition.Start, transition.Stop, transition.Promote
	return []sabotage{
		{"starts ignore stops", []Kind{"unique", "fencing", "order", Difference}, dropEdges(func(first, then *transition.Action) bool { return first.Task == stop && then.Task == start })},
		{"starts ignore starts", []Kind{"order", Difference}, dropEdges(func(first, then *transition.Action) bool { return first.Task == start && then.Task == start })},
		{"nothing waits for fencing", []Kind{"fencing", Difference}, dropEdges(func(first, _ *transition.Action) bool { return first.Task == transition.Fence })},
		{"promotions wait for nothing", []Kind{"unique", "order", Difference}, dropEdges(func(_, then *transition.Action) bool { return then.Task == promote })},
		{"starts go to the first node", []Kind{"ban", "unique", "order", Difference}, func(c *cib.CIB, t *transition.Transition) error {
			return eachAction(func(_ *transition.Transition, a *transition.Action) {
				if nodes := c.Configuration().Nodes; a.Task == start && a.Kind == transition.ResourceOperation && len(nodes) > 0 {
					a.Node = &transition.ActionNode{Name: nodes[0].Name, ID: nodes[0].ID}
				}
			})(c, t)
		}},
		{"stops wait for their starts", []Kind{"runnable", Difference}, eachAction(func(_ *transition.Transition, a *transition.Action) {
			for earlier := range a.Awaited() {
				if a.Task == start && earlier.Task == stop {
					earlier.Inputs = append(slices.Clip(earlier.Inputs), transition.Edge{First: a, Trigger: true})
				}
			}
		})},
		{"parameters are lost", []Kind{Difference}, eachAction(func(_ *transition.Transition, a *transition.Action) {
			a.Attributes = transition.Attributes{Own: slices.DeleteFunc(slices.Collect(a.Attributes.All()), func(p transition.Attribute) bool { return p.Name == "state" })}
		})},
		{"promotion scores are off", []Kind{Difference}, func(_ *cib.CIB, t *transition.Transition) error {
			for i, row := range t.Trace {
				if row.Kind == transition.PromotionScore && row.Scores[0] == 5 {
					t.Trace[i].Scores = []transition.Score{6}
				}
			}
			return nil
		}},
		{"bundles crash", []Kind{Crash}, failsWith(cib.Bundle, engine.ErrCrashed)},
		{"templates hang", []Kind{Hang}, failsWith(cib.Template, engine.ErrHung)},
	}
}

// catch hunts on a broken engine, and checks that the find is small, passes on the sound engine and fails on the broken one.
func catch(ctx context.Context, t *testing.T, sound engine.Engine, s sabotage) {
	broken, folder := brokenEngine{sound, &s}, t.TempDir()
	report, err := Run(ctx, Options{Engines: []engine.Engine{broken}, Seed: 1, OnlyNew: true, MostFinds: 1, MostRounds: 100, Folder: folder})
	if err != nil || len(report.Finds) != 1 {
		t.Fatalf("found %v (%v)", report.Finds, err)
	}
	find := report.Finds[0]
	t.Logf("%s: %s (%d inputs tried)", find.Kind, find.Summary, report.EngineInputs)
	if !slices.Contains(s.kinds, find.Kind) || find.Known || (find.Minimal && find.Size.Resources > 5) {
		t.Errorf("found %+v", find)
	}
	for e, want := range map[engine.Engine]harness.Status{sound: harness.Passed, broken: harness.Failed} {
		// A golden file has no parameters.
		if want == harness.Failed && find.sort.pattern == "parameters" {
			continue
		}
		tested, err := harness.Run(t.Context(), []string{find.File}, harness.Options{Engine: e})
		if err != nil || tested.Results[0].Status != want {
			t.Errorf("its scenario should have %v (%v):\n%s", want, err, fixture.Read(t, find.File))
		}
	}
}

func TestCatchesBrokenEngines(t *testing.T) {
	for _, s := range sabotages() {
		t.Run(s.name, func(t *testing.T) { catch(t.Context(), t, engine.Builtin{}, s) })
	}
}

func TestCatchesBrokenPacemakersWithinAMinute(t *testing.T) {
	if os.Getenv("PACELAB_HUNT") == "" {
		t.Skip("it takes minutes: set PACELAB_HUNT=1")
	}
	reference, err := engine.Open(t.Context(), fixture.Reference(t, "crm_simulate"), 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range sabotages() {
		t.Run(s.name, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			catch(ctx, t, reference, s)
		})
	}
}

func TestASoundEngineHasNothingNew(t *testing.T) {
	sound := brokenEngine{engine.Builtin{}, &sabotage{spoil: func(*cib.CIB, *transition.Transition) error { return nil }}}
	report, err := Run(t.Context(), Options{Engines: []engine.Engine{sound}, OnlyNew: true, MostRounds: 2})
	if err != nil || len(report.Finds) > 0 || report.EngineInputs == 0 {
		t.Errorf("%+v (%v)", report, err)
	}
}

func TestASeedRepeatsOnAnyNumberOfProcessors(t *testing.T) {
	hunt := func(processors int) (told string) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(processors))
		report, err := Run(t.Context(), Options{Seed: 3, MostFinds: 2, MostRounds: 50})
		if err != nil || len(report.Finds) != 2 {
			t.Fatalf("%+v (%v)", report, err)
		}
		return fmt.Sprint(report.Transitions, report.Situations, report.Finds[0].Summary, report.Finds[1].Summary)
	}
	if one, three := hunt(1), hunt(3); one != three {
		t.Errorf("%s\n%s", one, three)
	}
}

func TestAnInterruptKeepsAScrubbedFind(t *testing.T) {
	const story = "cluster db1.example.com\npcs property set stonith-enabled=false\npcs resource create vault Dummy password=Hunter2\n" +
		"pcs resource create other Dummy\npcs resource create third Dummy\n"
	own, err := harness.Play(t.Context(), "own.txtar", []byte(story), nil).CIB("")
	if err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	crashes := &sabotage{spoil: func(c *cib.CIB, _ *transition.Transition) error {
		resources := c.Configuration().Resources
		if !slices.ContainsFunc(resources, func(r *cib.Resource) bool { return cib.LiteralValue(r.Parameters, "password") != "" }) {
			return nil
		} else if len(resources) < 3 {
			interrupt() // reducing has begun
		}
		return fmt.Errorf("%w on Hunter2", engine.ErrCrashed)
	}}
	folder := t.TempDir()
	report, err := Run(ctx, Options{Engines: []engine.Engine{brokenEngine{engine.Builtin{}, crashes}}, Inputs: []*cib.CIB{own}, OnlyNew: true, MostRounds: 1, Folder: folder})
	if err != nil || len(report.Finds) != 1 || report.Finds[0].Minimal {
		t.Fatalf("%+v (%v)", report, err)
	}
	told := fixture.Read(t, filepath.Join(folder, "crash-1.txtar")) + fmt.Sprint(*report.Finds[0])
	if strings.Contains(told, "Hunter2") || strings.Contains(told, "example.com") || !strings.Contains(told, "password=") {
		t.Error(told)
	}
}

func BenchmarkSearch(b *testing.B) {
	transitions := 0
	for seed := uint64(0); b.Loop(); seed++ {
		report, _ := Run(b.Context(), Options{Seed: seed, OnlyNew: true, MostRounds: 10})
		transitions += report.Transitions
	}
	b.ReportMetric(float64(transitions)/b.Elapsed().Seconds(), "transitions/s")
}
