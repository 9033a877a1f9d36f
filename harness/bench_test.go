package harness

import (
	"testing"

	"example.org/pacelab/internal/fixture"
)

func BenchmarkCorpus(b *testing.B) {
	for b.Loop() {
		fixture.Must(Run(b.Context(), []string{"../scenarios"}, Options{Jobs: 1}))
	}
}
