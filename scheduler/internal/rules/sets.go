package rules

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// Fill adds to the table the values of the sets whose rules pass. A name that
// the table already has keeps its value.
func (e *Evaluator) Fill(table *Table, kind SetKind, sets []*cib.Set, context *Context) {
	if len(sets) > 1 || (len(sets) == 1 && sets[0].Ref != "") {
		sets = e.strongestFirst(make([]*cib.Set, 0, 4), kind, sets, context.Scope)
	}
	for _, set := range sets {
		if set.Rule != nil && !e.Passes(set.Rule, context) {
			continue
		}
		for i := range set.Pairs {
			e.addPair(table, &set.Pairs[i], context.Scope)
		}
	}
}

func (e *Evaluator) addPair(table *Table, pair *cib.Pair, scope *Scope) {
	if ref := pair.Ref; ref != "" {
		if pair = e.visible(scope).pairs[ref]; pair == nil {
			e.warnUnresolved(ref)
			return
		}
	}
	switch {
	case pair.Name == "":
	case len(pair.Value) == len("#default") && strings.EqualFold(pair.Value, "#default"):
		// Quirk: it erases what a stronger set said, and does not stop a weaker one.
		e.Warn(transition.WarnDeprecated.OfSetting(pair.ID, pair.Name),
			"%s=#default in %s is deprecated, and erases any stronger setting of %[1]s", pair.Name, pair.ID)
		table.Delete(pair.Name)
	default:
		table.Default(pair.Name, pair.Value)
	}
}

// strongestFirst fills an empty list with the sets, or with those that they refer to.
func (e *Evaluator) strongestFirst(resolved []*cib.Set, kind SetKind, sets []*cib.Set, scope *Scope) []*cib.Set {
	// Quirk: among equal scores, the set that comes later in the document wins.
	for _, set := range slices.Backward(sets) {
		if ref := set.Ref; ref != "" {
			if set = e.visible(scope).sets[setID{kind, ref}]; set == nil {
				e.warnUnresolved(ref)
				continue
			}
		}
		resolved = append(resolved, set)
	}
	strength := func(set *cib.Set) transition.Score {
		if kind == Options && set.ID == option.BootstrapSet {
			return transition.Infinity + 1
		}
		score, _ := transition.ParseScore(set.Score)
		return score
	}
	slices.SortStableFunc(resolved, func(a, b *cib.Set) int { return cmp.Compare(strength(b), strength(a)) })
	return resolved
}
