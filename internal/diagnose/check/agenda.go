package check

import (
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

const (
	// mostMishaps is how many resources get each of the longer stories of failure.
	mostMishaps = 24
	// highestThreshold is the most failures that are played out on one node, and fewNodes the most nodes on which they all are.
	highestThreshold, fewNodes = 10, 3
)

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
	failures := b.failures()
	if b.Maintenance || len(b.usableNodes()) < 2 {
		return append(events, failures...)
	}
	return slices.Concat(events, failures, b.mishaps(failures), b.pingEvents(), b.healthEvents(), b.clockEvents(), b.partitions())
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
	case b.steady.LosesQuorumWithout(node.Name):
		return []EventKind{Standby} // that it has no vote to spare is a finding of its own
	}
	return []EventKind{Stop, Crash, Standby, Rejoin, CutShort}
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
		event := Event{Kind: Fail, Node: p.Active[0].Name, Resource: p.name()}
		key := sort{p.service(), p.Agent, p.Role}
		if at, known := positions[key]; !known {
			positions[key], events = len(events), append(events, event)
		} else if p.Active[0].Running > b.nodes[events[at].Node].Running {
			events[at] = event
		}
	}
	return events
}

// mishaps are the failures that go on: in the recovery, or again and again. Each top-level resource gets them for
// its first primitive, and for those that have settings of their own for them, which come first if there are too many.
func (b *baseline) mishaps(failures []Event) (events []Event) {
	var special, plain []Event
	seen := map[*transition.ResourceStatus]bool{}
	for _, failure := range failures {
		p := b.subjectOf(failure)
		own, lead := b.settings[p.ConfiguredID], b.settings[firstIn(p.top).ConfiguredID]
		switch {
		case p.isPlumbing() || p.top.Bundle != nil || (p.promotable && !p.isPromoted()):
		case own.hasOnFail || own.threshold != lead.threshold || own.timeout != lead.timeout:
			special = append(special, failure)
		case !seen[p.top]:
			plain, seen[p.top] = append(plain, failure), true
		}
	}
	all := slices.Concat(special, plain)
	if len(all) > mostMishaps {
		b.notes = append(b.notes, "Failed starts, failed stops and repeated failures were tried on "+strconv.Itoa(mostMishaps)+" of "+strconv.Itoa(len(all))+" resources.")
	}
	for _, event := range all[:min(len(all), mostMishaps)] {
		p := b.subjectOf(event)
		event.threshold, event.timeout = b.settings[p.ConfiguredID].threshold, b.settings[p.ConfiguredID].timeout
		for _, kind := range b.mishapsOf(p, event) {
			event.Kind = kind
			events = append(events, event)
		}
	}
	return events
}

func (b *baseline) mishapsOf(p primitive, event Event) []EventKind {
	kinds := []EventKind{FailStart, FailStop}
	if p.isPromoted() {
		kinds = append(kinds, FailPromote)
	}
	if event.threshold < 1 || event.threshold > highestThreshold {
		return kinds
	}
	if event.threshold > 1 {
		kinds = append(kinds, Exhaust)
	}
	if event.timeout > 0 {
		return append(kinds, Expire)
	} else if p.isSole() && len(b.usableNodes()) <= fewNodes {
		return append(kinds, ExhaustAll)
	}
	return kinds
}

func firstIn(r *transition.ResourceStatus) *transition.ResourceStatus {
	for len(r.Children) > 0 {
		r = r.Children[0]
	}
	return r
}

// pingEvents lose each ping result on the node that has most to lose by it, and then on all.
func (b *baseline) pingEvents() (events []Event) {
	const usual = "pingd" // Other agents than ping set it too.
	var attributes []string
	for _, node := range b.usableNodes() {
		for _, ping := range node.Pings {
			attributes = append(attributes, ping.Attribute)
		}
		if attributeOf(node, usual) != "" {
			attributes = append(attributes, usual)
		}
	}
	for _, attribute := range distinct(attributes) {
		ruled := b.ruledBy(attribute)
		var best primitive
		merit := func(p primitive) int { return 2*count(ruled[p.top.ID]) + count(p.isSole()) }
		for _, p := range b.primitives {
			if p.isRunning() && p.Managed && attributeOf(b.nodes[b.host(p.Active[0].Name)], attribute) != "" && merit(p) > 0 && (best.top == nil || merit(p) > merit(best)) {
				best = p
			}
		}
		if best.top != nil {
			events = append(events, Event{Kind: PingLost, Node: b.host(best.Active[0].Name), Attribute: attribute}, Event{Kind: PingLostByAll, Attribute: attribute})
		}
	}
	return events
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func attributeOf(node *transition.NodeStatus, name string) string {
	return transition.Attributes{Own: node.Attributes}.Get(name)
}

const healthPrefix = "#health"

// healthEvents turn the busiest node red, if anything in the cluster is about health.
func (b *baseline) healthEvents() []Event {
	node := b.usableNodes()[0]
	event := Event{Kind: Unhealthy, Node: node.Name, Attribute: healthPrefix}
	at := slices.IndexFunc(node.Attributes, func(a transition.Attribute) bool { return strings.HasPrefix(a.Name, healthPrefix) })
	if strategy := b.option(option.NodeHealthStrategy); at >= 0 {
		event.Attribute = node.Attributes[at].Name
	} else if strategy == "" || strategy == "none" || strategy == "custom" {
		return nil
	}
	return []Event{event}
}

// partitions take more than one node away from a cluster of three or more.
func (b *baseline) partitions() []Event {
	nodes := b.usableNodes()
	if len(nodes) < fewNodes {
		return nil
	}
	return []Event{{Kind: SecondCrash, Node: nodes[1].Name, Other: nodes[0].Name}, {Kind: Isolated, Node: nodes[len(nodes)-1].Name}}
}
