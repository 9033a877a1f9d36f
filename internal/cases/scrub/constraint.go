package scrub

import (
	"regexp"
	"slices"
	"strings"

	"example.org/pacelab/internal/idlist"
	"example.org/pacelab/scheduler/cib"
)

func (s *scrubber) constraint(constraint cib.Constraint) cib.Constraint {
	common := constraint.Common()
	base := cib.ConstraintBase{ID: s.names.Name(common.ID), Sets: each(common.Sets, s.resourceSet), Lifetime: each(common.Lifetime, s.rule)}
	switch c := constraint.(type) {
	case *cib.Location:
		return &cib.Location{
			ConstraintBase: base, Resource: s.reference(c.Resource), Pattern: s.pattern(c.Pattern), Node: s.names.Name(c.Node),
			Score: setting(c.Score), Role: setting(c.Role), Discovery: setting(c.Discovery), Rule: s.rule(c.Rule),
		}
	case *cib.Colocation:
		return &cib.Colocation{
			ConstraintBase: base, Dependent: s.reference(c.Dependent), DependentRole: setting(c.DependentRole),
			Primary: s.reference(c.Primary), PrimaryRole: setting(c.PrimaryRole),
			Score: setting(c.Score), NodeAttribute: s.attributeName(c.NodeAttribute), Influence: setting(c.Influence),
			DependentInstance: setting(c.DependentInstance), PrimaryInstance: setting(c.PrimaryInstance),
		}
	case *cib.Order:
		return &cib.Order{
			ConstraintBase: base, First: s.reference(c.First), FirstAction: setting(c.FirstAction),
			Then: s.reference(c.Then), ThenAction: setting(c.ThenAction),
			Kind: setting(c.Kind), Score: setting(c.Score), Symmetrical: setting(c.Symmetrical), RequireAll: setting(c.RequireAll),
			FirstInstance: setting(c.FirstInstance), ThenInstance: setting(c.ThenInstance),
		}
	case *cib.Ticket:
		return &cib.Ticket{
			ConstraintBase: base, Resource: s.reference(c.Resource), Role: setting(c.Role),
			Ticket: s.ticket(c.Ticket), LossPolicy: setting(c.LossPolicy), Instance: setting(c.Instance),
		}
	}
	panic("scrub: unknown kind of constraint")
}

// reference scrubs a constraint's resource. The schema lets that be the id of anything.
func (s *scrubber) reference(id string) string {
	if s.resources.has[id] {
		return s.names.Name(id)
	}
	return s.id("id", id)
}

func (s *scrubber) resourceSet(set *cib.ResourceSet) *cib.ResourceSet {
	return &cib.ResourceSet{
		ID: s.names.Name(set.ID), Ref: s.id("id", set.Ref), Members: each(set.Members, s.reference),
		Sequential: setting(set.Sequential), RequireAll: setting(set.RequireAll), Ordering: setting(set.Ordering),
		Action: setting(set.Action), Role: setting(set.Role), Score: setting(set.Score), Kind: setting(set.Kind),
	}
}

// plainPattern lets the names in a pattern be found. A bare dot matches a dot too.
func plainPattern(pattern string) string {
	return strings.NewReplacer(`\.`, ".", "[.]", ".").Replace(pattern)
}

// pattern renames within an rsc-pattern. If it then selects other resources, it is replaced by a list of the right ones.
func (s *scrubber) pattern(pattern string) string {
	if pattern == "" {
		return ""
	}
	text, inverted := strings.CutPrefix(pattern, "!")
	renamed := s.names.Name(plainPattern(text))
	if renamed == plainPattern(text) {
		renamed = text
	}
	if s.matchingOld == nil {
		s.matchingOld, s.matchingNew = matcherOf(s.topLevel.list), matcherOf(each(s.topLevel.list, s.names.Name))
	}
	wanted, valid := s.matchingOld(text)
	wanted = each(wanted, s.names.Name)
	if got, _ := s.matchingNew(renamed); !valid {
		return "("
	} else if len(wanted) == 0 {
		renamed = "^$"
	} else if !slices.Equal(got, wanted) || (strings.Contains(text, "|") && len(s.wildcards) == 0) { // an alternative that matches nothing is free text
		renamed = "^(" + strings.Join(each(wanted, regexp.QuoteMeta), "|") + ")$"
	}
	if inverted {
		return "!" + renamed
	}
	return renamed
}

// A matcher returns those of some ids that a pattern matches.
type matcher func(pattern string) (matches []string, valid bool)

func matcherOf(ids []string) matcher {
	list := idlist.New(ids)
	return func(pattern string) (matches []string, valid bool) {
		compiled, err := regexp.Compile(pattern)
		if err != nil {
			return nil, false
		}
		for _, i := range list.Matches(compiled) {
			matches = append(matches, ids[i])
		}
		return matches, true
	}
}

func (s *scrubber) rule(r *cib.Rule) *cib.Rule {
	if r == nil {
		return nil
	}
	return &cib.Rule{
		ID: s.id("rule", r.ID), Ref: s.id("rule", r.Ref), BooleanOp: setting(r.BooleanOp), Role: setting(r.Role),
		Score: setting(r.Score), ScoreAttribute: s.attributeName(r.ScoreAttribute), Conditions: each(r.Conditions, s.condition),
	}
}

func (s *scrubber) condition(condition cib.Condition) cib.Condition {
	switch c := condition.(type) {
	case *cib.Rule:
		return s.rule(c)
	case *cib.AttributeTest:
		return &cib.AttributeTest{
			ID: s.id("test", c.ID), Attribute: s.attributeName(c.Attribute), Operation: setting(c.Operation),
			Value: cib.Optional{Text: s.operand(c), Present: c.Value.Present}, Type: setting(c.Type), ValueSource: setting(c.ValueSource),
		}
	case *cib.DateTest:
		return &cib.DateTest{
			ID: s.id("test", c.ID), Operation: setting(c.Operation), Start: date(c.Start), End: date(c.End),
			Duration: s.dateFields(c.Duration), Spec: s.dateFields(c.Spec),
		}
	case *cib.AgentTest:
		return &cib.AgentTest{ID: s.id("test", c.ID), Agent: s.agent(c.Agent)}
	case *cib.OperationTest:
		return &cib.OperationTest{ID: s.id("test", c.ID), Name: s.label(c.Name), Interval: setting(c.Interval)}
	}
	panic("scrub: unknown kind of condition")
}

// operand scrubs the value of a test in the way that the attribute's own values are.
func (s *scrubber) operand(test *cib.AttributeTest) string {
	switch _, indirect := sourceOf(test); {
	case indirect:
		return s.attributeName(test.Value.Text)
	case test.Attribute == "#id":
		return s.names.nodeID(test.Value.Text)
	case test.Attribute == "#cluster-name" || test.Attribute == "#site-name":
		return s.comparedValue(test.Value.Text, asText)
	}
	return s.value(nodeAttribute, test.Attribute, test.Value.Text)
}

func (s *scrubber) dateFields(fields cib.Attributes) cib.Attributes {
	if fields == nil {
		return nil
	}
	scrubbed := cib.Attributes{}
	for _, field := range fields {
		if field.Name == "id" {
			scrubbed = append(scrubbed, cib.Attribute{Name: field.Name, Value: s.id("date", field.Value)})
		} else if listed(dateFields, field.Name) {
			scrubbed = append(scrubbed, cib.Attribute{Name: field.Name, Value: span(field.Value)})
		}
	}
	return scrubbed
}
