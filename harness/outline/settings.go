package outline

import (
	"strconv"
	"strings"

	"example.org/pacelab/scheduler/transition"
)

var graphSettings = [...]setting{
	{"cluster-delay", "cluster-delay", "60s"},
	{"stonith-timeout", "stonith-timeout", "60s"},
	{"failed-start-offset", "failed-start-offset", "INFINITY"},
	{"batch-limit", "batch-limit", "0"},
	{"migration-limit", "migration-limit", ""},
}

// resourceSettings are the same for all the actions of a resource.
var resourceSettings = [...]setting{
	{metaPrefix + "clone_max", "clone-max", ""},
	{metaPrefix + "clone_node_max", "clone-node-max", "1"},
	{metaPrefix + "promoted_max", "promoted-max", ""},
	{metaPrefix + "promoted_node_max", "promoted-node-max", "1"},
	{metaPrefix + "globally_unique", "globally-unique", "false"},
	{metaPrefix + "notify", "notify", "false"},
	{metaPrefix + "container", "container", ""},
	{metaPrefix + "remote_node", "remote-node", ""},
}

// settingsOf returns what the controller is told about the transition as a whole.
func settingsOf(t *transition.Transition) (lines []string) {
	for _, attribute := range t.Graph.Settings {
		lines = appendSettings(lines, transition.Attributes{Own: []transition.Attribute{attribute}}, graphSettings[:])
		if attribute.Name != "recheck-by" || t.Date == 0 {
			continue
		}
		if when, err := strconv.ParseInt(attribute.Value, 10, 64); err == nil {
			lines = append(lines, "recheck in "+strconv.FormatInt(when-t.Date, 10)+"s")
		}
	}
	return lines
}

// appendResourceSettings adds what an action tells its agent about the clone or guest that it is a part of.
func appendResourceSettings(lines []string, action *transition.Action) []string {
	if action.Pseudo || action.Resource == nil {
		return lines
	}
	words := appendSettings(nil, action.Attributes, resourceSettings[:])
	if words == nil {
		return lines
	}
	return append(lines, configuredName(action)+": "+strings.Join(words, " "))
}
