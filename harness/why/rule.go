package why

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// The built-in attribute that holds a node's name, and how those of its health begin.
const nodeNameAttribute, healthPrefix = "#uname", "#health"

// locationName names a location constraint, with what its rule looks at.
func (e *Explainer) locationName(id string) string {
	text := "location " + cib.DescribeID(id)
	switch location, _ := e.constraints[id].(*cib.Location); {
	case strings.HasPrefix(id, "cli-ban-"), strings.HasPrefix(id, "cli-prefer-"):
		return text + " (left by a move or ban command)"
	case location != nil && location.Rule != nil:
		if subjects := ruleSubjects(location.Rule); len(subjects) > 0 {
			return text + " (a rule on " + series(subjects) + ")"
		}
	}
	return text
}

// ruleSubjects lists the attributes that a rule reads.
func ruleSubjects(rule *cib.Rule) (subjects []string) {
	if rule.ScoreAttribute != "" {
		subjects = append(subjects, rule.ScoreAttribute)
	}
	for _, condition := range rule.Conditions {
		switch condition := condition.(type) {
		case *cib.Rule:
			subjects = append(subjects, ruleSubjects(condition)...)
		case *cib.AttributeTest:
			subjects = append(subjects, strings.Replace(condition.Attribute, nodeNameAttribute, "the node's name", 1))
		case *cib.DateTest:
			subjects = append(subjects, "the date")
		}
	}
	slices.Sort(subjects)
	return slices.Compact(subjects)
}

// locationGrounds ends a clause about a location's score on a node with what made its rule give it.
// It is empty for a location without a rule, or with one that only looks at the node's name.
func (e *Explainer) locationGrounds(id string, r *resource, n *node) string {
	if location, _ := e.constraints[id].(*cib.Location); location == nil || location.Rule == nil || n == nil {
		return ""
	}
	for _, rule := range e.Inspector.LocationRules(r, n) {
		if rule.Constraint != id || !rule.Passes {
			continue
		}
		grounds := e.testsText(rule.Verdict)
		if rule.ScoreAttribute != "" && (rule.Rule.Score == "" || !rule.ScoreValue.Present) {
			grounds = append(grounds, "its score-attribute "+e.attributeText(rule.ScoreAttribute, rule.ScoreValue, true))
		}
		if len(grounds) > 0 {
			return ", where " + strings.Join(grounds, ", and ")
		}
	}
	return ""
}

// unmatched returns a rule that would let a resource onto a node, but fails there; or nil.
func (e *Explainer) unmatched(r *resource, n *node, constraint string) *transition.LocationRule {
	if n == nil {
		return nil
	}
	for _, rule := range e.Inspector.LocationRules(r, n) {
		if !rule.Passes && (rule.Constraint == constraint || (constraint == "" && invites(rule))) {
			return &rule
		}
	}
	return nil
}

func invites(rule transition.LocationRule) bool { return !strings.HasPrefix(rule.Rule.Score, "-") }

// matchesNowhere reports whether a location's rule fails on every node.
func (e *Explainer) matchesNowhere(r *resource, constraint string) bool {
	q := ruleQuestion{constraint, r.ConfiguredID}
	nowhere, known := e.nowhere[q]
	if !known {
		nowhere = !slices.ContainsFunc(e.Nodes, func(n *node) bool { return e.unmatched(r, n, constraint) == nil })
		e.nowhere[q] = nowhere
	}
	return nowhere
}

type ruleQuestion struct{ constraint, resource string }

// mismatchText goes on from "its rule", to say that it fails on a node, and why.
func (e *Explainer) mismatchText(rule *transition.LocationRule, r *resource, n *node) string {
	text, grounds := "does not match "+n.Name, e.testsText(rule.Verdict)
	if e.matchesNowhere(r, rule.Constraint) {
		text = "matches no node"
		if len(grounds) > 0 {
			return text + ": on " + n.Name + " " + strings.Join(grounds, ", and ")
		}
	}
	if len(grounds) > 0 {
		return text + ", where " + strings.Join(grounds, ", and ")
	}
	return text
}

// notAllowed says that a node is no candidate for a resource, and names any rule that was meant to make it one.
func (e *Explainer) notAllowed(r *resource, n *node) *link {
	if rule := e.unmatched(r, n, ""); rule != nil {
		return clause(KindNotAllowed, r, n, "no location constraint allows %s on %s: the rule of location %s %s",
			name(r), n.Name, cib.DescribeID(rule.Constraint), e.mismatchText(rule, r, n)).by(rule.Constraint)
	}
	return clause(KindNotAllowed, r, n, "no location constraint allows %s on %s", name(r), nodeName(n))
}

