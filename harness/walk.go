package harness

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.org/pacelab/internal/place"
)

// walk finds the scenarios in a folder, at any depth and through links.
type walk struct {
	scenarios []test
	// passedOver is what could be taken for tests and does not run, so that it is named.
	passedOver []test
	// corpora are the outermost folders that are in a scenarios folder.
	corpora []string

	visited map[string]bool // by real path
	links   []string        // to folders
}

func walkFolder(root string) (*walk, error) {
	w := &walk{visited: map[string]bool{}, links: []string{filepath.Clean(root)}}
	if _, inCorpus := place.InCorpus(root); inCorpus {
		w.corpora = []string{root}
	}
	// Links come last, so that a folder with several names goes by its own.
	for i := 0; i < len(w.links); i++ {
		absolute, err := filepath.Abs(w.links[i])
		if err != nil {
			return nil, err
		}
		target, err := filepath.EvalSymlinks(absolute)
		if err == nil {
			err = w.folder(w.links[i], target)
		}
		if err != nil {
			return nil, err
		}
	}
	return w, nil
}

func (w *walk) folder(path, target string) error {
	if w.visited[target] {
		return nil
	}
	w.visited[target] = true
	if isRegressionFolder(path) {
		w.passOver(path, "it is a folder of Pacemaker's regression cases, which run only if it is named itself")
		return nil
	}
	entries, err := os.ReadDir(path)
	for i := 0; i < len(entries) && err == nil; i++ {
		err = w.entry(filepath.Join(path, entries[i].Name()), filepath.Join(target, entries[i].Name()), entries[i])
	}
	return err
}

func (w *walk) entry(path, target string, entry fs.DirEntry) error {
	name := strings.ToLower(entry.Name())
	// Editors and macOS leave hidden files with any suffix.
	if strings.HasPrefix(name, ".") || entry.Name() == "testdata" {
		return nil
	}
	var (
		linked fs.FileInfo
		err    error
	)
	if entry.Type()&fs.ModeSymlink != 0 {
		linked, err = os.Stat(path)
	}
	isFolder := entry.IsDir() || (linked != nil && linked.IsDir())
	if isFolder && entry.Name() == place.ScenariosFolder {
		w.corpora = append(w.corpora, path)
	}
	switch {
	case entry.IsDir():
		return w.folder(path, target)
	case isFolder:
		w.links = append(w.links, path)
	case strings.HasSuffix(name, scenarioSuffix):
		w.scenarios = append(w.scenarios, scenarioTest(path))
	case strings.HasSuffix(name, scenarioSuffix+".txt"): // as Notepad and mail programs save one
		w.passOver(path, "the name of a scenario must end in "+scenarioSuffix)
	case err != nil:
		w.passOver(path, "the link cannot be followed: "+errors.Unwrap(err).Error())
	}
	return nil
}

func (w *walk) passOver(path, reason string) {
	w.passedOver = append(w.passedOver, skippedTest(filepath.ToSlash(path), path, reason))
}
