package harness

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.org/pacelab/internal/place"
)

// orphanTests returns a test for each scenario of a folder that is gone but has left golden files.
func orphanTests(folder string) []test {
	at, _ := place.InCorpus(folder)
	var orphans []test
	// A golden folder that cannot be read fails the scenarios that need it.
	_ = fs.WalkDir(os.DirFS(filepath.Join(at.Testdata, at.GoldenFolder())), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." || !entry.IsDir() || scenarioExists(filepath.Join(folder, name)) {
			return err
		}
		orphan := place.Place{Name: path.Join(at.Name, name), Testdata: at.Testdata}
		if files, err := openGoldenFiles(orphan); err == nil && slices.ContainsFunc(files.present, files.isOurs) {
			orphans = append(orphans, test{name: orphan.Name, file: files.folder, run: func(_ context.Context, options Options, result *Result) {
				if err := files.tidy(options.Update, result); err != nil {
					result.fail(failureOf(err))
				}
			}})
		}
		return nil
	})
	return orphans
}

// scenarioExists accepts any suffix, since a scenario that is named on the command line can have any.
func scenarioExists(stem string) bool {
	if _, err := os.Stat(stem + scenarioSuffix); err == nil {
		return true
	}
	entries, _ := os.ReadDir(filepath.Dir(stem))
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return !entry.IsDir() && strings.TrimSuffix(entry.Name(), filepath.Ext(entry.Name())) == filepath.Base(stem)
	})
}