// idleRules has a sentence for each location that would draw a resource to nodes, if its rule matched any.
func (e *Explainer) idleRules(r *resource) (sentences []string) {
	n := first(e.nodesFor(r))
	if n == nil {
		return nil
	}
	for _, rule := range e.Inspector.LocationRules(r, n) {
		if !rule.Passes && invites(rule) && e.matchesNowhere(r, rule.Constraint) {
			sentences = append(sentences, "The rule of location "+cib.DescribeID(rule.Constraint)+" "+e.mismatchText(&rule, r, n)+".")
		}
	}
	return sentences
}

// testsText has a clause for each of the first few tests that decided a rule. Those of the node's name go without saying.
func (e *Explainer) testsText(verdict transition.Verdict) (clauses []string) {
	const most = 3
	result := " fails"
	if verdict.Passes {
		result = " holds"
	}
	for _, test := range verdict.Tests {
		switch condition := test.Condition.(type) {
		case *cib.AttributeTest:
			if test.Attribute != nodeNameAttribute {
				literal := condition.ValueSource == "" || strings.EqualFold(condition.ValueSource, "literal")
				clauses = appendNew(clauses, e.attributeText(test.Attribute, test.Value, literal)+" and so '"+e.expression(condition, test.Attribute, literal)+"'"+result)
			}
		case *cib.DateTest:
			clauses = appendNew(clauses, "'"+dateExpression(condition)+"'"+result+" on "+e.document.Date().Format("Monday 2006-01-02 at 15:04 -07:00"))
		case *cib.AgentTest:
			clauses = appendNew(clauses, "the test "+condition.ID+" of the agent"+result)
		}
	}
	return clauses[:min(len(clauses), most)]
}

func (e *Explainer) attributeText(attribute string, value cib.Optional, mayShow bool) string {
	switch {
	case !value.Present:
		return attribute + " is not set"
	case mayShow && e.isHarmless(attribute, value.Text):
		return attribute + " is " + value.Text
	}
	return attribute + " is set"
}

// expression spells a test as pcs does.
func (e *Explainer) expression(test *cib.AttributeTest, attribute string, literal bool) string {
	reference := test.Value.Text
	switch {
	case !test.Value.Present:
		return test.Operation + " " + attribute
	case !literal:
		reference = test.ValueSource + " " + reference
	case reference == "":
		reference = `""`
	case !e.isHarmless(attribute, reference):
		reference = "..."
	}
	return attribute + " " + test.Operation + " " + reference
}

func dateExpression(test *cib.DateTest) string {
	words := []string{"date"}
	switch test.Operation {
	case "date_spec":
		words[0] = "date-spec"
	case "gt":
		words = append(words, "gt", test.Start)
	case "lt":
		words = append(words, "lt", test.End)
	default:
		words = append(words, "in_range", test.Start, "to", test.End)
	}
	for _, part := range slices.Concat(test.Spec, test.Duration) {
		if part.Name != "id" {
			words = append(words, part.Name+"="+part.Value)
		}
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

var (
	secretName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)pass|pwd|secret|key|token|auth|cred|session|community|psk|(^|[^a-z])pin($|[^a-z])`)
	})
	shortNumber = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([+-]?(\d{1,5}|INFINITY)|true|false|yes|no|on|off)$`)
	})
	plainWord = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(([A-Z]?[a-z]{1,12}|[A-Z]{1,12})([-_:][A-Za-z]{1,10})?[-_]?\d{0,2}|\d{1,3}(\.\d{1,3}){1,2})$`)
	})
)

// isHarmless reports whether the value of a node attribute can be shown. An attribute can hold a secret, so
// its name must not suggest one, and it must be a short number or a plain word that no parameter has.
func (e *Explainer) isHarmless(attribute, value string) bool {
	switch {
	case secretName().MatchString(attribute):
		return false
	case shortNumber().MatchString(value), slices.ContainsFunc(e.Nodes, func(n *node) bool { return n.Name == value }):
		return true
	}
	return plainWord().MatchString(value) && !e.parameterValues()[value]
}

func parameterValues(configuration *cib.Configuration) map[string]bool {
	values := map[string]bool{}
	for set, list := range configuration.AllSets() {
		if list.Kind == cib.ResourceParameters || list.Kind == cib.OperationParameters {
			for _, pair := range set.Pairs {
				values[pair.Value] = true
			}
		}
	}
	return values
}

// healthText names the attributes that lower a node's health score, or else all that bear on it.
func (e *Explainer) healthText(n *node) string {
	var all, poor []string
	for _, attribute := range e.Inspector.NodeAttributes(n) {
		if !strings.HasPrefix(attribute.Name, healthPrefix) {
			continue
		}
		text := e.attributeText(attribute.Name, cib.Some(attribute.Value), true)
		if all = append(all, text); !strings.EqualFold(attribute.Value, transition.Green.String()) && attribute.Value != "0" {
			poor = append(poor, text)
		}
	}
	if poor == nil {
		poor = all
	}
	if poor == nil {
		return ""
	}
	return ", where " + english.And.Join(shortened(poor)) + " (node-health-strategy)"
}
