package claim

import (
	"context"
	"regexp"
	"slices"

	"example.org/pacelab/harness/engine"
)

// warned claims a warning about the configuration.
type warned struct{ pattern *regexp.Regexp }

func parseWarning(words []string) (test, error) {
	if len(words) != 2 {
		return nil, errUsage
	}
	pattern, err := regexp.Compile(words[1])
	return warned{pattern}, err
}

func (warned) subject() target { return target{} }

func (c warned) holds(ctx context.Context, outcome *engine.Outcome) (bool, error) {
	lines, err := warnings(ctx, outcome)
	return slices.ContainsFunc(lines, c.pattern.MatchString), err
}

func (warned) observe(ctx context.Context, outcome *engine.Outcome) []string {
	lines, err := warnings(ctx, outcome)
	if err != nil {
		return []string{err.Error()}
	}
	return listing("warnings", lines)
}

// warnings come from our own scheduler whatever the engine, because Pacemaker
// ignores much without a word, and rewords the rest from release to release.
func warnings(ctx context.Context, outcome *engine.Outcome) ([]string, error) {
	var lines []string
	for _, round := range outcome.Rounds {
		t, err := engine.Builtin{}.Schedule(ctx, round.Input)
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
