package pasted

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// twinOf changes a cluster to be as it has been read: in how its rules are nested, and in which addresses of bundles run.
func twinOf(t testing.TB, original, got *cib.CIB, lacks, has []string) *cib.CIB {
	t.Helper()
	twin, read := original.Clone(), map[string]*cib.Rule{}
	for _, rule := range rulesOf(got.Configuration()) {
		read[rule.ID] = rule
	}
	for _, rule := range rulesOf(twin.Edit()) {
		if other := read[rule.ID]; other != nil && slices.ContainsFunc(rule.Conditions, isRule) {
			rule.Conditions = other.Conditions
		}
	}
	recorder := fixture.Must(simulate.ClusterOf(twin).Recorder())
	address := regexp.MustCompile(`^(\S+-ip-\S+) promoted=\S+ on (\S+) `)
	for i, line := range slices.Concat(lacks, has) {
		task := transition.Start
		if i < len(lacks) {
			task = transition.Stop
		}
		if match := address.FindStringSubmatch(line); match != nil {
			fixture.Check(t, recorder.Record(simulate.Past{Step: simulate.Step{Resource: match[1], Task: task, Node: match[2]}}))
		}
	}
	return twin
}

func isRule(condition cib.Condition) bool {
	_, nested := condition.(*cib.Rule)
	return nested
}

func rulesOf(configuration *cib.Configuration) (rules []*cib.Rule) {
	for set := range configuration.AllSets() {
		rules = append(rules, set.Rule)
	}
	for _, constraint := range configuration.Constraints {
		if location, ok := constraint.(*cib.Location); ok {
			rules = append(rules, location.Rule)
		}
	}
	return slices.DeleteFunc(rules, func(rule *cib.Rule) bool { return rule == nil })
}

// isTwin reports whether another cluster is just what has been read, and the real tools print the same text of it. Then no reader could tell the two apart.
func (s specimen) isTwin(twin, got *cib.CIB, form string, harm []string) bool {
	clock := regexp.MustCompile(`Last updated:.*|<last_update .*`)
	printedBy := func(s specimen) (configuration, text string) {
		configuration, status := s.printBoth(form)
		if text = configuration + clock.ReplaceAllString(status, ""); slices.Contains(harm, "lost indentation") {
			text = eachLine(text, strings.TrimSpace)
		}
		return configuration, text
	}
	other := s
	other.folder = s.TempDir()
	fixture.Check(s, twin.Save(other.path(".xml")))
	configuration, ours := printedBy(s)
	_, theirs := printedBy(other)
	lacks, has := s.compare(twin, got, configuration)
	if diff := cmp.Diff(strings.Split(ours, "\n"), strings.Split(theirs, "\n")); diff != "" {
		s.Logf("what was read prints otherwise (-cluster +reading):\n%s", diff)
	}
	return ours == theirs && len(lacks)+len(has) == 0
}
