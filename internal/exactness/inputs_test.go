package exactness

import (
	"context"
	"fmt"
	"testing"

	"example.org/pacelab/harness"
	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/cases/generate"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

const stories, stepsOfAStory = 500, 6

// input is something that the scheduler was given.
type input struct {
	name string
	xml  []byte
}

// recorder is an engine that keeps its inputs.
type recorder struct {
	engine.Builtin
	given [][]byte
}

func (r *recorder) Schedule(ctx context.Context, document *cib.CIB) (*transition.Transition, error) {
	if document.Release == (release.Release{}) {
		r.given = append(r.given, document.Bytes())
	}
	return r.Builtin.Schedule(ctx, document)
}

// allInputs returns each different input once, by its digest.
func allInputs(t *testing.T) map[digest]input {
	inputs := map[digest]input{}
	add := func(story string, step int, xml []byte) {
		if key := digestOf(string(xml)); inputs[key].xml == nil {
			inputs[key] = input{fmt.Sprintf("%s, run %d", story, step+1), xml}
		}
	}
	var r recorder
	_, err := harness.Run(t.Context(), []string{"../../scenarios"}, harness.Options{Engine: &r, Jobs: 1, OnResult: func(result harness.Result, _ int) {
		for step, xml := range r.given {
			add(result.Name, step, xml)
		}
		r.given = nil
	}})
	fixture.Check(t, err)
	for seed := range uint64(stories) {
		step := 0
		for given := range generate.Story(seed, stepsOfAStory, simulate.Schedule) {
			add(fmt.Sprintf("random story %d", seed), step, given.CIB.Bytes())
			step++
		}
	}
	return inputs
}
