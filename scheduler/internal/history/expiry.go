package history

import (
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/operation"
	"example.org/pacelab/scheduler/internal/request"
	"example.org/pacelab/scheduler/transition"
)

// checkExpiry reports whether an entry is past failure-timeout. Along the way
// it has failures cleared that have expired, or whose parameters have changed.
func (v *visit) checkExpiry(e *result) (expired bool) {
	if e.status == transition.StatusAgentMissing {
		return false
	}
	r := v.r
	if r.FailureTimeout > 0 {
		expired = v.checkAge(e)
	}
	if !expired && e.isLastFailure && (e.task == transition.Start || e.task == transition.Monitor) {
		if v.AwaitsAddress(r) {
			v.DeferredChecks = append(v.DeferredChecks, model.DeferredCheck{Entry: e.HistoryEntry, Resource: r, Node: v.node, IsFailure: true})
		} else {
			verdict, _ := operation.Compare(v.Cluster, r, v.node, e.HistoryEntry)
			if verdict >= operation.Changed {
				v.clearFailCount(transition.CauseChanged, e)
			}
		}
	}
	if e.isProbe() {
		switch e.code {
		case transition.CodeOK, transition.CodeNotRunning, transition.CodePromoted, transition.CodeDegraded, transition.CodeDegradedPromoted:
			return false
		}
	}
	return expired
}

func (v *visit) checkAge(e *result) (old bool) {
	r, timeout := v.r, v.r.FailureTimeout
	changedAt, ok := value.Int(e.LastChange)
	if !ok {
		return false
	}
	failures := failuresOf(v.Cluster, r, v.node, e.HistoryEntry)
	effective := failures.effective(v.Cluster, r)
	if effective != 0 {
		v.ProposeRecheck(model.Expires(failures.Last, timeout) + 1)
	}
	if v.Now.Unix() < model.Expires(changedAt, timeout) {
		return false
	}
	// A connection's failure must stay until its node has been fenced.
	if remote := v.nodeAwaitingReconnect(); remote != nil && !remote.WasFenced && e.task == transition.Monitor && e.interval != 0 {
		return false
	}
	if effective == 0 && (failures.Count != 0 || (e.isLastFailure && r.ReconnectInterval > 0)) {
		v.clearFailCount(transition.CauseFailureExpired, e)
	}
	return effective == 0
}

func (v *visit) nodeAwaitingReconnect() *model.Node {
	if !v.Options.Fencing || v.r.ReconnectInterval == 0 {
		return nil
	}
	return v.connectedNode()
}

func (v *visit) clearFailCount(why transition.CauseKind, e *result) {
	clearing := request.ClearFailCount(v.Cluster, v.r, v.node, model.Cause{Kind: why, Resource: v.r, Node: v.node, Entry: e.HistoryEntry})
	if remote := v.nodeAwaitingReconnect(); remote != nil {
		v.Join(request.FenceAction(v.Cluster, remote, v.Options.FenceKind, "", request.Optional), clearing, model.FirstForcesThen)
	}
}
