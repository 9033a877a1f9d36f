package crmsh

import (
	"errors"
	"slices"
	"strings"

	"github.com/beevik/etree"
)

// rule reads what follows the word "rule". It has no end mark: it stops before the first word that is not "and" or "or".
func (p *parser) rule(owner *etree.Element) {
	rule := owner.CreateElement("rule")
	if p.attributes(rule, "id", "id-ref", "role"); rule.SelectAttr("id-ref") != nil {
		return
	}
	if !p.score(rule) {
		if attribute, found := p.label(); found && attribute != "" {
			rule.CreateAttr("score-attribute", attribute)
		} else {
			rule.CreateAttr("score", infinity)
		}
	}
	p.condition(rule)
	operator := ""
	for next := strings.ToLower(p.peek()); next == "and" || next == "or"; next = strings.ToLower(p.peek()) {
		if operator != "" && next != operator {
			p.fail(errors.New(`a rule cannot have both "and" and "or"`))
		}
		operator = next
		p.next("")
		p.condition(rule)
	}
	if operator == "or" {
		rule.CreateAttr("boolean-op", operator)
	}
}

func (p *parser) condition(rule *etree.Element) {
	if p.accept("date") != "" {
		p.dateTest(rule.CreateElement("date_expression"))
		return
	}
	test := rule.CreateElement("expression")
	unary := p.accept("defined", "not_defined")
	test.CreateAttr("attribute", p.next("a node attribute"))
	if unary != "" {
		test.CreateAttr("operation", unary)
		return
	}
	kind, operation, typed := strings.Cut(strings.ToLower(p.peek()), ":")
	if typed {
		test.CreateAttr("type", kind)
	} else {
		operation = kind
	}
	if !slices.Contains([]string{"eq", "ne", "lt", "lte", "gt", "gte"}, operation) {
		p.unexpected("eq, ne, lt, lte, gt or gte")
	}
	p.next("")
	test.CreateAttr("operation", operation)
	value := p.next("a value")
	source, name, _ := strings.Cut(value, "{")
	if name, closed := strings.CutSuffix(name, "}"); closed && slices.Contains([]string{"literal", "param", "meta"}, source) {
		test.CreateAttr("value-source", source)
		value = name
	}
	test.CreateAttr("value", value)
}

// dateTest also reads "in_range" and "date_spec", the words of crmsh 1.
func (p *parser) dateTest(test *etree.Element) {
	parts := []string{"years", "weekyears", "months", "weeks", "yeardays", "yearsdays", "monthdays", "weekdays", "days", "hours", "minutes", "seconds", "moon"}
	switch operation := p.expect("lt", "gt", "in", "spec", "in_range", "date_spec"); operation {
	case "lt":
		test.CreateAttr("operation", operation)
		if !p.attribute(test, "end") {
			test.CreateAttr("end", p.next("a date"))
		}
	case "gt":
		test.CreateAttr("operation", operation)
		if !p.attribute(test, "start") {
			test.CreateAttr("start", p.next("a date"))
		}
	case "in", "in_range":
		test.CreateAttr("operation", "in_range")
		p.attributes(test, "start", "end")
		if duration := etree.NewElement("duration"); p.attributes(duration, parts...) {
			test.AddChild(duration)
		}
	default:
		test.CreateAttr("operation", "date_spec")
		if !p.attributes(test.CreateElement("date_spec"), parts...) {
			p.unexpected("a part of the date, such as hours=9-16")
		}
	}
}
