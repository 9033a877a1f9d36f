package older

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// The tests for differences in how the status section is read.

func namelessStates(in *input) []string {
	return in.statesWhere(func(state *cib.NodeState) bool { return state.Name == "" })
}

func membershipTimes(in *input) []string {
	isTime := func(text string) bool { since, ok := value.Int(text); return ok && since > 1 }
	places := in.statesWhere(func(state *cib.NodeState) bool { return isTime(state.InCCM) || isTime(state.Controller) })
	return append(places, in.optionsSet(option.NodePendingTimeout)...)
}

func transientUtilization(in *input) []string {
	return in.statesWhere(func(state *cib.NodeState) bool { return len(state.Utilization) > 0 })
}

func nodesInMaintenance(in *input) []string {
	busy := map[*node]bool{}
	for _, r := range in.all {
		for _, n := range r.Active {
			busy[n] = true
		}
	}
	return in.nodesWhere(func(n *node) bool { return n.Maintenance && busy[n] })
}

func resultOf(entry *cib.HistoryEntry) (transition.ExitCode, transition.ExecutionStatus) {
	code, _ := value.Int32(entry.Code)
	status, _ := value.Int32(entry.Status)
	return transition.ExitCode(code), transition.ExecutionStatus(status)
}

func isPending(entry *cib.HistoryEntry) bool {
	_, status := resultOf(entry)
	return status == transition.StatusPending
}

func hasFailed(entry *cib.HistoryEntry) bool {
	code, status := resultOf(entry)
	isState := code == transition.CodeOK || code == transition.CodePromoted || (code == transition.CodeNotRunning && isProbeEntry(entry))
	return !isPending(entry) && (!isState || status != transition.StatusDone)
}

func isProbeEntry(entry *cib.HistoryEntry) bool {
	return transition.Task(entry.Operation) == transition.Monitor && value.RecordedInterval(entry.Interval) == 0
}

// failureTimeout is that of the resource whose history it is, in seconds; 0 if it has none.
func (in *input) failureTimeout(history *cib.ResourceHistory) int64 {
	for _, r := range in.byID[transition.ConfiguredID(history.ID)] {
		timeout, _ := value.Interval(in.meta(r, "failure-timeout"))
		return int64(timeout) / 1000
	}
	return 0
}

func expiredFailures(in *input) []string {
	now := in.document.Date().Unix()
	return in.historiesWhere(func(_ *cib.NodeState, history *cib.ResourceHistory, entry *cib.HistoryEntry) bool {
		when, dated := value.Int(entry.LastChange)
		return dated && hasFailed(entry) && in.failureTimeout(history) > 0 && when+in.failureTimeout(history) <= now
	})
}

func expiringFencingFailures(in *input) []string {
	return in.historiesWhere(func(_ *cib.NodeState, history *cib.ResourceHistory, entry *cib.HistoryEntry) bool {
		if !in.FencingEnabled || !hasFailed(entry) || in.failureTimeout(history) == 0 {
			return false
		}
		return transition.Task(entry.Operation) == transition.Stop || slices.Contains(in.operationsWhere(transition.Task(entry.Operation), "fence"), transition.ConfiguredID(history.ID))
	})
}

func pendingMonitorsOfInstances(in *input) []string {
	isInstance := func(r *resource) bool { return r.ID != r.ConfiguredID }
	return in.historiesWhere(func(_ *cib.NodeState, history *cib.ResourceHistory, entry *cib.HistoryEntry) bool {
		return isPending(entry) && value.RecordedInterval(entry.Interval) != 0 && slices.ContainsFunc(in.byID[transition.ConfiguredID(history.ID)], isInstance)
	})
}

func maskedProbes(in *input) []string {
	return in.historiesWhere(func(_ *cib.NodeState, _ *cib.ResourceHistory, entry *cib.HistoryEntry) bool {
		return isProbeEntry(entry) && transition.MasksProbe(resultOf(entry))
	})
}

func failedDemotes(in *input) []string {
	return in.historiesWhere(func(_ *cib.NodeState, _ *cib.ResourceHistory, entry *cib.HistoryEntry) bool {
		return transition.Task(entry.Operation) == transition.Demote && hasFailed(entry)
	})
}

// onTarget returns the history that the target of a migration has of its resource.
func (in *input) onTarget(history *cib.ResourceHistory, departure *cib.HistoryEntry) []*cib.HistoryEntry {
	for _, state := range in.document.Status.Nodes {
		if !strings.EqualFold(state.Name, departure.MigrateTarget) {
			continue
		}
		if i := slices.IndexFunc(state.Resources, func(other *cib.ResourceHistory) bool { return other.ID == history.ID }); i >= 0 {
			return state.Resources[i].Entries
		}
	}
	return nil
}

func isDeparture(entry *cib.HistoryEntry) bool {
	return transition.Task(entry.Operation) == transition.MigrateTo
}
func isArrival(entry *cib.HistoryEntry) bool {
	return transition.Task(entry.Operation) == transition.MigrateFrom
}

func migrationsToCleanedTargets(in *input) []string {
	return in.historiesWhere(func(_ *cib.NodeState, history *cib.ResourceHistory, entry *cib.HistoryEntry) bool {
		return isDeparture(entry) && len(in.onTarget(history, entry)) == 0
	})
}

func interruptedMigrations(in *input) []string {
	return in.historiesWhere(func(_ *cib.NodeState, history *cib.ResourceHistory, entry *cib.HistoryEntry) bool {
		arrived := func(other *cib.HistoryEntry) bool { return isArrival(other) && !hasFailed(other) && !isPending(other) }
		return (isArrival(entry) && !arrived(entry)) || (isDeparture(entry) && !slices.ContainsFunc(in.onTarget(history, entry), arrived))
	})
}

func danglingMigrations(in *input) []string {
	return in.resourcesWhere(func(r *resource) bool {
		return r.Kind == cib.Primitive && hasAction(r, func(a *transition.ActionRecord) bool {
			return a.WhyRequired != nil && a.WhyRequired.Kind == transition.CauseBrokenMigration && !slices.Contains(r.Active, a.Node)
		})
	})
}

func cleanedGuests(in *input) []string {
	hosting := map[string]bool{}
	for _, state := range in.document.Status.Nodes {
		hosting[state.Name] = len(state.Resources) > 0
	}
	// Its connection or what runs it is to be probed anew, while the node still has a history of its own.
	return in.nodesWhere(func(n *node) bool {
		return isGuest(n) && hosting[n.Name] && ((!isActive(n.Connection) && isActive(n.Connection.Launcher)) || (!isActive(n.Connection.Launcher) && isProbed(n.Connection.Launcher)))
	})
}
