package explain

import (
	"slices"
	"strings"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/rules"
	"example.org/pacelab/scheduler/transition"
)

// inspector implements transition.Inspector. It asks the run's own evaluator, so its answers follow the run's release.
type inspector struct {
	*copier
	resourceOf map[*transition.ResourceRecord]*model.Resource
}

func (i *inspector) modelOf(record *transition.ResourceRecord) *model.Resource {
	if i.resourceOf == nil {
		i.resourceOf = make(map[*transition.ResourceRecord]*model.Resource, len(i.resources))
		for _, top := range i.Resources {
			for r := range top.Tree() {
				i.resourceOf[i.resource(r)] = r
			}
		}
	}
	return i.resourceOf[record]
}

func (i *inspector) NodeAttributes(n *transition.NodeRecord) []transition.Attribute {
	return i.Nodes[n.Index].Attributes.Pairs()
}

func (i *inspector) LocationRules(record *transition.ResourceRecord, n *transition.NodeRecord) (tried []transition.LocationRule) {
	node := i.Nodes[n.Index]
	for r := i.modelOf(record); r != nil; r = r.Parent {
		for _, location := range r.Locations {
			if location.Rule == nil {
				continue
			}
			context := rules.Context{Node: node.Attributes, Parameters: i.Parameters(r, node), Meta: r.MetaValue, Submatches: location.Submatches}
			result := transition.LocationRule{Constraint: location.Cause.ID, Rule: location.Rule, Verdict: i.verdict(location.Rule, &context)}
			result.ScoreAttribute = rules.Expand(location.Rule.ScoreAttribute, location.Submatches)
			if result.ScoreAttribute != "" {
				result.ScoreValue.Text, result.ScoreValue.Present = r.AttributeOn(node, result.ScoreAttribute, model.CurrentHost)
			}
			tried = append(tried, result)
		}
	}
	return tried
}

func (i *inspector) verdict(rule *cib.Rule, context *rules.Context) transition.Verdict {
	if rule == nil {
		return transition.Verdict{Passes: true}
	}
	passes := i.Passes(rule, context)
	return transition.Verdict{Passes: passes, Tests: i.decidingTests(rule, passes, context, nil)}
}

// decidingTests goes down through the conditions that share the rule's result. The path guards against a rule that contains itself.
func (i *inspector) decidingTests(rule *cib.Rule, result bool, context *rules.Context, path []*cib.Rule) (tests []transition.Test) {
	rule = i.Resolve(rule, context.Scope)
	if rule == nil || slices.Contains(path, rule) {
		return nil
	}
	oneSettlesIt := strings.EqualFold(rule.BooleanOp, "or") == result
	for _, condition := range rule.Conditions {
		if i.Passes(&cib.Rule{ID: rule.ID, Conditions: []cib.Condition{condition}}, context) != result {
			continue
		}
		test := transition.Test{Condition: condition}
		switch condition := condition.(type) {
		case *cib.Rule:
			tests = append(tests, i.decidingTests(condition, result, context, append(path, rule))...)
		case *cib.AttributeTest:
			test.Attribute = rules.Expand(condition.Attribute, context.Submatches)
			test.Value.Text, test.Value.Present = context.Node.Lookup(test.Attribute)
			tests = append(tests, test)
		default:
			tests = append(tests, test)
		}
		if oneSettlesIt {
			break
		}
	}
	return tests
}

func (i *inspector) Meta(record *transition.ResourceRecord, name string) (sources []transition.MetaSource) {
	r := i.modelOf(record)
	actual, unaccounted := r.Meta.Lookup(name)
	search := func(owner *model.Resource, sets []*cib.Set, scope *rules.Scope) {
		for _, set := range sets {
			var table rules.Table
			context := rules.Context{Scope: scope, OfResource: true, Agent: r.Definition.Agent}
			unruled := *set
			unruled.Rule = nil
			i.Fill(&table, rules.Meta, []*cib.Set{&unruled}, &context)
			if text, found := table.Lookup(name); found {
				source := transition.MetaSource{Owner: i.resource(owner), Set: set, Value: text, Verdict: i.verdict(set.Rule, &context)}
				source.Effective = unaccounted && source.Passes && text == actual
				sources, unaccounted = append(sources, source), unaccounted && !source.Effective
			}
		}
	}
	for owner := r; owner != nil; owner = owner.Parent {
		search(owner, owner.Definition.Meta, owner.Definition.Scope)
	}
	search(nil, i.CIB.Configuration().ResourceDefaults, nil)
	return sources
}
