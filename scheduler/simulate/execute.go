package simulate

import (
	"cmp"
	"strconv"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/transition"
)

// ending is how an action of the graph ended.
type ending uint8

const (
	succeeded ending = iota
	failed
	refused // it could not even be recorded
)

// execution is one run of a graph by a Simulation.
type execution struct {
	*Simulation
	resources    map[string]*transition.ResourceStatus
	failures     []string
	startIsFatal bool
}

// Execute runs a graph as crm_simulate does. The status, which supplies the names of resources, is the one
// that the graph was made from. Failures name the actions that are to fail, as RESOURCE_TASK_INTERVAL@NODE=CODE.
// If nothing fails and yet actions are left, the error is a [*StallError].
func (s *Simulation) Execute(graph *transition.Graph, status *transition.Status, failures []string) error {
	s.prepare()
	s.actionsPerNode = len(graph.Synapses) / max(1, len(status.Nodes))
	e := execution{s, resourcesByName(status), failures, startIsFatal(graph)}
	f := newFiring(graph)
	aborted := false
	for at, ok := f.take(0); ok; at, ok = f.take(at + 1) {
		action := graph.Synapses[at]
		if aborted && action.Kind != transition.PseudoEvent && !outlivesFailure(action) {
			continue
		}
		end, err := e.fire(action)
		if err != nil {
			return err
		}
		switch end {
		case succeeded:
			f.complete(at, nil)
		case failed:
			f.complete(at, outlivesFailure)
		}
		aborted = aborted || end != succeeded
	}
	if aborted {
		return nil
	}
	return f.stall()
}

func outlivesFailure(action *transition.Action) bool {
	return action.Priority == int(transition.Infinity)
}

func (e *execution) fire(action *transition.Action) (ending, error) {
	event := Event{Task: action.Task}
	if action.CarriesNode() {
		event.Node = action.Node.Name
	}
	switch {
	case action.Kind == transition.PseudoEvent:
		event.Kind, event.Name = PseudoAction, action.Key
	case action.Task == transition.ProbeAgain:
		return succeeded, nil
	case action.Kind == transition.ResourceOperation:
		return e.fireOperation(action)
	case action.Task == transition.Fence:
		return succeeded, e.fence(event.Node, action.Fencing)
	case action.Resource != nil:
		event.Kind, event.Name = ClusterAction, action.Resource.ID
	default:
		event.Kind = ClusterAction
	}
	e.report(event)
	return succeeded, nil
}

func (e *execution) fence(target string, kind transition.FenceKind) error {
	e.report(Event{Kind: FencingAction, Task: transition.Fence, Node: target, Value: cmp.Or(string(kind), "(null)")})
	if kind == transition.FenceOn {
		return nil
	}
	n, err := e.findNode(target, "")
	if err == nil {
		e.setMembership(n, cleanlyDown, "simulate_fencing_action")
	}
	return err
}

func (e *execution) fireOperation(action *transition.Action) (ending, error) {
	if action.Resource == nil || action.Node == nil {
		return refused, nil
	}
	resource := action.Resource
	event := Event{Kind: ResourceAction, Name: resource.ID, Task: action.Task, Node: action.Node.Name}
	if resource.LongID != "" && e.resources[resource.ID] == nil && e.resources[resource.LongID] != nil {
		event.Name = resource.LongID
	}
	if action.Task == transition.Delete || action.Task == "meta-data" {
		e.report(event)
		return succeeded, nil
	}
	id := action.Node.ID
	if action.Node.Router != "" {
		id = action.Node.Name
	}
	n, err := e.findNode(action.Node.Name, id)
	if err != nil {
		return refused, err
	}
	history := e.findHistory(n, event.Name, resource.ID, agentOf(resource))
	if history == nil {
		return refused, nil
	}
	op := operationOf(action)
	if op.interval != 0 {
		event.Value = op.interval.String()
	}
	e.report(event)
	end := e.pretendFailure(n, event.Name, &op)
	if !e.SkipHistory {
		op.digest = e.historian.digestOf(action, op.interval)
		e.record(n, history, &op)
	}
	return end, nil
}

func (e *execution) pretendFailure(n *simulatedNode, name string, op *operation) ending {
	for _, spec := range e.failures {
		matched := cmp.Or(nameIfMatches(spec, name, op), nameIfMatches(spec, op.resource, op))
		if matched == "" {
			continue
		}
		_, codeText, _ := strings.Cut(spec, "=")
		code, ok := value.Int(codeText)
		if !ok {
			e.problem("Invalid failed operation '%s' (result code must be integer)", spec)
			continue
		}
		e.report(Event{Kind: Note, Value: "Pretending action " + strconv.Itoa(op.action.Number) + " failed with rc=" + decimal(code)})
		op.result.Code, op.reason = ExitCode(code), "User-injected result"
		e.raiseFailCount(n, matched, op, e.startIsFatal)
		return failed
	}
	return succeeded
}

func nameIfMatches(spec, name string, op *operation) string {
	prefix := value.OperationKey(name, string(op.task), op.interval) + "@" + op.node + "="
	if len(spec) >= len(prefix) && strings.EqualFold(spec[:len(prefix)], prefix) {
		return name
	}
	return ""
}
