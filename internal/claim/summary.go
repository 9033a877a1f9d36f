package claim

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

func decisionVerbs() []string {
	return []string{"start", "stop", "restart", "recover", "move", "migrate", "promote", "demote", "re-promote", "reload"}
}

func verbOf(d transition.Decision) string { return strings.ToLower(string(d.Verb)) }

func finalNode(d transition.Decision) string { return cmp.Or(d.To, d.From) }

// aboutSummary gives the claims that look at the summary their observation.
type aboutSummary struct{}

func (aboutSummary) observe(outcome *simulate.Course) []string {
	return listing("decisions", outcome.Summary())
}

// decided claims a line of the summary about a resource.
type decided struct {
	aboutSummary
	target
	verb    string
	blocked bool
}

func parseDecided(words []string) (test, error) {
	t, err := parseTarget(words[1:])
	return decided{verb: words[0], target: t}, err
}

func parseBlocked(words []string) (test, error) {
	if len(words) < 2 || !slices.Contains(decisionVerbs(), words[1]) {
		return nil, errUsage
	}
	t, err := parseTarget(words[2:])
	return decided{verb: words[1], target: t, blocked: true}, err
}

func (c decided) holds(outcome *simulate.Course) (bool, error) {
	primitives, err := c.resolve(outcome)
	return anyDecision(outcome, func(d transition.Decision) bool { return c.matches(d, primitives) }), err
}

func (c decided) matches(d transition.Decision, primitives members) bool {
	return verbOf(d) == c.verb && d.Blocked == c.blocked && primitives.has(d.Resource) && c.allows(finalNode(d))
}

func anyDecision(outcome *simulate.Course, matches func(transition.Decision) bool) bool {
	return slices.ContainsFunc(outcome.Rounds, func(round simulate.Round) bool {
		return slices.ContainsFunc(round.Transition.Decisions, matches)
	})
}

// fenced claims the fencing or unfencing of a node.
type fenced struct {
	aboutSummary
	node    string
	unfence bool
}

func parseFenced(words []string) (test, error) {
	if len(words) != 2 || words[1] == "" {
		return nil, errUsage
	}
	return fenced{node: words[1], unfence: words[0] == "unfence"}, nil
}

func (c fenced) verb() string {
	if c.unfence {
		return "unfence"
	}
	return "fence"
}

func (c fenced) subject() target { return target{node: c.node} }

func (c fenced) holds(outcome *simulate.Course) (bool, error) {
	_, err := c.subject().resolve(outcome)
	return anyDecision(outcome, func(d transition.Decision) bool {
		return d.Verb == transition.VerbFence && d.To == c.node && (d.Fencing == transition.FenceOn) == c.unfence
	}), err
}
