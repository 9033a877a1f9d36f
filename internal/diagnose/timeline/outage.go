package timeline

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/internal/syntax/logs"
	"example.org/pacelab/scheduler/transition"
)

// Outage is a time in which some resources ran nowhere for one reason, or in which a node was lost.
// A promotable clone counts as running while it has a promoted instance.
type Outage struct {
	Start time.Time `json:"start"`
	// End is when the last of them was back. It is zero if one never was.
	End       time.Time `json:"end,omitzero"`
	Resources []string  `json:"resources,omitempty"`
	Node      string    `json:"node,omitempty"`
	// Cause is a clause.
	Cause      string `json:"cause"`
	ExitReason string `json:"exit_reason,omitempty"`
	// Removed says that it ended because a resource was taken out of the configuration.
	Removed bool `json:"removed,omitempty"`

	key   string   // what its resources' causes have in common
	nodes []string // where they had been
	open  int      // resources that are not back
}

// State is that of a resource on a node, or of a node.
type State string

// The states.
const (
	absent   State = ""
	Running  State = "running"
	Promoted State = "promoted"
	Broken   State = "failed" // or lost
)

// Span is a time in which a resource was in one state on one node. With no resource, it is the node's own.
type Span struct {
	Resource, Node string
	State          State
	From, To       time.Time // To is zero for one that lasts
}

// cause is why a resource went down.
type cause struct {
	key, text, exitReason string
	// intended says that it is no outage: the resource was disabled or deleted, or may well run elsewhere.
	intended bool
}

// follower keeps track of where everything runs.
type follower struct {
	outages []*Outage
	spans   []*Span

	now        map[string]map[string]*Span // by resource, and then by node
	promotable map[string]bool
	down       map[string]*Outage // by resource
	lost       map[string]*lostNode
	cloned     map[string]bool
	logged     map[string]bool // the hosts whose logs are at hand
	informed   bool            // an input has shown where everything runs
	silence    time.Time       // when corosync last missed a node
}

type lostNode struct {
	*Outage
	failures int // to fence it
}

func follow(entries []Entry, logged map[string]bool) ([]*Outage, []*Span) {
	f := &follower{logged: logged, now: map[string]map[string]*Span{}, promotable: map[string]bool{}, down: map[string]*Outage{}, lost: map[string]*lostNode{}, cloned: map[string]bool{}}
	for _, entry := range entries {
		if t := entry.Transition; t != nil {
			for _, d := range t.Decisions {
				f.cloned[transition.ConfiguredID(d.Resource)] = transition.ConfiguredID(d.Resource) != d.Resource
			}
		}
	}
	for _, entry := range entries {
		if t := entry.Transition; t == nil {
			f.event(entry.Event)
		} else {
			if t.snapshot != nil && !t.repeat {
				f.observe(t.snapshot, t.Time)
			}
			f.transition(t)
		}
	}
	for _, outage := range f.outages {
		if outage.open > 0 {
			outage.End = time.Time{}
		}
	}
	slices.SortStableFunc(f.outages, func(a, b *Outage) int { return a.Start.Compare(b.Start) })
	return f.outages, f.spans
}

func (f *follower) isUp(resource string) bool {
	for _, span := range f.now[resource] {
		if span.State == Promoted || span.State == Running && !f.promotable[resource] {
			return true
		}
	}
	return false
}

func (f *follower) stateOf(resource, node string) State {
	if span := f.now[resource][node]; span != nil {
		return span.State
	}
	return absent
}

