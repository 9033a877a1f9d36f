package simulate_test

import (
	"path/filepath"
	"slices"
	"testing"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

func TestPacemakersOwnCasesSettle(t *testing.T) {
	files := fixture.Files(t, "../../../shared/cts/xml/*.xml")
	// Pacemaker itself restarts a resource for ever in the first two, and makes an invalid graph for the others.
	want := []string{"clone-interleave-1.xml", "clone-interleave-2.xml", "cloned-group-stop.xml", "complex_enforce_colo.xml"}
	var unsettled []string
	for _, file := range files {
		document, err := cib.Load(file)
		fixture.Check(t, err)
		if _, err := simulate.ClusterOf(document).Settle(simulate.Schedule, simulate.DefaultLimit); err != nil {
			unsettled = append(unsettled, filepath.Base(file))
		}
	}
	if !slices.Equal(unsettled, want) {
		t.Errorf("these do not settle: %v", unsettled)
	}
}
