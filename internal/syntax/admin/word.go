package admin

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.org/pacelab/scheduler/cib"
)

// Quote puts words into a message. It stops at the first NAME=VALUE, since a value can be a
// password, and the words after it can be the rest of one that lacked its quotes.
func Quote(words ...string) string {
	text := strings.Join(words, " ")
	if name, _, found := strings.Cut(text, "="); found {
		text = name + "=..."
	}
	return strconv.Quote(text)
}

// ParseAgent reads [CLASS:[PROVIDER:]]TYPE. For a bare type the tools search the
// installed agents; here it is Pacemaker's own if it can only be that.
func ParseAgent(text string) (cib.Agent, error) {
	// Older status listings, which people copy from, print "ocf::heartbeat:Dummy".
	class, rest, qualified := strings.Cut(strings.Replace(text, "ocf::", "ocf:", 1), ":")
	agent := cib.Agent{Class: class, Type: rest}
	if !qualified {
		agent = cib.Agent{Class: "ocf", Provider: "heartbeat", Type: text}
		if slices.Contains([]string{"ClusterMon", "HealthCPU", "HealthIOWait", "HealthSMART", "SysInfo", "attribute", "controld", "ifspeed", "ping", "remote"}, text) {
			agent.Provider = "pacemaker"
		}
	} else if class == "ocf" {
		agent.Provider, agent.Type, _ = strings.Cut(rest, ":")
	}
	if agent.Class == "" || agent.Type == "" || strings.Contains(text, "=") || agent.Class == "ocf" && (agent.Provider == "" || strings.Contains(agent.Type, ":")) {
		return agent, errors.New("invalid agent " + Quote(text) + ": expected ocf:PROVIDER:TYPE or CLASS:TYPE")
	}
	return agent, nil
}

// CheckText refuses words that XML cannot hold.
func CheckText(words []string) error {
	unfit := func(r rune) bool { return unicode.IsControl(r) && r != '\t' && r != '\n' || r == 0xFFFE || r == 0xFFFF }
	for i, word := range words {
		if !utf8.ValidString(word) || strings.ContainsFunc(word, unfit) {
			return errors.New("word " + strconv.Itoa(i+1) + " holds a character that a CIB cannot")
		}
	}
	return nil
}
