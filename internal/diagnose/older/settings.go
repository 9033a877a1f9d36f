package older

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// The tests for settings that earlier releases did not know, or read otherwise.

// optionsSet returns those of some cluster options that are turned on.
func (in *input) optionsSet(names ...string) []string {
	return slices.DeleteFunc(names, func(name string) bool {
		text := in.option(name)
		return text == "" || value.IsFalse(text) || text == "0s"
	})
}

// pairsWhere names the sets of meta-attributes, of resources or operations, that have some pair.
func (in *input) pairsWhere(wanted func(name, text string) bool) (places []string) {
	for set, list := range in.configuration.AllSets() {
		isMeta := slices.Contains([]cib.SetKind{cib.ResourceMeta, cib.ResourceDefaults, cib.OperationMeta, cib.OperationDefaults}, list.Kind)
		if isMeta && slices.ContainsFunc(set.Pairs, func(pair cib.Pair) bool { return wanted(pair.Name, strings.ToLower(pair.Value)) }) {
			places = append(places, ownerOf(set, list))
		}
	}
	return places
}

func ownerOf(set *cib.Set, list cib.SetList) string {
	if list.Resource != nil {
		return list.Resource.ID
	}
	return set.ID
}

// operationsWhere names the resources that have an operation with some on-fail. An empty task is any.
func (in *input) operationsWhere(task transition.Task, onFail string) []string {
	return in.resourcesWithOperation(func(op *cib.Operation) bool {
		written := op.Attributes.Get("on-fail")
		if written == "" {
			written = cib.LiteralValue(op.Meta, "on-fail")
		}
		return strings.EqualFold(written, onFail) && (task == "" || transition.Task(op.Attributes.Get("name")) == task)
	})
}

func (in *input) resourcesWithOperation(wanted func(*cib.Operation) bool) (places []string) {
	for r := range in.configuration.AllResources() {
		if slices.ContainsFunc(r.OwnOperations(), wanted) {
			places = append(places, r.ID)
		}
	}
	return places
}

func hasCondition(rule *cib.Rule, wanted func(cib.Condition) bool) bool {
	return rule != nil && slices.ContainsFunc(rule.Conditions, func(condition cib.Condition) bool {
		nested, _ := condition.(*cib.Rule)
		return wanted(condition) || hasCondition(nested, wanted)
	})
}

// compete reports whether two sets of different scores give a value to one name.
func compete(sets []*cib.Set) bool {
	scores := map[string]transition.Score{}
	for _, set := range sets {
		score, _ := transition.ParseScore(set.Score)
		for _, pair := range set.Pairs {
			if known, given := scores[pair.Name]; given && known != score {
				return true
			}
			scores[pair.Name] = score
		}
	}
	return false
}

func competingSets(in *input) []string {
	return append(in.resourcesWithOperation(func(op *cib.Operation) bool { return compete(op.Meta) }),
		in.statesWhere(func(state *cib.NodeState) bool { return compete(state.Attributes) })...)
}

func settingsOf213(in *input) []string {
	places := in.pairsWhere(func(name, text string) bool {
		return (name == "multiple-active" && text == "stop_unexpected") || (name == "allow-unhealthy-nodes" && value.IsTrue(text))
	})
	for r, parent := range in.configuration.AllResources() {
		if parent != nil && parent.Kind == cib.Bundle && len(r.Utilization) > 0 {
			places = append(places, parent.ID)
		}
	}
	return places
}

func isNewRole(role string) bool {
	return strings.EqualFold(role, transition.Promoted.String()) || strings.EqualFold(role, transition.Unpromoted.String())
}

func settingsOf210(in *input) []string {
	places := in.pairsWhere(func(name, text string) bool {
		return (name == "critical" && value.IsFalse(text)) || (name == "target-role" && isNewRole(text))
	})
	places = append(places, in.resourcesWithOperation(func(op *cib.Operation) bool { return isNewRole(op.Attributes.Get("role")) })...)
	for _, constraint := range in.configuration.Constraints {
		var roles []string
		influence := ""
		switch c := constraint.(type) {
		case *cib.Location:
			if roles = []string{c.Role}; c.Rule != nil {
				roles = append(roles, c.Rule.Role)
			}
		case *cib.Colocation:
			roles, influence = []string{c.DependentRole, c.PrimaryRole}, c.Influence
		case *cib.Ticket:
			roles = []string{c.Role}
		}
		for _, set := range constraint.Common().Sets {
			roles = append(roles, set.Role)
		}
		if value.IsFalse(influence) || slices.ContainsFunc(roles, isNewRole) {
			places = append(places, cib.WrittenID(constraint.Common().ID))
		}
	}
	return places
}

func settingsOf205(in *input) []string {
	const demote = "demote"
	places := append(in.operationsWhere("", demote), in.pairsWhere(func(name, text string) bool { return name == "on-fail" && text == demote })...)
	if strings.EqualFold(in.option(option.NoQuorumPolicy), demote) {
		places = append(places, option.NoQuorumPolicy)
	}
	for set, list := range in.configuration.AllSets() {
		if hasCondition(set.Rule, func(condition cib.Condition) bool {
			_, ofAgent := condition.(*cib.AgentTest)
			_, ofOperation := condition.(*cib.OperationTest)
			return ofAgent || ofOperation
		}) {
			places = append(places, ownerOf(set, list))
		}
	}
	return places
}

func settingsOf204(in *input) []string {
	return in.optionsSet(option.ShutdownLock, option.PriorityFencingDelay)
}

func stopsWithOnFailStop(in *input) []string { return in.operationsWhere(transition.Stop, "stop") }

func valueSourcesWithoutPatterns(in *input) (places []string) {
	for _, constraint := range in.configuration.Constraints {
		location, _ := constraint.(*cib.Location)
		if location != nil && location.Pattern == "" && hasCondition(location.Rule, func(condition cib.Condition) bool {
			test, _ := condition.(*cib.AttributeTest)
			return test != nil && test.ValueSource != "" && test.ValueSource != "literal"
		}) {
			places = append(places, cib.WrittenID(location.ID))
		}
	}
	return places
}

func exemptionsFromMaintenance(in *input) []string {
	if !in.next.Before.Maintenance {
		return nil
	}
	return in.pairsWhere(func(name, text string) bool {
		return (name == "is-managed" && value.IsTrue(text)) || (name == "maintenance" && value.IsFalse(text))
	})
}

func uniqueClonesWithoutParameters(in *input) []string {
	takesNone := func(r *resource) bool {
		return r.Kind == cib.Primitive && !slices.Contains([]string{"ocf", "stonith"}, strings.ToLower(r.Agent.Class))
	}
	return in.resourcesWhere(func(r *resource) bool {
		return r.Kind == cib.Clone && r.Any(takesNone) && slices.ContainsFunc(in.Inspector.Meta(r, "globally-unique"), func(source transition.MetaSource) bool {
			return source.Passes && value.IsTrue(source.Value)
		})
	})
}
