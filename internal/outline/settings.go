package outline

import (
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/scheduler/transition"
)

// setting is an attribute that an outline shows under a name, unless it has its usual value.
// Only those listed in this package are shown, since any other may hold a parameter's value.
type setting struct {
	attribute, name, usual string
	show                   func(value string) string
}

var graphSettings = [...]setting{
	{"cluster-delay", "cluster-delay", "60s", wellFormed},
	{"stonith-timeout", "stonith-timeout", "60s", wellFormed},
	{"fencing-timeout", "fencing-timeout", "60s", wellFormed}, // its name from 3.0.2
	{"failed-start-offset", "failed-start-offset", "INFINITY", wellFormed},
	{"batch-limit", "batch-limit", "0", wellFormed},
	{"migration-limit", "migration-limit", "", wellFormed},
}

// resourceSettings are the same for all the actions of a resource.
var resourceSettings = [...]setting{
	{metaPrefix + "clone_max", "clone-max", "", wellFormed},
	{metaPrefix + "clone_node_max", "clone-node-max", "1", wellFormed},
	{metaPrefix + "promoted_max", "promoted-max", "", wellFormed},
	{metaPrefix + "promoted_node_max", "promoted-node-max", "1", wellFormed},
	{metaPrefix + "globally_unique", "globally-unique", "false", wellFormed},
	{metaPrefix + "notify", "notify", "false", wellFormed},
	{metaPrefix + "container", "container", "", oneWord},
	{metaPrefix + "remote_node", "remote-node", "", oneWord},
}

// settingsOf returns what the controller is told about the transition as a whole.
func settingsOf(t *transition.Transition) (lines []string) {
	for _, attribute := range t.Graph.Settings {
		lines = appendSettings(lines, transition.Attributes{Own: []transition.Attribute{attribute}}, graphSettings[:])
	}
	if seconds, told := Recheck(t); told {
		lines = append(lines, "recheck in "+strconv.FormatInt(seconds, 10)+"s")
	}
	return lines
}

// Recheck returns the seconds after which the controller is told to schedule again.
func Recheck(t *transition.Transition) (seconds int64, told bool) {
	when, err := strconv.ParseInt(transition.Attributes{Own: t.Graph.Settings}.Get("recheck-by"), 10, 64)
	return when - t.Date, err == nil && t.Date != 0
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
	return append(lines, transition.ConfiguredID(action.Resource.Name)+": "+strings.Join(words, " "))
}

func appendSettings(words []string, attributes transition.Attributes, settings []setting) []string {
	for _, s := range settings {
		switch value := attributes.Get(s.attribute); value {
		case "", s.usual:
		case "true":
			words = append(words, s.name)
		default:
			words = append(words, s.name+"="+s.show(value))
		}
	}
	return words
}

var unitsAndKeywords = []string{
	"", "ms", "msec", "us", "usec", "s", "sec", "m", "min", "h", "hr", "infinity", "true", "false", "yes", "no", "on", "off", "host",
	"ignore", "block", "demote", "stop", "restart", "restart-container", "standby", "fence", "migrate", "nothing",
}

// wellFormed passes a number, duration or keyword. Other text could be anything that a user pasted.
func wellFormed(value string) string {
	if slices.Contains(unitsAndKeywords, strings.ToLower(strings.TrimLeft(value, "+-0123456789"))) {
		return value
	}
	return "(other)"
}

// oneWord keeps an odd name from breaking the line that it is on.
func oneWord(value string) string {
	quoted := strconv.QuoteToGraphic(value)
	return strings.ReplaceAll(quoted[1:len(quoted)-1], " ", `\x20`)
}
