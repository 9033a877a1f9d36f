package claim

import (
	"regexp"
	"slices"

	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// said claims a line of the summary, a warning about the configuration, or a note of the scheduler's.
type said struct {
	pattern *regexp.Regexp
	heading string
	list    func(*simulate.Course) ([]string, error)
}

func parseSaid(heading string, list func(*simulate.Course) ([]string, error)) func([]string) (test, error) {
	return func(words []string) (test, error) {
		if len(words) != 2 {
			return nil, errUsage
		}
		pattern, err := regexp.Compile(words[1])
		return said{pattern, heading, list}, err
	}
}

func (said) subject() target { return target{} }

func (c said) holds(outcome *simulate.Course) (bool, error) {
	lines, err := c.list(outcome)
	return slices.ContainsFunc(lines, c.pattern.MatchString), err
}

func (c said) observe(outcome *simulate.Course) []string {
	lines, err := c.list(outcome)
	if err != nil {
		return []string{err.Error()}
	}
	return listing(c.heading, lines)
}

func summaryLines(outcome *simulate.Course) (lines []string, _ error) {
	for _, round := range outcome.Rounds {
		for _, decision := range round.Transition.Decisions {
			lines = append(lines, decision.String())
		}
	}
	return lines, nil
}

func notes(outcome *simulate.Course) (lines []string, _ error) {
	for _, round := range outcome.Rounds {
		for _, row := range round.Transition.Trace {
			if row.Kind == transition.Note {
				lines = append(lines, row.Detail.Text)
			}
		}
	}
	return lines, nil
}

// warnings come from our own scheduler whatever the engine, because Pacemaker
// ignores much without a word, and rewords the rest from release to release.
func warnings(outcome *simulate.Course) ([]string, error) {
	var lines []string
	for _, round := range outcome.Rounds {
		t, err := simulate.Plan(round.Input)
		if err != nil {
			return nil, err
		}
		lines = append(lines, round.Input.Notes...)
		for _, warning := range t.Warnings {
			lines = append(lines, warning.ID+": "+warning.Message)
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines), nil
}
