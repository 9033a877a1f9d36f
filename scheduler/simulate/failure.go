package simulate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// Names for a Step that are not tasks of the graph.
const (
	// Probe is a monitor that does not recur.
	Probe transition.Task = "probe"
	// Reported is a failure that no action found, as with crm_resource --fail.
	Reported transition.Task = "asyncmon"
)

// Step picks out actions. An empty field matches any.
type Step struct {
	// Resource is a primitive. Without an instance number it stands for each instance.
	Resource string
	Task     transition.Task
	Node     string
}

func (step Step) String() string {
	text := strings.TrimSpace(string(step.Task) + " " + step.Resource)
	if step.Node != "" {
		text += " on " + step.Node
	}
	return text
}

func (step Step) matches(action *transition.Action) bool {
	if action.Kind == transition.PseudoEvent || action.Node == nil || (step.Node != "" && step.Node != action.Node.Name) {
		return false
	}
	if r := action.Resource; step.Resource != "" && (r == nil || (!standsFor(step.Resource, r.ID) && step.Resource != r.LongID)) {
		return false
	}
	if step.Task == Probe {
		return action.IsProbe()
	}
	return step.Task == "" || step.Task == action.Task
}

// standsFor reports whether a name is the id, or the id without its instance number.
func standsFor(name, id string) bool { return name == id || name == value.BaseName(id) }

// Failure is an action that goes wrong.
type Failure struct {
	Step
	Result
}

// Fail makes a running monitor fail now, and any other action when it next runs on the node.
// A Reported failure happens now too. To make fencing fail, name the task transition.Fence and no resource.
func (c *Cluster) Fail(failure Failure) error {
	n, err := c.findNode(failure.Node)
	if err != nil {
		return err
	}
	if failure.Task == transition.Fence && failure.Resource == "" {
		c.failures = append(c.failures, failure)
		return nil
	}
	active := false
	for _, history := range n.Resources {
		if !standsFor(failure.Resource, history.ID) || isAway(n.NodeState) {
			continue
		}
		running := probeResult(history) != NotRunning
		monitor := runningMonitor(history, failure.Task)
		if c.cancelled[monitor] {
			monitor = nil
		}
		if monitor != nil && failure.Result == (Result{Code: expectedCode(monitor)}) {
			return fmt.Errorf("%d is what %s returns when all is well", failure.Code, failure.Step)
		}
		if monitor != nil || (running && failure.Task == Reported) {
			c.newRun().failNow(n, history, monitor, failure.Result)
			return nil
		}
		active = active || running
	}
	resource, err := c.findPrimitive(failure.Resource)
	switch {
	case err != nil:
		return err
	case failure.Task == Reported:
		return fmt.Errorf("%s is not running on %s", failure.Resource, failure.Node)
	case failure.Task == transition.Monitor && active:
		return fmt.Errorf("%s runs on %s with no recurring monitor that could fail", failure.Resource, failure.Node)
	case !resource.Unique && failure.Resource != resource.ConfiguredID:
		return fmt.Errorf("the instances of %s are anonymous: name it without a number", resource.ConfiguredID)
	}
	c.failures = append(c.failures, failure)
	return nil
}

// Awaited lists the failures whose actions have not run yet.
func (c *Cluster) Awaited() []Failure { return slices.Clone(c.failures) }

// SetRunning starts a resource behind the cluster's back. Only a probe on that node finds it.
func (c *Cluster) SetRunning(resourceName, nodeName string, promoted bool) error {
	resource, err := c.findPrimitive(resourceName)
	if err != nil {
		return err
	}
	if _, err := c.findNode(nodeName); err != nil {
		return err
	}
	at := site{historyName(resource), nodeName}
	if c.unnoticed[at] = Success; promoted {
		c.unnoticed[at] = Promoted
	}
	return nil
}

func historyName(resource *transition.ResourceStatus) string {
	if resource.Unique {
		return resource.ID
	}
	return value.BaseName(resource.ID)
}

// findPrimitive returns the primitive of a name, or its first instance.
func (c *Cluster) findPrimitive(name string) (*transition.ResourceStatus, error) {
	status, err := c.status()
	if err != nil {
		return nil, err
	}
	found, err := findResources(status, name)
	if err != nil {
		return nil, err
	}
	if found[0].Kind != cib.Primitive {
		return nil, fmt.Errorf("%s is a %s: name a primitive in it", name, found[0].Kind)
	}
	return found[0], nil
}

