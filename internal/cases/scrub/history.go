package scrub

import (
	"fmt"
	"strings"

	"example.org/pacelab/internal/roster"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// historian scrubs histories. Those are most of a large CIB, and say the same on every node, so it remembers what it has scrubbed.
type historian struct {
	*scrubber
	resources              roster.Map[knownResource]
	node, task, featureSet func(string) string
}

type knownResource struct {
	id, configuredID     string // the first is scrubbed
	agent, scrubbedAgent cib.Agent
	keys                 []knownKey
}

type knownKey struct{ text, scrubbed string }

func newHistorian(s *scrubber) *historian {
	return &historian{
		scrubber: s, node: remembered(s.names.Name), task: remembered(s.label), featureSet: remembered(version),
	}
}

func remembered(scrub func(string) string) func(string) string {
	known := map[string]string{}
	return func(text string) string {
		scrubbed, seen := known[text]
		if !seen {
			scrubbed = scrub(text)
			known[text] = scrubbed
		}
		return scrubbed
	}
}

func (s *historian) history(h *cib.ResourceHistory) *cib.ResourceHistory {
	r := s.resources.At(h.ID)
	if r.id == "" {
		r.id, r.configuredID = s.names.Name(h.ID), transition.ConfiguredID(h.ID)
	}
	if r.agent != h.Agent {
		r.agent, r.scrubbedAgent = h.Agent, s.agent(h.Agent)
	}
	return &cib.ResourceHistory{
		ID: r.id, Agent: r.scrubbedAgent, Container: s.resourceName(h.Container), ShutdownLock: setting(h.ShutdownLock),
		Entries: each(h.Entries, func(e *cib.HistoryEntry) *cib.HistoryEntry { return s.entry(r, e) }),
	}
}

func (s *historian) entry(r *knownResource, e *cib.HistoryEntry) *cib.HistoryEntry {
	return &cib.HistoryEntry{
		ID: s.operationKey(r, e.ID), Key: s.operationKey(r, e.Key), Operation: s.task(e.Operation), Interval: setting(e.Interval),
		FeatureSet: s.featureSet(e.FeatureSet), TransitionKey: s.transitionKey(e.TransitionKey), TransitionMagic: s.transitionKey(e.TransitionMagic),
		OnNode: s.node(e.OnNode), CallID: setting(e.CallID), Code: setting(e.Code), Status: setting(e.Status),
		LastChange: setting(e.LastChange), ExecTime: setting(e.ExecTime), QueueTime: setting(e.QueueTime),
		MigrateSource: s.node(e.MigrateSource), MigrateTarget: s.node(e.MigrateTarget),
		Digest: s.digest(e.Digest), RestartDigest: s.digest(e.RestartDigest), SecureDigest: s.digest(e.SecureDigest),
		RestartParameters: cib.Optional{Text: s.parameterList(e.RestartParameters.Text), Present: e.RestartParameters.Present},
		SecureParameters:  s.parameterList(e.SecureParameters),
	}
}

func (s *historian) operationKey(r *knownResource, key string) string {
	for _, known := range r.keys {
		if known.text == key {
			return known.scrubbed
		}
	}
	const mostRemembered = 16
	scrubbed := s.newOperationKey(r.configuredID, key)
	if len(r.keys) < mostRemembered {
		r.keys = append(r.keys, knownKey{key, scrubbed})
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
	if controller == "" || strings.Count(numbers, ":") < 3 || !holdsOnly(numbers, ":;- ") {
		return s.opaque("transition key", key)
	}
	uuid, known := s.controllers[controller]
	if !known {
		uuid = fmt.Sprintf("00000000-0000-0000-0000-%012d", s.number("controller", strings.ToLower(controller)))
		s.controllers[controller] = uuid
	}
	return numbers + uuid
}
