package simulate

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// Cleanup forgets the history and fail counts of a resource where it has failed, so that it is probed
// again. A group, clone or bundle stands for all that is in it. An empty name means every resource, or every node.
func (c *Cluster) Cleanup(resource, node string) error {
	return c.forget(resource, node, "", hasFailed)
}

// CleanupOperation is Cleanup for the failures of one operation. The interval is written as in the configuration; "" is 0.
func (c *Cluster) CleanupOperation(resource, node string, task transition.Task, interval string) error {
	millis, _ := value.Interval(interval)
	return c.forget(resource, node, "#"+string(task)+"_"+millis.String(), func(history *cib.ResourceHistory) bool {
		return slices.ContainsFunc(history.Entries, func(entry *cib.HistoryEntry) bool {
			return isFailure(entry) && entry.Operation == string(task) && integer(entry.Interval) == int64(millis)
		})
	})
}

// Refresh is Cleanup, whether or not the resource has failed.
func (c *Cluster) Refresh(resource, node string) error {
	return c.forget(resource, node, "", func(*cib.ResourceHistory) bool { return true })
}

func isFailure(entry *cib.HistoryEntry) bool {
	code := ExitCode(integer(entry.Code))
	if entry.Operation == string(transition.Monitor) && !isRecurring(entry) && (code == Success || code == NotRunning || code == Promoted) {
		return false
	}
	return code != noCodeYet && (code != expectedCode(entry) || ExecutionStatus(integer(entry.Status)) != Done)
}

func hasFailed(history *cib.ResourceHistory) bool {
	return slices.ContainsFunc(history.Entries, isFailure)
}

// forget erases the histories that applies picks, and the fail counts whose names end in countSuffix.
func (c *Cluster) forget(resourceName, nodeName, countSuffix string, applies func(*cib.ResourceHistory) bool) error {
	status, err := c.status()
	if err != nil {
		return err
	}
	resources := status.Resources
	if resourceName != "" {
		if resources, err = findResources(status, resourceName); err != nil {
			return err
		}
	}
	if nodeName != "" {
		if _, err := nodeStatus(status, nodeName); err != nil {
			return err
		}
	}
	names := map[string]bool{}
	for resource := range transition.Trees(resources...) {
		names[historyName(resource)] = true
	}
	chosen := func(id string) bool {
		return id != "" && (resourceName == "" || names[id] || names[value.BaseName(id)])
	}
	// Nodes depend on these, and would seem lost if their whole history went.
	carriers := map[string]bool{}
	for _, known := range status.Nodes {
		if known.Kind != transition.ClusterNode {
			carriers[known.Name], carriers[known.Launcher] = true, true
		}
	}
	for _, known := range status.Nodes {
		if !known.Online || (nodeName != "" && known.Name != nodeName) {
			continue
		}
		n, err := c.findNode(known.Name)
		if err != nil {
			return err
		}
		n.removeAttributes(func(name string) bool { return chosen(failedResource(name)) && strings.HasSuffix(name, countSuffix) })
		n.Resources = slices.DeleteFunc(n.Resources, func(history *cib.ResourceHistory) bool {
			if !chosen(history.ID) || !applies(history) {
				return false
			}
			found := probeResult(history)
			if found != NotRunning && carriers[history.ID] {
				history.Entries = slices.DeleteFunc(history.Entries, isFailure)
				return false
			}
			if found != NotRunning {
				c.unnoticed[site{history.ID, n.Name}] = found
			}
			return true
		})
	}
	c.releaseLocks(nodeName, chosen, applies)
	return nil
}

// releaseLocks drops the shutdown locks of a named node, which is how an administrator frees a resource while that node is away.
func (c *Cluster) releaseLocks(nodeName string, chosen func(id string) bool, applies func(*cib.ResourceHistory) bool) {
	for _, state := range c.CIB.Status.Nodes {
		for _, history := range state.Resources {
			if state.Name == nodeName && chosen(history.ID) && applies(history) {
				history.ShutdownLock = ""
			}
		}
	}
}
