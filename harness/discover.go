package harness

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/place"
)

const (
	scenarioSuffix = ".txtar"
	goldenSuffix   = ".golden"
)

// discover lists the tests that paths hold and options select, each once.
func discover(paths []string, options Options) ([]test, error) {
	if _, err := options.language(); err != nil {
		return nil, err
	}
	if _, ours := options.engine().(engine.Builtin); !ours && len(options.Releases) > 1 {
		return nil, fmt.Errorf("%s is one release, and cannot be judged as several", options.Engine)
	}
	if len(paths) == 0 {
		paths = []string{place.ScenariosFolder}
	}
	var tests []test
	seen := map[string]bool{}
	for _, path := range paths {
		found, err := testsAt(path, options)
		if err != nil {
			return nil, err
		}
		for _, t := range found {
			file, err := filepath.Abs(t.file)
			if err != nil {
				return nil, err
			}
			if !seen[file] && (options.Match == nil || options.Match.MatchString(t.name)) {
				tests = append(tests, t)
			}
			seen[file] = true
		}
	}
	if len(tests) == 0 {
		return nil, fmt.Errorf("no test's name matches %q", options.Match)
	}
	return tests, nil
}

func testsAt(path string, options Options) ([]test, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	case !info.IsDir():
		return []test{scenarioTest(path)}, nil
	case isRegressionFolder(path):
		return regressionTests(path, options)
	}
	found, err := walkFolder(path)
	if err != nil {
		return nil, err
	}
	if len(found.scenarios) == 0 {
		return nil, fmt.Errorf("%s holds no scenario (*%s) and no regression cases (xml/ and exp/)", path, scenarioSuffix)
	}
	tests := slices.Concat(found.scenarios, found.passedOver)
	for _, folder := range found.corpora {
		tests = append(tests, orphanTests(folder)...)
	}
	return tests, nil
}