// mark starts a new span, no earlier than the last. It returns the time that it has taken.
func (f *follower) mark(resource, node string, state State, at time.Time) time.Time {
	if f.stateOf(resource, node) == state {
		return at
	}
	if last := f.now[resource][node]; last != nil {
		at = later(at, last.From)
		last.To = at
		delete(f.now[resource], node)
	}
	if state != absent {
		if f.now[resource] == nil {
			f.now[resource] = map[string]*Span{}
		}
		f.now[resource][node] = &Span{Resource: resource, Node: node, State: state, From: at}
		f.spans = append(f.spans, f.now[resource][node])
	}
	return at
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

func (f *follower) set(resource, node string, state State, at time.Time, why cause) {
	wasUp := f.isUp(resource)
	f.promotable[resource] = f.promotable[resource] || state == Promoted
	at = f.mark(resource, node, state, at)
	switch isUp := f.isUp(resource); {
	case isUp:
		f.end(resource, at)
	case f.down[resource] == nil && !why.intended && (wasUp || state == Broken && f.informed):
		f.begin(resource, node, at, why)
	}
}

func (f *follower) begin(resource, node string, at time.Time, why cause) {
	const mostAtOnce = 50
	var outage *Outage
	for _, other := range slices.Backward(f.outages[max(0, len(f.outages)-mostAtOnce):]) {
		if other.key == why.key && other.Node == "" && (other.open > 0 && at.Sub(other.Start) < time.Hour || !other.End.Before(at.Truncate(time.Second))) && !slices.Contains(other.Resources, resource) {
			outage = other
			break
		}
	}
	if outage == nil {
		outage = &Outage{Start: at, Cause: why.text, ExitReason: why.exitReason, key: why.key}
		f.outages = append(f.outages, outage)
	}
	outage.Resources, outage.nodes, outage.open = append(outage.Resources, resource), append(outage.nodes, node), outage.open+1
	f.down[resource] = outage
}

func (f *follower) end(resource string, at time.Time) {
	if outage := f.down[resource]; outage != nil {
		outage.End, outage.open = later(later(at, outage.Start), outage.End), outage.open-1
		delete(f.down, resource)
	}
}

// suppose is for a log with no input: what is seen to stop or fail must have been running. Of a clone, that says nothing about the rest.
func (f *follower) suppose(resource, node string, state State, at time.Time) {
	if !f.informed && f.now[resource] == nil && (!f.cloned[resource] || state == Promoted) {
		f.promotable[resource] = state == Promoted
		f.mark(resource, node, state, at)
	}
}

// observe brings the record into line with an input.
func (f *follower) observe(s *snapshot, at time.Time) {
	unexplained := cause{key: "input", text: "an input shows it stopped or failed, and nothing shows why"}
	shown, probed := map[place]State{}, map[place]bool{}
	for _, r := range values(s.resources) {
		if shown[place{r.id, r.node}], shown[place{resource: r.id}] = r.state, Running; r.node != "" && r.state != Broken {
			f.set(r.id, r.node, r.state, at, unexplained)
		}
	}
	for _, e := range s.entries {
		probed[placeOf(e.Value().Operation)] = true
	}
	for _, r := range values(s.resources) {
		if r.state == Broken {
			f.set(r.id, r.node, Broken, at, s.causeOf(r.id, unexplained))
		}
	}
	for _, resource := range slices.Sorted(maps.Keys(f.now)) {
		for node := range f.now[resource] {
			// After a cleanup, a resource looks stopped until it has been probed.
			if resource != "" && shown[place{resource, node}] == absent && (probed[place{resource, node}] || !s.node(node).online || shown[place{resource: resource}] == absent) {
				f.set(resource, node, absent, at, cause{key: unexplained.key, text: unexplained.text, intended: shown[place{resource: resource}] == absent})
			}
		}
		if outage := f.down[resource]; outage != nil && shown[place{resource: resource}] == absent {
			outage.Removed = true
			f.end(resource, at)
		}
	}
	for _, node := range values(s.nodes) {
		if !f.informed && node.online && !node.guest {
			f.mark("", node.name, Running, at)
		}
	}
	f.informed = true
}

func (s *snapshot) causeOf(resource string, otherwise cause) cause {
	for _, d := range s.decisions {
		if transition.ConfiguredID(d.Resource) == resource {
			return d.cause()
		}
	}
	return otherwise
}

func (d *Decision) cause() cause {
	switch root := d.root; {
	case root == nil:
		return cause{key: "logged", text: "the scheduler decided: " + d.String()}
	case root.Kind == transition.CauseTargetRole || root.Kind == transition.CauseOrphan:
		return cause{intended: true}
	case root.Kind == transition.CauseFailure || root.Kind == transition.CauseFailed || root.Kind == transition.CauseFailureLimit:
		return cause{key: "failure " + root.Resource, text: d.Because}
	case root.Kind == transition.CauseMembership || root.Kind == transition.CauseUnclean:
		return cause{key: "loss " + root.Node, text: d.Because}
	default:
		return cause{key: root.Text, text: d.Text()}
	}
}

func (f *follower) transition(t *Transition) {
	type deed struct {
		resource string
		task     transition.Task
		node     string
	}
	done := map[deed]bool{} // Two decisions about one resource can share a step.
	for _, d := range t.Decisions {
		resource := transition.ConfiguredID(d.Resource)
		for _, step := range d.Steps {
			if key := (deed{d.Resource, step.Task, step.Node}); !done[key] && step.Task != transition.Fence && (step.Outcome == Done || step.Outcome == Likely || step.Outcome == Failed) {
				done[key] = true
				f.step(resource, step, d.cause(), t.Time)
			}
		}
	}
}

func (f *follower) step(resource string, step Step, why cause, planned time.Time) {
	began := later(step.began, planned)
	ended := later(step.ended, began)
	switch {
	case step.Outcome == Failed:
		failure := failureEvent(ended, logs.Operation{Resource: resource, Task: step.Task, Node: step.Node}, step.Fault, false)
		if f.set(resource, step.Node, Broken, ended, failure.cause()); !f.informed && f.down[resource] == nil && !f.cloned[resource] {
			f.begin(resource, step.Node, ended, failure.cause())
		}
	case step.Task == transition.Stop:
		f.suppose(resource, step.Node, Running, began)
		f.set(resource, step.Node, absent, began, why)
	case step.Task == transition.Demote:
		if f.suppose(resource, step.Node, Promoted, began); f.stateOf(resource, step.Node) == Promoted {
			f.set(resource, step.Node, Running, began, why)
		}
	case step.Task == transition.Start || step.Task == transition.MigrateFrom:
		f.set(resource, step.Node, Running, ended, cause{})
	case step.Task == transition.Promote:
		f.set(resource, step.Node, Promoted, ended, cause{})
	}
}

func (e *Event) cause() cause {
	return cause{key: "failure " + e.Resource, text: e.Text(), exitReason: e.ExitReason}
}

func (f *follower) event(e *Event) {
	lost := f.lost[e.Node]
	switch e.Kind {
	case OperationFailed:
		f.suppose(e.Resource, e.Node, Running, e.Time)
		f.set(e.Resource, e.Node, Broken, e.Time, e.cause())
	case OperationDone:
		f.step(e.Resource, Step{Task: transition.Task(e.Detail), Node: e.Node, Outcome: Done}, cause{intended: true}, e.Time)
	case NewDC:
		if !f.informed && !f.logged[e.Node] { // What it does about the outages will not be seen.
			clear(f.down)
		}
	case NodeSilent:
		f.silence = e.Time
	case NodeLost:
		f.loseNode(e)
	case NodeLeft:
		f.mark("", e.Node, absent, e.Time)
	case FencingFailed:
		if lost != nil {
			lost.failures++
		}
	case NodeFenced:
		if f.mark("", e.Node, absent, e.Time); lost != nil {
			lost.fenced(e)
		}
	case NodeJoined:
		if f.mark("", e.Node, Running, e.Time); lost != nil {
			lost.End, lost.open = e.Time, 0
			delete(f.lost, e.Node)
		}
	}
}

func (f *follower) loseNode(e *Event) {
	// Corosync takes a while to agree on who has gone.
	at := e.Time
	if e.Time.Sub(f.silence) < time.Minute {
		at = f.silence
	}
	f.mark("", e.Node, Broken, at)
	f.lost[e.Node] = &lostNode{Outage: &Outage{Start: at, Node: e.Node, Cause: "it was lost", open: 1}}
	f.outages = append(f.outages, f.lost[e.Node].Outage)
	for _, resource := range slices.Sorted(maps.Keys(f.now)) {
		if resource != "" && f.now[resource][e.Node] != nil {
			f.set(resource, e.Node, Broken, at, cause{key: "loss " + e.Node, text: e.Text()})
		}
	}
}

func (n *lostNode) fenced(e *Event) {
	n.Cause = "it was lost, and fenced"
	if !e.Inferred {
		n.Cause += " " + lasting(e.Time.Sub(n.Start)) + " later"
	}
	if n.failures > 0 {
		n.Cause += ", after " + english.Count(n.failures, "failed attempt")
	}
}

// lasting is a duration to the second.
func lasting(d time.Duration) string {
	return cmp.Or(strings.TrimPrefix(d.Round(time.Second).String(), "0s"), "under 1s")
}
