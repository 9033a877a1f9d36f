package generate_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"example.org/pacelab/internal/cases/generate"
	"example.org/pacelab/internal/seeded"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

// lastStep draws a cluster with some history.
func lastStep(t *rapid.T) *cib.CIB {
	steps := slices.Collect(generate.Story(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(1, 6).Draw(t, "steps"), simulate.Schedule))
	return steps[len(steps)-1].CIB
}

// decisions is all that the scheduler makes of a CIB, as bytes.
func decisions(document *cib.CIB) []byte {
	next, err := scheduler.Schedule(document, scheduler.Options{Scores: true, AllActions: true})
	if err != nil {
		return []byte(err.Error())
	}
	out := append(next.Graph.XML(), next.Dot(true)...)
	for line := range next.Trace.Lines() {
		out = append(out, line.Resource+line.Node+line.Score.String()...)
	}
	for _, decision := range next.Decisions {
		out = append(out, decision.String()...)
	}
	return out
}

func TestSeedFixesTheStory(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		story := func() []generate.Step { return slices.Collect(generate.Story(seed, 4, simulate.Schedule)) }
		if !slices.EqualFunc(story(), story(), func(a, b generate.Step) bool { return bytes.Equal(a.CIB.Bytes(), b.CIB.Bytes()) }) {
			t.Fatal("two stories differ")
		}
	})
}

func TestSavedCIBIsValidAndDecidesTheSame(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		document := lastStep(t)
		reread, err := cib.Parse(document.Bytes(), "generated")
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(decisions(document), decisions(reread)) {
			t.Fatal("the saved CIB is scheduled differently")
		}
	})
}

func TestSchedulersSideBySideAgreeAndChangeNothing(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		document := lastStep(t)
		before, want := document.Bytes(), decisions(document)
		var results [3][]byte
		var group sync.WaitGroup
		for i := range results {
			group.Go(func() { results[i] = decisions(document) })
			group.Go(func() { generate.Mutate(document, uint64(i)) })
		}
		group.Wait()
		if slices.ContainsFunc(results[:], func(got []byte) bool { return !bytes.Equal(got, want) }) {
			t.Fatal("the same input gave different results")
		}
		if !bytes.Equal(before, document.Bytes()) {
			t.Fatal("the input changed")
		}
	})
}

func TestSettledClusterStaysIdle(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		cluster := simulate.ClusterOf(lastStep(t))
		if course, err := cluster.Follow(simulate.Plan, simulate.DefaultLimit); err != nil || course.Rounds[len(course.Rounds)-1].GaveUp {
			t.Skip(err)
		}
		before := cluster.CIB.Bytes()
		if transitions, err := cluster.Settle(simulate.Schedule, 0); err != nil || transitions != 0 || !bytes.Equal(before, cluster.CIB.Bytes()) {
			t.Fatalf("a settled cluster changed (%v)", err)
		}
	})
}

// A few do not because Pacemaker's would not: after a failed stop of its connection, a guest is stopped again and again.
func TestNearlyAllClustersSettle(t *testing.T) {
	t.Parallel()
	const clusters = 200
	var unsettled []uint64
	for seed := range uint64(clusters) {
		steps := slices.Collect(generate.Story(seed, 5, simulate.Schedule))
		if _, err := simulate.ClusterOf(steps[len(steps)-1].CIB).Settle(simulate.Schedule, simulate.DefaultLimit); errors.Is(err, simulate.ErrUnsettled) {
			unsettled = append(unsettled, seed)
		}
	}
	if len(unsettled) > clusters/50 {
		t.Errorf("the clusters of these seeds do not settle: %v", unsettled)
	}
}

func TestStoriesAreVaried(t *testing.T) {
	t.Parallel()
	missing := strings.Fields(`<group <clone <bundle <template <tag <resource_set <rsc_ticket <date_spec <duration <rsc_expression <op_expression
		<utilization <fencing-level rsc-pattern= score-attribute= "remote-node" #node-unfenced shutdown-lock= op-status="-1" op-restart-digest=
		node_in_maintenance="1" "migrate_to" "migrate_from" "promote" "demote" "reload-agent" "notify" "cancel" "delete" "clear_failcount" "stonith"
		"do_shutdown" (Fence) (Recover) (Restart) (Move) (Migrate) (Reload) (Promote) (Demote) (Stop)`)
	for seed := uint64(0); seed < 500 && len(missing) > 0; seed++ {
		for step := range generate.Story(seed, 8, simulate.Schedule) {
			next, err := scheduler.Schedule(step.CIB, scheduler.Options{})
			if err != nil {
				t.Fatal(err)
			}
			text := string(step.CIB.Bytes()) + string(next.Graph.XML())
			for _, decision := range next.Decisions {
				text += "(" + string(decision.Verb) + ")"
			}
			missing = slices.DeleteFunc(missing, func(feature string) bool { return strings.Contains(text, feature) })
		}
	}
	if len(missing) > 0 {
		t.Errorf("no story has %v", missing)
	}
}
