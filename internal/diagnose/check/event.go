package check

import (
	"cmp"
	"slices"
	"strconv"
	"time"
)

// EventKind is something that happens to a cluster.
type EventKind string

// The kinds of event.
const (
	NoEvent EventKind = "none" // the input's own transitions

	Stop      EventKind = "stop"
	Crash     EventKind = "crash"
	Standby   EventKind = "standby"
	Rejoin    EventKind = "rejoin" // after a stop
	Join      EventKind = "join"   // of a node that is down
	Unstandby EventKind = "unstandby"
	Fail      EventKind = "fail"

	PingLost  EventKind = "ping-lost"
	Unhealthy EventKind = "unhealthy"

	FailStart     EventKind = "fail-start"
	FailPromote   EventKind = "fail-promote"
	Exhaust       EventKind = "reach-threshold"
	FailStop      EventKind = "fail-stop"
	Expire        EventKind = "failures-expire"
	ExhaustAll    EventKind = "reach-threshold-everywhere"
	PingLostByAll EventKind = "ping-lost-everywhere"
	Clock         EventKind = "clock"
	Isolated      EventKind = "isolated"
	SecondCrash   EventKind = "second-crash"
	CutShort      EventKind = "cut-short"
)

// Event is one thing that happens to the cluster, to a node, or to a resource on it.
type Event struct {
	Kind     EventKind `json:"kind"`
	Node     string    `json:"node,omitempty"`
	Resource string    `json:"resource,omitempty"`
	// Other is the node that crashed first, Attribute the one that holds a ping result, and Date where the clock goes.
	Other     string    `json:"other,omitempty"`
	Attribute string    `json:"attribute,omitempty"`
	Date      time.Time `json:"date,omitzero"`

	threshold int
	timeout   time.Duration
}

const dateLayout = "Mon 2006-01-02 15:04"

func (e Event) String() string {
	failsOften := e.Resource + " fails " + strconv.Itoa(e.threshold) + " times on "
	if e.threshold == 1 {
		failsOften = e.Resource + " fails once on "
	}
	switch e.Kind {
	case NoEvent:
		return "the input settles"
	case Fail:
		return e.Resource + " fails on " + e.Node
	case FailStart:
		return e.Resource + " fails to restart on " + e.Node
	case FailPromote:
		return e.Resource + " fails to promote on " + e.Node
	case FailStop:
		return e.Resource + " fails to stop on " + e.Node
	case Exhaust:
		return failsOften + e.Node
	case ExhaustAll:
		return failsOften + "each node"
	case Expire:
		return "the failures of " + e.Resource + " expire"
	case PingLost:
		return e.Attribute + " falls to 0 on " + e.Node
	case PingLostByAll:
		return e.Attribute + " falls to 0 everywhere"
	case Clock:
		return "it is " + e.Date.Format(dateLayout)
	case SecondCrash:
		return e.Node + " crashes after " + e.Other
	case CutShort:
		return e.Node + " crashes, recovery is cut short"
	default:
		return e.Node + " " + map[EventKind]string{
			Stop: "stops", Crash: "crashes", Standby: "goes to standby", Rejoin: "rejoins", Join: "joins", Unstandby: "leaves standby",
			Unhealthy: "turns unhealthy", Isolated: "is cut off from the rest",
		}[e.Kind]
	}
}

// opening is the event that this one's story begins with.
func (e Event) opening() Event {
	e.Kind = cmp.Or(map[EventKind]EventKind{Rejoin: Stop, CutShort: Crash, Exhaust: Fail, Expire: Fail, ExhaustAll: Fail}[e.Kind], e.Kind)
	e.threshold, e.timeout = 0, 0
	return e
}

func (e Event) isArrival() bool { return e.Kind == Rejoin || e.Kind == Join || e.Kind == Unstandby }

// isSimple reports whether the event should disturb nothing but what it touches. Others are meant to move whole stacks.
func (e Event) isSimple() bool {
	return e.isArrival() || slices.Contains([]EventKind{Stop, Crash, Standby, Fail}, e.Kind)
}

// isCompound reports whether a sound cluster may lose services to the event: it is several faults at once, or was asked for.
func (e Event) isCompound() bool {
	return !e.isSimple() && !slices.Contains([]EventKind{NoEvent, PingLost, Unhealthy}, e.Kind)
}
