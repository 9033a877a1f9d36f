package pcs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/scheduler/cib"
)

func discovery(text string) (string, error) { return oneOf("always", "never", "exclusive")(text) }

// newLocation starts a constraint on RESOURCE or regexp%PATTERN.
func (e *Editor) newLocation(l *line, subject string) (cib.Location, error) {
	if pattern, found := strings.CutPrefix(subject, patternPrefix); found && pattern != "" {
		return cib.Location{Pattern: pattern}, nil
	}
	id := strings.TrimPrefix(strings.TrimPrefix(subject, "resource%"), "%")
	return cib.Location{Resource: id}, e.checkSubjects(l, id)
}

func (e *Editor) locate(l *line) error {
	if len(l.words) == 0 {
		return admin.ErrNoEffect
	}
	if err := l.count(3, many, "RESOURCE prefers|avoids NODE..., RESOURCE rule RULE, add or delete"); err != nil {
		return fmt.Errorf("%w, not %s", err, admin.Quote(l.words...))
	}
	verb, err := oneOf("prefers", "avoids", "rule").apply("word", l.words[1])
	if err != nil {
		return err
	}
	location, err := e.newLocation(l, l.words[0])
	if err != nil {
		return err
	}
	if verb == "rule" {
		return e.addRuleLocation(l, &location, l.words[2:])
	}
	for _, word := range l.words[2:] {
		node, weight, _ := strings.Cut(word, "=")
		if weight, err = check(score).apply("score", cmp.Or(weight, infinity)); err != nil {
			return err
		}
		if verb == "avoids" {
			weight = strings.TrimPrefix("-"+strings.TrimPrefix(weight, "+"), "--")
		}
		one := location
		one.Node, one.Score = node, weight
		if err := e.addNodeLocation(l, &one); err != nil {
			return err
		}
	}
	return nil
}

func (e *Editor) addLocation(l *line) error {
	if err := l.count(3, many, "ID RESOURCE NODE [score=SCORE]"); err != nil {
		return err
	}
	location, err := e.newLocation(l, l.words[1])
	if err != nil {
		return err
	}
	location.ID, location.Node = l.words[0], l.words[2]
	err = fill(nameBareScore(l.words[3:]),
		field{"score", &location.Score, score},
		field{"resource-discovery", &location.Discovery, discovery})
	if err != nil {
		return err
	}
	location.Score = cmp.Or(location.Score, infinity)
	if old, ok := e.Constraint(location.ID).(*cib.Location); ok && old.ID == location.ID {
		e.RemoveConstraint(old)
	}
	return e.addNodeLocation(l, &location)
}

// nameBareScore rewrites a leading SCORE, the older spelling, as score=SCORE.
func nameBareScore(words []string) []string {
	if len(words) > 0 && !isOption(words[0]) {
		return append([]string{"score=" + words[0]}, words[1:]...)
	}
	return words
}

// addNodeLocation replaces any constraint between the same resource and node.
func (e *Editor) addNodeLocation(l *line, location *cib.Location) error {
	if location.Node == "" {
		return errors.New("expected a node's name")
	}
	if err := l.unlessForced(e.CheckNode(location.Node)); err != nil {
		return err
	}
	for _, old := range constraintsOn[*cib.Location](e, location.Resource) {
		if old.Node == location.Node && old.Pattern == location.Pattern && len(old.Sets) == 0 {
			e.RemoveConstraint(old)
		}
	}
	return e.addConstraint(l, location, "location", location.Resource+location.Pattern, location.Node, location.Score)
}

func (e *Editor) addRuleLocation(l *line, location *cib.Location, words []string) error {
	end := slices.IndexFunc(words, func(word string) bool {
		name, _, found := strings.Cut(word, "=")
		return !found || strings.ContainsAny(name, " \t\n")
	})
	if end < 0 {
		end = len(words)
	}
	rule, err := parseRule(words[end:], ruleScope{nodes: true})
	if err != nil {
		return err
	}
	err = fill(words[:end],
		field{"id", &rule.ID, anyText},
		field{"constraint-id", &location.ID, anyText},
		field{"resource-discovery", &location.Discovery, discovery},
		field{"role", &rule.Role, role},
		field{"score", &rule.Score, anyText},
		field{"score-attribute", &rule.ScoreAttribute, anyText})
	if err != nil {
		return err
	}
	if err := exclusive("score", rule.Score, "score-attribute", rule.ScoreAttribute); err != nil {
		return err
	}
	if rule.ScoreAttribute == "" {
		rule.Score = cmp.Or(rule.Score, infinity)
		if _, err := check(score).apply("score", rule.Score); err != nil && !e.Lenient {
			return err
		} else if err != nil {
			rule.Score, rule.ScoreAttribute = "", "pingd" // what releases before 0.12 made of any invalid score
		}
	}
	location.Rule = rule
	return e.addConstraint(l, location, "location", location.Resource+location.Pattern)
}

// addRule is the older "constraint rule add". A location now has one rule at most, so a further rule gets a location of its own.
func (e *Editor) addRule(l *line) error {
	if err := l.count(2, many, "CONSTRAINT RULE"); err != nil {
		return err
	}
	constraint, err := e.constraint(l.words[0])
	old, isLocation := constraint.(*cib.Location)
	if err != nil || !isLocation || len(old.Sets) > 0 {
		return cmp.Or(err, fmt.Errorf("%q is not a location of one resource or pattern", l.words[0]))
	}
	location := &cib.Location{Resource: old.Resource, Pattern: old.Pattern, Role: old.Role, Discovery: old.Discovery}
	if old.Rule == nil { // the rule takes the place of the node and score
		e.RemoveConstraint(old)
		location.ID = old.ID
	}
	return e.addRuleLocation(l, location, l.words[1:])
}

func (e *Editor) deleteLocations(l *line) error {
	for _, id := range l.words {
		if _, ok := e.Constraint(id).(*cib.Location); !ok && e.Constraint(id) != nil {
			return fmt.Errorf("%q is not a location constraint", id)
		}
	}
	return e.deleteConstraints(l)
}
