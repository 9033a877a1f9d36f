package pcs

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/cib"
)

// maxRuleDepth keeps a rule far inside the nesting that XML readers accept.
const maxRuleDepth = 32

var errRuleDepth = fmt.Errorf("the rule is nested more than %d deep", maxRuleDepth)

// ruleScope says what a rule may test besides the date.
type ruleScope struct{ nodes, agents, operations bool }

type ruleParser struct {
	tokens []string
	scope  ruleScope
}

// parseRule reads a rule given as one word or as many. Its elements have no ids yet.
func parseRule(words []string, scope ruleScope) (*cib.Rule, error) {
	text := strings.NewReplacer("(", " ( ", ")", " ) ").Replace(strings.Join(words, " "))
	p := &ruleParser{strings.Fields(text), scope}
	condition, err := p.expression(0)
	if err != nil {
		return nil, err
	}
	if len(p.tokens) > 0 {
		return nil, fmt.Errorf(`unexpected %q in the rule: expected "and" or "or"`, p.tokens[0])
	}
	if rule, ok := condition.(*cib.Rule); ok {
		return rule, nil
	}
	return &cib.Rule{BooleanOp: "and", Conditions: []cib.Condition{condition}}, nil
}

// accept takes the next token if it is one of the keywords, and returns which.
func (p *ruleParser) accept(keywords ...string) string {
	if len(p.tokens) == 0 {
		return ""
	}
	keyword, err := oneOf(keywords...)(p.tokens[0])
	if err == nil {
		p.tokens = p.tokens[1:]
	}
	return keyword
}

func (p *ruleParser) next(noun string, c check) (string, error) {
	if len(p.tokens) == 0 || p.tokens[0] == "(" || p.tokens[0] == ")" {
		return "", fmt.Errorf("the rule lacks its %s", noun)
	}
	token := p.tokens[0]
	p.tokens = p.tokens[1:]
	return c.apply(noun, token)
}

// options takes the name=value tokens that come next.
func (p *ruleParser) options() (words []string) {
	for len(p.tokens) > 0 && isOption(p.tokens[0]) {
		words, p.tokens = append(words, p.tokens[0]), p.tokens[1:]
	}
	return words
}

// expression gives "and" and "or" equal precedence, from left to right, as pcs does.
func (p *ruleParser) expression(depth int) (cib.Condition, error) {
	left, err := p.term(depth)
	var chain *cib.Rule
	for err == nil {
		operator := p.accept("and", "or")
		if operator == "" {
			break
		}
		if chain == nil || chain.BooleanOp != operator {
			chain = &cib.Rule{BooleanOp: operator, Conditions: []cib.Condition{left}}
			left = chain
		}
		var right cib.Condition
		right, err = p.term(depth)
		chain.Conditions = append(chain.Conditions, right)
	}
	return left, err
}

func (p *ruleParser) term(depth int) (cib.Condition, error) {
	keyword := p.accept("(", "date", "date-spec", "resource", "op", "defined", "not_defined")
	switch {
	case keyword == "(" && depth == maxRuleDepth:
		return nil, errRuleDepth
	case keyword == "(":
		inner, err := p.expression(depth + 1)
		if err == nil && p.accept(")") == "" {
			err = fmt.Errorf(`expected ")" in the rule, not %q`, strings.Join(p.tokens, " "))
		}
		return inner, err
	case keyword == "date":
		return p.dateTest()
	case keyword == "date-spec":
		spec, err := p.dateParts(keyword, naturalRange,
			"years", "weekyears", "months", "weeks", "yeardays", "monthdays", "weekdays", "hours", "minutes", "seconds")
		return &cib.DateTest{Operation: "date_spec", Spec: spec}, err
	case keyword == "resource" && p.scope.agents:
		return p.agentTest()
	case keyword == "op" && p.scope.operations:
		return p.operationTest()
	case keyword == "resource" || keyword == "op":
		return nil, fmt.Errorf("a rule cannot test %q here", keyword)
	}
	return p.attributeTest(keyword)
}

// attributeTest reads a comparison, unless it is given a unary operation.
func (p *ruleParser) attributeTest(unary string) (_ cib.Condition, err error) {
	test := &cib.AttributeTest{Operation: unary}
	if test.Attribute, err = p.next("node attribute", anyText); err != nil {
		return nil, err
	}
	if !p.scope.nodes {
		return nil, fmt.Errorf("a rule cannot test the node attribute %q here", test.Attribute)
	}
	if unary != "" {
		return test, nil
	}
	if test.Operation, err = p.next("comparison", oneOf("eq", "ne", "lt", "lte", "gt", "gte")); err != nil {
		return nil, err
	}
	if len(p.tokens) > 1 && !passes(oneOf("and", "or", ")"), p.tokens[1]) {
		test.Type = p.accept("string", "integer", "number", "version")
	}
	valid := anyText
	if test.Type == "integer" {
		valid = integer
	}
	value, err := p.next("value", valid)
	test.Value = cib.Some(value)
	return test, err
}

