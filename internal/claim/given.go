package claim

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/outline"
	"example.org/pacelab/internal/privacy"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// given claims a parameter or CRM_meta_ attribute of an action.
type given struct {
	selector
	name, value string
	anyValue    bool
}

func parseGiven(words []string) (test, error) {
	if len(words) != 3 {
		return nil, errUsage
	}
	action, err := parseQuoted(words[1])
	name, value, hasValue := strings.Cut(words[2], "=")
	return given{action, name, value, !hasValue}, err
}

func (c given) valueIn(action *transition.Action) (value string, present bool) {
	attributes := slices.Collect(action.Attributes.All())
	if action.Extras != nil {
		attributes = append(attributes, action.Extras.Numbered...)
	}
	for _, attribute := range attributes {
		if attribute.Name == c.name {
			return attribute.Value, true
		}
	}
	return "", false
}

func (c given) holds(outcome *simulate.Course) (bool, error) {
	rounds, err := c.in(outcome)
	return slices.ContainsFunc(slices.Concat(rounds...), func(action *transition.Action) bool {
		value, present := c.valueIn(action)
		return present && (c.anyValue || value == c.value)
	}), err
}

func (c given) observe(outcome *simulate.Course) []string {
	rounds, _ := c.in(outcome) // an unknown name has no actions
	var lines []string
	for _, action := range slices.Concat(rounds...) {
		value, present := c.valueIn(action)
		switch name := outline.ActionName(action); {
		case !present:
			lines = append(lines, name+" is not given "+c.name)
		case !privacy.IsParameter(c.name):
			lines = append(lines, name+" is given "+c.name+"="+value)
		case c.anyValue || value == c.value:
			lines = append(lines, name+" is given that "+c.name)
		default:
			lines = append(lines, name+" is given another "+c.name)
		}
	}
	slices.Sort(lines)
	return listing("actions that are '"+c.String()+"'", lines)
}
