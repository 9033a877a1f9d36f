package why

import (
	"slices"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// ignoredFor returns the warnings that bear on some resources, their parents or their parts.
func (e *Explainer) ignoredFor(resources []*resource) (warnings []transition.Warning) {
	related := map[string]bool{}
	for _, r := range resources {
		for part := range r.Tree() {
			related[part.ConfiguredID] = true
		}
		for parent := r.Parent; parent != nil; parent = parent.Parent {
			related[parent.ConfiguredID] = true
		}
	}
	for _, constraint := range e.constraints {
		location, _ := constraint.(*cib.Location)
		if location != nil && location.Rule != nil && slices.ContainsFunc(namedBy(location), func(id string) bool { return related[id] }) {
			addConditions(related, location.Rule)
		}
	}
	for _, warning := range e.Transition.Warnings {
		concerned := append(namedBy(e.constraints[warning.LoadedID]), warning.ID, warning.Resource)
		if slices.ContainsFunc(concerned, func(id string) bool { return related[id] }) {
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

// addConditions adds the ids of a rule's parts, by which warnings about them go.
func addConditions(ids map[string]bool, condition cib.Condition) {
	switch condition := condition.(type) {
	case *cib.Rule:
		ids[condition.ID] = condition.ID != ""
		for _, part := range condition.Conditions {
			addConditions(ids, part)
		}
	case *cib.AttributeTest:
		ids[condition.ID] = true
	case *cib.DateTest:
		ids[condition.ID] = true
	}
}

// caveat ends a sentence by naming the constraints that were meant to bear on it.
func (e *Explainer) caveat(warnings []transition.Warning) string {
	var ids []string
	for _, warning := range warnings {
		dropped := warning.Kind == transition.WarnIgnored || warning.Kind == transition.WarnInsideCollective
		if dropped && e.constraints[warning.LoadedID] != nil {
			ids = appendNew(ids, warning.ID)
		}
	}
	switch len(ids) {
	case 0:
		return ""
	case 1:
		return "; constraint " + ids[0] + " is ignored"
	}
	return "; constraints " + series(ids) + " are ignored"
}

// namedBy returns the ids in a constraint, which can be nil.
func namedBy(constraint cib.Constraint) (ids []string) {
	if constraint != nil {
		for _, id := range cib.Subjects(constraint) {
			ids = append(ids, *id)
		}
	}
	return ids
}