func (p *ruleParser) dateTest() (_ cib.Condition, err error) {
	test := &cib.DateTest{}
	if bounds := p.options(); bounds != nil { // before pcs 0.12: date start=DATE end=DATE in_range
		if err = fill(bounds, field{"start", &test.Start, ruleDate}, field{"end", &test.End, ruleDate}); err != nil {
			return nil, err
		}
		operation := "in_range"
		switch {
		case test.Start+test.End == "":
			return nil, errors.New(`expected a date after "date"`)
		case test.End == "":
			operation = "gt"
		case test.Start == "":
			operation = "lt"
		}
		test.Operation, err = p.next("date comparison", oneOf(operation))
		return test, err
	}
	if test.Operation, err = p.next("date comparison", oneOf("gt", "lt", "in_range")); err != nil {
		return nil, err
	}
	if test.Operation != "lt" && (test.Operation == "gt" || p.accept("to") == "") {
		if test.Start, err = p.next("date", ruleDate); err != nil || test.Operation == "gt" {
			return test, err
		}
		if _, err = p.next("end of range", oneOf("to")); err != nil {
			return nil, err
		}
		if p.accept("duration") != "" {
			test.Duration, err = p.dateParts("duration", natural, "years", "months", "weeks", "days", "hours", "minutes", "seconds")
			return test, err
		}
	}
	test.End, err = p.next("date", ruleDate)
	return test, err
}

func (p *ruleParser) dateParts(keyword string, c check, names ...string) (cib.Attributes, error) {
	fields := make([]field, len(names))
	for i, name := range names {
		fields[i] = field{name: name, check: c}
	}
	parts, err := fillAttributes(slices.DeleteFunc(p.options(), func(word string) bool { return word == "operation=date_spec" }), fields...) // an older spelling
	if err == nil && len(parts) == 0 {
		err = fmt.Errorf("expected NAME=VALUE after %q", keyword)
	}
	return parts, err
}

func (p *ruleParser) agentTest() (cib.Condition, error) {
	text, err := p.next("agent", func(text string) (string, error) {
		if strings.Count(text, ":") < 2 {
			return "", errors.New("expected [CLASS]:[PROVIDER]:[TYPE]")
		}
		return text, nil
	})
	if err != nil {
		return nil, err
	}
	parts := strings.SplitN(text, ":", 3)
	return &cib.AgentTest{Agent: cib.Agent{Class: parts[0], Provider: parts[1], Type: parts[2]}}, nil
}

func (p *ruleParser) operationTest() (_ cib.Condition, err error) {
	test := &cib.OperationTest{}
	if test.Name, err = p.next("operation", anyText); err != nil {
		return nil, err
	}
	return test, fill(p.options(), field{"interval", &test.Interval, span})
}

// nameRule gives ids to a new rule and all that it holds.
func (e *Editor) nameRule(rule *cib.Rule, owner string) error {
	return e.nameNestedRule(rule, owner, 0)
}

func (e *Editor) nameNestedRule(rule *cib.Rule, owner string, depth int) error {
	if depth > maxRuleDepth {
		return errRuleDepth
	}
	if err := e.SettleID(&rule.ID, owner, "rule"); err != nil {
		return err
	}
	for _, condition := range rule.Conditions {
		switch c := condition.(type) {
		case *cib.Rule:
			if err := e.nameNestedRule(c, rule.ID, depth+1); err != nil {
				return err
			}
		case *cib.AttributeTest:
			c.ID = e.NewID(rule.ID, "expr")
		case *cib.DateTest:
			c.ID = e.NewID(rule.ID, "expr")
			if c.Duration != nil {
				c.Duration = slices.Insert(c.Duration, 0, cib.Attribute{Name: "id", Value: e.NewID(c.ID, "duration")})
			}
			if c.Spec != nil {
				c.Spec = slices.Insert(c.Spec, 0, cib.Attribute{Name: "id", Value: e.NewID(c.ID, "datespec")})
			}
		case *cib.AgentTest:
			parts := []string{rule.ID, "rsc", c.Agent.Class, c.Agent.Provider, c.Agent.Type}
			c.ID = e.NewID(slices.DeleteFunc(parts, func(part string) bool { return part == "" })...)
		case *cib.OperationTest:
			c.ID = e.NewID(rule.ID, "op", c.Name)
		}
	}
	return nil
}

// sameCondition compares the conditions of location rules, apart from ids and scores.
func sameCondition(condition, other cib.Condition) bool {
	switch a := condition.(type) {
	case *cib.Rule:
		b, ok := other.(*cib.Rule)
		return ok && a.BooleanOp == b.BooleanOp && a.Role == b.Role && slices.EqualFunc(a.Conditions, b.Conditions, sameCondition)
	case *cib.AttributeTest:
		b, ok := other.(*cib.AttributeTest)
		return ok && a.Attribute == b.Attribute && a.Operation == b.Operation && a.Value == b.Value && a.Type == b.Type
	case *cib.DateTest:
		b, ok := other.(*cib.DateTest)
		return ok && a.Operation == b.Operation && a.Start == b.Start && a.End == b.End &&
			sameParts(a.Duration, b.Duration) && sameParts(a.Spec, b.Spec)
	}
	return false
}

func sameParts(a, b cib.Attributes) bool {
	differs := func(part cib.Attribute) bool { return part.Name != "id" && a.Get(part.Name) != b.Get(part.Name) }
	return !slices.ContainsFunc(slices.Concat(a, b), differs)
}
