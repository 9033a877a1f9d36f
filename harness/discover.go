package harness

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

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
	var tests []test
	var corpora []string // the outermost folders that are in a scenarios folder
	if _, inCorpus := place.InCorpus(path); inCorpus {
		corpora = []string{path}
	}
	// The final separator makes the walk follow path if it is a link.
	root := filepath.Clean(path) + string(filepath.Separator)
	err = filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || file == root {
			return err
		}
		// Editors and macOS leave hidden files with any suffix.
		switch hidden := strings.HasPrefix(entry.Name(), "."); {
		case entry.IsDir() && (hidden || entry.Name() == "testdata"):
			return fs.SkipDir
		case entry.IsDir() && entry.Name() == place.ScenariosFolder:
			corpora = append(corpora, file)
		case !entry.IsDir() && !hidden && strings.EqualFold(filepath.Ext(file), scenarioSuffix):
			tests = append(tests, scenarioTest(file))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(tests) == 0 {
		return nil, fmt.Errorf("%s holds no scenario (*%s) and no regression cases (xml/ and exp/)", path, scenarioSuffix)
	}
	for _, folder := range corpora {
		tests = append(tests, orphanTests(folder)...)
	}
	return tests, nil
}
