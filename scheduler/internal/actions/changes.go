package actions

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/history"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/operation"
	"example.org/pacelab/scheduler/internal/request"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

const changedReason = "resource definition change"

// ReactToChanges compares history with the configuration. It restarts, reloads
// or cancels what has changed, and cleans up after what is gone.
func ReactToChanges(c *model.Cluster) {
	states := map[string][]*cib.NodeState{}
	for _, state := range c.CIB.Status.Nodes {
		if len(state.Resources) > 0 || state.HasResources {
			states[state.Name] = append(states[state.Name], state)
		}
	}
	named := map[string]*namesakes{}
	for _, node := range c.Nodes {
		if len(states[node.Name]) != 1 || (!node.Maintenance && !node.Available()) {
			continue
		}
		for _, recorded := range states[node.Name][0].Resources {
			if len(recorded.Entries) == 0 {
				continue
			}
			resources := c.AllNamed(recorded.ID)
			if len(resources) > 1 {
				index := named[recorded.ID]
				if index == nil {
					index = indexNamesakes(resources)
					named[recorded.ID] = index
				}
				if index.alike && recorded.Agent == resources[0].Definition.Agent {
					resources = index.activeOn.On(node)
				}
			}
			reviewHistory(c, node, recorded, resources)
		}
	}
}

// namesakes spare a look at every instance of a clone for each node.
type namesakes struct {
	// alike says that all are configured with one agent. Where history has that too, only the active ones matter.
	alike    bool
	activeOn model.NodeLists[*model.Resource]
}

func indexNamesakes(resources []*model.Resource) *namesakes {
	index := &namesakes{alike: true}
	for i, r := range resources {
		index.alike = index.alike && r.Kind == model.Primitive && !r.Orphan && r.Definition.Agent == resources[0].Definition.Agent
		for _, node := range r.Active {
			index.activeOn.Add(node, resources, i)
		}
	}
	return index
}

// reviewHistory applies one history to each primitive of that name: all the instances of an anonymous clone can have it.
func reviewHistory(c *model.Cluster, node *model.Node, recorded *cib.ResourceHistory, resources []*model.Resource) {
	for _, r := range slices.Backward(resources) {
		switch {
		case r.Kind != model.Primitive:
			continue
		case r.Orphan:
			if !r.Outer.IsAnonymousClone() {
				cleanUp(c, r, node, model.Because(transition.CauseOrphan, r, node))
			}
			continue
		case r.Definition.Agent != recorded.Agent:
			replaceAgent(c, r, node)
		}
		if r.ActiveOn(node) {
			reviewEntries(c, r, node, history.SinceStart(c, make([]*cib.HistoryEntry, 0, 8), recorded))
		}
	}
}

func replaceAgent(c *model.Cluster, r *model.Resource, node *model.Node) {
	cause := model.Cause{Kind: transition.CauseChanged, ID: "agent", Resource: r, Node: node}
	request.UnfenceForChange(c, r, node, "Device definition changed", cause)
	if r.ActiveOn(node) {
		request.Action(c, r, stop, node, cause)
		r.StartPending = true
	}
	cleanUp(c, r, node, cause)
}

// cleanUp deletes a resource's history on a node. If that is optional, a stop makes it required.
func cleanUp(c *model.Cluster, r *model.Resource, node *model.Node, need model.Cause) {
	if r.Failed || !node.Sound() {
		return
	}
	effects := model.Ordered
	if !need.Given() {
		effects = model.FirstForcesThen
	}
	request.Action(c, r, transition.Delete, node, need)
	c.OrderTasks(r, stop, r, transition.Delete, effects)
	c.OrderTasks(r, transition.Delete, r, start, effects)
}

// startsResource reports whether an entry's parameters are the ones that the resource is running with.
func startsResource(entry *cib.HistoryEntry) bool {
	switch transition.Task(strings.ToLower(entry.Operation)) {
	case start, monitor, promote, transition.MigrateFrom:
		return true
	}
	return false
}

func reviewEntries(c *model.Cluster, r *model.Resource, node *model.Node, entries []*cib.HistoryEntry) {
	for _, entry := range entries {
		check := model.DeferredCheck{Entry: entry, Resource: r, Node: node}
		switch recurs := value.RecordedInterval(entry.Interval) != 0; {
		case recurs && (r.Maintenance || node.Maintenance):
			cancelRecorded(c, check, model.Because(transition.CauseMaintenance, r, node))
		case !recurs && !startsResource(entry):
		case c.AwaitsAddress(r):
			c.DeferredChecks = append(c.DeferredChecks, check)
		default:
			runCheck(c, check)
		}
	}
}

