package why

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// The edits of a trial's status section.

func named(wanted string) func(string) bool { return func(name string) bool { return name == wanted } }

// stateOf returns a node's state, which it adds if there is none.
func (t *trial) stateOf(n *node) *cib.NodeState {
	id := n.Name
	for _, entry := range t.Configuration().Nodes {
		if entry.Name == n.Name {
			id = entry.ID
		}
	}
	if i := slices.IndexFunc(t.Status.Nodes, func(state *cib.NodeState) bool { return state.ID == id || state.Name == n.Name }); i >= 0 {
		return t.Status.Nodes[i]
	}
	state := &cib.NodeState{ID: id, Name: n.Name}
	if n.Connection != nil {
		state.Remote = "true"
	}
	t.Status.Nodes = append(t.Status.Nodes, state)
	return state
}

// revive makes a node a sound member, with the history that it has.
func (t *trial) revive(n *node) {
	if connection := n.Connection; connection != nil {
		for _, r := range []*resource{connection.Launcher, connection} {
			if r != nil && len(r.Active) == 0 && r.Assigned != nil {
				t.start(r)
			}
		}
		return
	}
	state := t.stateOf(n)
	state.InCCM, state.Controller, state.Join, state.Expected = "true", "online", "member", "member"
	t.dropAttributes(n, func(name string) bool { return name == "terminate" || (name == "shutdown" && !n.Online) })
}

func (t *trial) dropAttributes(n *node, unwanted func(name string) bool) {
	matches := func(pair cib.Pair) bool { return unwanted(pair.Name) }
	sets := t.stateOf(n).Attributes
	for _, entry := range t.Configuration().Nodes {
		if entry.Name == n.Name && slices.ContainsFunc(entry.Attributes, func(set *cib.Set) bool { return slices.ContainsFunc(set.Pairs, matches) }) {
			sets = slices.Concat(sets, t.configured(n).Attributes)
		}
	}
	for _, set := range sets {
		set.Pairs = slices.DeleteFunc(set.Pairs, matches)
	}
}

func (t *trial) setAttribute(n *node, name, text string) {
	state := t.stateOf(n)
	state.Attributes, state.HasTransient = strongest(state.Attributes, name, text), true
}

// isAbout reports whether an attribute is one of those, such as fail counts, that are named after a resource.
func isAbout(attribute, prefix string, r *resource) bool {
	rest, found := strings.CutPrefix(attribute, prefix)
	id, _, _ := strings.Cut(rest, "#")
	return found && r.Any(func(part *resource) bool { return part.ConfiguredID == transition.ConfiguredID(id) })
}

// setAgentScore replaces the promotion score that an instance's agent set.
func (t *trial) setAgentScore(r *resource, n *node, score transition.Score) {
	for _, place := range []*node{n, cmp.Or(hostOf(n), n)} {
		t.dropAttributes(place, func(name string) bool { return isAbout(name, agentScorePrefix, r) })
		t.setAttribute(place, agentScorePrefix+name(firstPrimitive(r)), score.String())
	}
}

func (t *trial) historiesOf(r *resource, n *node) []*cib.ResourceHistory {
	return slices.DeleteFunc(slices.Clone(t.stateOf(n).Resources), func(history *cib.ResourceHistory) bool { return !isHistoryOf(history, r) })
}

func isHistoryOf(history *cib.ResourceHistory, r *resource) bool {
	return history.ID == r.ID || (!r.Unique && transition.ConfiguredID(history.ID) == r.ConfiguredID)
}

// forgive clears a resource's fail count on a node, and makes a success of the operation that failed, which can be nil.
func (t *trial) forgive(r *resource, n *node, failed *transition.OperationResult) {
	culprit := r
	if failed != nil {
		culprit = failed.Resource
	}
	t.dropAttributes(n, func(name string) bool {
		return isAbout(name, "fail-count-", r) || isAbout(name, "fail-count-", culprit)
	})
	if failed == nil || failed.Entry == nil {
		return
	}
	expected := transition.CodeOK
	if failed.Task == transition.Monitor && !failed.Recurring {
		expected = transition.CodeNotRunning
	}
	for _, history := range t.historiesOf(culprit, n) {
		isSame := func(entry *cib.HistoryEntry) bool {
			return entry.Operation == failed.Entry.Operation && entry.Interval == failed.Entry.Interval && entry.Code == failed.Entry.Code
		}
		if failed.Recurring || failed.Task == simulate.Reported {
			history.Entries = slices.DeleteFunc(history.Entries, isSame)
		}
		for i, entry := range history.Entries {
			if isSame(entry) {
				mended := *entry
				mended.Code, mended.Status = strconv.Itoa(int(expected)), "0"
				history.Entries[i] = &mended
			}
		}
		if len(history.Entries) == 0 {
			t.record(culprit, n, transition.Start)
		}
	}
}

// record makes one success the whole history of a resource on a node.
func (t *trial) record(r *resource, n *node, task transition.Task) {
	state := t.stateOf(n)
	entry := &cib.HistoryEntry{
		ID: name(r) + value.LastSuffix, Key: value.OperationKey(name(r), string(task), 0), Operation: string(task), Interval: "0",
		OnNode: n.Name, CallID: strconv.Itoa(math.MaxInt32), Code: "0", Status: "0", TransitionKey: "0:0:0:" + strings.Repeat("x", 36),
	}
	state.Resources = slices.DeleteFunc(state.Resources, func(history *cib.ResourceHistory) bool { return isHistoryOf(history, r) })
	state.Resources = append(state.Resources, &cib.ResourceHistory{ID: name(r), Agent: r.Agent, Entries: []*cib.HistoryEntry{entry}})
	state.HasResources, t.stale[entry] = true, true
}

// start has a primitive already running where it is to go, and that node up.
func (t *trial) start(r *resource) {
	if t.record(r, r.Assigned, transition.Start); r.Assigned.Connection != nil {
		t.revive(r.Assigned)
	}
}

// keepOnlyOn leaves a resource running on one node, and stopped wherever else it has a history.
func (t *trial) keepOnlyOn(r *resource, n *node) {
	for _, state := range t.Status.Nodes {
		state.Resources = slices.DeleteFunc(state.Resources, func(history *cib.ResourceHistory) bool { return isHistoryOf(history, r) })
	}
	t.record(r, n, transition.Start)
}

// acceptChanges has a resource's history on a node agree with its present definition.
func (t *trial) acceptChanges(r *resource, n *node) {
	t.dropAttributes(n, func(name string) bool { return strings.HasPrefix(name, "#digests-") })
	for _, history := range t.historiesOf(r, n) {
		history.Agent = r.Agent
		for i, entry := range history.Entries {
			fresh := *entry
			history.Entries[i], t.stale[&fresh] = &fresh, true
		}
	}
}

// restore puts an orphan back into the configuration, as it ran.
func (t *trial) restore(r *resource) {
	t.addResource(r.ConfiguredID, r.Agent)
	for _, n := range r.Active {
		t.acceptChanges(r, n)
	}
}
