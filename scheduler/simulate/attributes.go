package simulate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// nodeAttribute is an attribute of one node.
type nodeAttribute struct{ node, name string }

// author says who set an attribute first, on whichever node.
type author uint8

const (
	byNobody author = iota
	byAgent
	byHand
	// byEither is a permanent attribute of a loaded CIB. It is an agent's if the agent writes permanent ones.
	byEither
)

// bookkeeping is what a cluster knows about its attributes beyond their values.
type bookkeeping struct {
	// authors goes by the name without any instance number.
	authors map[string]author
	// overridden are those that were set by hand. Agents leave them alone from then on.
	overridden map[nodeAttribute]bool
	// late holds the values that reach the CIB only once the cluster is idle.
	late map[nodeAttribute]write
	// loadedScores never changes.
	loadedScores map[string]roleScores
}

// write is a value on its way to the CIB.
type write struct {
	text      string
	permanent bool
}

// roleScores are the best positive promotion scores in each role, or 0.
type roleScores struct{ unpromoted, promoted transition.Score }

// bookkeepingOf takes the attributes of a loaded CIB to be its agents'.
func bookkeepingOf(document *cib.CIB) bookkeeping {
	b := bookkeeping{permanentNames(document), map[nodeAttribute]bool{}, map[nodeAttribute]write{}, map[string]roleScores{}}
	primaries := primariesOf(&document.Status)
	for _, state := range document.Status.Nodes {
		for pair := range pairsOf(state.Attributes) {
			name := value.BaseName(pair.Name)
			if failedResource(pair.Name) == "" {
				b.authors[name] = byAgent
			}
			if resource, isScore := strings.CutPrefix(name, scorePrefix); isScore {
				score, _ := transition.ParseScore(pair.Value)
				best := b.loadedScores[name]
				if primaries(state, resource) {
					best.promoted = max(best.promoted, score)
				} else {
					best.unpromoted = max(best.unpromoted, score)
				}
				b.loadedScores[name] = best
			}
		}
	}
	return b
}

// permanentNames has the attributes in the nodes' configuration, without any instance number.
func permanentNames(document *cib.CIB) map[string]author {
	names := map[string]author{}
	for _, n := range document.Configuration().Nodes {
		for pair := range pairsOf(n.Attributes) {
			names[value.BaseName(pair.Name)] = byEither
		}
	}
	return names
}

// primariesOf returns a test of whether a resource is promoted on a node, or in a container there.
func primariesOf(status *cib.Status) func(state *cib.NodeState, resource string) bool {
	var promoted map[site]bool
	return func(state *cib.NodeState, resource string) bool {
		if promoted == nil {
			promoted = promotedSites(status)
		}
		return promoted[site{resource, state.Name}]
	}
}

func promotedSites(status *cib.Status) map[site]bool {
	promoted, hosts := map[site]bool{}, map[string]string{}
	for _, state := range status.Nodes {
		for _, history := range state.Resources {
			if history.Container != "" && probeResult(history) != NotRunning {
				hosts[history.ID] = state.Name
			}
		}
	}
	eachEntry(status, func(state *cib.NodeState, history *cib.ResourceHistory, entry *cib.HistoryEntry) {
		if (entry.Operation == string(transition.Promote) || ExitCode(integer(entry.Code)) == Promoted) && probeResult(history) == Promoted {
			promoted[site{value.BaseName(history.ID), state.Name}] = true
			promoted[site{value.BaseName(history.ID), hosts[state.Name]}] = true
		}
	})
	return promoted
}

func (b bookkeeping) cloneBooks() bookkeeping {
	return bookkeeping{maps.Clone(b.authors), maps.Clone(b.overridden), maps.Clone(b.late), b.loadedScores}
}

// SetAttribute sets a transient attribute of a node. An empty value removes it.
//
// From then on no agent sets it on that node. If no agent has set it yet, none will on any node.
func (c *Cluster) SetAttribute(nodeName, name, text string) error {
	n, err := c.findNode(nodeName)
	if err != nil {
		return err
	}
	if base := value.BaseName(name); c.authors[base] != byAgent {
		c.authors[base] = byHand
	}
	c.overridden[nodeAttribute{n.Name, name}] = true
	delete(c.late, nodeAttribute{n.Name, name})
	n.changeAttribute(name, cmp.Or(text, removed))
	return nil
}

// isKeptByHand reports whether a name is not an agent's to set on any node.
func (r *run) isKeptByHand(name string, permanent bool) bool {
	name = value.BaseName(name)
	switch r.authors[name] {
	case byNobody:
		if r.configured == nil {
			r.configured = permanentNames(r.CIB)
		}
		return r.configured[name] == byEither
	case byEither:
		return !permanent
	default:
		return r.authors[name] == byHand
	}
}

// eraseAgentsAttributes is for a node that joins. What was set by hand while it was away stays.
func (c *Cluster) eraseAgentsAttributes(n *node) {
	n.removeAttributes(func(name string) bool { return !c.overridden[nodeAttribute{n.Name, name}] })
}

