package why

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/internal/nearmiss"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// Report explains a whole transition, or what becomes of one resource in it.
type Report struct {
	Resource string `json:"resource,omitempty"`
	// Summary is the one sentence to read first.
	Summary string `json:"summary"`
	// Reasons explains what is done and what is left undone.
	Reasons []Reason `json:"reasons"`
	// Loop is set if the transition cannot run, because its actions wait for one another.
	Loop *Loop `json:"loop,omitempty"`
	// Stall says why the transition cannot be run to its end, whether or not for a loop.
	Stall       string               `json:"stall,omitempty"`
	Ignored     []transition.Warning `json:"ignored,omitempty"`
	Saturations []Saturation         `json:"saturations,omitempty"`

	// Routine counts the probes and the new recurring operations.
	Routine string `json:"routine,omitempty"`
	// Untried counts the reasons that [Explainer.Prove] had no trial left for.
	Untried int `json:"untried,omitempty"`

	// Waits has, for a whole transition, only those that are dropped.
	Waits []Wait `json:"waits,omitempty"`

	// The rest is given only for one resource.
	Tables []Table `json:"tables,omitempty"`
	// IdleRules has a sentence for each of its locations whose rule matches no node.
	IdleRules []string `json:"idle_rules,omitempty"`
	// Probed lists the nodes on which it is about to be probed.
	Probed   []string `json:"probed,omitempty"`
	Unprobed []Reason `json:"unprobed,omitempty"`
}

// Overview explains every decision, and each resource or node that is left in a state that calls for a reason.
func (e *Explainer) Overview() *Report {
	work, routine := e.otherWork(func(*resource) bool { return true })
	report := &Report{
		Reasons: slices.Concat(e.Decisions, work, e.standstills()), Routine: routine,
		Loop: e.Loop(), Stall: e.Stall(), Ignored: e.Transition.Warnings, Saturations: e.Saturations(),
	}
	if report.Reasons == nil {
		report.Reasons = []Reason{}
	}
	report.Waits = slices.DeleteFunc(e.waits(byID(e.Resources...)), func(w Wait) bool { return !w.Dropped })
	report.Summary = e.summary(report, len(work))
	return report
}

// standstills explains each node and resource that is left in a state that calls for a reason.
func (e *Explainer) standstills() (reasons []Reason) {
	for _, n := range e.Nodes {
		if len(n.WhyUnfenced) > 0 {
			result := reason(Unfenced, nil, n, n.Name+" is unclean and cannot be fenced", e.obstacleToFencing(n))
			result.Also = []Reason{reason(Detail, nil, n, "It is unclean", e.unclean(n))}
			reasons = append(reasons, result)
		}
	}
	decided := e.decided()
	for _, top := range e.Resources {
		for _, copies := range byID(top) {
			reasons = append(reasons, e.shortfalls(copies, decided, false)...)
		}
	}
	return reasons
}

func (e *Explainer) summary(report *Report, otherActions int) string {
	roots := map[string]bool{}
	for _, decision := range e.Decisions {
		roots[decision.chain.named.Text] = true
	}
	switch decisions := len(e.Decisions); {
	case report.Stall != "":
		return report.Stall
	case decisions == 1 || (decisions == 0 && (len(report.Reasons) == 1 || otherActions == 1)):
		return report.Reasons[0].Sentence
	case decisions == 0 && len(e.Transition.Graph.Synapses) == 0:
		return "The cluster has nothing to do."
	case decisions == 0 && otherActions > 0:
		return "No resource changes its role or its node, but the cluster has other work."
	case decisions == 0:
		return "No resource starts, stops or changes its role."
	case len(roots) == 1:
		return "The next transition has " + e.census() + ", all because " + e.Decisions[0].chain.named.Text + "."
	}
	return "The next transition has " + e.census() + "."
}

// census counts the decisions by kind: 2 moves and 1 stop.
func (e *Explainer) census() string {
	var kinds []string
	counts := map[string]int{}
	for _, d := range e.Transition.Decisions {
		kind := kindOf(d)
		kinds, counts[kind] = appendNew(kinds, kind), counts[kind]+1
	}
	for i, kind := range kinds {
		kinds[i] = english.Count(counts[kind], kind)
	}
	return series(kinds)
}

func kindOf(d transition.Decision) string {
	switch {
	case d.Blocked:
		return "blocked action"
	case d.Fencing == transition.FenceOn:
		return "unfencing"
	case d.Verb == transition.VerbFence:
		return "fencing"
	case d.Verb == transition.VerbRecover:
		return "recovery"
	case d.Verb == transition.VerbMigrate:
		return "migration"
	case d.Verb == transition.VerbRepromote:
		return "re-promotion"
	}
	return noun(transition.Task(strings.ToLower(string(d.Verb))))
}

// decided returns the primitives that have a line in the summary.
func (e *Explainer) decided() map[*resource]bool {
	decided := map[*resource]bool{}
	for _, a := range e.Causes.Decisions {
		decided[a.Resource] = true
	}
	return decided
}

// byID groups the primitives in some resources by the name that users know them by.
func byID(resources ...*resource) (groups [][]*resource) {
	index := map[string]int{}
	for _, outer := range resources {
		for r := range outer.Primitives() {
			if _, known := index[name(r)]; !known {
				index[name(r)], groups = len(groups), append(groups, nil)
			}
			groups[index[name(r)]] = append(groups[index[name(r)]], r)
		}
	}
	return groups
}

