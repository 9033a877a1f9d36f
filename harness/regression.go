package harness

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.org/pacelab/internal/cts"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/internal/syntax/shell"
	"example.org/pacelab/scheduler/release"
)

func isRegressionFolder(folder string) bool {
	_, inputsErr := os.Stat(filepath.Join(folder, "xml"))
	_, graphsErr := os.Stat(filepath.Join(folder, "exp"))
	return inputsErr == nil && graphsErr == nil
}

// regressionTests returns the cases of a folder laid out like Pacemaker's cts/scheduler.
func regressionTests(folder string, options Options) ([]test, error) {
	if options.Update {
		return nil, fmt.Errorf("%s holds Pacemaker's own expected outputs, which an update does not rewrite", folder)
	} else if len(options.Releases) > 1 {
		return nil, fmt.Errorf("%s holds the expected outputs of one release, so name only that one", folder)
	}
	cases, err := cts.Find(folder)
	tests := make([]test, len(cases))
	for i, c := range cases {
		if c.Stale {
			tests[i] = skippedTest(c.Name, c.Input(), "it is stale: Pacemaker's runner does not list it")
			continue
		}
		tests[i] = test{name: c.Name, file: c.Input(), run: func(ctx context.Context, options Options, result *Result) {
			runRegression(ctx, c, options, result)
		}}
	}
	return tests, err
}

func runRegression(ctx context.Context, c cts.Case, options Options, result *Result) {
	var as release.Release
	if asked := options.releases(); asked != nil {
		as = asked[0]
	}
	result.sources.input = c.Input()
	comparison, err := c.Run(ctx, options.engine(), as)
	if err != nil {
		result.fail(failureOf(err))
	}
	var whole Failure
	if comparison.Actual != nil {
		expected := outline.Of(comparison.Expected)
		whole = Failure{
			Golden: outline.Format([]outline.Outline{expected}), Actual: comparison.Actual,
			diffs: []outline.Diff{outline.Compare(expected, outline.Of(comparison.Actual))},
		}
	}
	class := map[cts.Output]Class{cts.Summary: TextDiffers, cts.Dot: GraphDiffers, cts.Graph: GraphDiffers, cts.Scores: ScoresDiffer}
	if classOf(whole.diffs) == DecisionsDiffer {
		class[cts.Summary] = DecisionsDiffer
	}
	for _, mismatch := range comparison.Mismatches {
		failure := whole
		failure.Class, failure.Message, failure.valueFree = class[mismatch.Output], "differs from "+mismatch.File+" (- expected, + actual)", true
		failure.Details = outline.Shorten(strings.Split(strings.TrimSpace(mismatch.Diff), "\n"), detailLimit)
		result.fail(failure)
		whole = Failure{}
	}
	if last := len(result.Failures) - 1; last >= 0 {
		result.Failures[last].Repeat = shell.Join(c.Command(options.engine(), as))
		if c.Description != "" {
			result.Comment = []string{"# " + c.Description}
		}
	}
}
