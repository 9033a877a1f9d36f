package scrub

import (
	"fmt"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

func (s *scrubber) status(status cib.Status) cib.Status {
	return cib.Status{
		Nodes: each(status.Nodes, s.nodeState),
		Tickets: each(status.Tickets, func(t *cib.TicketState) *cib.TicketState {
			return &cib.TicketState{ID: s.ticket(t.ID), Granted: setting(t.Granted), Standby: setting(t.Standby), LastGranted: setting(t.LastGranted)}
		}),
	}
}

func (s *scrubber) nodeState(n *cib.NodeState) *cib.NodeState {
	return &cib.NodeState{
		ID: s.names.nodeID(n.ID), Name: s.names.Name(n.Name),
		InCCM: setting(n.InCCM), Controller: setting(n.Controller), Join: setting(n.Join), Expected: setting(n.Expected),
		Remote: setting(n.Remote), Fenced: setting(n.Fenced), InMaintenance: setting(n.InMaintenance),
		Attributes: s.sets(nodeAttribute, n.Attributes), Utilization: s.sets(utilization, n.Utilization),
		Resources: each(n.Resources, s.history), HasTransient: n.HasTransient, HasResources: n.HasResources,
	}
}

func (s *scrubber) history(h *cib.ResourceHistory) *cib.ResourceHistory {
	return &cib.ResourceHistory{
		ID: s.names.Name(h.ID), Agent: s.agent(h.Agent), Container: s.resourceName(h.Container), ShutdownLock: setting(h.ShutdownLock),
		Entries: each(h.Entries, func(e *cib.HistoryEntry) *cib.HistoryEntry { return s.entry(transition.ConfiguredID(h.ID), e) }),
	}
}

func (s *scrubber) entry(resource string, e *cib.HistoryEntry) *cib.HistoryEntry {
	return &cib.HistoryEntry{
		ID: s.operationKey(resource, e.ID), Key: s.operationKey(resource, e.Key), Operation: s.label(e.Operation), Interval: setting(e.Interval),
		FeatureSet: version(e.FeatureSet), TransitionKey: s.transitionKey(e.TransitionKey), TransitionMagic: s.transitionKey(e.TransitionMagic),
		OnNode: s.names.Name(e.OnNode), CallID: setting(e.CallID), Code: setting(e.Code), Status: setting(e.Status),
		LastChange: setting(e.LastChange), ExecTime: setting(e.ExecTime), QueueTime: setting(e.QueueTime),
		MigrateSource: s.names.Name(e.MigrateSource), MigrateTarget: s.names.Name(e.MigrateTarget),
		Digest: s.digest(e.Digest), RestartDigest: s.digest(e.RestartDigest), SecureDigest: s.digest(e.SecureDigest),
		RestartParameters: cib.Optional{Text: s.parameterList(e.RestartParameters.Text), Present: e.RestartParameters.Present},
		SecureParameters:  s.parameterList(e.SecureParameters),
	}
}

func (s *scrubber) operationKey(resource, key string) string {
	scrubbed, known := s.keys[[2]string{resource, key}]
	if !known {
		scrubbed = s.newOperationKey(resource, key)
		s.keys[[2]string{resource, key}] = scrubbed
	}
	return scrubbed
}

// newOperationKey scrubs RESOURCE_TASK_INTERVAL, where the task can also be "last" or "last_failure".
func (s *scrubber) newOperationKey(resource, key string) string {
	rest, isOwn := strings.CutPrefix(key, resource)
	if parts := forms().operationKey.FindStringSubmatch(rest); isOwn && parts != nil {
		if task := parts[2]; task == "last" || task == "last_failure" {
			return s.names.Name(resource) + rest
		} else if listed(ownNames, task) || s.labels.has[task] {
			return s.names.Name(resource) + parts[1] + "_" + s.label(task) + parts[3]
		}
	}
	if strings.HasSuffix(key, value.LastFailureSuffix) {
		return s.opaque("operation key", key) + value.LastFailureSuffix
	}
	return s.opaque("operation key", key)
}

// transitionKey keeps the numbers of a transition key or magic, and replaces the controller's UUID.
func (s *scrubber) transitionKey(key string) string {
	// The numbers end at the last colon, since a UUID has none.
	at := strings.LastIndexByte(key, ':') + 1
	numbers, controller := key[:at], strings.TrimSpace(key[at:])
	if controller == "" || strings.Count(numbers, ":") < 3 || strings.Trim(numbers, digits+":;- ") != "" {
		return s.opaque("transition key", key)
	}
	uuid, known := s.controllers[controller]
	if !known {
		uuid = fmt.Sprintf("00000000-0000-0000-0000-%012d", s.number("controller", strings.ToLower(controller)))
		s.controllers[controller] = uuid
	}
	return numbers + uuid
}
