package rules

import (
	"testing"
	"time"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

var noon = time.Date(2025, time.January, 6, 12, 0, 0, 0, time.UTC)

func ruleOf(operator string, conditions ...cib.Condition) *cib.Rule {
	return &cib.Rule{BooleanOp: operator, Conditions: conditions}
}

// FuzzAttributeRule checks that the comparisons of any two values, as any type, agree with one another.
func FuzzAttributeRule(f *testing.F) {
	f.Add("10", "9", "integer", "site-%1")
	f.Add("0x1.8p1", "-1e-400", "number", "%")
	f.Add("1.2.0", "1.2b", "version", "#uname")
	f.Add("nan", "Inf.", "", "")
	f.Fuzz(func(t *testing.T, actual, reference, kind, name string) {
		e, submatches := NewEvaluator(cib.New(), noon, noon), []string{"web-a", "a"}
		context := &Context{Submatches: submatches, Node: &Table{pairs: []transition.Attribute{{Name: Expand(name, submatches), Value: actual}}}}
		is := func(operation string) cib.Condition {
			return &cib.AttributeTest{Attribute: name, Operation: operation, Value: cib.Some(reference), Type: kind}
		}
		for _, opposites := range [][]cib.Condition{{is("eq"), is("ne")}, {is("lt"), is("gte")}, {is("gt"), is("lte")}} {
			if e.Passes(ruleOf("and", opposites...), context) || !e.Passes(ruleOf("or", opposites...), context) {
				t.Errorf("exactly one of %+v and %+v must hold", opposites[0], opposites[1])
			}
		}
		if kind != "" && e.Passes(ruleOf("or", is("lt"), is("eq")), context) != e.Passes(ruleOf("", is("lte")), context) {
			t.Error("lte differs from lt or eq")
		}
	})
}

// FuzzDateRule checks that a date rule keeps its result until the recheck time that it gives.
func FuzzDateRule(f *testing.F) {
	f.Add("in_range", "2025-01-06 11:00:00Z", "", "hours", "2")
	f.Add("in_range", "2024-W01-1", "2025-007", "months", "-1")
	f.Add("gt", "T13:00 +01:00", "", "years", "2147483647")
	f.Add("lt", "", "20250106T24", "", "")
	f.Add("date_spec", "", "", "weekdays", "1-5")
	f.Fuzz(func(t *testing.T, operation, start, end, unit, amount string) {
		amounts := cib.Attributes{{Name: unit, Value: amount}}
		rule := ruleOf("", &cib.DateTest{Operation: operation, Start: start, End: end, Duration: amounts, Spec: amounts})
		e := NewEvaluator(cib.New(), noon, noon)
		passes := e.Passes(rule, &Context{})
		if passes && e.Warnings != nil {
			t.Errorf("a malformed rule holds: %v", e.Warnings)
		}
		if e.Recheck == 0 {
			return
		}
		// The last second is left out, since a time carried to midnight compares as earlier than it is.
		justBefore := time.Unix(max(noon.Unix(), e.Recheck-2), 0).UTC()
		if e.Recheck <= noon.Unix() || NewEvaluator(cib.New(), justBefore, noon).Passes(rule, &Context{}) != passes {
			t.Errorf("the result is %t now but not at %v, before the recheck at %d", passes, justBefore, e.Recheck)
		}
	})
}
