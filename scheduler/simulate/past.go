package simulate

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	ops "example.org/pacelab/scheduler/internal/operation"
	"example.org/pacelab/scheduler/transition"
)

// Past is an operation that has run, or is still running. Only its Step is needed.
type Past struct {
	Step
	// Interval tells recurring operations apart. A monitor without one is the resource's first.
	Interval time.Duration
	// Result is nil if it went as expected. Expected is nil for the usual code of such an operation.
	Result   *Result
	Expected *ExitCode
	Ago      time.Duration
	// Count is the fail count that it leaves. If it is nil, a failure counts as it does on a cluster.
	Count *transition.Score
	// Peer is the other node of a migration.
	Peer string
	// Agent is the one that ran, if the configuration now has another, or no longer has the resource.
	// Container is the launcher of such a resource.
	Agent     cib.Agent
	Container string
	// Parameters says how those that it ran with differ from the present ones.
	Parameters Drift
	// Locked says that the resource has been locked to the node since then, by shutdown-lock.
	Locked bool
}

// Check refuses an operation that no cluster could have recorded.
func (p *Past) Check() error {
	known := []transition.Task{
		transition.Start, transition.Stop, transition.Promote, transition.Demote, transition.Monitor, Probe,
		transition.MigrateTo, transition.MigrateFrom, Reported,
	}
	switch {
	case isMigration(p.Task) && p.Peer == "":
		return fmt.Errorf("a %s needs the other node of the migration", p.Task)
	case p.Interval == 0 && !slices.Contains(known, p.Task):
		return fmt.Errorf("history holds no %q, unless that is a recurring operation and has an interval", p.Task)
	}
	return nil
}

// Drift is how a resource's parameters have changed since an operation ran.
type Drift string

// The kinds of drift. The zero value is none.
const (
	Changed    Drift = "changed"
	Reloadable Drift = "reloadable" // only parameters that the agent can reload have changed
	Unrecorded Drift = "unknown"    // the history does not say what it ran with
)

// otherDigest is the hash of no parameters that a resource could have.
const otherDigest = "00000000000000000000000000000000"

// Record enters an operation in the history, as the latest of its resource on its node.
func (r *Recorder) Record(past Past) error {
	if err := past.Check(); err != nil {
		return err
	}
	n, err := r.nodeNamed(past.Node)
	if err != nil {
		return err
	}
	recorded := n.history(past.Resource)
	if recorded != nil {
		past.Agent = cmp.Or(past.Agent, recorded.Agent)
	}
	agent, resource, err := r.agentFor(&past)
	if err != nil {
		return err
	}
	op, err := r.operationOf(&past, resource)
	if err != nil {
		return err
	}
	if recorded == nil {
		recorded = n.addHistory(past.Resource, agent)
	}
	recorded.Agent, recorded.Container = agent, cmp.Or(past.Container, recorded.Container)
	if past.Locked {
		recorded.ShutdownLock = op.when
	}
	makeWay(recorded, &op)
	last := r.run.historian.record(recorded, &op)
	for _, entry := range recorded.Entries {
		if entry == last || (entry.CallID == last.CallID && entry.Key == last.Key) {
			r.complete(entry, &past, resource)
		}
	}
	r.count(n, &op, &past)
	if agent.IsConnection() && !op.failed() && op.task != transition.Stop && (op.result.Code == Success || op.task == transition.Start) {
		r.run.node(past.Resource, past.Resource, true).InCCM = "true"
	} else if agent.IsConnection() && resource == nil {
		r.run.node(past.Resource, past.Resource, true) // nothing else says that there is such a node
	}
	return nil
}

func (r *Recorder) operationOf(past *Past, resource *model.Resource) (operation, error) {
	op := operation{resource: past.Resource, node: past.Node, task: past.Task, interval: value.Millis(past.Interval.Milliseconds())}
	switch {
	case past.Task == Probe:
		op.task, op.interval = transition.Monitor, 0
	case past.Task == transition.Monitor && op.interval == 0:
		if op.interval = r.usualInterval(past, resource); op.interval == 0 {
			return op, fmt.Errorf("%s has no recurring monitor: give an interval, or say probe", past.Resource)
		}
	}
	op.expected = usualCode(resource, op.task, op.interval)
	if past.Expected != nil {
		op.expected = *past.Expected
	}
	if op.result.Code = op.expected; past.Result != nil {
		op.result = *past.Result
	}
	if op.when = r.dated(past.Ago); past.Ago == 0 {
		op.when = r.run.timestamp(&op)
	}
	return op, nil
}

