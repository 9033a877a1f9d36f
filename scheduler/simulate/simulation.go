package simulate

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// ErrDuplicateNodeState means that a node cannot be edited because it has two node_state entries.
var ErrDuplicateNodeState = errors.New("more than one node_state")

const simulationOrigin = "crm_simulate"

// Simulation edits a CIB exactly as crm_simulate does. Nothing else may change
// the CIB's status between calls of its methods.
type Simulation struct {
	CIB *cib.CIB
	// Clock is the time to record with results. crm_simulate uses the wall clock.
	Clock time.Time
	// SkipHistory saves writing the results of actions, for when nobody will read the CIB.
	SkipHistory bool
	// Report receives each event as it happens. It can be nil.
	Report func(Event)

	historian      *historian
	when           string
	nodes          map[string]*simulatedNode
	createNodes    bool
	actionsPerNode int
}

// simulatedNode is a node with the ids that several of its histories share.
type simulatedNode struct {
	node
	duplicates *duplicates
}

func (s *Simulation) prepare() {
	if s.historian == nil {
		s.historian = &historian{origin: simulationOrigin, release: s.CIB.Release, omitsNode: s.CIB.Release.Has(release.ResultsWithoutNode)}
		s.nodes = map[string]*simulatedNode{}
	}
	s.when = decimal(s.Clock.Unix())
}

func (s *Simulation) report(event Event) {
	if s.Report != nil {
		s.Report(event)
	}
}

func (s *Simulation) problem(format string, arguments ...any) {
	s.report(Event{Kind: Problem, Value: fmt.Sprintf(format, arguments...)})
}

func (s *Simulation) countStatusEdit(changed bool) {
	if changed {
		s.CIB.Header.NumUpdates++
	}
}

func (s *Simulation) countConfigurationEdit() {
	s.CIB.Header.Epoch++
	s.CIB.Header.NumUpdates = 0
}

// findNode returns the state of a node, making one if need be. The id can be empty.
func (s *Simulation) findNode(name, id string) (*simulatedNode, error) {
	if found := s.nodes[name]; found != nil {
		return found, nil
	}
	if s.createNodes && s.CIB.AddNode(name, name) {
		s.countConfigurationEdit()
	}
	var state *cib.NodeState
	for _, candidate := range s.CIB.Status.Nodes {
		if candidate.Name == name {
			if state != nil {
				return nil, fmt.Errorf("node %s has %w", name, ErrDuplicateNodeState)
			}
			state = candidate
		}
	}
	if state == nil {
		if id == "" {
			id = nodeID(s.CIB, name)
		}
		if id == "" {
			return nil, fmt.Errorf("there is no node %s", name)
		}
		state = stateWithID(&s.CIB.Status, id)
		delete(s.nodes, state.Name)
		state.Name = name
		s.countStatusEdit(true)
	}
	found := &simulatedNode{node: node{NodeState: state, room: s.actionsPerNode}, duplicates: findDuplicates(state)}
	s.nodes[name] = found
	return found, nil
}

func stateWithID(status *cib.Status, id string) *cib.NodeState {
	return findOrAdd(&status.Nodes, func(state *cib.NodeState) bool { return state.ID == id }, cib.NodeState{ID: id})
}

// findOrAdd returns the first element that is wanted, or else a fresh one at the end of the list.
func findOrAdd[T any](list *[]*T, wanted func(*T) bool, fresh T) *T {
	at := slices.IndexFunc(*list, wanted)
	if at < 0 {
		at, *list = len(*list), append(*list, new(fresh))
	}
	return (*list)[at]
}

// nodeID works out the id of a node from the text of a CIB. It is empty if there is no such node.
func nodeID(c *cib.CIB, name string) string {
	for _, n := range c.Configuration().Nodes {
		if strings.EqualFold(n.Name, name) {
			if n.Type == "remote" {
				return n.Name
			}
			return n.ID
		}
	}
	for _, resource := range c.Configuration().Resources {
		if resource.Kind != cib.Primitive {
			continue
		}
		if resource.Agent.IsConnection() && strings.EqualFold(resource.ID, name) {
			return resource.ID
		}
		if guest := cib.LiteralValue(resource.Meta, "remote-node"); guest != "" && strings.EqualFold(guest, name) {
			return guest
		}
	}
	for _, state := range c.Status.Nodes {
		if state.Remote == "true" && strings.EqualFold(state.ID, name) {
			return state.Name
		}
	}
	return ""
}