// RunDeferredChecks makes the comparisons that had to wait for placement.
func RunDeferredChecks(c *model.Cluster) {
	for _, check := range slices.Backward(c.DeferredChecks) {
		runCheck(c, check)
	}
}

// runCheck reacts to a change in one entry's definition. A change also wipes the slate of failures.
func runCheck(c *model.Cluster, check model.DeferredCheck) {
	r, node := check.Resource, check.Node
	cause := model.Cause{Kind: transition.CauseChanged, Resource: r, Node: node, Entry: check.Entry}
	if check.IsFailure {
		verdict, _ := operation.Compare(c, r, node, check.Entry)
		if verdict >= operation.Changed {
			request.ClearFailCount(c, r, node, cause)
		}
	} else if reactToChange(c, check, cause) && history.FailCount(c, r, node) != 0 {
		request.ClearFailCount(c, r, node, cause)
	}
}

func reactToChange(c *model.Cluster, check model.DeferredCheck, cause model.Cause) (changed bool) {
	r, node, entry := check.Resource, check.Node, check.Entry
	task, interval := transition.Task(entry.Operation), value.RecordedInterval(entry.Interval)
	if interval != 0 && !operation.IsEnabled(r, task, interval) {
		if c.Options.StopOrphanActions {
			cancelRecorded(c, check, model.Because(transition.CauseOperation, r, node))
		}
		return true
	}
	verdict, record := operation.Compare(c, r, node, entry)
	if verdict == operation.Unchanged {
		return false
	}
	if interval == 0 {
		task = start
	}
	if operation.OnlyPrivateChanged(c, r, node, entry, record) {
		c.Note("Only 'private' parameters to " + c.Values.Readable(interval) + "-interval " + string(task) + " for " + r.ID + " on " + node.Name +
			" changed: " + cmp.Or(entry.TransitionMagic, "(null)"))
		return false
	}
	switch key := c.RecurringKey(r, task, interval); {
	case verdict != operation.NeedsRestart && interval != 0:
		request.UnfenceForChange(c, r, node, "Device parameters changed (reschedule)", cause)
		request.Keyed(c, key, task, node, request.Optional).Rescheduled = true
	case verdict != operation.NeedsRestart && entry.RestartDigest != "":
		request.UnfenceForChange(c, r, node, "Device parameters changed (reload)", cause)
		reload(c, r, node, cause)
	default:
		// The action gets its node once the resource has been placed.
		request.Keyed(c, key, task, nil, cause).Reason = model.Reason{Text: changedReason}
		request.UnfenceForChange(c, r, node, "Device parameters changed", cause)
	}
	return true
}

func reload(c *model.Cluster, r *model.Resource, node *model.Node, cause model.Cause) {
	switch {
	case !r.Managed || r.Failed:
	case r.StartPending:
		request.Action(c, r, stop, node, cause)
	default:
		r.Reloading = true
		a := request.Action(c, r, transition.Reload, node, cause)
		a.Explain(changedReason)
		c.Order(a.End(), c.End(r, stop), model.Ordered|model.ThenCancelsFirst)
		c.Order(a.End(), c.End(r, demote), model.Ordered|model.ThenCancelsFirst)
	}
}

func cancelRecorded(c *model.Cluster, check model.DeferredCheck, cause model.Cause) {
	entry := check.Entry
	key := c.RecurringKey(check.Resource, transition.Task(entry.Operation), value.RecordedInterval(entry.Interval))
	cancellation := cancel(c, key, check.Node, cause)
	if entry.CallID != "" {
		setLateMeta(c, cancellation, "call-id", entry.CallID)
	}
	c.Order(c.End(check.Resource, stop), cancellation.End(), model.Ordered)
}

// setLateMeta sets a meta-attribute that an action may have already.
func setLateMeta(c *model.Cluster, a *model.Action, name, text string) {
	if !c.Release.Has(release.FirstActionValue) || (!a.Operation.Meta.Has(name) && !a.Detailed().Meta.Has(name)) {
		a.SetMeta(name, text)
	}
}

// ClearOrphanFailures forgets the failures of resources that are no longer configured.
func ClearOrphanFailures(c *model.Cluster) {
	for _, r := range c.Resources {
		if !r.Orphan || !c.Options.StopOrphanResources {
			continue
		}
		for _, node := range c.Nodes {
			if node.Online && history.FailCount(c, r, node) != 0 {
				clearing := request.ClearFailCount(c, r, node, model.Because(transition.CauseOrphan, r, node))
				c.Order(clearing.End(), c.End(r, stop), model.Ordered)
			}
		}
	}
}
