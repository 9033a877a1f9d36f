package why

import (
	"strings"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/internal/option"
	"example.org/pacelab/scheduler/transition"
)

// otherWork explains the actions that the cluster really takes and that no line of the transition summary
// shows. Probes and new monitors need no cause, and are only counted.
func (e *Explainer) otherWork(concerns func(*resource) bool) (reasons []Reason, routine string) {
	type place struct {
		resource *resource
		node     string
	}
	shown := map[place]bool{}
	for i, d := range e.Transition.Decisions {
		r := e.Causes.Decisions[i].Resource
		shown[place{r, d.From}], shown[place{r, d.To}] = true, true
	}
	var probes, monitors int
	for _, synapse := range e.Transition.Graph.Synapses {
		a := e.Actions[synapse.Number-1]
		if a.Pseudo || a.Node == nil || !concerns(a.Resource) {
			continue
		}
		var statement string
		switch why := a.WhyRequired; {
		case a.Task == transition.Shutdown:
			reasons = append(reasons, reason(Acts, nil, a.Node, a.Node.Name+" leaves the cluster", e.follow(why, nil, a.Node)))
		case a.Resource == nil, a.Task == transition.Notify:
		case a.Task == transition.ClearFailCount:
			statement = "The failures of " + name(a.Resource) + " are cleared"
		case a.Task == transition.Delete && why != nil && why.Kind != transition.CauseOrphan && why.Kind != transition.CauseChanged:
			after := e.optionIs(option.RemoveAfterStop, "true")
			reasons = append(reasons, reason(Acts, a.Resource, a.Node, "The history of "+name(a.Resource)+" is deleted after its stop on "+a.Node.Name, after))
		case a.Task == transition.Delete, a.Task == transition.DeleteHistory:
			statement = "The history of " + name(a.Resource) + " is deleted"
		case shown[place{a.Resource, a.Node.Name}]:
		case a.Task == transition.Cancel:
			statement = "A recurring operation of " + name(a.Resource) + " is cancelled"
		case a.Recurring && a.Rescheduled != nil:
			reasons = append(reasons, reason(Acts, a.Resource, a.Node, capital(describe(a))+" begins anew", e.follow(a.Rescheduled, a.Resource, a.Node)))
		case a.Recurring && why != nil && why.Kind != transition.CauseOperation:
			reasons = append(reasons, reason(Acts, a.Resource, a.Node, capital(describe(a))+" begins anew", e.required(a)))
		case a.Recurring:
			monitors++
		case a.Task == transition.Start && why == nil:
			pending := clause(KindPending, a.Resource, a.Node, "it has not ended yet")
			reasons = append(reasons, reason(Acts, a.Resource, a.Node, capital(describe(a))+" is awaited", pending))
		case a.Task == transition.Stop:
			statement = name(a.Resource) + " is stopped"
		case a.Task != transition.Monitor:
			statement = "The " + noun(a.Task) + " of " + name(a.Resource) + " runs"
		}
		if probes += count(a.Task == transition.Monitor && !a.Recurring); statement != "" {
			reasons = append(reasons, reason(Acts, a.Resource, a.Node, statement+" on "+a.Node.Name, e.required(a)))
		}
	}
	return distinctReasons(reasons), routineText(probes, monitors)
}

func distinctReasons(reasons []Reason) (distinct []Reason) {
	said := map[string]bool{}
	for _, r := range reasons {
		if !said[r.Sentence] {
			said[r.Sentence], distinct = true, append(distinct, r)
		}
	}
	return distinct
}

func routineText(probes, monitors int) string {
	var parts []string
	if probes > 0 {
		parts = append(parts, "runs "+english.Count(probes, "probe")+" where the state of a resource is not known yet")
	}
	if monitors > 0 {
		parts = append(parts, "starts "+english.Count(monitors, "recurring operation"))
	}
	if parts == nil {
		return ""
	}
	return "The cluster also " + strings.Join(parts, ", and ") + "."
}
