package hunt

import (
	"maps"
	"slices"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// traits are the features that an input uses, without names or values. Those that a reduced input
// still has are needed for its symptom, and so stand for the cause.
type traits map[string]bool

func traitsOf(input *cib.CIB) traits {
	t, configuration := traits{}, input.Configuration()
	t.addNames(configuration.Options, configuration.ResourceDefaults, configuration.OperationDefaults)
	// Reducing leaves one or the other, and it is seldom the point.
	delete(t, "stonith-enabled")
	for r := range configuration.AllResources() {
		t.addNames(r.Meta)
		if r.Kind != cib.Primitive {
			t[string(r.Kind)] = true
		} else if r.Agent.Type == "remote" {
			t["remote node"] = true
		}
	}
	for _, constraint := range configuration.Constraints {
		switch c := constraint.(type) {
		case *cib.Colocation:
			t["colocation"] = true
		case *cib.Order:
			t["ordering"] = true
			t["one-way ordering"] = t["one-way ordering"] || c.Symmetrical == "false"
		case *cib.Ticket:
			t["ticket"] = true
		}
	}
	for _, node := range input.Status.Nodes {
		for _, history := range node.Resources {
			t["migration"] = t["migration"] || slices.ContainsFunc(history.Entries, func(e *cib.HistoryEntry) bool {
				return transition.Task(e.Operation) == transition.MigrateTo
			})
		}
	}
	// There are many ways to stop or move a resource, and one is as good as another.
	delete(t, "target-role")
	maps.DeleteFunc(t, func(_ string, has bool) bool { return !has })
	return t
}

func (t traits) addNames(lists ...[]*cib.Set) {
	for _, set := range slices.Concat(lists...) {
		for _, pair := range set.Pairs {
			t[pair.Name] = true
		}
	}
}

// explains reports whether a find accounts for a symptom: it is of the same sort, on an input that has all that the find needs.
func (f *Find) explains(s symptom, has traits) bool {
	for trait := range f.needs {
		if !has[trait] {
			return false
		}
	}
	return f.sort == s.sort
}
