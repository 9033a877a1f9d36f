package rules

import (
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// maxNesting stops a rule that refers to itself, which only an unvalidated document can hold.
const maxNesting = 256

// Resolve follows a rule's reference. It returns nil if that leads nowhere.
func (e *Evaluator) Resolve(rule *cib.Rule, scope *Scope) *cib.Rule {
	if rule.Ref == "" {
		return rule
	}
	target := e.visible(scope).rules[rule.Ref]
	if target == nil {
		e.warnUnresolved(rule.Ref)
	}
	return target
}

// Passes evaluates a rule. A malformed one fails.
func (e *Evaluator) Passes(rule *cib.Rule, context *Context) bool {
	return e.rulePasses(rule, context, 0)
}

func (e *Evaluator) rulePasses(rule *cib.Rule, context *Context, depth int) bool {
	if rule = e.Resolve(rule, context.Scope); rule == nil {
		return false
	}
	anyWillDo := strings.EqualFold(rule.BooleanOp, "or")
	if depth > maxNesting || (!anyWillDo && rule.BooleanOp != "" && !strings.EqualFold(rule.BooleanOp, "and")) {
		return e.malformed(rule.ID, "it has an unknown boolean-op or contains itself")
	}
	// Later conditions must not be evaluated: their dates would change the recheck time.
	for _, condition := range rule.Conditions {
		if e.holds(condition, context, depth) == anyWillDo {
			return anyWillDo
		}
	}
	return !anyWillDo || len(rule.Conditions) == 0
}

func (e *Evaluator) holds(condition cib.Condition, context *Context, depth int) bool {
	switch test := condition.(type) {
	case *cib.Rule:
		return e.rulePasses(test, context, depth+1)
	case *cib.AttributeTest:
		return e.attributeHolds(test, context)
	case *cib.DateTest:
		return e.dateHolds(test)
	case *cib.AgentTest:
		fits := func(wanted, actual string) bool { return wanted == "" || wanted == actual }
		return fits(test.Agent.Class, context.Agent.Class) && fits(test.Agent.Provider, context.Agent.Provider) &&
			fits(test.Agent.Type, context.Agent.Type)
	case *cib.OperationTest:
		interval, ok := value.Interval(test.Interval)
		if !ok && test.Interval != "" {
			return e.malformed(test.ID, "its interval is invalid")
		}
		return context.Task != "" && test.Name == string(context.Task) && (!ok || interval == context.Interval)
	}
	return false
}

func (e *Evaluator) malformed(id, fault string) bool {
	e.Warn(transition.WarnNeverHolds.Of(id), "%s never holds: %s", id, fault)
	return false
}
