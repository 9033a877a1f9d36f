package scrub_test

import (
	"testing"

	"example.org/pacelab/harness/generate"
	"example.org/pacelab/harness/scrub"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/simulate"
)

func BenchmarkScrub(b *testing.B) {
	for _, shape := range generate.Shapes() {
		b.Run(shape.Name, func(b *testing.B) {
			cluster := shape.Cold(shape.Size)
			if err := generate.RunAndLoseNode(cluster, simulate.Schedule); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				fixture.Must(scrub.Scrub(cluster.CIB, scrub.Options{}))
			}
		})
	}
}
