package harness

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.org/pacelab/internal/nearmiss"
	"example.org/pacelab/scheduler/release"
)

// condition keeps a statement to some releases: [2.1], [!3.0.2] or [serial-fencing].
type condition struct {
	name    string
	negated bool
	holds   func(release.Release) bool // whatever negated says
}

func (c condition) String() string {
	if c.negated {
		return "[!" + c.name + "]"
	}
	return "[" + c.name + "]"
}

// cutConditions takes any conditions from the start of a line's words.
func cutConditions(words []string) (conditions []condition, rest []string, err error) {
	for ; len(words) > 0 && strings.HasPrefix(words[0], "["); words = words[1:] {
		inner, closed := strings.CutSuffix(words[0][1:], "]")
		if !closed {
			return nil, nil, errors.New("a condition is one word, such as [2.1] or [!3.0.2]")
		}
		var c condition
		c.name, c.negated = strings.CutPrefix(inner, "!")
		if c.holds, err = conditionNamed(c.name); err != nil {
			return nil, nil, err
		}
		conditions = append(conditions, c)
	}
	return conditions, words, nil
}

func conditionNamed(name string) (holds func(release.Release) bool, err error) {
	if series, err := release.ParseSeries(name); err == nil {
		if known := release.Known(); !slices.ContainsFunc(known, series.Contains) {
			return nil, fmt.Errorf("[%s] names none of the releases that pacelab knows, from %s to %s", name, known[0], known[len(known)-1])
		}
		return func(r release.Release) bool { return series.Contains(r.Nearest()) }, nil
	}
	var names []string
	for _, rule := range release.Rules() {
		if names = append(names, rule.String()); rule.String() == name {
			return func(r release.Release) bool { return r.Has(rule) }, nil
		}
	}
	return nil, fmt.Errorf("unknown condition %q%s: name a release, such as [2.1] or [!3.0.2], or a rule in which releases differ",
		name, nearmiss.Hint(name, names))
}

// runsUnder reports whether all of a statement's conditions hold.
func (s statement) runsUnder(r release.Release) bool {
	return !slices.ContainsFunc(s.conditions, func(c condition) bool { return c.holds(r) == c.negated })
}

// under returns the statements that run under a release.
func (s *script) under(r release.Release) []statement {
	if !s.isConditional() {
		return s.statements
	}
	return slices.DeleteFunc(slices.Clone(s.statements), func(st statement) bool { return !st.runsUnder(r) })
}

func (s *script) isConditional() bool {
	return slices.ContainsFunc(s.statements, func(st statement) bool { return st.conditions != nil })
}

// ownRelease is the one that a scenario runs under unless it is told otherwise.
func (s *script) ownRelease() (own release.Release) {
	if s.release != nil {
		return *s.release
	}
	return own
}

// releases are those for which a scenario can have answers: its own, and then the others that are known.
func (s *script) releases() []release.Release {
	own := s.ownRelease()
	return append([]release.Release{own}, slices.DeleteFunc(knownReleases(), func(r release.Release) bool { return r == own })...)
}

var listReleases = sync.OnceValue(release.Known)

func knownReleases() []release.Release { return slices.Clone(listReleases()) }
