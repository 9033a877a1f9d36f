package scenarios

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"example.org/pacelab/harness"
	"example.org/pacelab/internal/diagnose/older"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/release"
)

func scenarioOf(rule release.Rule) string { return "releases/" + rule.String() + ".txtar" }

// scriptOf is for a rule that shows only in what crm_simulate prints or saves, which a scenario cannot see.
func scriptOf(rule release.Rule) string {
	return "../cmd/pacelab/testdata/script/release-" + rule.String() + ".txtar"
}

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
}

// These scenarios name releases by number, so that they say independently of the table which have a rule.
func TestEachRuleDecidesItsScenario(t *testing.T) {
	for _, rule := range release.Rules() {
		t.Run(rule.String(), func(t *testing.T) {
			t.Parallel()
			if !exists(scenarioOf(rule)) {
				if !exists(scriptOf(rule)) {
					t.Errorf("there is neither %s nor %s", scenarioOf(rule), scriptOf(rule))
				}
				return
			}
			for _, r := range release.Known() {
				if !r.Has(rule) {
					continue
				}
				report, err := harness.Run(t.Context(), []string{scenarioOf(rule)}, harness.Options{Releases: []release.Release{r.With(rule, false)}})
				if fixture.Check(t, err); report.Failed == 0 {
					t.Errorf("it passes under %s without the rule", r)
				}
			}
		})
	}
}

func TestTheManualListsTheDifferences(t *testing.T) {
	const page = "../docs/releases.md"
	var rules, earlier []string
	for _, rule := range release.Rules() {
		shown := "../scenarios/" + scenarioOf(rule)
		if !exists(shown) {
			shown = scriptOf(rule)
		}
		text := rule.Description()
		if early := slices.DeleteFunc(release.Known(), func(r release.Release) bool { return !r.HasEarly(rule) }); len(early) > 0 {
			text += " *Up to " + early[len(early)-1].String() + ":* " + rule.EarlyForm()
		}
		rules = append(rules, "| [`"+rule.String()+"`]("+shown+") | "+rule.Releases()+" | "+strings.ReplaceAll(text, "<", "&lt;")+" |\n")
	}
	for _, d := range older.Differences() {
		earlier = append(earlier, "| `"+d.Name+"` | "+strings.TrimSuffix(d.Until+", "+d.Backported, ", ")+" | It "+d.Text+". |\n")
	}
	written := fixture.Read(t, page)
	current := withRows(withRows(written, "| rule | holds in |", rules), "| difference | before |", earlier)
	if flag.Lookup("update").Value.String() == "true" {
		fixture.Write(t, page, current)
	} else if current != written {
		t.Errorf("%s is out of date: run go test ./scenarios -run Manual -update", page)
	}
}

// withRows replaces the body of the table that has some heading.
func withRows(page, heading string, rows []string) string {
	lines := slices.Collect(strings.Lines(page))
	body := 2 + slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, heading) })
	end := body
	for end < len(lines) && strings.HasPrefix(lines[end], "|") {
		end++
	}
	return strings.Join(slices.Replace(lines, body, end, rows...), "")
}
