package pasted

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/pasted/internal/scan"
)

// readAnswers takes what crm_attribute or attrd_updater has answered to a query, as the commands that would have set the same values.
func (s *sorter) readAnswers(query *command) {
	for s.Adjacent() && s.Sees("scope=%|name=%") {
		ahead, said := *s.Cursor, map[string]string{}
		for first := true; (first || !ahead.AtStart()) && scan.IsPair(ahead.Peek()); first = false {
			name, text, _ := ahead.Pair() // A value whose quote is open is none.
			said[name] = text
		}
		c := *query
		if c.words, c.line = setting(query.words, said), s.Line().Number; c.words == nil || !ahead.AtStart() || !c.classify() {
			return
		}
		s.commands, *s.Cursor = append(s.commands, &c), ahead
	}
}

// setting returns nil for an answer that has no value, or does not say whose it is. A fail count is a sum, which no attribute holds.
func setting(query []string, said map[string]string) []string {
	name, text := said["name"], said["value"]
	if name == "" || text == "" || text == "(null)" || strings.HasPrefix(name, "fail-count-") {
		return nil
	}
	node := optionValue(query, "-N", "--node", "-U", "--uname")
	switch program, scope := query[0], said["scope"]; {
	case program == "attrd_updater" && said["host"] != "":
		return []string{program, "--node", said["host"], "--name", name, "--update", text}
	case program == "attrd_updater":
	case scope == "crm_config":
		return []string{"crm_attribute", "--name", name, "--update", text}
	case node != "" && (scope == "nodes" || scope == "status"):
		return []string{"crm_attribute", "--node", node, "--type", scope, "--name", name, "--update", text}
	}
	return nil
}

// optionValue returns what a command line gives to an option that has some names, or "".
func optionValue(words []string, names ...string) string {
	for i, word := range words {
		if name, text, joined := strings.Cut(word, "="); joined && slices.Contains(names, name) {
			return text
		} else if slices.Contains(names, word) && i+1 < len(words) {
			return words[i+1]
		}
	}
	return ""
}
