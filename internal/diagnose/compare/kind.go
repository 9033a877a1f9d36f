package compare

import (
	"maps"
	"slices"
	"strings"

	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler/transition"
)

// Transitions compares what two schedulers made of one input, down to the parameters that agents are given.
func Transitions(from, to *transition.Transition) *Result {
	r := &Result{Diff: outline.Compare(outline.Of(from), outline.Of(to)), Parameters: parameterChanges(from, to)}
	r.Same = r.Empty() && r.Parameters == nil
	return r
}

// parameterChanges names the parameters that an action of both graphs is given differently. It leaves out their values.
func parameterChanges(from, to *transition.Transition) (changes []string) {
	before := parametersByAction(from)
	for action, now := range parametersByAction(to) {
		old, shared := before[action]
		if !shared || maps.Equal(old, now) {
			continue
		}
		for name, value := range now {
			if was, had := old[name]; !had {
				changes = append(changes, action+" gains "+name)
			} else if was != value {
				changes = append(changes, action+" has another "+name)
			}
			delete(old, name)
		}
		for name := range old {
			changes = append(changes, action+" loses "+name)
		}
	}
	slices.Sort(changes)
	return changes
}

func parametersByAction(t *transition.Transition) map[string]map[string]string {
	all := map[string]map[string]string{}
	for _, a := range t.Graph.Synapses {
		if a.Kind != transition.ResourceOperation {
			continue
		}
		parameters := map[string]string{}
		for attribute := range a.Attributes.All() {
			// These are the scheduler's own. An outline has those that matter.
			if !strings.HasPrefix(attribute.Name, "CRM_meta_") && attribute.Name != "crm_feature_set" {
				parameters[attribute.Name] = attribute.Value
			}
		}
		all[outline.ActionName(a)] = parameters
	}
	return all
}

// Depth names the weightiest part of a transition that differs, or is empty.
func (r *Result) Depth() string {
	switch {
	case !r.Decisions.Empty():
		return "decisions"
	case !r.Actions.Empty():
		return "actions"
	case !r.Edges.Empty():
		return "orderings"
	case r.Parameters != nil:
		return "parameters"
	case !r.Notifications.Empty():
		return "notifications"
	case !r.Settings.Empty():
		return "settings"
	case !r.Empty():
		return "scores"
	}
	return ""
}

// Lines describes what differs in the transitions. Each section is cut at limit lines, unless limit is 0.
func (r *Result) Lines(limit int) []string {
	return outline.AppendSection(r.Diff.Lines(limit), "parameters:", r.Parameters, limit)
}
