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
	case len(r.rules) > 1 && (isSet(owner) || r.isNested()):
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

// isNested tells a rule in a rule from the next rule of a location. Without indentation, only the latter has a score to speak of.
func (r *Reader) isNested() bool {
	if top := r.rules[1]; top.childIndent > 0 && r.indent >= 0 {
		return r.indent >= top.childIndent
	}
	ahead := *r.Cursor
	for scan.IsPair(ahead.Peek()) {
		if word := ahead.Word(); strings.HasPrefix(word, "score") && word != "score=0" {
			return false
		}
	}
	return true
}

// enclosingRule returns the rule that the present item, a condition or a rule, lies in.
func (r *Reader) enclosingRule(item *draft.Element) *draft.Element {
	// pcs names a part after the rule that it is in.
	id, ahead := "", *r.Cursor
	for scan.IsPair(ahead.Peek()) {
		ahead.Word()
	}
	if ahead.Match("(id:%)", &id) || ahead.Match("(id: %)", &id) {
		for at := len(r.rules) - 1; at > 0; at-- {
			if part, named := strings.CutPrefix(id, r.rules[at].ID()+"-"); named && slices.Contains([]string{"expr", "rule"}, strings.TrimRight(part, "-0123456789")) {
				r.rules = r.rules[:at+1]
				return r.rules[at].Element
			}
		}
	}
	for r.indent >= 0 && len(r.rules) > 2 && r.indent < r.rules[len(r.rules)-1].childIndent {
		r.rules = r.rules[:len(r.rules)-1]
	}
	rule := &r.rules[len(r.rules)-1]
	if len(rule.Children) == 0 && r.indent > rule.indent && rule.indent >= 0 {
		rule.childIndent = r.indent
	} else if rule.childIndent == 0 && len(r.rules) > 2 && len(rule.Children) > 0 {
		r.Unindented = append(r.Unindented, r.line)
		return r.guessRule(item)
	}
	return rule.Element
}

// guessRule places an item that follows a part of a nested rule, when neither its indentation nor its id says where.
// A rule is written to join several conditions, so "(a and b) or (c and d)" is likelier than any deeper reading of the same lines.
func (r *Reader) guessRule(item *draft.Element) *draft.Element {
	outer, inner := r.rules[len(r.rules)-2].Element, r.rules[len(r.rules)-1].Element
	switch {
	case item.Tag != "rule":
		r.guesses = append(r.guesses, guess{outer, inner, item})
	case len(inner.Children) > 1 || len(outer.Children) == 1:
		r.rules = r.rules[:len(r.rules)-1]
		return outer
	}
	return inner
}

// guess is a condition that has been put into the inner of two rules.
type guess struct{ outer, inner, condition *draft.Element }

// Finish gives a rule that has a boolean-op, and yet nothing to join to the rule in it, the last condition of that one if it can be spared.
func (r *Reader) Finish() {
	for _, g := range r.guesses {
		last := len(g.inner.Children) - 1
		if len(g.outer.Children) == 1 && g.outer.Get("boolean-op") != "" && g.inner.Children[last] == g.condition && (last > 1 || g.inner.Get("boolean-op") == "") {
			g.inner.Children = g.inner.Children[:last]
			g.outer.Add(g.condition)
		}
	}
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
