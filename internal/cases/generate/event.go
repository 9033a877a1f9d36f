package generate

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// happen makes one random thing happen to the cluster, and describes it. Events are tried
// until one applies: a node that is down cannot crash, for one.
func (g *generator) happen() string {
	events := []func() string{
		g.changeConfiguration, g.changeConfiguration, g.changeConfiguration, g.changeConfiguration, g.changeConfiguration, g.changeConfiguration,
		g.loseNode, g.loseNode, g.loseNode, g.startNode, g.startNode, g.startNode,
		g.failMonitor, g.failMonitor, g.failMonitor, g.failMonitor,
		g.startByHand, g.cleanUp, g.changeAttribute, g.changeAttribute, g.changeQuorum, g.changeTicket, g.passTime,
		g.disturbMembership, g.disturbHistory,
	}
	for {
		if description := pick(g, events)(); description != "" {
			return description
		}
	}
}

func ifDone(err error, description string) string {
	if err != nil {
		return ""
	}
	return description
}

func (g *generator) loseNode() string {
	node := pick(g, g.nodeNames())
	if g.in(withLocks, 60) || g.chance(40) {
		return ifDone(g.cluster.StopNode(node), "stop node "+node)
	}
	return ifDone(g.cluster.CrashNode(node), "crash node "+node)
}

func (g *generator) startNode() string {
	for _, node := range g.several(4, g.nodeNames()) {
		if g.cluster.StartNode(node) == nil {
			return "start node " + node
		}
	}
	return ""
}

func (g *generator) badResult() simulate.Result {
	if g.chance(20) {
		return simulate.Result{Code: simulate.GenericError, Status: pick(g, []simulate.ExecutionStatus{simulate.TimedOut, simulate.TimedOut, simulate.Errored, simulate.AgentMissing})}
	}
	return simulate.Result{Code: pick(g, []simulate.ExitCode{1, 1, 1, 1, 1, 7, 7, 7, 2, 3, 4, 5, 6, 8, 9, 190})}
}

// record is one history entry, with where it is.
type record struct {
	node    *cib.NodeState
	history *cib.ResourceHistory
	entry   *cib.HistoryEntry
}

func (g *generator) pickRecord(wanted func(*cib.HistoryEntry) bool) (chosen record, found bool) {
	var records []record
	for _, node := range g.cluster.CIB.Status.Nodes {
		for _, history := range node.Resources {
			for _, entry := range history.Entries {
				if wanted(entry) {
					records = append(records, record{node, history, entry})
				}
			}
		}
	}
	return pick(g, records), len(records) > 0
}

func (g *generator) fail(step simulate.Step) string {
	failure := simulate.Failure{Step: step, Result: g.badResult()}
	return ifDone(g.cluster.Fail(failure), fmt.Sprintf("fail %s with code %d, status %d", step, failure.Code, failure.Status))
}

func (g *generator) failMonitor() string {
	r, found := g.pickRecord(func(entry *cib.HistoryEntry) bool { return entry.Operation == "monitor" && entry.Interval != "0" })
	if !found {
		return ""
	}
	step := simulate.Step{Resource: r.history.ID, Task: transition.Monitor, Node: r.node.Name}
	if g.chance(5) {
		step.Task = simulate.Reported
	}
	return g.fail(step)
}

func (g *generator) startByHand() string {
	resource, node := pick(g, idsOf(g.ofKind(cib.Primitive))), pick(g, g.nodeNames())
	if g.cluster.SetRunning(resource, node, slices.Contains(g.promotables(), resource) && g.chance(50)) != nil {
		return ""
	}
	return ifDone(g.cluster.Refresh(resource, node), "start "+resource+" by hand on "+node+", and refresh it")
}

func (g *generator) cleanUp() string {
	resource := g.maybe(60, g.topLevel()...)
	if g.chance(25) {
		return ifDone(g.cluster.Refresh(resource, ""), "refresh "+resource)
	}
	return ifDone(g.cluster.Cleanup(resource, ""), "clean up "+resource)
}

func (g *generator) changeAttribute() string {
	node, s := pick(g, g.nodeNames()), pick(g, transientAttributes())
	if resource := pick(g, g.promotables()); resource != "" && g.chance(70) {
		s = choice("master-"+resource, 0, g.promotionScore())
	}
	if !g.allows(s) {
		return ""
	}
	value := g.oneOf(s.values...)
	return ifDone(g.cluster.SetAttribute(node, s.name, value), node+": transient "+s.name+"="+value)
}

func (g *generator) changeQuorum() string {
	quorate := g.cluster.CIB.Header.HaveQuorum == "0"
	g.cluster.SetQuorum(quorate)
	return "quorum " + strconv.FormatBool(quorate)
}

func (g *generator) changeTicket() string {
	ticket := pick(g, g.cluster.CIB.Status.Tickets)
	if ticket == nil {
		return ""
	}
	change := pick(g, []simulate.TicketChange{simulate.Grant, simulate.Revoke, simulate.Revoke, simulate.Standby, simulate.Activate})
	g.cluster.ChangeTicket(ticket.ID, change)
	return fmt.Sprintf("ticket %s: granted=%s standby=%s", ticket.ID, ticket.Granted, ticket.Standby)
}

func (g *generator) passTime() string {
	lapse := pick(g, []time.Duration{29 * time.Second, time.Minute, 15 * time.Minute, 3 * time.Hour, 26 * time.Hour})
	return ifDone(g.cluster.SetTime(g.cluster.Now().Add(lapse)), "wait "+lapse.String())
}

// disturbMembership leaves a node in a state that a cluster passes through only briefly.
func (g *generator) disturbMembership() string {
	node := pick(g, g.cluster.CIB.Status.Nodes)
	if node == nil || node.Remote == "true" {
		return ""
	}
	since := strconv.FormatInt(g.cluster.Now().Unix()-60, 10)
	state := pick(g, [][4]string{
		{"false", "online", "member", "member"}, {"false", "online", "member", "member"}, {"true", "offline", "down", "member"},
		{"true", "online", "pending", "down"}, {"true", "online", "down", "member"}, {since, "0", "down", "down"},
		{since, since, "member", "member"}, {"true", "online", "banned", "member"}, {"", "offline", "", ""},
	})
	node.InCCM, node.Controller, node.Join, node.Expected = state[0], state[1], state[2], state[3]
	return fmt.Sprintf("%s: membership %q", node.Name, state)
}

// disturbHistory edits the history as people do by hand.
func (g *generator) disturbHistory() string {
	r, found := g.pickRecord(func(*cib.HistoryEntry) bool { return true })
	if !found {
		return ""
	}
	at, edited := slices.Index(r.history.Entries, r.entry), *r.entry
	where := r.entry.ID + " on " + r.node.Name
	switch g.IntN(4) {
	case 0:
		r.history.Entries = slices.Delete(r.history.Entries, at, at+1)
		return "remove " + where
	case 1:
		edited.Code, edited.Status = "0", "0"
	case 2:
		edited.Digest = g.maybe(70, "0123456789abcdef0123456789abcdef")
	default:
		result := g.badResult()
		edited.Code, edited.Status = strconv.Itoa(int(result.Code)), strconv.Itoa(int(result.Status))
	}
	r.history.Entries[at] = &edited
	return "edit " + where
}
