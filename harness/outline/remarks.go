package outline

import (
	"strconv"
	"strings"

	"example.org/pacelab/scheduler/transition"
)

// shownSettings are the only attributes of an action that an outline shows,
// since any other may hold a parameter's value. Each is left out at its usual value.
var shownSettings = [...]struct{ attribute, name, usual string }{
	{"CRM_meta_timeout", "timeout", "20000"},
	{"CRM_meta_on_fail", "on-fail", ""},
	{"CRM_meta_op_target_rc", "expected-rc", "7"},
	{"CRM_meta_start_delay", "start-delay", ""},
	{"CRM_meta_priority_fencing_delay", "fencing-delay", ""},
}

func remarks(action *transition.Action) string {
	if action.Fate != transition.InGraph {
		return "blocked"
	}
	var words []string
	if action.Pseudo && action.Node != nil && (action.Task == transition.Stop || action.Task == transition.Demote) {
		words = append(words, "implied") // by fencing; the agent is not called
	}
	if action.CarriesNode() && action.Node.Router != "" {
		words = append(words, "via="+action.Node.Router)
	}
	if action.Extras != nil && action.Extras.ShutdownLock != 0 {
		words = append(words, "locks")
	}
	if action.Pseudo {
		return strings.Join(words, " ")
	}
	for _, setting := range shownSettings {
		if value := action.Attributes.Get(setting.attribute); value != "" && value != setting.usual {
			words = append(words, setting.name+"="+oneWord(value))
		}
	}
	return strings.Join(words, " ")
}

// oneWord keeps a mistyped setting from breaking the line that it is on.
func oneWord(value string) string {
	quoted := strconv.QuoteToASCII(value)
	return strings.ReplaceAll(quoted[1:len(quoted)-1], " ", `\x20`)
}

// appendNotifications adds the non-empty lists that a notify action passes to its agent.
func appendNotifications(lines []string, action *transition.Action) []string {
	if action.Task != transition.Notify || action.Pseudo || action.Resource == nil {
		return lines
	}
	clone, _, _ := strings.Cut(action.Resource.Name, ":")
	for attribute := range action.Attributes.All() {
		list, isNotify := strings.CutPrefix(attribute.Name, "CRM_meta_notify_")
		isList := strings.HasSuffix(list, "_resource") || strings.HasSuffix(list, "_uname")
		isAlias := strings.HasPrefix(list, "master_") || strings.HasPrefix(list, "slave_")
		if !isNotify || !isList || isAlias || list == "all_uname" || list == "available_uname" {
			continue
		}
		if members := strings.Fields(attribute.Value); len(members) > 0 {
			lines = append(lines, clone+" "+list+": "+strings.Join(members, " "))
		}
	}
	return lines
}
