package add_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"example.org/pacelab/internal/cases/add"
	"example.org/pacelab/internal/cases/generate"
	"example.org/pacelab/internal/cases/reduce"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/simulate"
)

// BenchmarkAdd takes groups of four that have lost a node. Ten times the groups should cost about ten times as much.
func BenchmarkAdd(b *testing.B) {
	for _, groups := range []int{250, 2500} {
		cluster := generate.Shapes()[0].Cold(groups)
		fixture.Check(b, generate.RunAndLoseNode(cluster, simulate.Schedule))
		for name, keep := range map[string][]reduce.Condition{"whole": nil, "reduced": {fixture.Must(reduce.ParseCondition("fence node2"))}} {
			b.Run(fmt.Sprint(name, "/", 4*groups), func(b *testing.B) {
				for b.Loop() {
					options := add.Options{Folder: filepath.Join(b.TempDir(), "scenarios"), Name: "a/b", Reduce: reduce.Options{Keep: keep}}
					fixture.Must(add.Run(b.Context(), one(cluster.CIB), options))
				}
			})
		}
	}
}