func (s *Simulation) setMembership(n *simulatedNode, m membership, origin string) {
	s.countStatusEdit(n.setMembership(m, origin))
	if m == cleanlyDown {
		s.countStatusEdit(n.eraseHistory())
		s.countStatusEdit(n.eraseAttributes())
		n.duplicates = nil
	}
	n.duplicates.fold(n.NodeState)
}

// findHistory returns the history that goes by a name or else an id, making one if need be.
// It reports a problem and returns nil if the agent does not allow that.
func (s *Simulation) findHistory(n *simulatedNode, name, id string, agent cib.Agent) *cib.ResourceHistory {
	for _, wanted := range [...]string{name, id} {
		if history := n.history(wanted); history != nil && !n.duplicates.has(wanted) {
			return history
		}
	}
	switch class := strings.ToLower(agent.Class); {
	case class == "" || agent.Type == "":
		s.problem("Resource %s not found in the status section of %s (supply class and type to continue)", name, n.ID)
	case !s.knowsClass(class):
		s.problem("Invalid class for %s: %s", name, agent.Class)
	case class == "ocf" && agent.Provider == "":
		s.problem("Please specify the provider for resource %s", name)
	case n.duplicates.has(id):
		return n.duplicates.standIn(id, agent)
	default:
		return n.addHistory(id, agent)
	}
	return nil
}

func (s *Simulation) knowsClass(class string) bool {
	return slices.Contains([]string{"ocf", "stonith", "service", "systemd", "lsb"}, class) ||
		(class == "upstart" && s.CIB.Release.Has(release.OldClasses))
}

func (s *Simulation) record(n *simulatedNode, history *cib.ResourceHistory, op *operation) {
	op.when = s.when
	s.historian.record(history, op)
	n.duplicates.fold(n.NodeState)
	s.countStatusEdit(true)
}

func (s *Simulation) raiseFailCount(n *simulatedNode, resource string, op *operation, startIsFatal bool) {
	if op.result.Code == Success || (op.result.Code == NotRunning && op.interval == 0) {
		return
	}
	name := failureName(resource, op)
	count, shown := s.raisedCount(n, failCountPrefix+name, isFatal(op.task, startIsFatal))
	s.report(Event{Kind: AttributeInjected, Name: failCountPrefix + name, Value: shown, Node: n.ID})
	n.putAttribute(failCountPrefix+name, count)
	s.report(Event{Kind: AttributeInjected, Name: lastFailurePrefix + name, Value: s.when, Node: n.ID})
	n.putAttribute(lastFailurePrefix+name, s.when)
}

// raisedCount returns the next value of a fail count, and what is printed for it.
func (s *Simulation) raisedCount(n *simulatedNode, attribute string, fatal bool) (count, shown string) {
	switch {
	case s.CIB.Release.HasEarly(release.InjectedCount):
		var earlier transition.Score
		if pair := n.pairFor(attribute); pair != nil {
			earlier, _ = transition.ParseScore(pair.Value)
		}
		return decimal(int64(min(earlier+1, transition.Infinity))), "value++"
	case fatal && !s.CIB.Release.Has(release.InjectedCount):
		count = transition.Infinity.String()
	default:
		// Quirk: INFINITY is not read as a number, so one more failure makes it 1.
		count = decimal(integer(n.attribute(attribute)) + 1)
	}
	return count, count
}

// resourcesByName indexes resources by id and by history name. The first to have a name keeps it.
func resourcesByName(status *transition.Status) map[string]*transition.ResourceStatus {
	index := make(map[string]*transition.ResourceStatus, len(status.Resources))
	for resource := range transition.Trees(status.Resources...) {
		for _, name := range [...]string{resource.ID, resource.HistoryName} {
			if name != "" && index[name] == nil {
				index[name] = resource
			}
		}
	}
	return index
}
