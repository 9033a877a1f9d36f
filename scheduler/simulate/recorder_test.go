package simulate

import (
	"testing"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

func TestProbingTheRestGivesEachResourceOneHistory(t *testing.T) {
	c := fixture.Must(NewCluster("n1"))
	for _, id := range []string{"a", "b", "c"} {
		cib.NewEditor(c.CIB).AddResource(&cib.Resource{Kind: cib.Primitive, ID: id, Agent: cib.Agent{Class: "ocf", Provider: "pacemaker", Type: "Dummy"}})
	}
	r := fixture.Must(c.Recorder())
	fixture.Check(t, r.SetRole("b", transition.Started, "n1"))
	fixture.Check(t, r.ProbeRest("n1", "n1"))
	fixture.Check(t, r.SetRole("a", transition.Started, "n1"))
	running := map[string]bool{}
	histories := c.CIB.Status.Nodes[0].Resources
	for _, history := range histories {
		running[history.ID] = probeResult(history) != NotRunning
	}
	if len(histories) != 3 || !running["a"] || !running["b"] || running["c"] {
		t.Errorf("got %d histories, of which these run: %v", len(histories), running)
	}
}
