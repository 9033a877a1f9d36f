package claim

import (
	"cmp"
	"slices"

	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// via claims which cluster node relays an action to a remote or guest node.
type via struct {
	selector
	router string
}

func parseVia(words []string) (test, error) {
	if len(words) != 3 || words[2] == "" {
		return nil, errUsage
	}
	action, err := parseQuoted(words[1])
	return via{action, words[2]}, err
}

func routerOf(action *transition.Action) string {
	if action.Node == nil {
		return ""
	}
	return action.Node.Router
}

func (c via) holds(outcome *simulate.Course) (bool, error) {
	if _, err := (target{node: c.router}).resolve(outcome); err != nil {
		return false, err
	}
	rounds, err := c.in(outcome)
	return slices.ContainsFunc(slices.Concat(rounds...), func(action *transition.Action) bool { return routerOf(action) == c.router }), err
}

func (c via) observe(outcome *simulate.Course) []string {
	rounds, _ := c.in(outcome) // an unknown name has no actions
	var lines []string
	for _, action := range slices.Concat(rounds...) {
		lines = append(lines, outline.ActionName(action)+" is relayed by "+cmp.Or(routerOf(action), "no node"))
	}
	slices.Sort(lines)
	return listing("actions that are '"+c.String()+"'", lines)
}
