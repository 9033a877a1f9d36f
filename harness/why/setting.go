package why

import (
	"slices"
	"strings"

	"example.org/pacelab/scheduler/transition"
)

const stickinessName = "resource-stickiness"

// sourceOf returns the set that gives a resource a meta-attribute, or nil if none does.
func (e *Explainer) sourceOf(r *resource, attribute string) *transition.MetaSource {
	for _, source := range e.Inspector.Meta(r, attribute) {
		if source.Effective {
			return &source
		}
	}
	return nil
}

// setting says where a meta-attribute of a resource is set, since members and instances inherit it.
func (e *Explainer) setting(kind transition.CauseKind, r *resource, attribute, value string) *link {
	pair := attribute + "=" + value
	switch source := e.sourceOf(r, attribute); {
	case source == nil:
		return clause(kind, r, nil, "%s has %s", name(r), pair)
	case source.Owner == nil:
		return clause(kind, nil, nil, "the resource defaults have %s%s", pair, e.ruleOfSet(source)).setIn(source, attribute)
	default:
		return clause(kind, source.Owner, nil, "%s has %s%s", source.Owner.ConfiguredID, pair, e.ruleOfSet(source)).setIn(source, attribute)
	}
}

// whence follows the value of a meta-attribute with where it comes from, unless that is plainly the resource or what contains it.
func (e *Explainer) whence(r *resource, attribute string) string {
	source := e.sourceOf(r, attribute)
	switch {
	case source == nil || (source.Owner != nil && source.Set.Rule == nil):
		return ""
	case source.Set.Rule == nil:
		return " (from the resource defaults)"
	}
	return " (from " + setName(source) + e.whose(source) + ")"
}

func (e *Explainer) ruleOfSet(source *transition.MetaSource) string {
	if source.Set.Rule == nil {
		return ""
	}
	return " (in set " + source.Set.ID + e.whose(source) + ")"
}

func (e *Explainer) whose(source *transition.MetaSource) string {
	if tests := e.testsText(source.Verdict); len(tests) > 0 {
		return ", since " + strings.Join(tests, ", and ")
	}
	return ""
}

func setName(source *transition.MetaSource) string {
	if source.Owner == nil {
		return "set " + source.Set.ID + " of the resource defaults"
	}
	return "set " + source.Set.ID + " of " + name(source.Owner)
}

// ruledStickiness says which rule decides a resource's stickiness. It is empty if none has a say.
func (e *Explainer) ruledStickiness(r *resource) string {
	sources, amount := e.Inspector.Meta(r, stickinessName), "its stickiness is "+r.Stickiness.String()
	if i := slices.IndexFunc(sources, func(s transition.MetaSource) bool { return s.Effective && s.Set.Rule != nil }); i >= 0 {
		return amount + e.whence(r, stickinessName)
	}
	if i := slices.IndexFunc(sources, func(s transition.MetaSource) bool { return !s.Passes }); i >= 0 {
		return amount + " (" + setName(&sources[i]) + " does not apply" + e.whose(&sources[i]) + ")"
	}
	return ""
}
