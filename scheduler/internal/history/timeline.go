package history

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/glib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

const pendingCall = -1

func callID(entry *cib.HistoryEntry) int {
	if id, ok := value.Int32(entry.CallID); ok {
		return id
	}
	return pendingCall
}

// compareAge is positive if a is newer than b, and 0 if that cannot be told.
// The entries are together if they stand in the history of one node.
func compareAge(c *model.Cluster, a, b *cib.HistoryEntry, together bool) int {
	sameNode, callA, callB := strings.EqualFold(a.OnNode, b.OnNode), callID(a), callID(b)
	if (a.OnNode == "" || b.OnNode == "") && c.Release.Has(release.EntryWithoutNode) {
		sameNode = together
	}
	switch {
	case (sameNode && a.ID == b.ID) || (callA == pendingCall && callB == pendingCall):
		return 0
	case callA < 0 || callB < 0:
		return compareByTransition(a, b)
	case sameNode && callA != callB:
		return cmp.Compare(callA, callB)
	}
	timeA, okA := value.Int(a.LastChange)
	timeB, okB := value.Int(b.LastChange)
	if !okA || !okB || timeA < 0 || timeB < 0 {
		return 0
	}
	return cmp.Compare(timeA, timeB)
}

// compareByTransition orders entries of which one is pending, and so has no call id.
func compareByTransition(a, b *cib.HistoryEntry) int {
	_, magicA, _ := strings.Cut(a.TransitionMagic, ";")
	_, magicB, _ := strings.Cut(b.TransitionMagic, ";")
	keyA, okA := value.ParseTransitionKey(magicA)
	keyB, okB := value.ParseTransitionKey(magicB)
	switch {
	case !okA || !okB:
		return 0
	case !strings.EqualFold(keyA.UUID, keyB.UUID) || keyA.Transition == keyB.Transition:
		return model.TrueFirst(callID(b) == pendingCall, callID(a) == pendingCall)
	case keyA.Transition < 0 || keyB.Transition < 0:
		return model.TrueFirst(keyB.Transition == -1, keyA.Transition == -1)
	}
	return cmp.Compare(keyA.Transition, keyB.Transition)
}

// sortEntries appends the entries to a list, oldest first. Ties come in reverse document order.
func sortEntries(c *model.Cluster, list, entries []*cib.HistoryEntry) []*cib.HistoryEntry {
	list = append(list, entries...)
	slices.Reverse(list)
	glib.Sort(list, func(a, b *cib.HistoryEntry) int { return compareAge(c, a, b, true) })
	return list
}

// lastStartAndStop returns positions in sorted entries, or -1.
func lastStartAndStop(sorted []*cib.HistoryEntry) (start, stop int) {
	start, stop = -1, -1
	roleChange, implied := -1, -1
	for i, entry := range sorted {
		switch transition.Task(strings.ToLower(entry.Operation)) {
		case transition.Stop:
			if entry.Status == "0" {
				stop = i
			}
		case transition.Start, transition.MigrateFrom:
			start = i
		case transition.Promote, transition.Demote:
			roleChange = i
		case transition.Monitor:
			if implied <= stop && (entry.Code == "0" || entry.Code == "8") {
				implied = i
			}
		}
	}
	if start < 0 {
		start = roleChange
	}
	if start < 0 {
		start = implied
	}
	return start, stop
}

// SinceStart returns a resource's entries from its last start on, oldest first; none if it has
// stopped since. It uses the room of an empty list.
func SinceStart(c *model.Cluster, list []*cib.HistoryEntry, history *cib.ResourceHistory) []*cib.HistoryEntry {
	sorted := sortEntries(c, list, history.Entries)
	start, stop := lastStartAndStop(sorted)
	if start < stop {
		return nil
	}
	return sorted[max(start, 0):]
}