func findResources(status *transition.Status, name string) ([]*transition.ResourceStatus, error) {
	var found []*transition.ResourceStatus
	for resource := range transition.Trees(status.Resources...) {
		if standsFor(name, resource.ID) {
			found = append(found, resource)
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("there is no resource %s", name)
	}
	return found, nil
}

func expectedCode(entry *cib.HistoryEntry) ExitCode {
	key, _ := value.ParseTransitionKey(entry.TransitionKey)
	return ExitCode(key.ExpectedCode)
}

func isRecurring(entry *cib.HistoryEntry) bool { return integer(entry.Interval) != 0 }

func isFailureRecord(entry *cib.HistoryEntry) bool {
	return strings.HasSuffix(entry.ID, value.LastFailureSuffix)
}

func newestFirst(history *cib.ResourceHistory) []*cib.HistoryEntry {
	return slices.SortedStableFunc(slices.Values(history.Entries), func(a, b *cib.HistoryEntry) int {
		return cmp.Or(cmp.Compare(integer(b.CallID), integer(a.CallID)), cmp.Compare(integer(b.LastChange), integer(a.LastChange)))
	})
}

// endsRecurring reports whether a task ends the resource's recurring operations on its node.
func endsRecurring(task transition.Task) bool {
	return task == transition.Start || task == transition.Stop || task == transition.Promote || task == transition.Demote || isMigration(task)
}

// runningMonitor returns the entry of the most frequent recurring operation of a name that is still running, or nil.
func runningMonitor(history *cib.ResourceHistory, task transition.Task) (found *cib.HistoryEntry) {
	for _, entry := range newestFirst(history) {
		if endsRecurring(transition.Task(entry.Operation)) {
			break
		}
		if entry.Operation == string(task) && isRecurring(entry) && (found == nil || integer(entry.Interval) < integer(found.Interval)) {
			found = entry
		}
	}
	return found
}

// probeResult is what a probe would find of a resource with this history.
func probeResult(history *cib.ResourceHistory) ExitCode {
	for _, entry := range newestFirst(history) {
		task, code := transition.Task(entry.Operation), ExitCode(integer(entry.Code))
		worked := code == Success && ExecutionStatus(integer(entry.Status)) == Done
		switch {
		case code == noCodeYet:
		case task == transition.Monitor && (worked || code == NotRunning || code == Promoted):
			return code
		case task == transition.Promote && worked:
			return Promoted
		case task == transition.Start, task == transition.MigrateFrom:
			if !worked {
				return NotRunning
			}
			return Success
		case task == transition.Stop, task == transition.MigrateTo:
			if worked {
				return NotRunning
			}
			return Success
		case task == transition.Demote, task == transition.Promote:
			return Success
		}
	}
	return NotRunning
}

// failNow records the failure of a running monitor or, with none, a Reported failure.
func (r *run) failNow(n *node, history *cib.ResourceHistory, monitor *cib.HistoryEntry, result Result) {
	op := operation{resource: history.ID, node: n.Name, task: Reported, result: result}
	if monitor != nil {
		op.task, op.interval = transition.Task(monitor.Operation), value.RecordedInterval(monitor.Interval)
		op.expected, op.digest = expectedCode(monitor), monitor.Digest
	}
	op.when = r.timestamp(&op)
	claimEntries(history, n.Name)
	r.historian.write(history, history.ID+value.LastFailureSuffix, op.key(), nextCall(history), &op)
	r.countFailure(n, &op, 1)
	r.followResult(r.nodes[n.Name], history, &op)
}

// countFailure notes when an operation failed, and adds to its fail count.
func (c *Cluster) countFailure(n *node, op *operation, more transition.Score) {
	name := failureName(op.resource, op)
	if more != 0 {
		count, _ := transition.ParseScore(n.attribute(failCountPrefix + name))
		n.setAttribute(failCountPrefix+name, count.Plus(more).String())
	}
	n.setAttribute(lastFailurePrefix+name, decimal(c.now()))
}

// Heal makes a monitor that has failed, and is still running, succeed again. The record of its failure and the fail count stay.
func (c *Cluster) Heal(resource, nodeName string) error {
	n, err := c.findNode(nodeName)
	if err != nil {
		return err
	}
	for _, history := range n.Resources {
		failure := lastingFailure(history)
		if !standsFor(resource, history.ID) || isAway(n.NodeState) || failure == nil || c.cancelled[failure] {
			continue
		}
		op := operation{
			resource: history.ID, node: n.Name, task: transition.Task(failure.Operation), interval: value.RecordedInterval(failure.Interval),
			expected: expectedCode(failure), result: Result{Code: expectedCode(failure)}, digest: failure.Digest,
		}
		// It is the same call, so only its time says that it is the later result.
		c.CIB.Header.ExecutionDate = decimal(max(c.now(), integer(failure.LastChange)+1))
		op.when = decimal(c.now())
		c.newRun().historian.write(history, op.key(), op.key(), integer(failure.CallID), &op)
		return nil
	}
	if _, err := c.findPrimitive(resource); err != nil {
		return err
	}
	return fmt.Errorf("%s has no failing monitor on %s: it has not failed there, or has ended since", resource, nodeName)
}

// lastingFailure returns the record of a recurring operation's failure, unless it has since ended or succeeded.
func lastingFailure(history *cib.ResourceHistory) *cib.HistoryEntry {
	entries := newestFirst(history)
	at := slices.IndexFunc(entries, isFailureRecord)
	if at < 0 || !isRecurring(entries[at]) || slices.ContainsFunc(entries[:at], func(later *cib.HistoryEntry) bool {
		return !isRecurring(later) || (later.Operation == entries[at].Operation && later.Interval == entries[at].Interval)
	}) {
		return nil
	}
	return entries[at]
}

// takeFailure returns, and uses up, the first of the awaited failures that applies.
func (c *Cluster) takeFailure(applies func(Failure) bool) (result Result, found bool) {
	at := slices.IndexFunc(c.failures, applies)
	if at < 0 {
		return Result{}, false
	}
	result = c.failures[at].Result
	c.failures = slices.Delete(c.failures, at, at+1)
	return result, true
}

func awaiting(action *transition.Action) func(Failure) bool {
	return func(failure Failure) bool { return failure.matches(action) }
}
