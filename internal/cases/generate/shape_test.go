package generate_test

import (
	"slices"
	"testing"
	"time"

	"example.org/pacelab/internal/cases/generate"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

func TestShapesStartEverythingAndFenceTheLostNode(t *testing.T) {
	for _, shape := range generate.Shapes() {
		t.Run(shape.Name, func(t *testing.T) {
			cluster := shape.Cold(10)
			if err := cluster.CIB.Validate(); err != nil {
				t.Fatal(err)
			}
			if err := generate.RunAndLoseNode(cluster, simulate.Schedule); err != nil {
				t.Fatal(err)
			}
			next, err := scheduler.Schedule(cluster.CIB, scheduler.Options{})
			if err != nil {
				t.Fatal(err)
			}
			has := func(verb transition.Verb) bool {
				return slices.ContainsFunc(next.Decisions, func(decision transition.Decision) bool { return decision.Verb == verb })
			}
			if !has(transition.VerbFence) || has(transition.VerbStart) || len(next.Warnings) > 0 {
				t.Errorf("decided %v, with warnings %v", next.Decisions, next.Warnings)
			}
		})
	}
}

// eachShape runs a benchmark on every shape at its usual size, cold and with a node lost.
func eachShape(b *testing.B, measure func(*testing.B, *cib.CIB)) {
	for _, shape := range generate.Shapes() {
		for _, state := range []string{"cold", "failed"} {
			b.Run(shape.Name+"/"+state, func(b *testing.B) {
				cluster := shape.Cold(shape.Size)
				if state == "failed" {
					if err := generate.RunAndLoseNode(cluster, simulate.Schedule); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportAllocs()
				measure(b, cluster.CIB)
			})
		}
	}
}

func BenchmarkSchedule(b *testing.B) {
	eachShape(b, func(b *testing.B, document *cib.CIB) {
		for b.Loop() {
			if _, err := scheduler.Schedule(document, scheduler.Options{}); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkExecute(b *testing.B) {
	eachShape(b, func(b *testing.B, document *cib.CIB) {
		next, err := scheduler.Schedule(document, scheduler.Options{Status: true})
		if err != nil {
			b.Fatal(err)
		}
		for b.Loop() {
			simulation := simulate.Simulation{CIB: document.Clone(), Clock: time.Now()}
			if err := simulation.Execute(&next.Graph, next.Before, nil); err != nil {
				b.Fatal(err)
			}
		}
		b.ReportMetric(float64(len(next.Graph.Synapses)), "actions")
	})
}
