package timeline

import (
	"strings"
	"time"

	"example.org/pacelab/internal/syntax/logs"
	"example.org/pacelab/scheduler/transition"
)

// Event is something that happened outside any plan, or to a node.
type Event struct {
	Time time.Time `json:"time"`
	Kind EventKind `json:"kind"`
	// Inferred says that it comes from comparing two inputs. Unless it is a failure, it happened at some time up to Time.
	Inferred bool   `json:"inferred,omitempty"`
	Node     string `json:"node,omitempty"`
	Resource string `json:"resource,omitempty"`
	// Detail is the operation that failed, who fenced or asked for it, the daemon that died, or what was cleaned up.
	Detail string `json:"detail,omitempty"`
	// Changes are those of the configuration, as diff shows them.
	Changes []string `json:"changes,omitempty"`
	Fault
}

// EventKind says what an event is.
type EventKind string

// The kinds of event.
const (
	OperationFailed EventKind = "operation-failed"
	OperationDone   EventKind = "operation-done" // only where nothing tells of its transition
	NodeSilent      EventKind = "node-silent"
	NodeJoined      EventKind = "node-joined"
	NodeLeaving     EventKind = "node-leaving"
	NodeLeft        EventKind = "node-left"
	NodeLost        EventKind = "node-lost"
	FencingAsked    EventKind = "fencing-asked"
	FencingFailed   EventKind = "fencing-failed"
	FencingGivenUp  EventKind = "fencing-given-up"
	NodeFenced      EventKind = "node-fenced"
	NodeUnfenced    EventKind = "node-unfenced"
	NewDC           EventKind = "new-dc"
	QuorumGained    EventKind = "quorum-gained"
	QuorumLost      EventKind = "quorum-lost"
	Reconfigured    EventKind = "reconfigured"
	Cleanup         EventKind = "cleanup"
	DaemonDied      EventKind = "daemon-died"
)

func failureEvent(at time.Time, o logs.Operation, fault Fault, inferred bool) *Event {
	return &Event{Time: at, Kind: OperationFailed, Inferred: inferred, Node: o.Node, Resource: transition.ConfiguredID(o.Resource), Detail: o.Deed(), Fault: fault}
}

func (e *Event) isMembership() bool {
	return e.Kind == NodeJoined || e.Kind == NodeLeft || e.Kind == NodeLost
}

// Text says what happened, as a clause without the exit reason.
func (e *Event) Text() string {
	with := func(label string) string {
		if e.Detail == "" {
			return ""
		}
		return label + e.Detail
	}
	switch e.Kind {
	case OperationFailed:
		return "the " + e.Detail + " of " + e.Resource + " failed on " + e.Node + " (" + e.Result + ")"
	case OperationDone:
		return "the " + e.Detail + " of " + e.Resource + " succeeded on " + e.Node
	case NodeSilent:
		return "corosync stopped hearing from a node"
	case NodeJoined:
		return e.Node + " joined"
	case NodeLeaving:
		return e.Node + " began to shut down"
	case NodeLeft:
		return e.Node + " left"
	case NodeLost:
		return e.Node + " was lost"
	case FencingAsked:
		return "fencing of " + e.Node + " was asked for" + with(" by ")
	case FencingFailed:
		return "fencing of " + e.Node + " failed"
	case FencingGivenUp:
		return "the controller gave up fencing " + e.Node
	case NodeFenced:
		return "fencing of " + e.Node + " was confirmed" + with(" by ")
	case NodeUnfenced:
		return e.Node + " was unfenced"
	case NewDC:
		return e.Node + " became DC"
	case QuorumGained:
		return "quorum was gained"
	case QuorumLost:
		return strings.TrimSuffix("quorum was lost on "+e.Node, " on ")
	case Reconfigured:
		return "the configuration changed"
	case Cleanup:
		return "the history of " + e.Detail + " was cleaned up"
	case DaemonDied:
		return e.Detail + " died on " + e.Node + " (" + e.Result + ")"
	}
	return string(e.Kind)
}

// trigger is the event as the noun that a transition was set off by. It is empty for an event that sets off none.
func (e *Event) trigger() string {
	switch e.Kind {
	case OperationFailed:
		return "the failed " + e.Detail + " of " + e.Resource + " on " + e.Node
	case NodeJoined:
		return "the joining of " + e.Node
	case NodeLeaving:
		return "the shutdown of " + e.Node
	case NodeLost:
		return "the loss of " + e.Node
	case NewDC:
		return "the election of " + e.Node
	case QuorumGained:
		return "the gain of quorum"
	case QuorumLost:
		return "the loss of quorum"
	case Reconfigured:
		return logs.ConfigurationChange
	case Cleanup:
		return "a cleanup"
	case DaemonDied:
		return "the death of " + e.Detail + " on " + e.Node
	}
	return ""
}

// eventOf returns nil for a record that tells of no event.
func eventOf(r timed) *Event {
	e := &Event{Time: r.time, Node: r.Node, Detail: r.Name}
	switch r.Kind {
	case logs.Silence:
		e.Kind = NodeSilent
	case logs.Joined:
		e.Kind = NodeJoined
	case logs.Leaving:
		e.Kind = NodeLeaving
	case logs.Left:
		e.Kind = NodeLeft
	case logs.Gone:
		e.Kind = NodeLost
	case logs.FenceAsked:
		e.Kind = FencingAsked
	case logs.FenceFailed:
		e.Kind = FencingFailed
	case logs.FenceGaveUp:
		e.Kind = FencingGivenUp
	case logs.Fenced:
		e.Kind = NodeFenced
	case logs.Unfenced:
		e.Kind = NodeUnfenced
	case logs.NewDC:
		e.Kind = NewDC
	case logs.QuorumGained:
		e.Kind, e.Node = QuorumGained, r.Host
	case logs.QuorumLost:
		e.Kind, e.Node = QuorumLost, r.Host
	case logs.DaemonDied:
		e.Kind, e.Node, e.Result = DaemonDied, r.Host, r.Text
	case logs.Aborted:
		if e.Kind, e.Node, e.Detail = Reconfigured, "", ""; r.Text != logs.ConfigurationChange {
			return nil
		}
	default:
		return nil
	}
	return e
}

// novelty lets through only the events that are news. Several daemons on every node log the same one, and the next input shows it again.
type novelty struct {
	nodes   map[string]EventKind // the last change of each node's membership
	dc      string
	quorum  EventKind
	quorate map[string]bool // the hosts that say they have quorum
}

func (n *novelty) admits(e *Event) bool {
	last := n.nodes[e.Node]
	switch e.Kind {
	case NodeJoined:
		n.nodes[e.Node] = e.Kind
		return last != NodeJoined && (last != NodeLeaving || e.Inferred)
	case NodeLeaving:
		if last != NodeJoined && last != "" {
			return false
		}
		n.nodes[e.Node] = e.Kind
	case NodeLost, NodeLeft:
		if last == NodeLost || last == NodeLeft {
			return false
		} else if last == NodeLeaving && !e.Inferred {
			e.Kind = NodeLeft
		}
		n.nodes[e.Node], n.quorate[e.Node] = e.Kind, false
	case NewDC:
		was := n.dc
		n.dc = e.Node
		return was != e.Node
	case QuorumLost:
		// Every node starts without it.
		had := n.quorate[e.Node] || e.Inferred
		if n.quorate[e.Node] = false; !had || n.quorum == QuorumLost {
			return false
		}
		n.quorum = e.Kind
	case QuorumGained:
		was := n.quorum
		n.quorate[e.Node], n.quorum, e.Node = true, e.Kind, ""
		return was != e.Kind
	}
	return true
}
