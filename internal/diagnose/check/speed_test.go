package check

import (
	"testing"

	"example.org/pacelab/internal/cases/generate"
)

func BenchmarkShapes(b *testing.B) {
	for _, shape := range generate.Shapes() {
		b.Run(shape.Name, func(b *testing.B) {
			cluster := shape.Cold(shape.Size)
			b.ReportAllocs()
			for b.Loop() {
				run(b, cluster.CIB)
			}
		})
	}
}
