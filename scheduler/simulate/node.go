package simulate

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// membership is how a node_state describes a cluster node.
type membership struct{ inCCM, controller, join, expected string }

var (
	member       = membership{"true", "online", "member", "member"}
	cleanlyDown  = membership{"false", "offline", "down", "down"}
	lost         = membership{"false", "offline", "down", "member"}
	injectedLoss = membership{"false", "online", "member", "member"}
)

// node edits a node_state, with its histories indexed.
type node struct {
	*cib.NodeState
	histories map[string]*cib.ResourceHistory // the first of each id; built on first use
	numbered  map[string][]string             // the ids with an instance number that it had then, by base name
	room      int                             // how many more histories to expect
	// filling says that new histories are left out of the index.
	filling bool
	spare   model.Arena[cib.ResourceHistory]
}

func (n *node) setMembership(m membership, origin string) (changed bool) {
	changed = m != membership{n.InCCM, n.Controller, n.Join, n.Expected} || n.DebugOrigin != origin
	n.InCCM, n.Controller, n.Join, n.Expected, n.DebugOrigin = m.inCCM, m.controller, m.join, m.expected, origin
	return changed
}

func (n *node) history(id string) *cib.ResourceHistory {
	if n.histories == nil {
		n.histories, n.numbered = make(map[string]*cib.ResourceHistory, len(n.Resources)+n.room), map[string][]string{}
		for _, history := range slices.Backward(n.Resources) {
			n.histories[history.ID] = history
			if base := value.BaseName(history.ID); base != history.ID {
				n.numbered[base] = append(n.numbered[base], history.ID)
			}
		}
	}
	if last := len(n.Resources) - 1; n.filling && last >= 0 && n.histories[id] == nil && n.Resources[last].ID == id {
		return n.Resources[last]
	}
	return n.histories[id]
}

// beginFilling makes room for so many histories in all. Until the end, only the newest of those added can be found:
// with thousands on each node, the indexes would not fit in the processor's cache.
func (n *node) beginFilling(histories int) {
	n.Resources, n.filling = slices.Grow(n.Resources, max(0, histories-len(n.Resources))), true
}

func (n *node) endFilling() { n.histories, n.filling = nil, false }

// runs reports whether a resource is active on the node, as far as its history shows.
func (n *node) runs(id string) bool {
	history := n.history(id)
	return history != nil && probeResult(history) != NotRunning
}

func (n *node) runsAnything() bool {
	return slices.ContainsFunc(n.Resources, func(history *cib.ResourceHistory) bool { return probeResult(history) != NotRunning })
}

// keepOnlyLocks erases the history of a node that joins.
func (n *node) keepOnlyLocks() {
	n.Resources, n.histories = slices.DeleteFunc(n.Resources, func(history *cib.ResourceHistory) bool {
		history.Entries = nil
		return integer(history.ShutdownLock) == 0
	}), nil
}

func (n *node) addHistory(id string, agent cib.Agent) *cib.ResourceHistory {
	history := n.spare.New()
	history.ID, history.Agent = id, agent
	if n.history(id) == nil && !n.filling {
		n.histories[id] = history
	}
	n.Resources, n.HasResources = append(n.Resources, history), true
	return history
}

func (n *node) removeHistory(id string) {
	if n.history(id) != nil {
		n.Resources = slices.DeleteFunc(n.Resources, func(history *cib.ResourceHistory) bool { return history.ID == id })
		delete(n.histories, id)
	}
}

func (n *node) eraseHistory() (existed bool) {
	existed = n.HasResources || len(n.Resources) > 0
	n.Resources, n.HasResources, n.histories = nil, false, nil
	return existed
}

func (n *node) eraseAttributes() (existed bool) {
	existed = n.HasTransient || len(n.Attributes) > 0
	n.Attributes, n.Utilization, n.HasTransient = nil, nil, false
	return existed
}

// attribute returns the value of a transient attribute, or "" unless it occurs exactly once.
func (n *node) attribute(name string) string {
	var text string
	count := 0
	for pair := range pairsOf(n.Attributes) {
		if pair.Name == name {
			text, count = pair.Value, count+1
		}
	}
	if count != 1 {
		return ""
	}
	return text
}

// putAttribute writes a pair to the first set, replacing only one that has the id it would get.
func (n *node) putAttribute(name, text string) {
	if len(n.Attributes) == 0 {
		n.Attributes, n.HasTransient = []*cib.Set{{ID: n.ID}}, true
	}
	set := n.Attributes[0]
	pair := cib.Pair{ID: pairID(set, name), Name: name, Value: text}
	if old := n.pairFor(name); old != nil {
		*old = pair
	} else {
		set.Pairs = append(set.Pairs, pair)
	}
}

