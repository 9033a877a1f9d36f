package simulate

import (
	"fmt"
	"slices"
	"time"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/request"
)

// Standing is something that the status says of a node.
type Standing string

// The standings. A remote or guest node is up when its connection runs, so Online and Offline only give it a state.
const (
	Online       Standing = "online"
	Offline      Standing = "offline"      // it left cleanly, or has been fenced
	Lost         Standing = "lost"         // it left without warning
	Joining      Standing = "pending"      // it is a member, and cannot run anything yet
	Unresponsive Standing = "unresponsive" // it is a member, and its Pacemaker has died
	Banned       Standing = "banned"       // the DC refused to let it join
	Unseen       Standing = "unseen"       // its state says nothing of membership
	Absent       Standing = "absent"       // the status has no state for it
	DC           Standing = "dc"
	NotDC        Standing = "not-dc" // if it was the DC, the cluster is left without one
	Unfenced     Standing = "unfenced"

	Fenced        Standing = "fenced"      // of a remote node: since it was last connected
	InMaintenance Standing = "maintenance" // of a remote node: it has been told so
)

// The attributes of a node that has been unfenced: when, and with which parameters of which devices.
const (
	unfencedAttribute      = "#node-unfenced"
	allDigestsAttribute    = "#digests-all"
	secureDigestsAttribute = "#digests-secure"
)

// Standings lists them all.
func Standings() []Standing {
	return []Standing{Online, Offline, Lost, Joining, Unresponsive, Banned, Unseen, Absent, DC, NotDC, Unfenced, Fenced, InMaintenance}
}

func (s Standing) membership() (m membership, isOne bool) {
	m, isOne = map[Standing]membership{
		Online: member, Offline: cleanlyDown, Lost: lost,
		Joining:      {"true", "online", "pending", "down"},
		Unresponsive: {"true", "offline", "down", "member"},
		Banned:       {"true", "online", "banned", "member"},
		Unseen:       {"", "offline", "down", "down"},
	}[s]
	return m, isOne
}

// SetStanding says how a node stands. Its history, its attributes and the quorum stay as they are.
func (r *Recorder) SetStanding(name string, standing Standing) error {
	if known := r.model.NodeNamed(name); known != nil && !known.PacemakerRemote && (standing == DC || standing == NotDC) {
		if header := &r.run.CIB.Header; standing == DC {
			header.DC = known.ID
		} else if header.DC == known.ID {
			header.DC = ""
		}
		return nil
	}
	n, err := r.nodeNamed(name)
	if err != nil {
		return err
	}
	m, isMembership := standing.membership()
	switch remote := n.Remote == "true"; {
	case standing == Absent:
		r.run.CIB.Status.Nodes = slices.DeleteFunc(r.run.CIB.Status.Nodes, func(state *cib.NodeState) bool { return state == n.NodeState })
		delete(r.run.nodes, n.Name)
	case standing == Unfenced:
		r.setUnfenced(n)
	case remote && (standing == Online || standing == Offline):
	case remote && standing == Fenced:
		n.Fenced = r.run.when
	case remote && standing == InMaintenance:
		n.InMaintenance = "1"
	case remote:
		return fmt.Errorf("%s is a remote or guest node, which cannot be %s: say how its connection stands", name, standing)
	case isMembership:
		n.setMembership(m, controllerOrigin)
	default:
		return fmt.Errorf("%s is a cluster node, which cannot be %s", name, standing)
	}
	r.run.electController()
	return nil
}

// SetWaiting says that a cluster node has been a member for so long without its Pacemaker, which node-pending-timeout limits.
func (r *Recorder) SetWaiting(name string, since time.Duration) error {
	if err := r.SetStanding(name, Joining); err != nil {
		return err
	}
	n, err := r.nodeNamed(name)
	if err == nil {
		n.InCCM, n.Controller = r.dated(since), "0"
	}
	return err
}

func (r *Recorder) setUnfenced(n *node) {
	n.setAttribute(unfencedAttribute, r.run.when)
	if known := r.model.NodeNamed(n.Name); known != nil {
		if all, secure := r.unfencingDigests(known); all != "" {
			n.setAttribute(allDigestsAttribute, all)
			n.setAttribute(secureDigestsAttribute, secure)
		}
	}
}

// unfencingDigests are those that unfencing a node would record now.
func (r *Recorder) unfencingDigests(n *model.Node) (all, secure string) {
	meta := request.Unfencing(r.model, n).Detailed().Meta
	return meta.Get("digests-all"), meta.Get("digests-secure")
}
