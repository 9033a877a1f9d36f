package history

import (
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/request"
	"example.org/pacelab/scheduler/transition"
)

// visit is the replay of one resource on one node. While it lasts, the
// resource's role is its role on that node alone.
type visit struct {
	*replayer
	r    *model.Resource
	node *model.Node

	response      response
	responseCause model.Cause
	lastFailure   *cib.HistoryEntry
}

func (p *replayer) replayResource(r *model.Resource, node *model.Node, history *cib.ResourceHistory) {
	v := visit{replayer: p, r: r, node: node}
	if p.Options.ShutdownLock {
		v.readShutdownLock(history)
	}
	roleElsewhere := r.Role
	r.Role = transition.Unknown
	p.sorted = sortEntries(p.Cluster, p.sorted[:0], history.Entries)
	for _, entry := range p.sorted {
		v.replayEntry(entry)
	}
	v.requestRunningMonitors()
	v.settle()
	if r.TargetRole != transition.Unknown && (r.NextRole == transition.Unknown || r.NextRole > r.TargetRole) {
		p.SetNextRole(r, r.TargetRole, model.Because(transition.CauseTargetRole, r, nil))
	}
	r.Role = max(r.Role, roleElsewhere)
}

func (v *visit) readShutdownLock(history *cib.ResourceHistory) {
	since, _ := value.Int(history.ShutdownLock)
	switch limit := v.Options.ShutdownLockLimit; {
	case since == 0:
	case limit > 0 && v.Now.Unix() > model.Expires(since, limit):
		request.Action(v.Cluster, v.r, transition.DeleteHistory, v.node, model.Because(transition.CauseShutdownLock, v.r, v.node))
	default:
		v.r.LockNode, v.r.LockTime = v.node, since
	}
}

// requestRunningMonitors makes an optional action for each recurring operation
// that is running, which is how later stages know not to start it again.
func (v *visit) requestRunningMonitors() {
	if !v.node.Online {
		return
	}
	start, stop := lastStartAndStop(v.sorted)
	for _, entry := range v.sorted[max(start, stop+1):] {
		if interval := value.RecordedInterval(entry.Interval); interval != 0 && entry.Status != "-1" {
			task := transition.Task(entry.Operation)
			request.Keyed(v.Cluster, v.RecurringKey(v.r, task, interval), task, v.node, request.Optional)
		}
	}
}

func (v *visit) settle() {
	r, node := v.r, v.node
	activeHere, failed := r.Role > transition.Stopped, v.response != ignore
	if r.Role != transition.Unknown {
		for known := r; known != nil; known = known.Parent {
			known.Probed.Add(node)
			if known.Unique {
				break
			}
		}
	}
	if activeHere && r.Managed && !node.Online && !node.Maintenance {
		v.fenceLostNode()
	}
	if node.Unclean {
		v.response = ignore // fencing will clean up
	}
	v.respond(activeHere)
	if remote := v.connectedNode(); remote != nil && r.Failed && remote.Unclean {
		remote.Seen = true
	}
	switch {
	case activeHere:
		v.recordActive(r, node, failed)
		if v.response == demote || v.response == block {
			v.MarkFailed(r, v.responseCause)
		} else if v.response != ignore {
			v.MarkForRecovery(r, v.responseCause)
		}
	case strings.Contains(r.HistoryName, ":"):
		v.SetHistoryName(r, "")
	default:
		for _, stop := range r.ActionsFor(transition.Stop) {
			stop.Required = stop.Required && stop.Node != node
		}
	}
	if r.Role == transition.Stopped && len(r.Active) > 0 && r.PartialSource == node {
		r.Role = transition.Started // a stop on the source says nothing about the target
	}
}

// connectedNode returns the node that the resource connects to, or nil.
func (v *visit) connectedNode() *model.Node {
	if !v.r.IsConnection {
		return nil
	}
	return v.NodeNamed(v.r.ID)
}

func (v *visit) fenceLostNode() {
	r, node := v.r, v.node
	reason, cause := " is thought to be active there", model.Because(transition.CauseActiveOnLost, r, node)
	switch {
	case node.IsGuest():
		v.MarkForRecovery(r, cause)
	case !v.Options.Fencing:
		return
	case node.PacemakerRemote && node.Connection != nil && !node.Connection.Failed:
		node.Seen = false
		reason = " is active there (fencing will be revoked if remote connection can be re-established elsewhere)"
	}
	request.Fencing(v.Cluster, node, r.ID+reason, cause)
}
