package rules

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// precedence says which of two values for one name stays in a table.
type precedence bool

const (
	firstWins precedence = false
	lastWins  precedence = true
)

// Fill adds to the table the values of the sets whose rules pass, from the
// highest score to the lowest. A name that the table already has keeps its value.
func (e *Evaluator) Fill(table *Table, kind SetKind, sets []*cib.Set, context *Context) {
	e.fill(table, kind, sets, context, firstWins)
}

// Overwrite is like Fill, but goes from the lowest score to the highest, and each
// value replaces what the table has. That picks other winners only among equals.
func (e *Evaluator) Overwrite(table *Table, kind SetKind, sets []*cib.Set, context *Context) {
	e.fill(table, kind, sets, context, lastWins)
}

// scopedSet is a set with what its references can see, which for a borrowed set is where it was found.
type scopedSet struct {
	*cib.Set
	scope *Scope
}

func (e *Evaluator) fill(table *Table, kind SetKind, sets []*cib.Set, context *Context, winner precedence) {
	if len(sets) == 0 {
		return
	}
	own := context.Scope
	for _, set := range e.inTurn(make([]scopedSet, 0, 4), kind, sets, own, winner) {
		context.Scope = set.scope
		if set.Rule != nil && !e.Passes(set.Rule, context) {
			continue
		}
		for i := range set.Pairs {
			e.addPair(table, &set.Pairs[i], set.scope, winner)
		}
	}
	context.Scope = own
}

func (e *Evaluator) addPair(table *Table, pair *cib.Pair, scope *Scope, winner precedence) {
	if ref := pair.Ref; ref != "" {
		pair = e.visible(e.scopeForPairs(scope)).pairs[ref]
		if pair == nil {
			e.warnUnresolved(ref)
			return
		}
	}
	switch {
	case pair.Name == "":
	case len(pair.Value) == len("#default") && strings.EqualFold(pair.Value, "#default"):
		// Quirk hash-default-works-backwards: it erases what a stronger set said, and does not stop a weaker one.
		erased := "stronger"
		if winner == lastWins {
			erased = "weaker"
		}
		e.Warn(transition.WarnDeprecated.OfSetting(pair.ID, pair.Name),
			"%s=#default in %s is deprecated, and erases any %s setting of %[1]s", pair.Name, pair.ID, erased)
		table.Delete(pair.Name)
	case winner == lastWins:
		table.Set(pair.Name, pair.Value)
	default:
		table.Default(pair.Name, pair.Value)
	}
}

// inTurn fills an empty list with the sets, or with those that they refer to, in the order of evaluation.
func (e *Evaluator) inTurn(resolved []scopedSet, kind SetKind, sets []*cib.Set, scope *Scope, winner precedence) []scopedSet {
	// Quirk last-equal-set-wins: among equal scores, the set that comes later in the document wins.
	for _, written := range slices.Backward(sets) {
		set := scopedSet{written, scope}
		if written.Ref != "" {
			set.scope = e.scopeForSets(scope)
			set.Set = e.visible(set.scope).sets[setID{kind, written.Ref}]
		}
		if set.Set == nil {
			e.warnUnresolved(written.Ref)
		} else {
			resolved = append(resolved, set)
		}
	}
	if len(resolved) < 2 {
		return resolved
	}
	strength := func(set scopedSet) transition.Score {
		if kind == Options && set.ID == option.BootstrapSet {
			return transition.Infinity + 1
		}
		score, _ := transition.ParseScore(set.Score)
		return score
	}
	slices.SortStableFunc(resolved, func(a, b scopedSet) int {
		if winner == lastWins {
			return cmp.Compare(strength(a), strength(b))
		}
		return cmp.Compare(strength(b), strength(a))
	})
	return resolved
}
