package timeline

import (
	"slices"
	"time"
)

// Filter chooses what a timeline shows. Its zero value chooses everything.
type Filter struct {
	// Resources keeps what was done to any of these, or to their members and instances.
	Resources []string
	// Nodes keeps what was done on, or to, any of these.
	Nodes []string
	// Since and Until are both included.
	Since, Until time.Time
}

func (f Filter) passes(t *Transition) bool {
	narrowed := len(f.Resources)+len(f.Nodes) > 0
	return (!narrowed || !t.Empty) && !t.Time.Before(f.Since) && (f.Until.IsZero() || !t.Time.After(f.Until))
}

func (f Filter) concerns(resources []string, nodes ...string) bool {
	return overlaps(f.Resources, resources) && overlaps(f.Nodes, nodes)
}

func overlaps(wanted, names []string) bool {
	return len(wanted) == 0 || slices.ContainsFunc(names, func(name string) bool { return slices.Contains(wanted, name) })
}
