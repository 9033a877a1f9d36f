package check

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/pcs"
	"example.org/pacelab/internal/syntax/shell"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// EventKind is something that happens to a cluster.
type EventKind string

// The kinds of event.
const (
	NoEvent   EventKind = "none" // the input's own transitions
	Stop      EventKind = "stop"
	Crash     EventKind = "crash"
	Standby   EventKind = "standby"
	Rejoin    EventKind = "rejoin" // after a stop
	Join      EventKind = "join"   // of a node that is down
	Unstandby EventKind = "unstandby"
	Fail      EventKind = "fail"
)

// Event is one thing that happens to a node, or to a resource on it.
type Event struct {
	Kind     EventKind `json:"kind"`
	Node     string    `json:"node,omitempty"`
	Resource string    `json:"resource,omitempty"`
}

func (e Event) String() string {
	switch e.Kind {
	case NoEvent:
		return "the input settles"
	case Fail:
		return e.Resource + " fails on " + e.Node
	}
	return e.Node + " " + map[EventKind]string{Stop: "stops", Crash: "crashes", Standby: "goes to standby",
		Rejoin: "rejoins", Join: "joins", Unstandby: "leaves standby"}[e.Kind]
}

// anywhere forgets where a resource fails, since a remedy may move it.
func (e Event) anywhere() Event {
	if e.Kind == Fail {
		e.Node = ""
	}
	return e
}

func (e Event) isArrival() bool { return e.Kind == Rejoin || e.Kind == Join || e.Kind == Unstandby }

// events lists what can happen to the settled cluster.
func (b *baseline) events() (events []Event) {
	if !b.settled {
		return nil
	}
	for _, node := range b.Nodes {
		for _, kind := range b.nodeEvents(node) {
			events = append(events, Event{Kind: kind, Node: node.Name})
		}
	}
	return append(events, b.failures()...)
}

func (b *baseline) nodeEvents(node *transition.NodeStatus) []EventKind {
	another := func(other *transition.NodeStatus) bool { return other != node && isUsable(other) }
	switch {
	case node.Maintenance || b.Maintenance || node.Unclean || node.ShuttingDown || node.Pending:
		return nil
	case node.Kind != transition.ClusterNode && (b.tops[node.Name] == nil || b.tops[node.Name].Orphan || b.tops[node.Name].Bundle != nil):
		return nil // a bundle's node fails with its container
	case node.Kind == transition.GuestNode && node.Online:
		return []EventKind{Crash} // the cluster itself stops and starts a guest
	case node.Kind == transition.GuestNode:
		return nil
	case !node.Online:
		return []EventKind{Join}
	case node.Standby:
		return []EventKind{Unstandby}
	case !slices.ContainsFunc(b.clusterNodes(), another):
		return nil // nobody expects a cluster to outlive its last node
	}
	return []EventKind{Stop, Crash, Standby, Rejoin}
}

// failures has an event for each role of each resource. Of several copies, that on the busiest node has most to disturb.
func (b *baseline) failures() (events []Event) {
	type sort struct {
		service string
		agent   cib.Agent
		role    transition.Role
	}
	positions := map[sort]int{}
	for _, p := range b.primitives {
		if !p.isRunning() || !p.Managed || p.Orphan || p.Failed || p.Agent.IsConnection() || !p.Active[0].Online {
			continue
		}
		event := Event{Kind: Fail, Node: p.Active[0].Name, Resource: p.ConfiguredID}
		if p.Unique {
			event.Resource = p.ID
		}
		key := sort{p.service(), p.Agent, p.Role}
		if at, known := positions[key]; !known {
			positions[key], events = len(events), append(events, event)
		} else if p.Active[0].Running > b.nodes[events[at].Node].Running {
			events[at] = event
		}
	}
	return events
}

// play is a cluster that keeps the scenario lines of what is done to it.
type play struct {
	*simulate.Cluster
	lines []string
}

func (p *play) note(err error, words ...string) error {
	if err == nil {
		p.lines = append(p.lines, shell.Join(words))
	}
	return err
}

func (p *play) cause(ctx context.Context, e Event) error {
	switch e.Kind {
	case Stop:
		return p.note(p.StopNode(e.Node), "node", "stop", e.Node)
	case Crash:
		return p.note(p.CrashNode(e.Node), "node", "crash", e.Node)
	case Join:
		return p.note(p.StartNode(e.Node), "node", "start", e.Node)
	case Standby, Unstandby:
		return p.note(pcs.ForCluster(p.Cluster).Apply([]string{"node", string(e.Kind), e.Node}), "pcs", "node", string(e.Kind), e.Node)
	case Rejoin:
		return p.rejoin(ctx, e.Node)
	case Fail:
		return p.fail(e.Resource, e.Node)
	case NoEvent:
	}
	return nil
}

// fail has a monitor find the failure. A resource without one has it reported from outside.
func (p *play) fail(resource, node string) (err error) {
	for _, task := range []transition.Task{transition.Monitor, simulate.Reported} {
		failure := simulate.Failure{Step: simulate.Step{Resource: resource, Task: task, Node: node}, Result: simulate.Result{Code: simulate.GenericError}}
		if err = p.note(p.Fail(failure), "fail", resource, string(task), "on", node); err == nil {
			break
		}
	}
	return err
}

// rejoin stops a node and starts it again. Its agents would then set their attributes anew, so it gets those back.
func (p *play) rejoin(ctx context.Context, node string) error {
	attributes := agentAttributes(p.CIB, node)
	if err := p.cause(ctx, Event{Kind: Stop, Node: node}); err != nil {
		return err
	}
	if course, err := follow(ctx, p.Cluster); err != nil || course.stall != nil {
		return cmp.Or(err, course.stall)
	}
	p.lines = append(p.lines, "settle")
	if err := p.cause(ctx, Event{Kind: Join, Node: node}); err != nil {
		return err
	}
	for _, pair := range attributes {
		if err := p.note(p.SetAttribute(node, pair.Name, pair.Value), "attr", node, pair.Name+"="+pair.Value); err != nil {
			return err
		}
	}
	return nil
}

// agentAttributes leaves out what the cluster itself sets, and promotion scores: a node that
// comes back with stale data does not get the score that it had.
func agentAttributes(document *cib.CIB, node string) (pairs []cib.Pair) {
	for _, state := range document.Status.Nodes {
		for _, set := range state.Attributes {
			if state.Name == node {
				pairs = append(pairs, set.Pairs...)
			}
		}
	}
	return slices.DeleteFunc(pairs, func(pair cib.Pair) bool {
		return slices.Contains([]string{"", "shutdown", "terminate", "standby", "probe_complete"}, pair.Name) ||
			slices.ContainsFunc([]string{"master-", "fail-count-", "last-failure-", "#node-unfenced", "#digests-"},
				func(prefix string) bool { return strings.HasPrefix(pair.Name, prefix) })
	})
}
