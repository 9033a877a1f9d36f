package claim

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// graphVerbs name the actions that the summary leaves out.
func graphVerbs() []string {
	return []string{"probe", "monitor", "cancel", "notify", "migrate_to", "clear", "erase"}
}

// nodeVerbs name the actions that are about a node, and no resource.
func nodeVerbs() []string { return []string{"fence", "unfence", "shutdown"} }

// selector picks actions of a graph: VERB RSC [on NODE], or VERB NODE.
type selector struct {
	target
	verb string
}

// parseQuoted reads the description of an action, as "before" takes it.
func parseQuoted(text string) (selector, error) {
	action, err := parseSelector(strings.Fields(text))
	if err != nil {
		return selector{}, fmt.Errorf("%q is neither 'VERB RSC [on NODE]' nor 'fence NODE'; the verbs are %s",
			text, strings.Join(slices.Concat(decisionVerbs(), graphVerbs()), ", "))
	}
	return action, nil
}

func parseSelector(words []string) (selector, error) {
	switch {
	case len(words) == 2 && slices.Contains(nodeVerbs(), words[0]) && words[1] != "":
		return selector{verb: words[0], target: target{node: words[1]}}, nil
	case len(words) == 0 || !slices.Contains(slices.Concat(decisionVerbs(), graphVerbs()), words[0]):
		return selector{}, errUsage
	}
	t, err := parseTarget(words[1:])
	return selector{verb: words[0], target: t}, err
}

func (a selector) String() string {
	if a.resource != "" && a.node != "" {
		return a.verb + " " + a.resource + " on " + a.node
	}
	return a.verb + " " + a.resource + a.node
}

// among returns the matching actions of a transition, given the primitives that the selector stands for.
func (a selector) among(primitives members, t *transition.Transition) []*transition.Action {
	if a.verb == "restart" || a.verb == "recover" || a.verb == "move" || a.verb == "re-promote" {
		primitives = a.narrow(primitives, t.Decisions)
	}
	var found []*transition.Action
	for _, action := range t.Graph.Synapses {
		concerned := a.resource == "" || (action.Resource != nil && primitives.has(action.Resource.Name))
		if concerned && a.describes(action) && (a.node == "" || (action.Node != nil && action.Node.Name == a.node)) {
			found = append(found, action)
		}
	}
	return found
}

// narrow keeps the primitives for which the summary has the action's verb.
func (a selector) narrow(primitives members, decisions []transition.Decision) members {
	kept, line := members{}, decided{verb: a.verb, target: a.target}
	for _, d := range decisions {
		if line.matches(d, primitives) {
			kept[d.Resource] = true
		}
	}
	return kept
}

func (a selector) describes(action *transition.Action) bool {
	switch a.verb {
	case "fence", "unfence":
		return action.Task == transition.Fence && (action.Fencing == transition.FenceOn) == (a.verb == "unfence")
	case "probe":
		return action.IsProbe()
	case "monitor":
		return action.Task != transition.Cancel && action.Kind == transition.ResourceOperation && action.Recurring()
	case "restart", "recover", "move":
		return action.Task == transition.Start
	case "re-promote":
		return action.Task == transition.Promote
	case "migrate":
		return action.Task == transition.MigrateFrom
	case "reload":
		return action.Task == transition.Reload
	case "clear":
		return action.Task == transition.ClearFailCount
	case "erase":
		return action.Task == transition.Delete || action.Task == transition.DeleteHistory
	case "shutdown":
		return action.Task == transition.Shutdown
	}
	return action.Task == transition.Task(a.verb)
}

// in returns the matching actions of each round.
func (a selector) in(outcome *simulate.Course) ([][]*transition.Action, error) {
	primitives, err := a.resolve(outcome)
	found := make([][]*transition.Action, len(outcome.Rounds))
	for i := 0; i < len(found) && err == nil; i++ {
		found[i] = a.among(primitives, outcome.Rounds[i].Transition)
	}
	return found, err
}

// names lists the matching actions of all rounds.
func (a selector) names(outcome *simulate.Course) []string {
	rounds, _ := a.in(outcome) // an unknown name has no actions
	return slices.Sorted(slices.Values(actionNames(slices.Concat(rounds...))))
}

func actionNames(actions []*transition.Action) []string {
	names := make([]string, len(actions))
	for i, action := range actions {
		names[i] = outline.ActionName(action)
	}
	return names
}

// runs claims an action of the graph.
type runs struct{ selector }

func parseRuns(words []string) (test, error) {
	action, err := parseSelector(words)
	return runs{action}, err
}

func (c runs) holds(outcome *simulate.Course) (bool, error) {
	rounds, err := c.in(outcome)
	return len(slices.Concat(rounds...)) > 0, err
}

func (c runs) observe(outcome *simulate.Course) []string {
	if c.resource == "" {
		return listing(c.verb+" actions", selector{verb: c.verb}.names(outcome))
	}
	anywhere := selector{verb: c.verb, target: target{resource: c.resource}}
	return listing(c.verb+" actions of "+c.resource, anywhere.names(outcome))
}

// before claims a path between two actions.
type before struct{ first, then selector }

func parseBefore(words []string) (test, error) {
	if len(words) != 3 {
		return nil, errUsage
	}
	first, firstErr := parseQuoted(words[1])
	then, thenErr := parseQuoted(words[2])
	return before{first, then}, errors.Join(firstErr, thenErr)
}

func (c before) subject() target { return c.then.target }

func (c before) holds(outcome *simulate.Course) (bool, error) {
	path, err := c.path(outcome)
	return path != nil, err
}

func (c before) path(outcome *simulate.Course) ([]string, error) {
	firsts, err := c.first.in(outcome)
	if err != nil {
		return nil, err
	}
	thens, err := c.then.in(outcome)
	for i := range thens {
		if path := transition.ShortestPath(firsts[i], thens[i]); path != nil {
			return actionNames(path), err
		}
	}
	return nil, err
}

func (c before) observe(outcome *simulate.Course) []string {
	if path, _ := c.path(outcome); path != nil {
		return listing("the path", path)
	}
	for _, action := range []selector{c.first, c.then} {
		if len(action.names(outcome)) == 0 {
			return append([]string{"the graph has no '" + action.String() + "'"}, listing("decisions", outcome.Summary())...)
		}
	}
	if path, _ := (before{c.then, c.first}).path(outcome); path != nil {
		return listing("the order is the reverse", path)
	}
	return []string{"both run, but no graph orders one after the other"}
}
