package rules

import (
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// SetKind is the element name of a set. A reference finds only sets of its own kind.
type SetKind uint8

// The kinds of set.
const (
	Options SetKind = iota
	Instance
	Meta
	Utilization
)

// Scope is the part of the configuration that an id-ref can see. Quirk references-stay-inside: in a
// clone, a bundle or a templated primitive that is only the resource itself.
type Scope struct {
	fill  func(*Scope) // run on first use: most configurations have no references
	sets  map[setID]*cib.Set
	pairs map[string]*cib.Pair
	rules map[string]*cib.Rule
}

type setID struct {
	kind SetKind
	id   string
}

// ResourceScope covers one resource and its contents.
func ResourceScope(resource *cib.Resource) *Scope {
	return &Scope{fill: func(s *Scope) { s.addResource(resource) }}
}

// ScopeWithin returns what the references in a resource see, given what those around it do.
func (e *Evaluator) ScopeWithin(resource *cib.Resource, around *Scope) *Scope {
	if e.seesOnlyOwnElement() {
		return ResourceScope(resource)
	}
	return around
}

func (e *Evaluator) seesOnlyOwnElement() bool { return e.Release.Has(release.OwnElementReferences) }

// scopeForSets is where a reference to a set is looked up. That to a rule is always looked up in the scope itself.
func (e *Evaluator) scopeForSets(scope *Scope) *Scope {
	if e.Release.Has(release.WholeCIBReferences) {
		return nil
	}
	return scope
}

func (e *Evaluator) scopeForPairs(scope *Scope) *Scope {
	if e.seesOnlyOwnElement() {
		return nil
	}
	return e.scopeForSets(scope)
}

func (e *Evaluator) visible(scope *Scope) *Scope {
	if scope == nil {
		scope = e.document
	}
	return scope.filled()
}

func (e *Evaluator) warnUnresolved(ref string) {
	confining := "a clone, a bundle or a templated primitive"
	if e.seesOnlyOwnElement() {
		confining = "any resource"
	}
	e.Warn(transition.WarnIgnored.Of(ref), "the reference to %s is ignored: nothing of that kind is visible from where it stands "+
		"(inside %s, only that resource's own contents are)", ref, confining)
}

// RuleScope covers one rule and its contents.
func RuleScope(rule *cib.Rule) *Scope { return &Scope{fill: func(s *Scope) { s.addRule(rule) }} }

func documentScope(document *cib.CIB) *Scope {
	return &Scope{fill: func(s *Scope) {
		configuration := document.Configuration()
		s.addSets(Options, configuration.Options)
		s.addSets(Meta, configuration.ResourceDefaults)
		s.addSets(Meta, configuration.OperationDefaults)
		for _, node := range configuration.Nodes {
			s.addSets(Instance, node.Attributes)
			s.addSets(Utilization, node.Utilization)
		}
		for _, resource := range configuration.Resources {
			s.addResource(resource)
		}
		for _, constraint := range configuration.Constraints {
			if location, ok := constraint.(*cib.Location); ok {
				s.addRule(location.Rule)
			}
			for _, rule := range constraint.Common().Lifetime {
				s.addRule(rule)
			}
		}
	}}
}

func (s *Scope) filled() *Scope {
	if s.sets == nil {
		s.sets, s.pairs, s.rules = map[setID]*cib.Set{}, map[string]*cib.Pair{}, map[string]*cib.Rule{}
		s.fill(s)
	}
	return s
}

func (s *Scope) addResource(resource *cib.Resource) {
	s.addSets(Meta, resource.Meta)
	s.addSets(Instance, resource.Parameters)
	s.addSets(Utilization, resource.Utilization)
	if resource.Operations != nil {
		for _, operation := range resource.Operations.List {
			s.addSets(Meta, operation.Meta)
			s.addSets(Instance, operation.Parameters)
		}
	}
	for _, child := range resource.Children {
		s.addResource(child)
	}
}

func (s *Scope) addSets(kind SetKind, sets []*cib.Set) {
	for _, set := range sets {
		s.sets[setID{kind, set.ID}] = set
		s.addRule(set.Rule)
		for i := range set.Pairs {
			s.pairs[set.Pairs[i].ID] = &set.Pairs[i]
		}
	}
}

func (s *Scope) addRule(rule *cib.Rule) {
	if rule == nil {
		return
	}
	s.rules[rule.ID] = rule
	for _, condition := range rule.Conditions {
		if nested, ok := condition.(*cib.Rule); ok {
			s.addRule(nested)
		}
	}
}
