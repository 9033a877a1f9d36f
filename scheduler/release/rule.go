package release

import "strings"

// A Rule is one way in which some releases differ from 3.0.0.
type Rule uint8

// A row describes a rule.
type row struct {
	name       string
	in         span
	outputOnly bool // it changes no decision
	text       string

	// A few rules took a narrower form in the first releases that had them.
	earlyIn   span
	earlyText string
}

// A span is a set of known releases, with a bit for each in order.
type span uint8

const (
	only217 span = 1 << iota
	only218
	only219
	only2110
	only2111
	only300
	only301
	only302

	upTo218   = only217 | only218
	upTo219   = upTo218 | only219
	late21    = only2110 | only2111
	all21     = upTo219 | late21
	since301  = only301 | only302
	since2110 = late21 | since301
	allBut300 = ^only300
)

// Rules lists every rule.
func Rules() []Rule {
	rules := make([]Rule, ruleCount)
	for i := range rules {
		rules[i] = Rule(i)
	}
	return rules
}

// RuleNamed finds a rule by the name that String gives.
func RuleNamed(name string) (Rule, bool) {
	for rule := range ruleCount {
		if table[rule].name == name {
			return rule, true
		}
	}
	return 0, false
}

// String is the rule's name, such as "serial-fencing".
func (r Rule) String() string { return table[r].name }

// Description says in a sentence what the releases that have the rule do.
func (r Rule) Description() string { return table[r].text }

// EarlyForm says in a sentence how the rule differs in the releases for which
// Release.HasEarly is true. It is empty for a rule that has one form.
func (r Rule) EarlyForm() string { return table[r].earlyText }

// OutputOnly reports whether the rule changes only text, scores or details of
// the graph, and never a decision.
func (r Rule) OutputOnly() bool { return table[r].outputOnly }

// Releases names the known releases that have the rule, as in
// "2.1.10 to 2.1.11, 3.0.1 to 3.0.2".
func (r Rule) Releases() string {
	var runs []string
	in := table[r].in
	for first := 0; first < len(known); first++ {
		if !in.has(first) {
			continue
		}
		last := first
		for in.has(last + 1) {
			last++
		}
		run := known[first].number.String()
		if last > first {
			run += " to " + known[last].number.String()
		}
		runs, first = append(runs, run), last
	}
	return strings.Join(runs, ", ")
}

func (s span) has(index int) bool { return s>>index&1 != 0 }

// A ruleSet has a bit for each rule.
type ruleSet [(ruleCount + 63) / 64]uint64

func (s *ruleSet) has(rule Rule) bool { return s[rule/64]>>(rule%64)&1 != 0 }

func (s *ruleSet) set(rule Rule, on bool) {
	s[rule/64] &^= 1 << (rule % 64)
	if on {
		s[rule/64] |= 1 << (rule % 64)
	}
}
