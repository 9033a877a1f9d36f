package listing

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/scan"
)

// readRule reads the label of a rule, or one of its conditions.
func (r *Reader) readRule() bool {
	switch label := r.Peek(); {
	case r.Sees("Rule: score=%|score-attribute=%|boolean-op=%|role=%|(id:|(id:%|Expression:|Rule:") && r.Match("Rule:") || r.Match("Rule (expired):"):
		r.beginRule()
	case len(r.rules) == 0:
		return false
	case r.Match("Rules:"):
	case r.Match("Lifetime:"):
		r.rules = []opened{{Element: r.rules[0].Ensure("lifetime"), indent: r.indent}}
	case len(r.rules) == 1:
		return false
	case r.Match("Expression:"):
		condition := r.condition()
		if condition == nil {
			return r.fail("this condition of a rule cannot be read")
		}
		r.current, r.takePair = r.enclosingRule(condition).Add(condition), nil
	case r.current.Tag == "date_expression" && (r.Match("Date Spec:") || r.Match("Duration:")):
		r.describe(r.current.Add(r.element(map[string]string{"Date": "date_spec", "Duration:": "duration"}[label])))
	default:
		return false
	}
	return true
}

func (r *Reader) beginRule() {
	const deepest = 32
	if len(r.rules) == 0 {
		r.beginLocation() // the earliest releases did not name the constraint
	}
	rule := r.element("rule")
	switch owner := r.rules[0].Element; {
	case len(r.rules) > deepest:
		r.fail("this rule is nested more than %d deep", deepest)
	case len(r.rules) > 1 && (isSet(owner) || r.isNested(rule)):
		r.enclosingRule(rule).Add(rule)
	case isSet(owner):
		owner.Children = slices.Insert(owner.Children, 0, rule)
	default:
		owner.Add(rule)
		r.rules = r.rules[:1]
	}
	r.rules = append(r.rules, opened{Element: rule, indent: r.indent})
	r.describe(rule)
}

// condition reads what follows "Expression:", and returns nil if it cannot.
func (r *Reader) condition() *draft.Element {
	var first, second string
	switch word := r.Peek(); {
	case r.Sees("(id:|(id:%") || r.Sees("Date Spec:"):
		return r.element("date_expression", "operation", "date_spec")
	case r.Match("defined|not_defined %", &first):
		return r.element("expression", "attribute", first, "operation", word)
	case r.Match("date gt"):
		return r.element("date_expression", "operation", "gt", "start", r.date())
	case r.Match("date lt"):
		return r.element("date_expression", "operation", "lt", "end", r.date())
	case r.Match("date in_range"):
		first = r.date()
		if r.Match("to") && !r.Match("duration") {
			second = r.date()
		}
		return r.element("date_expression", "operation", "in_range", "start", first, "end", second)
	case r.Sees("% eq|ne|lt|gt|lte|gte"):
		return r.comparison()
	case r.Match("resource %", &first):
		agent := append(strings.SplitN(first, ":", 3), "", "")
		return r.element("rsc_expression", "class", agent[0], "provider", agent[1], "type", agent[2])
	case r.Match("op %", &first):
		r.Match("interval=%", &second)
		return r.element("op_expression", "name", first, "interval", second)
	}
	return nil
}

// date takes a date, and the time and offset that can follow it.
func (r *Reader) date() string {
	var words []string
	for r.Adjacent() && r.Peek() != "" && (strings.ContainsAny(r.Peek()[:1], "0123456789+-") || r.Peek() == "Z") && !scan.IsRemark(r.Peek()) {
		words = append(words, r.Word())
	}
	return strings.Join(words, " ")
}

func (r *Reader) comparison() *draft.Element {
	test := r.element("expression", "attribute", r.Word(), "operation", r.Word())
	if ahead := *r.Cursor; ahead.Match("string|integer|number|version") && !ahead.Sees("(id:|(id:%") && !(&Reader{Cursor: &ahead}).atLabel() &&
		(!ahead.AtStart() || ahead.Wrapped()) {
		test.Set("type", r.Word())
	}
	if r.Sees("(id:|(id:%") || !r.Adjacent() {
		test.Set("value", "")
		return test
	}
	value, closed := r.Value(0)
	if !closed {
		return nil
	}
	words := []string{value}
	for !r.AtStart() && r.continuesText() {
		words = append(words, r.Word())
	}
	test.Set("value", strings.Join(words, " "))
	return test
}