// pairFor returns the pair that putAttribute would replace, or nil.
func (n *node) pairFor(name string) *cib.Pair {
	if len(n.Attributes) == 0 {
		return nil
	}
	set := n.Attributes[0]
	id := pairID(set, name)
	if at := slices.IndexFunc(set.Pairs, func(pair cib.Pair) bool { return pair.ID == id }); at >= 0 {
		return &set.Pairs[at]
	}
	return nil
}

func pairID(set *cib.Set, name string) string { return xmlID(set.ID + "-" + name) }

func (n *node) setAttribute(name, text string) {
	n.removeAttributes(func(other string) bool { return other == name })
	n.putAttribute(name, text)
}

// changeAttribute sets or removes a transient attribute. A value that differs only in case is no change.
func (n *node) changeAttribute(name, text string) (changed bool) {
	if text == removed {
		return n.removeAttributes(func(other string) bool { return other == name })
	}
	changed = !strings.EqualFold(n.attribute(name), text)
	n.setAttribute(name, text)
	return changed
}

func (n *node) removeAttributes(matches func(name string) bool) (found bool) {
	for _, set := range n.Attributes {
		before := len(set.Pairs)
		set.Pairs = slices.DeleteFunc(set.Pairs, func(pair cib.Pair) bool { return matches(pair.Name) })
		found = found || len(set.Pairs) < before
	}
	return found
}

func pairsOf(sets []*cib.Set) iter.Seq[cib.Pair] {
	return func(yield func(cib.Pair) bool) {
		for _, set := range sets {
			for _, pair := range set.Pairs {
				if !yield(pair) {
					return
				}
			}
		}
	}
}

// xmlID replaces what cannot stand in an XML name.
func xmlID(text string) string {
	id := []rune(text)
	for i, r := range id {
		switch {
		case r >= 'a' && r <= 'z', r >= 'A' && r <= 'Z', r == '_', r == ':', r >= 0xC0:
		case i == 0:
			id[i] = '_'
		case (r < '0' || r > '9') && r != '-':
			id[i] = '.'
		}
	}
	return string(id)
}

const (
	failCountPrefix   = "fail-count-"
	lastFailurePrefix = "last-failure-"
)

// failureName ends the names of the attributes that count an operation's failures.
func failureName(resource string, op *operation) string {
	return resource + "#" + string(op.task) + "_" + op.interval.String()
}

// failedResource returns the resource whose failures an attribute records, or "".
func failedResource(attribute string) string {
	for _, prefix := range []string{failCountPrefix, lastFailurePrefix} {
		if rest, found := strings.CutPrefix(attribute, prefix); found {
			resource, _, _ := strings.Cut(rest, "#")
			return resource
		}
	}
	return ""
}

// isFatal reports whether one failure of the task takes the fail count to INFINITY.
func isFatal(task transition.Task, startIsFatal bool) bool {
	return task == transition.Stop || (task == transition.Start && startIsFatal)
}

func startIsFatal(graph *transition.Graph) bool {
	return slices.Contains(graph.Settings, transition.Attribute{Name: "failed-start-offset", Value: transition.Infinity.String()})
}

func decimal(n int64) string { return strconv.FormatInt(n, 10) }

// ticketState finds or adds a ticket's state.
func ticketState(status *cib.Status, id string) *cib.TicketState {
	return findOrAdd(&status.Tickets, func(ticket *cib.TicketState) bool { return ticket.ID == id }, cib.TicketState{ID: id})
}

// TicketChange is something that can happen to a ticket.
type TicketChange uint8

// The changes to a ticket, in the order in which crm_simulate injects them.
const (
	Grant TicketChange = iota
	Revoke
	Standby
	Activate
)

func (change TicketChange) apply(ticket *cib.TicketState) (changed bool) {
	before := *ticket
	if change == Grant || change == Revoke {
		ticket.Granted = strconv.FormatBool(change == Grant)
	} else {
		ticket.Standby = strconv.FormatBool(change == Standby)
	}
	return before.Granted != ticket.Granted || before.Standby != ticket.Standby
}

func agentOf(resource *transition.ActionResource) cib.Agent {
	return cib.Agent{Class: resource.Class, Provider: resource.Provider, Type: resource.Type}
}