// usualInterval is that of the monitor which is running, or else of the first that is configured.
func (r *Recorder) usualInterval(past *Past, resource *model.Resource) value.Millis {
	if recorded := r.run.nodes[past.Node].history(past.Resource); recorded != nil {
		if monitor := runningMonitor(recorded, transition.Monitor); monitor != nil {
			return value.RecordedInterval(monitor.Interval)
		}
	}
	if resource != nil {
		for _, op := range resource.Definition.Ops {
			if op.Task == transition.Monitor && op.Interval != 0 {
				return op.Interval
			}
		}
	}
	return 0
}

// usualCode is what the cluster expects an operation to return. The resource can be nil.
func usualCode(resource *model.Resource, task transition.Task, interval value.Millis) ExitCode {
	if interval == 0 && task == transition.Monitor {
		return NotRunning
	} else if interval == 0 || resource == nil {
		return Success
	}
	switch op := ops.Definition(resource, task, interval); {
	case op != nil && op.Role == transition.Promoted:
		return Promoted
	case op != nil && op.Role == transition.Stopped:
		return NotRunning
	}
	return Success
}

// complete gives a new entry the nodes of its migration, and its digests.
func (r *Recorder) complete(entry *cib.HistoryEntry, past *Past, resource *model.Resource) {
	switch past.Task {
	case transition.MigrateTo:
		entry.MigrateSource, entry.MigrateTarget = past.Node, past.Peer
	case transition.MigrateFrom:
		entry.MigrateSource, entry.MigrateTarget = past.Peer, past.Node
	}
	n := r.model.NodeNamed(past.Node)
	if resource == nil || n == nil {
		if past.Parameters != "" {
			entry.Digest = otherDigest // with none, a failure is not taken to have had other parameters
		}
		return
	}
	if replica := resource.Replica; replica != nil {
		if resource == replica.Container && probeResult(r.run.nodes[past.Node].history(past.Resource)) != NotRunning {
			r.hosts[resource] = n
		}
		// A connection's address can be the name of its container's host.
		replica.Container.Assigned = cmp.Or(r.hosts[replica.Container], replica.Container.CurrentNode(), n)
	}
	interval := value.RecordedInterval(entry.Interval)
	list, reloads := r.run.reloadable[value.BaseName(past.Resource)]
	if past.Parameters == Reloadable || (reloads && past.Parameters == "" && interval == 0) {
		entry.RestartParameters, entry.RestartDigest = cib.Some(cmp.Or(list, " ")), otherDigest
	}
	digests := ops.Digests(r.model, resource, n, transition.Task(entry.Operation), interval, entry)
	entry.Digest, entry.RestartDigest = digests.Full, digests.Restart
	switch past.Parameters {
	case Changed, Reloadable:
		entry.Digest = otherDigest
	case Unrecorded:
		entry.Digest = ""
	}
}

// count sets the attributes that count an operation's failures.
func (r *Recorder) count(n *node, op *operation, past *Past) {
	name := failureName(op.resource, op)
	count := usualCount(op, r.model.Options.StartFailureIsFatal)
	if past.Count != nil {
		count = *past.Count
	} else if count != 0 {
		earlier, _ := transition.ParseScore(n.attribute(failCountPrefix + name))
		count = count.Plus(earlier)
	}
	if count != 0 {
		n.setAttribute(failCountPrefix+name, count.String())
		n.setAttribute(lastFailurePrefix+name, op.when)
	}
}

// usualCount is what an operation adds to its fail count. Probes and migrations have none.
func usualCount(op *operation, startIsFatal bool) transition.Score {
	switch {
	case !op.failed() || op.isProbe() || isMigration(op.task):
		return 0
	case isFatal(op.task, startIsFatal):
		return transition.Infinity
	}
	return 1
}
