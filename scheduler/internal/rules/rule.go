package rules

import (
	"strings"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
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
	rule = e.Resolve(rule, context.Scope)
	if rule == nil {
		return e.Release.Has(release.UnresolvedRulePasses)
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
		return e.agentHolds(test.Agent, context)
	case *cib.OperationTest:
		interval, ok := e.Values.Interval(test.Interval)
		if !ok && test.Interval != "" {
			return e.malformed(test.ID, "its interval is invalid")
		}
		return context.Task != "" && test.Name == string(context.Task) && (!ok || interval == context.Interval)
	}
	return false
}

func (e *Evaluator) agentHolds(wanted cib.Agent, context *Context) bool {
	actual := context.Agent
	if e.Release.Has(release.ProviderMustMatch) && (!context.OfResource || wanted.Provider != actual.Provider) {
		return false
	}
	fits := func(wanted, actual string) bool { return wanted == "" || wanted == actual }
	return fits(wanted.Class, actual.Class) && fits(wanted.Provider, actual.Provider) && fits(wanted.Type, actual.Type)
}

// overlooks reports a mistake that not every release minds, and whether the evaluation goes on without the faulty part.
func (e *Evaluator) overlooks(id, fault string) bool {
	if !e.Release.Has(release.LenientRules) {
		return e.malformed(id, fault)
	}
	e.Warn(transition.WarnSettingIgnored.Of(id), "a part of %s is ignored: %s", id, fault)
	return true
}

func (e *Evaluator) malformed(id, fault string) bool {
	e.Warn(transition.WarnNeverHolds.Of(id), "%s never holds: %s", id, fault)
	return false
}
