package why

import (
	"cmp"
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
		switch {
		case a.Task == transition.Monitor && !a.Recurring:
			probes++
		case a.Task != transition.Shutdown && (a.Resource == nil || a.Task == transition.Notify):
		case shown[place{a.Resource, a.Node.Name}] && !erases(a):
		case a.Recurring && a.Task != transition.Cancel && a.Rescheduled == nil && (a.WhyRequired == nil || a.WhyRequired.Kind == transition.CauseOperation):
			monitors++
		default:
			reasons = append(reasons, e.work(a))
		}
	}
	return distinctReasons(reasons), routineText(probes, monitors)
}

func erases(a *action) bool {
	return a.Task == transition.ClearFailCount || a.Task == transition.Delete || a.Task == transition.DeleteHistory
}

// work explains one action that belongs to no decision.
func (e *Explainer) work(a *action) Reason {
	r, why, l := a.Resource, a.WhyRequired, e.required(a)
	explained := func(effect, statement string) Reason {
		result := reason(Acts, r, a.Node, statement, l)
		if result.effect = effect; r != nil {
			result.where = a.Node.Name
		}
		return result
	}
	switch on := " on " + a.Node.Name; {
	case a.Task == transition.Shutdown:
		return explained("leave the cluster", a.Node.Name+" leaves the cluster")
	case a.Task == transition.ClearFailCount:
		return explained("failures cleared", "The failures of "+name(r)+" are cleared"+on)
	case erases(a):
		if a.Task == transition.Delete && why != nil && why.Kind != transition.CauseOrphan && why.Kind != transition.CauseChanged {
			l = e.optionIs(option.RemoveAfterStop, "true")
		}
		return explained("history deleted", "The history of "+name(r)+" is deleted"+on)
	case a.Task == transition.Cancel:
		return explained("monitor cancelled", "A recurring operation of "+name(r)+" is cancelled"+on)
	case a.Recurring:
		l = cmp.Or(e.follow(a.Rescheduled, r, a.Node), l)
		return explained("monitor begun anew", capital(describe(a))+" begins anew")
	case a.Task == transition.Start && why == nil:
		l = clause(KindPending, r, a.Node, "it has not ended yet")
		return explained("start awaited", capital(describe(a))+" is awaited")
	case a.Task == transition.Stop:
		return explained("stop", name(r)+" is stopped"+on)
	default:
		return explained(noun(a.Task), "The "+noun(a.Task)+" of "+name(r)+" runs"+on)
	}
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