// followAgent sets the attributes that an agent sets in an operation that has just been recorded.
func (r *run) followAgent(n *node, history *cib.ResourceHistory, op *operation) {
	pick := valueAfter(op)
	if pick == nil || (!mayHaveHabits(history.Agent, op.action) && !r.hasScored(history.ID)) {
		return
	}
	i := r.instanceOf(n, history)
	if i == nil {
		return
	}
	for _, h := range i.ownHabits() {
		r.write(i.holder(), h, pick(h), h.dampened)
		if op.task == transition.Start || (op.isProbe() && op.result.Code == Success && i.holder().attribute(h.name) == "") {
			r.write(i.holder(), h, h.later, true)
		}
	}
	if op.task == transition.Promote {
		for peer := range i.peers() {
			for _, h := range peer.ownHabits() {
				r.write(peer.holder(), h, onlyIf(!peer.isPromoted(), h.later), true)
			}
		}
	}
}

// valueAfter returns what picks the value that an operation leaves, or nil if it leaves none.
func valueAfter(op *operation) func(habit) string {
	switch {
	case op.isProbe() && op.result == Result{Code: Success}:
		return func(h habit) string { return onlyIf(h.restored, h.start) }
	case op.isProbe() && op.result == Result{Code: Promoted}:
		return func(h habit) string { return onlyIf(h.restored, h.promote) }
	case op.failed() && op.expected == Promoted:
		return func(h habit) string { return h.failed }
	case op.failed() || op.result.Status == pending:
		return nil
	case op.task == transition.Start:
		return func(h habit) string { return h.start }
	case op.task == transition.Promote:
		return func(h habit) string { return h.promote }
	case op.task == transition.Demote:
		return func(h habit) string { return h.demote }
	case op.task == transition.Stop:
		return func(h habit) string { return h.stop }
	}
	return nil
}

// mayHaveHabits spares most transitions the building of the resources. The action can be nil.
func mayHaveHabits(agent cib.Agent, action *transition.Action) bool {
	return action == nil || action.Attributes.Get("CRM_meta_promoted_max") != "" ||
		(agent.Provider == "pacemaker" && agent.Type != "Dummy" && !agent.IsConnection()) || agent.Type == "SAPInstance"
}

// ownHabits leaves out what is kept by hand. Whoever keeps a promotion score by hand plays the agent, which then sets nothing.
func (i *instance) ownHabits() []habit {
	habits := i.habits()
	if len(habits) > 0 && i.isPromotable() {
		for sibling := range i.siblings() {
			if i.run.isKeptByHand(scoreName(sibling.ID), habits[0].permanent) {
				return nil
			}
		}
	}
	return slices.DeleteFunc(habits, func(h habit) bool { return i.run.isKeptByHand(h.name, h.permanent) })
}

// write sets an attribute for an agent, now or late. Either supersedes a value that is still on its way.
func (r *run) write(n *node, h habit, text string, late bool) {
	at := nodeAttribute{n.Name, h.name}
	if text == "" || r.overridden[at] {
		return
	}
	r.authors[value.BaseName(h.name)] = byAgent
	if late {
		r.late[at] = write{text, h.permanent}
		return
	}
	delete(r.late, at)
	r.deliver(n, h.name, write{text, h.permanent})
}

// deliver puts a value in the CIB. A new one ends the transition, whether or not anything reads it.
func (r *run) deliver(n *node, name string, w write) {
	var changed bool
	if w.permanent && n.Remote != "true" {
		changed = setPermanent(r.CIB, n.ID, name, w.text)
	} else {
		changed = n.changeAttribute(name, w.text)
	}
	if changed {
		r.Idle = false
		r.abort(transition.Infinity)
	}
}

func (r *run) deliverLate() {
	for _, at := range slices.SortedFunc(maps.Keys(r.late), func(a, b nodeAttribute) int {
		return cmp.Or(cmp.Compare(a.node, b.node), cmp.Compare(a.name, b.name))
	}) {
		if n := r.nodes[at.node]; n != nil {
			r.deliver(n, at.name, r.late[at])
		}
	}
	clear(r.late)
}

// setPermanent sets an attribute in the configuration of a node.
func setPermanent(document *cib.CIB, nodeID, name, text string) (changed bool) {
	at := slices.IndexFunc(document.Configuration().Nodes, func(n *cib.Node) bool { return n.ID == nodeID })
	if at < 0 || cib.LiteralValue(document.Configuration().Nodes[at].Attributes, name) == text {
		return false
	}
	n := document.Edit().Nodes[at]
	for _, set := range n.Attributes {
		if found := slices.IndexFunc(set.Pairs, func(pair cib.Pair) bool { return pair.Name == name }); found >= 0 {
			set.Pairs[found].Value = text
			return true
		}
	}
	if len(n.Attributes) == 0 || n.Attributes[0].Ref != "" || n.Attributes[0].Rule != nil {
		n.Attributes = slices.Insert(n.Attributes, 0, &cib.Set{ID: xmlID("agents-" + nodeID)})
	}
	set := n.Attributes[0]
	set.Pairs = append(set.Pairs, cib.Pair{ID: pairID(set, name), Name: name, Value: text})
	return true
}
