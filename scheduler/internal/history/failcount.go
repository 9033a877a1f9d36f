package history

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// Failures are a resource's fail count on a node, and the Unix time of the last one.
type Failures struct {
	Count int
	Last  int64
}

// HasFailCounts reports whether any resource has failure attributes on the node.
func HasFailCounts(c *model.Cluster, node *model.Node) bool {
	return len(failCounts(c, node).ByBaseName) > 0
}

func failCounts(c *model.Cluster, node *model.Node) *model.FailCounts {
	if node.FailCounts != nil {
		return node.FailCounts
	}
	node.FailCounts = &model.FailCounts{ByBaseName: map[string][]model.FailAttribute{}}
	for _, pair := range node.Attributes.Pairs() {
		rest, isCount := strings.CutPrefix(pair.Name, "fail-count-")
		rest, isTime := strings.CutPrefix(rest, "last-failure-")
		if !isCount && !isTime {
			continue
		}
		if resource, counts := failedResource(c, rest); counts {
			base := value.BaseName(resource)
			node.FailCounts.ByBaseName[base] = append(node.FailCounts.ByBaseName[base],
				model.FailAttribute{Resource: resource, Value: pair.Value, IsCount: isCount})
		}
	}
	return node.FailCounts
}

// failedResource reads RESOURCE#TASK_INTERVAL, the end of an attribute's name. Long ago that was
// just RESOURCE. Only one of the two forms counts.
func failedResource(c *model.Cluster, text string) (resource string, counts bool) {
	resource, operation, hasOperation := strings.Cut(text, "#")
	if c.Release.Has(release.OldFailCounts) && value.CompareVersions(c.CIB.Header.FeatureSet, "3.0.13") < 0 {
		return resource, !hasOperation
	}
	task := strings.TrimRight(operation, "0123456789")
	return resource, len(task) > 1 && task != operation && strings.HasSuffix(task, "_")
}

// matchesName compares as Pacemaker's pattern does. Quirk dot-matches-anything: a dot in the name matches any character.
func matchesName(name, text string) bool {
	if len(name) != len(text) {
		return false
	}
	for i := range len(name) {
		if name[i] != text[i] && name[i] != '.' {
			return false
		}
	}
	return true
}

// RecordedFailures reads a resource's failure attributes on a node, expired or not. It changes nothing.
func RecordedFailures(c *model.Cluster, r *model.Resource, node *model.Node) (failures Failures) {
	index, name := failCounts(c, node).ByBaseName, r.NameInHistory()
	base := value.BaseName(name)
	attributes := index[base]
	if strings.Contains(base, ".") {
		attributes = nil
		for other, list := range index {
			if matchesName(base, other) {
				attributes = append(attributes, list...)
			}
		}
		slices.SortStableFunc(attributes, func(a, b model.FailAttribute) int { return strings.Compare(a.Resource, b.Resource) })
	}
	var count transition.Score
	for _, attribute := range attributes {
		if r.Unique && !matchesName(name, attribute.Resource) {
			continue
		}
		if attribute.IsCount {
			score, _ := c.ParseScore(attribute.Value)
			count = count.Plus(score)
		} else if at, ok := value.Int(attribute.Value); ok {
			failures.Last = max(failures.Last, at)
		}
	}
	failures.Count = int(count)
	if count <= 0 {
		failures.Last = 0
	}
	return failures
}

// failuresOf is RecordedFailures, but switches failure-timeout off if it meets a
// failure that blocks. With an entry, only that one is tried.
func failuresOf(c *model.Cluster, r *model.Resource, node *model.Node, entry *cib.HistoryEntry) Failures {
	failures := RecordedFailures(c, r, node)
	if failures.Count > 0 && r.FailureTimeout > 0 && hasBlockingFailure(c, r, node, entry) {
		c.Warn(transition.WarnSettingIgnored.OfSetting(r.Definition.ID, "failure-timeout"),
			"failure-timeout of %s is ignored: it has a failure with on-fail=block", r.Definition.ID)
		r.FailureTimeout = 0
	}
	return failures
}

func (f Failures) effective(c *model.Cluster, r *model.Resource) int {
	if f.Last > 0 && r.FailureTimeout > 0 && c.Now.Unix() > model.Expires(f.Last, r.FailureTimeout) {
		return 0
	}
	return f.Count
}

// FailCount is the number of a resource's failures on a node that have not expired.
func FailCount(c *model.Cluster, r *model.Resource, node *model.Node) int {
	return failuresOf(c, r, node, nil).effective(c, r)
}

// ThresholdReached reports whether a primitive, with what it launches, has failed too often on a node.
func ThresholdReached(c *model.Cluster, r *model.Resource, node *model.Node) bool {
	if r.MigrationThreshold == 0 || r.FailureIgnored {
		return false
	}
	count := FailCount(c, r, node)
	if !r.Bundled() {
		for _, launched := range r.Launched {
			count += FailCount(c, launched, node)
		}
	}
	return count > 0 && count >= int(r.MigrationThreshold)
}

func hasBlockingFailure(c *model.Cluster, r *model.Resource, node *model.Node, only *cib.HistoryEntry) bool {
	if operations := r.Definition.Resource.Operations; operations == nil || operations.Ref != "" {
		return false
	}
	id := r.Definition.ID
	for _, op := range r.Definition.Ops {
		if op.Attributes.Get("on-fail") != "block" {
			continue
		}
		entries := []*cib.HistoryEntry{only}
		if only == nil {
			entries = entriesOn(c, node, id)
		}
		if slices.ContainsFunc(entries, func(entry *cib.HistoryEntry) bool {
			code, _ := value.Int32(entry.Code)
			failed := strings.EqualFold(entry.ID, id+value.LastFailureSuffix) ||
				(strings.EqualFold(entry.ID, value.OperationKey(id, string(op.Task), op.Interval)) && code != int(expectedCode(entry)))
			return failed && strings.EqualFold(entry.Operation, string(op.Task)) && value.RecordedInterval(entry.Interval) == op.Interval
		}) {
			return true
		}
	}
	return false
}

func entriesOn(c *model.Cluster, node *model.Node, id string) (entries []*cib.HistoryEntry) {
	for _, state := range c.CIB.Status.Nodes {
		for _, history := range state.Resources {
			if state.Name == node.Name && history.ID == id {
				entries = append(entries, history.Entries...)
			}
		}
	}
	return entries
}
