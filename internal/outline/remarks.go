package outline

import (
	"cmp"
	"strings"

	"example.org/pacelab/scheduler/transition"
)

const metaPrefix = "CRM_meta_"

var actionSettings = [...]setting{
	{metaPrefix + "timeout", "timeout", "20000", wellFormed},
	{metaPrefix + "on_fail", "on-fail", "", wellFormed},
	{metaPrefix + "op_target_rc", "expected-rc", "7", wellFormed},
	{metaPrefix + "start_delay", "start-delay", "", wellFormed},
	{metaPrefix + "priority_fencing_delay", "fencing-delay", "", wellFormed},
	{metaPrefix + "op_no_wait", "no-wait", "false", wellFormed},
	{metaPrefix + "record_pending", "record-pending", "", wellFormed},
	{metaPrefix + "migrate_source", "from", "", oneWord},
	{metaPrefix + "migrate_target", "to", "", oneWord},
	{metaPrefix + "physical_host", "host", "", oneWord},
	{metaPrefix + "container_attribute_target", "attribute-target", "", wellFormed},
}

func remarks(action *transition.Action) string {
	if action.Fate != transition.InGraph {
		return "blocked"
	}
	var words []string
	switch {
	case !action.Pseudo || action.Node == nil:
	case action.Task == transition.Stop || action.Task == transition.Demote:
		words = append(words, "implied") // by fencing; the agent is not called
	case action.Resource != nil || action.Task == transition.Fence:
		words = append(words, "pseudo")
	}
	if action.Priority != usualPriority(action) {
		words = append(words, "priority="+transition.Score(action.Priority).String())
	}
	if action.CarriesNode() && action.Node.Router != "" {
		words = append(words, "via="+action.Node.Router)
	}
	if action.Extras != nil {
		words = appendExtras(words, action)
	}
	if !action.Pseudo {
		words = appendSettings(words, action.Attributes, actionSettings[:])
		if action.Task != transition.Notify && hasLists(action) {
			words = append(words, "with-lists")
		}
	}
	return strings.Join(words, " ")
}

// usualPriority puts the notifications that follow an action before all else.
func usualPriority(action *transition.Action) int {
	if action.Attributes.Get(metaPrefix+"notify_type") == "post" {
		return int(transition.Infinity)
	}
	return 0
}

func appendExtras(words []string, action *transition.Action) []string {
	if action.Extras.ShutdownLock != 0 {
		words = append(words, "locks")
	}
	for _, id := range action.Extras.Downed {
		if id == action.Node.ID {
			id = action.Node.Name // Any other is a remote or guest node, whose id is its name.
		}
		words = append(words, "downs="+id)
	}
	for _, change := range action.Extras.Maintenance {
		if change.On {
			words = append(words, "enters="+change.NodeID)
		} else {
			words = append(words, "leaves="+change.NodeID)
		}
	}
	return words
}

func hasLists(action *transition.Action) bool {
	return action.Attributes.Get(metaPrefix+"notify_stop_uname") != ""
}

// appendNotifications adds the non-empty lists that a notify action passes to its agent.
// A list that is the same as its twin is left out.
func appendNotifications(lines []string, action *transition.Action) []string {
	if action.Task != transition.Notify || action.Pseudo || action.Resource == nil {
		return lines
	}
	const prefix = metaPrefix + "notify_"
	for attribute := range action.Attributes.All() {
		list, isNotify := strings.CutPrefix(attribute.Name, prefix)
		subject, kind, _ := strings.Cut(list, "_")
		if !isNotify || (kind != "resource" && kind != "uname" && kind != "hosts") {
			continue
		}
		twin := ""
		if other := twinOf(subject); other != "" {
			twin = action.Attributes.Get(prefix + other + "_" + kind)
		}
		if members := strings.TrimSpace(attribute.Value); members != strings.TrimSpace(twin) {
			lines = append(lines, transition.ConfiguredID(action.Resource.Name)+" "+list+": "+cmp.Or(members, "(none)"))
		}
	}
	return lines
}

func twinOf(subject string) string {
	switch subject {
	case "master":
		return "promoted"
	case "slave":
		return "unpromoted"
	case "available":
		return "all"
	}
	return ""
}
