package scheduler_test

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"example.org/pacelab/internal/cases/generate"
	"example.org/pacelab/internal/seeded"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// A run hands its memory to the next, so no result may point into it.
func TestAResultOutlivesLaterRuns(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		schedule := func(document *cib.CIB, records bool) *transition.Transition {
			result, err := scheduler.Schedule(document, scheduler.Options{Status: true, Scores: true, Utilization: true, AllActions: true, Records: records})
			if err != nil {
				t.Fatal(err)
			}
			return result
		}
		var document *cib.CIB
		for step := range generate.Story(rapid.Uint64().Draw(t, "story"), 3, simulate.Schedule) {
			document = step.CIB
		}
		want := schedule(document, true) // This one keeps its memory, for its inspector.
		want.Causes = nil
		got := schedule(document, false)
		for range 2 {
			schedule(generate.Cluster(rapid.Uint64().Draw(t, "later")), false)
		}
		if !reflect.DeepEqual(got, want) {
			t.Fatal("the transition has changed")
		}
	})
}
