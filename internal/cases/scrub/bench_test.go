package scrub_test

import (
	"testing"

	"example.org/pacelab/internal/cases/generate"
	"example.org/pacelab/internal/cases/scrub"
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
