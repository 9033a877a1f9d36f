package pasted

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/scan"
)

// operands returns the words after the program that are no options.
func operands(words []string) []string {
	plain := make([]string, 0, len(words))
	for i := 1; i < len(words); i++ {
		if slices.Contains([]string{"-f", "-c", "-u", "-p", "--group", "--before", "--after", "--token", "--transport"}, words[i]) {
			i++
		} else if !strings.HasPrefix(words[i], "-") {
			plain = append(plain, words[i])
		}
	}
	return plain
}

// classify works out what a command is about, and reports whether it changes anything.
func (c *command) classify() (changes bool) {
	words := operands(c.words)
	begins := func(pattern string) bool {
		wanted := strings.Fields(pattern)
		return len(words) >= len(wanted) && slices.EqualFunc(wanted, words[:len(wanted)], func(choices, word string) bool {
			return choices == "%" || slices.Contains(strings.Split(choices, "|"), word)
		})
	}
	has := func(options ...string) bool {
		return slices.ContainsFunc(c.words, func(word string) bool { name, _, _ := strings.Cut(word, "="); return slices.Contains(options, name) })
	}
	switch program := c.words[0]; {
	case program == "cibadmin":
		return has("-C", "--create", "-M", "--modify", "-R", "--replace", "-D", "--delete")
	case program == "crm_failcount":
		return has("-D", "--delete", "-v", "--update")
	case program == "attrd_updater":
		c.section = draft.Nodes
		return has("-U", "--update", "-v", "-D", "--delete")
	case program == "crm_resource":
		if has("-p", "--set-parameter", "-d", "--delete-parameter") {
			c.section = draft.Resources
		}
		return c.section != "" || c.moves() || has("-C", "--cleanup", "-F", "--fail")
	case program == "crm_attribute" || program == "crm_standby":
		if c.section = draft.Properties; program == "crm_standby" || has("-N", "--node") {
			c.section = draft.Nodes
		}
		return has("-v", "--update", "-D", "--delete")
	case len(words) < 2 || slices.ContainsFunc(words[:min(len(words), 3)], isQuery) || has("--help", "-h"):
		return false
	case begins("cluster setup %"): // The cluster's name comes first.
		c.nodes = nodesIn(words[3:])
		return c.nodes != nil
	case begins("cluster node add %"):
		c.nodes, c.joins = nodesIn(words[3:4]), true
		return c.nodes != nil
	case begins("cluster|host auth"):
		c.nodes = nodesIn(words[2:])
		return c.nodes != nil
	case begins("resource|stonith create %"), begins("configure primitive|bundle|rsc_template %"):
		c.section, c.creates = draft.Resources, words[2]
	case begins("resource bundle create %"), begins("cluster node add-remote %"):
		c.section, c.creates = draft.Resources, words[3]
	case begins("resource|stonith defaults"), begins("configure rsc_defaults"):
		c.section = draft.ResourceDefaults
		return slices.ContainsFunc(words, scan.IsPair)
	case begins("resource|stonith op defaults"), begins("configure op_defaults"):
		c.section = draft.OperationDefaults
		return slices.ContainsFunc(words, scan.IsPair)
	case program == "pcs" && begins("resource|stonith utilization|meta") && !slices.ContainsFunc(words, scan.IsPair):
		return false
	case begins("stonith level add|remove|delete|clear"), begins("configure fencing_topology"):
		c.section = draft.Levels
	case begins("resource|stonith update|meta|utilization|delete|remove|op|group|ungroup|clone|promotable|master|unclone|bundle|enable|disable|manage|unmanage %"),
		program == "crm" && begins("resource start|stop|param|promote|demote|maintenance %"),
		begins("configure group|clone|ms|master|delete|monitor|rename|modgroup %"), begins("cluster node add-guest|remove-remote|remove-guest|delete-remote|delete-guest %"):
		c.section = draft.Resources
	case begins("constraint location|colocation|order|ticket|rule % %"), begins("constraint remove|delete|rm %"), begins("configure location|colocation|collocation|order|rsc_ticket %"):
		c.section = map[string]draft.Section{
			"location": draft.Locations, "rule": draft.Locations, "order": draft.Orders, "ticket": draft.Tickets, "rsc_ticket": draft.Tickets,
			"colocation": draft.Colocations, "collocation": draft.Colocations,
		}[words[1]]
		c.section = cmp.Or(c.section, draft.Constraints)
	case begins("property set|unset"), begins("configure property %"), begins("maintenance on|off"):
		c.section = draft.Properties
	case begins("tag create|update|delete|remove"), begins("configure tag %"):
		c.section = draft.Tags
	case begins("node|cluster standby|unstandby|online|maintenance|unmaintenance|ready"), begins("node attribute|utilization % %"), begins("configure node %"):
		c.section = draft.Nodes
	default:
		// These are events, and edits that cannot be followed.
		return c.moves() || begins("resource|stonith cleanup|refresh|restart|fence|confirm|relocate") || begins("cluster start|stop|kill|remote-node") || begins("node fence") ||
			begins("configure edit|load|erase") || begins("resource|stonith|constraint|configure") && slices.ContainsFunc(words, scan.IsPair)
	}
	return true
}

func nodesIn(words []string) (names []string) {
	for _, word := range words {
		if name, _, _ := strings.Cut(word, ","); slices.Contains([]string{"transport", "totem", "quorum"}, word) {
			break
		} else if scan.IsName(name) {
			names = append(names, name)
		}
	}
	return names
}

// moves reports whether the command moves or bans a resource, or undoes that.
func (c *command) moves() bool {
	if c.words[0] == "crm_resource" {
		return slices.ContainsFunc(c.words, func(word string) bool {
			return slices.Contains([]string{"-M", "--move", "-B", "--ban", "-U", "--clear"}, word)
		})
	}
	words := operands(c.words)
	return len(words) > 2 && words[0] == "resource" &&
		slices.Contains([]string{"move", "move-with-constraint", "migrate", "ban", "clear", "unmove", "unmigrate", "unban"}, words[1])
}

// switches reports whether the command starts or stops the cluster on a node.
func (c *command) switches(verb string) bool {
	words := operands(c.words)
	return len(words) > 1 && words[0] == "cluster" && words[1] == verb
}

func (c *command) isConstraint() bool {
	return c.section == draft.Constraints || draft.SectionOf(string(c.section)) == draft.Constraints
}

// verbIn reports whether the word that says what a command does is one of some.
func (c *command) verbIn(verbs ...string) bool {
	words := operands(c.words)
	return len(words) > 1 && slices.Contains(verbs, words[1])
}

// defines reports whether a command makes something that can be made only once.
func (c *command) defines() bool {
	return !c.deletes() && (c.creates != "" || c.isConstraint() || c.section == draft.Levels || c.section == draft.Tags ||
		c.section == draft.Resources && c.verbIn("group", "clone", "promotable", "master", "ms", "op"))
}

// operates reports whether a command is one with which people set off a transition, and not one that designs the cluster.
func (c *command) operates() bool {
	return c.moves() || c.changesTicket() || c.verbIn("standby", "unstandby", "online", "maintenance", "unmaintenance", "ready", "enable", "disable", "start", "stop")
}

func (c *command) deletes() bool {
	return slices.ContainsFunc(c.words, func(word string) bool { return word == "delete" || word == "remove" || word == "rm" })
}
