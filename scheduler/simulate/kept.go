package simulate

import "fmt"

// KeptAttribute is a node attribute that a resource's agent sets.
type KeptAttribute struct {
	Resource, Name string
	// Values is the same for two that get the same values from the same actions.
	Values string
}

// KeptAttributes lists those of the resources that are running, and the promotion score of each that is promotable, whoever sets it.
func (c *Cluster) KeptAttributes() (kept []KeptAttribute) {
	r, seen := c.newRun(), map[string]bool{}
	for _, state := range c.CIB.Status.Nodes {
		for _, history := range state.Resources {
			if seen[history.ID] || probeResult(history) == NotRunning {
				continue
			}
			seen[history.ID] = true
			if i := r.instanceOf(r.nodes[state.Name], history); i != nil {
				kept = append(kept, i.keptAttributes()...)
			}
		}
	}
	return kept
}

func (i *instance) keptAttributes() (kept []KeptAttribute) {
	resource := i.resource.Definition.ID
	if i.isPromotable() {
		kept = append(kept, KeptAttribute{Resource: resource, Name: scorePrefix + i.name})
	}
	for _, h := range i.habits() {
		name := h.name
		h.name = ""
		kept = append(kept, KeptAttribute{resource, name, fmt.Sprint(h)})
	}
	return kept
}
