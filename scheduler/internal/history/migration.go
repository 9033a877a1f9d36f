package history

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// A live migration is migrate_to on the source, migrate_from on the target and
// then a stop on the source. History can show any part of that, so these rules
// look at the other node's entries whether or not it has been replayed.

type rawKey struct{ node, resource string }

// rawIndex finds histories by exact node name and resource id.
type rawIndex map[rawKey]rawHistory

// rawHistory is all that is recorded of a resource on a node.
type rawHistory struct {
	cluster  *model.Cluster
	entries  []*cib.HistoryEntry
	elements int
}

func (v *visit) rawOn(node string) rawHistory {
	if v.raw == nil {
		v.raw = rawIndex{}
		for _, state := range v.CIB.Status.Nodes {
			for _, history := range state.Resources {
				key := rawKey{state.Name, history.ID}
				found := v.raw[key]
				found.elements++
				if found.entries == nil {
					found.entries = history.Entries
				} else {
					found.entries = slices.Concat(found.entries, history.Entries)
				}
				v.raw[key] = found
			}
		}
	}
	found := v.raw[rawKey{node, v.r.ID}]
	found.cluster = v.Cluster
	return found
}

// sole returns the one entry for a task that meets a condition. Quirk two-entries-are-none: with two, it finds none.
func (h rawHistory) sole(task transition.Task, condition func(*cib.HistoryEntry) bool) (found *cib.HistoryEntry) {
	for _, entry := range h.entries {
		if entry.Operation == string(task) && condition(entry) {
			if found != nil {
				return nil
			}
			found = entry
		}
	}
	return found
}

func (h rawHistory) arrivalFrom(source string) *cib.HistoryEntry {
	return h.sole(transition.MigrateFrom, func(entry *cib.HistoryEntry) bool { return entry.MigrateSource == source })
}

func (h rawHistory) stateUnknown() bool {
	return !slices.ContainsFunc(h.entries, func(entry *cib.HistoryEntry) bool { return entry.Code != "" && entry.Code != "193" })
}

// isNewer compares one of the history's entries with one that can be another node's.
func (h rawHistory) isNewer(own, other *cib.HistoryEntry) bool {
	return compareAge(h.cluster, own, other, slices.Contains(h.entries, other)) > 0
}

func (h rawHistory) hasOperationAfter(earlier *cib.HistoryEntry) bool {
	return h.elements == 1 && slices.ContainsFunc(h.entries, func(entry *cib.HistoryEntry) bool {
		switch transition.Task(entry.Operation) {
		case transition.Start, transition.Stop, transition.MigrateTo, transition.MigrateFrom:
			return entry != earlier && h.isNewer(entry, earlier)
		}
		return false
	})
}

func (h rawHistory) hasStateAfter(earlier *cib.HistoryEntry) bool {
	monitor := h.sole(transition.Monitor, func(*cib.HistoryEntry) bool { return true })
	return h.hasOperationAfter(earlier) || (endedWith(monitor, transition.CodeNotRunning) && h.isNewer(monitor, earlier))
}

func recordedStatus(entry *cib.HistoryEntry) transition.ExecutionStatus {
	if n, ok := value.Int32(entry.Status); ok {
		return transition.ExecutionStatus(n)
	}
	return transition.StatusPending
}

func endedWith(entry *cib.HistoryEntry, wanted transition.ExitCode) bool {
	if entry == nil {
		return false
	}
	code, _ := value.Int32(entry.Code)
	return recordedStatus(entry) == transition.StatusDone && code == int(wanted)
}

// isEnd reports whether an entry names both ends of a migration, with this node as the given one.
func (v *visit) isEnd(e *result, end string) bool {
	return e.MigrateSource != "" && e.MigrateTarget != "" && strings.EqualFold(end, v.node.Name)
}

func (v *visit) onlineNode(name string) *model.Node {
	if node := v.NodeNamed(name); node != nil && node.Online {
		return node
	}
	return nil
}

func (v *visit) markDangling() { v.r.DanglingSources = slices.Insert(v.r.DanglingSources, 0, v.node) }

// replayDeparture handles a successful migrate_to.
func (v *visit) replayDeparture(e *result) {
	if !v.isEnd(e, e.MigrateSource) {
		return
	}
	r, onTarget, target := v.r, v.rawOn(e.MigrateTarget), v.onlineNode(e.MigrateTarget)
	arrival, latest := onTarget.arrivalFrom(e.MigrateSource), e.HistoryEntry
	if arrival != nil {
		latest = arrival
	}
	sourceMovedOn, targetMovedOn := v.rawOn(e.MigrateSource).hasOperationAfter(e.HistoryEntry), onTarget.hasStateAfter(latest)
	if sourceMovedOn && (arrival != nil || targetMovedOn) {
		return
	}
	liveOnTarget, arrivalFailed := target != nil && !targetMovedOn, arrival != nil && recordedStatus(arrival) != transition.StatusPending
	r.Role = transition.Started
	switch {
	case endedWith(arrival, transition.CodeOK):
		r.Role = transition.Stopped
		v.markDangling()
	case !arrivalFailed && target != nil && onTarget.stateUnknown():
		// A probe will tell.
	case liveOnTarget:
		v.recordActive(r, target, arrivalFailed)
		if source := v.onlineNode(e.MigrateSource); source != nil && !arrivalFailed {
			r.PartialSource, r.PartialTarget = source, target
		}
	case arrivalFailed || !sourceMovedOn:
		v.MarkForRecovery(r, model.Because(transition.CauseBrokenMigration, r, v.node))
		r.MayMigrate = false
	}
}

// mayBeActive reports whether the other end's history leaves the resource running after a failed migration.
func (h rawHistory) mayBeActive(otherHalf, failed *cib.HistoryEntry) bool {
	if !endedWith(otherHalf, transition.CodeOK) {
		otherHalf = failed
	}
	return !h.stateUnknown() && !h.hasStateAfter(otherHalf)
}

func (v *visit) replayFailedDeparture(e *result) {
	if !v.isEnd(e, e.MigrateSource) {
		return
	}
	v.r.Role = transition.Started
	if onTarget := v.rawOn(e.MigrateTarget); onTarget.mayBeActive(onTarget.arrivalFrom(e.MigrateSource), e.HistoryEntry) {
		if target := v.onlineNode(e.MigrateTarget); target != nil {
			v.recordActive(v.r, target, false)
		}
	} else if !v.rawOn(e.MigrateSource).hasOperationAfter(e.HistoryEntry) {
		v.markDangling()
	}
}

func (v *visit) replayFailedArrival(e *result) {
	if !v.isEnd(e, e.MigrateTarget) {
		return
	}
	v.r.Role = transition.Started
	onSource := v.rawOn(e.MigrateSource)
	departure := onSource.sole(transition.MigrateTo, func(entry *cib.HistoryEntry) bool { return entry.MigrateTarget == e.MigrateTarget })
	if source := v.onlineNode(e.MigrateSource); source != nil && onSource.mayBeActive(departure, e.HistoryEntry) {
		v.recordActive(v.r, source, true)
	}
}
