package add_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"testing"

	"example.org/pacelab/internal/cases/add"
	"example.org/pacelab/internal/cases/generate"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

var clusters = flag.Int("clusters", 12, "how many generated clusters to add")

// Each cluster is taken after a few events, under node names and ids of some style.
func TestEveryGeneratedClusterCanBeAdded(t *testing.T) {
	folder, loaded := filepath.Join(t.TempDir(), "scenarios"), 0
	for seed := range uint64(*clusters) {
		var input *cib.CIB
		for step := range generate.NamedStory(seed, 1+int(seed%4), simulate.Schedule) {
			input = step.CIB
		}
		if err := input.Validate(); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		result, err := add.Run(t.Context(), one(input), add.Options{Folder: folder, Name: fmt.Sprint("generated/", seed)})
		if err != nil {
			t.Errorf("seed %d, with the node %s: %v", seed, input.Configuration().Nodes[0].Name, err)
		} else if len(result.Inputs) > 0 {
			loaded++
		}
	}
	t.Logf("%d of %d are loaded, and the rest told", loaded, *clusters)
}