// Resource explains what becomes of the resource with this id. A number, as in web:1, picks one instance.
func (e *Explainer) Resource(id string) (*Report, error) {
	matches, err := e.find(id)
	if err != nil {
		return nil, err
	}
	report := &Report{Resource: id, Reasons: []Reason{}, Loop: e.Loop(), Stall: e.Stall(), Ignored: e.ignoredFor(matches)}
	groups, decided, own := byID(matches...), e.decided(), map[*resource]bool{}
	for _, r := range slices.Concat(groups...) {
		own[r] = true
	}
	for i, a := range e.Causes.Decisions {
		if own[a.Resource] {
			report.Reasons = append(report.Reasons, e.Decisions[i])
		}
	}
	work, _ := e.otherWork(func(r *resource) bool { return own[r] })
	report.Reasons = append(report.Reasons, work...)
	for _, copies := range groups {
		for _, sentence := range e.idleRules(copies[0]) {
			report.IdleRules = appendNew(report.IdleRules, sentence)
		}
		report.Reasons = append(report.Reasons, e.shortfalls(copies, decided, !strings.Contains(id, ":"))...)
		report.Reasons = append(report.Reasons, e.steadyState(copies, decided)...)
		e.addProbes(report, copies)
	}
	slices.SortStableFunc(report.Reasons, func(a, b Reason) int { return interest(b) - interest(a) })
	for _, match := range matches {
		report.Saturations = append(report.Saturations, e.saturationsIn(match)...)
	}
	report.Tables, report.Waits = e.tables(groups), e.waits(groups)
	report.Summary = id + " has no instances."
	if report.Loop != nil && report.Loop.involves(own) {
		report.Summary = report.Loop.Sentence
	} else if len(report.Reasons) > 0 {
		report.Summary = strings.TrimSuffix(report.Reasons[0].Sentence, ".") + e.caveat(report.Ignored) + "."
	}
	slices.Sort(report.Probed)
	return report, nil
}

// Sentences is the short form of Resource or, where there is no such resource, of Overview.
func (e *Explainer) Sentences(id string) (sentences []string) {
	report, err := e.Resource(id)
	if err != nil {
		report = e.Overview()
	}
	if report.Stall != "" {
		sentences = append(sentences, report.Stall)
	}
	for _, r := range slices.Concat(report.Reasons, report.Unprobed) {
		sentences = append(sentences, r.Sentence)
	}
	for _, warning := range report.Ignored {
		sentences = append(sentences, warning.Message+".")
	}
	return sentences
}

// interest ranks what a person who asks about a resource most likely wants to know.
func interest(r Reason) int {
	switch routine := r.Links[0].Kind == KindNotRunning; {
	case r.Topic == Decided && !routine:
		return 5
	case r.Topic == Stopped, r.Topic == Unmanaged, r.Topic == Unpromoted && r.Node == "":
		return 4
	case r.Topic == Promoted, r.Topic == Vacant && r.Root().Kind == transition.CauseTotalLimit:
		return 3
	case r.Topic == Decided, r.Topic == Acts:
		return 2
	}
	return count(r.Topic == Vacant)
}

func (e *Explainer) find(id string) (matches []*resource, err error) {
	var known []string
	for _, top := range e.Resources {
		for r := range top.Tree() {
			if known = append(known, r.ConfiguredID); r.ID == id || r.ConfiguredID == id {
				matches = append(matches, r)
			}
		}
	}
	if matches != nil {
		return matches, nil
	}
	for _, warning := range e.Transition.Warnings {
		if warning.ID == id {
			return nil, fmt.Errorf("there is no resource %q: %s", id, warning.Message)
		}
	}
	return nil, fmt.Errorf("there is no resource %q%s", id, nearmiss.Hint(id, known))
}

// tables has one for the first primitive and for each that does not simply follow it, and one for promotion.
func (e *Explainer) tables(groups [][]*resource) (tables []Table) {
	const limit = 8
	var previous, promotable []*resource
	for _, copies := range groups {
		r := copies[0]
		sameNode := func(a, b *resource) bool { return a.Assigned == b.Assigned }
		follows := previous != nil && (slices.EqualFunc(previous, copies, sameNode) || r.Launcher != nil)
		if table := e.placementTable(copies, e.nodesForAll(copies)); !follows && len(table.Rows) > 0 && len(tables) < limit {
			tables = append(tables, table)
		}
		if previous = copies; r.Promotable && (promotable == nil || r.ConfiguredID == promotable[0].ConfiguredID) {
			promotable = append(promotable, copies...)
		}
	}
	if slices.ContainsFunc(promotable, func(r *resource) bool { return r.Assigned != nil }) {
		tables = append(tables, e.promotionTable(promotable))
	}
	return tables
}

func (e *Explainer) addProbes(report *Report, copies []*resource) {
	obstacles := map[*node]*cause{}
	for _, r := range copies {
		for _, a := range r.Actions {
			if a.Task == transition.Monitor && !a.Recurring && a.Required && a.Runnable && !slices.Contains(report.Probed, a.Node.Name) {
				report.Probed = append(report.Probed, a.Node.Name)
			}
		}
		for owner := r; owner != nil; owner = owner.Parent {
			for _, c := range owner.WhyUnprobed {
				obstacles[c.Node] = c
			}
		}
	}
	r := copies[0]
	for _, group := range groupNodes(e.nodesForAll(copies), func(n *node) *link { return e.follow(cmp.Or(obstacles[n], last(n.WhyUnprobed)), r, n) }) {
		report.Unprobed = append(report.Unprobed, group.reason(Unprobed, r, name(r)+" is not probed on "+either(group.nodes)))
	}
}

// isAnonymous reports whether a primitive is one of several interchangeable copies.
func isAnonymous(r *resource) bool {
	collective := collectiveOf(r)
	return collective != nil && collective.Kind == cib.Clone && !r.Unique
}
