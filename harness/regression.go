package harness

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.org/pacelab/internal/cts"
	"example.org/pacelab/internal/outline"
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
	}
	if len(options.Releases) > 1 {
		return nil, fmt.Errorf("%s holds the expected outputs of one release, so name only that one", folder)
	}
	var as release.Release
	if asked := options.releases(); asked != nil {
		as = asked[0]
	}
	cases, err := cts.Find(folder)
	tests := make([]test, len(cases))
	for i, c := range cases {
		tests[i] = test{name: c.Name, file: c.Input(), run: func(ctx context.Context, options Options, result *Result) {
			result.sources.input = c.Input()
			mismatches, err := c.Run(ctx, options.engine(), as)
			if err != nil {
				result.fail(failureOf(err))
			}
			for _, mismatch := range mismatches {
				failure := Failure{
					Message: "differs from " + mismatch.File + " (- expected, + actual)",
					Details: outline.Shorten(strings.Split(strings.TrimSpace(mismatch.Diff), "\n"), detailLimit),

					valueFree: true,
					Actual:    mismatch.Actual,
				}
				if mismatch.Actual != nil {
					failure.Diffs = []outline.Diff{outline.Compare(outline.Of(mismatch.Expected), outline.Of(mismatch.Actual))}
				}
				result.fail(failure)
			}
		}}
	}
	return tests, err
}
