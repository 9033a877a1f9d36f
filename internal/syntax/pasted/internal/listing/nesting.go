package listing

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/scan"
)

// isNested tells a rule in a rule from the next rule of a location. Only the latter needs a score, but the schema lets both have one.
func (r *Reader) isNested(rule *draft.Element) bool {
	top, inner := r.rules[1], r.rules[len(r.rules)-1]
	if top.childIndent > 0 && r.indent >= 0 {
		return r.indent >= top.childIndent
	}
	score, id := r.lookAhead()
	switch {
	case score == "", len(inner.Children) == 0, r.namedRule(id) > 0: // No rule is empty.
		return true
	case isNamedAfter(id, r.rules[0].ID()):
		return false
	case score == "score=0", // which pcs gives to the rules that it nests
		len(top.Children) == 1 && top.Get("boolean-op") != "":
		r.Unindented = append(r.Unindented, r.line)
		return true
	}
	r.splits = append(r.splits, split{top.Element, rule})
	return false
}

// split is a rule that has been taken for the next of its location, though it could be a part of the one before.
type split struct{ before, rule *draft.Element }

// lookAhead returns the pair that scores the present item, and its id, if it has those.
func (r *Reader) lookAhead() (score, id string) {
	ahead := *r.Cursor
	for scan.IsPair(ahead.Peek()) {
		if word := ahead.Word(); strings.HasPrefix(word, "score") {
			score = word
		}
	}
	_ = ahead.Match("(id:%)", &id) || ahead.Match("(id: %)", &id)
	return score, id
}

// isNamedAfter reports whether an id is one that pcs or crmsh would give to a part of something.
func isNamedAfter(id, owner string) bool {
	part, named := strings.CutPrefix(id, owner+"-")
	return named && slices.Contains([]string{"expr", "expression", "rule"}, strings.TrimRight(part, "-0123456789"))
}

// namedRule returns the place of the open rule that an id is named after, or 0.
func (r *Reader) namedRule(id string) (at int) {
	for at = len(r.rules) - 1; at > 0 && !isNamedAfter(id, r.rules[at].ID()); {
		at--
	}
	return at
}

// rejoin undoes the last split if an id shows that the rule before it goes on.
func (r *Reader) rejoin(id string) {
	if len(r.splits) == 0 {
		return
	}
	last, owner := r.splits[len(r.splits)-1], r.rules[0]
	if last.rule == r.rules[1].Element && isNamedAfter(id, last.before.ID()) {
		owner.Children, r.splits = owner.Children[:len(owner.Children)-1], r.splits[:len(r.splits)-1]
		last.before.Add(last.rule)
		r.rules = slices.Insert(r.rules, 1, opened{Element: last.before, indent: -1})
	}
}

// enclosingRule returns the rule that the present item, a condition or a rule, lies in.
func (r *Reader) enclosingRule(item *draft.Element) *draft.Element {
	_, id := r.lookAhead()
	r.rejoin(id)
	if at := r.namedRule(id); at > 0 {
		r.rules = r.rules[:at+1]
		return r.rules[at].Element
	}
	for r.indent >= 0 && len(r.rules) > 2 && r.indent < r.rules[len(r.rules)-1].childIndent {
		r.rules = r.rules[:len(r.rules)-1]
	}
	rule := &r.rules[len(r.rules)-1]
	if len(rule.Children) == 0 && r.indent > rule.indent && rule.indent >= 0 {
		rule.childIndent = r.indent
	} else if rule.childIndent == 0 && len(r.rules) > 2 && len(rule.Children) > 0 {
		r.Unindented = append(r.Unindented, r.line)
		return r.guessRule(item)
	}
	return rule.Element
}

// guessRule places an item that follows a part of a nested rule, when neither its indentation nor its id says where.
// A rule is written to join several conditions, so "(a and b) or (c and d)" is likelier than any deeper reading of the same lines.
func (r *Reader) guessRule(item *draft.Element) *draft.Element {
	outer, inner := r.rules[len(r.rules)-2].Element, r.rules[len(r.rules)-1].Element
	switch {
	case item.Tag != "rule":
		r.guesses = append(r.guesses, guess{outer, inner, item})
	case len(inner.Children) > 1 || len(outer.Children) == 1:
		r.rules = r.rules[:len(r.rules)-1]
		return outer
	}
	return inner
}

// guess is a condition that has been put into the inner of two rules.
type guess struct{ outer, inner, condition *draft.Element }

// Finish notes the splits that stand. It gives a rule that has a boolean-op, and yet nothing to join to the rule in it,
// the last condition of that one if it can be spared.
func (r *Reader) Finish() {
	for _, s := range r.splits {
		r.Separate = append(r.Separate, s.rule.Line)
	}
	for _, g := range r.guesses {
		last := len(g.inner.Children) - 1
		if len(g.outer.Children) == 1 && g.outer.Get("boolean-op") != "" && g.inner.Children[last] == g.condition && (last > 1 || g.inner.Get("boolean-op") == "") {
			g.inner.Children = g.inner.Children[:last]
			g.outer.Add(g.condition)
		}
	}
}
