package pcs

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
)

// ruleText writes a rule's conditions as one word. If pcs cannot say one, the text is one that it refuses.
func ruleText(rule *cib.Rule) string {
	parts := make([]string, len(rule.Conditions))
	for i, condition := range rule.Conditions {
		parts[i] = strings.Join(slices.DeleteFunc(conditionWords(condition), isEmpty), " ")
	}
	return strings.Join(parts, " "+cmp.Or(rule.BooleanOp, "and")+" ")
}

func conditionWords(condition cib.Condition) []string {
	switch c := condition.(type) {
	case *cib.Rule:
		if len(c.Conditions) == 1 {
			return conditionWords(c.Conditions[0])
		}
		return []string{"(" + ruleText(c) + ")"}
	case *cib.AttributeTest:
		if c.Operation == "defined" || c.Operation == "not_defined" {
			return []string{c.Operation, c.Attribute}
		} else if unless("literal", c.ValueSource) != "" {
			return nil
		}
		return []string{c.Attribute, c.Operation, c.Type, c.Value.Text}
	case *cib.DateTest:
		return dateWords(c)
	case *cib.AgentTest:
		return []string{"resource", c.Agent.Class + ":" + c.Agent.Provider + ":" + c.Agent.Type}
	case *cib.OperationTest:
		return append([]string{"op", c.Name}, named("interval", c.Interval)...)
	}
	return nil
}

func dateWords(test *cib.DateTest) []string {
	fields := func(attributes cib.Attributes) (words []string) {
		for _, field := range attributes {
			if field.Name != "id" {
				words = append(words, field.Name+"="+field.Value)
			}
		}
		return words
	}
	from, to := dateText(test.Start), dateText(test.End)
	switch {
	case test.Operation == "date_spec":
		return append([]string{"date-spec"}, fields(test.Spec)...)
	case test.Operation == "lt":
		return []string{"date", "lt", to}
	case test.Operation == "gt" || (to == "" && test.Duration == nil):
		return []string{"date", "gt", from}
	case to == "":
		return append([]string{"date", "in_range", from, "to", "duration"}, fields(test.Duration)...)
	}
	return []string{"date", "in_range", from, "to", to}
}

// dateText writes a date as one word. Pacemaker sees an offset only after a space, so a date that has one is put in UTC.
func dateText(text string) string {
	if strings.Count(text, " ") > 1 || (strings.Contains(text, "T") && strings.Contains(text, " ")) {
		if moment, ok := value.ParseMoment(text, time.Unix(0, 0).UTC()); ok {
			return moment.Time().UTC().Format(time.RFC3339)
		}
	}
	return strings.Replace(text, " ", "T", 1)
}

// tests reports whether a rule, which can be nil, looks at any of some node attributes.
func tests(rule *cib.Rule, attributes ...string) bool {
	return rule != nil && slices.ContainsFunc(rule.Conditions, func(condition cib.Condition) bool {
		nested, _ := condition.(*cib.Rule)
		test, isTest := condition.(*cib.AttributeTest)
		return tests(nested, attributes...) || (isTest && slices.Contains(attributes, test.Attribute))
	})
}
