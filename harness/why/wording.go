package why

import (
	"strconv"
	"strings"

	"example.org/pacelab/internal/english"
)

// name leaves out the number of an anonymous instance, which means nothing to users.
func name(r *resource) string {
	if r.Unique {
		return r.ID
	}
	return r.ConfiguredID
}

// nodeName has words for nil too: the far end of a colocation by attribute is not recorded.
func nodeName(n *node) string {
	if n == nil {
		return "a matching node"
	}
	return n.Name
}

// withPronoun spares a sentence from naming its subject twice.
func withPronoun(text, subject string) string {
	if rest, found := strings.CutPrefix(text, subject+" "); found {
		return "it " + rest
	}
	if rest, found := strings.CutPrefix(text, "the agent of "+subject+" "); found {
		return "its agent " + rest
	}
	for _, verb := range []string{" gives ", " bans ", " allows ", " keeps ", " draws ", " pushes ", " confines "} {
		text = strings.Replace(text, verb+subject+" ", verb+"it ", 1)
	}
	return text
}

// there spares a sentence from naming its node twice.
func there(text string, n *node) string {
	before, after, found := strings.Cut(text, " on "+n.Name)
	if found && (after == "" || after[0] == ' ' || after[0] == ',') && strings.Count(text, " on ") == 1 && !strings.Contains(text, " there") {
		return before + " there" + after
	}
	return text
}

// series joins words as a sentence does, and cuts a long list short.
func series(words []string) string { return english.And.Join(shortened(words)) }

// either is series for nodes, after a negation.
func either(nodes []*node) string { return english.Or.Join(shortened(names(nodes))) }

func shortened(words []string) []string {
	const limit = 6
	if len(words) <= limit {
		return words
	}
	return append(words[:limit-1:limit-1], strconv.Itoa(len(words)-limit+1)+" more")
}
