package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"example.org/pacelab/tools/mutate/fault"
	"example.org/pacelab/tools/mutate/ledger"
)

// stages are the packages that make decisions.
var stages = []string{
	"internal/value", "scheduler/internal/rules", "scheduler/internal/build", "scheduler/internal/history",
	"scheduler/internal/operation", "scheduler/internal/request", "scheduler/internal/constraints",
	"scheduler/internal/placement", "scheduler/internal/actions", "scheduler/internal/ordering",
	"scheduler/internal/emit", "scheduler/internal/model", "scheduler/internal/glib",
}

// loadStages reads the stages' files, and checks their types.
func loadStages(ctx context.Context) (files []source, err error) {
	var patterns []string
	for _, stage := range stages {
		if _, err := os.Stat(stage); err != nil {
			return nil, fmt.Errorf("%s is not here: run this at the root of the checkout", stage)
		}
		patterns = append(patterns, "./"+stage)
	}
	// With every stage read from its source, objects have their places, by which neighbours are told.
	loaded, err := packages.Load(&packages.Config{Context: ctx, Mode: packages.LoadSyntax | packages.NeedModule}, append(patterns, "./scheduler/transition")...)
	if err != nil {
		return nil, err
	}
	for _, pkg := range loaded {
		if len(pkg.Errors) > 0 {
			return nil, pkg.Errors[0]
		}
		stage := strings.TrimPrefix(pkg.PkgPath, pkg.Module.Path+"/")
		if !slices.Contains(stages, stage) {
			continue
		}
		for _, syntax := range pkg.Syntax {
			lines := pkg.Fset.File(syntax.Pos())
			file := source{name: path.Join(stage, filepath.Base(lines.Name())), syntax: syntax, lines: lines, pkg: pkg.Types, info: pkg.TypesInfo}
			if file.text, err = os.ReadFile(file.name); err != nil {
				return nil, err
			}
			files = append(files, file)
		}
	}
	slices.SortFunc(files, func(a, b source) int { return strings.Compare(a.name, b.name) })
	return files, nil
}

// instrumentStages returns every fault, and the stages' files with a switch for each.
func instrumentStages(ctx context.Context) (faults []*ledger.Fault, sources map[string][]byte, err error) {
	files, err := loadStages(ctx)
	sources = map[string][]byte{}
	for _, file := range files {
		found, switched := instrument(file, len(faults)+1)
		faults, sources[file.name] = append(faults, found...), switched
	}
	if len(faults) > fault.MostSites {
		return nil, nil, fmt.Errorf("there are %d sites, and fault.Site can number %d", len(faults), fault.MostSites)
	}
	return faults, sources, err
}

// buildRunner builds the runner in a folder, with other text in place of some files.
func buildRunner(ctx context.Context, folder string, sources map[string][]byte) (program string, err error) {
	work, err := os.MkdirTemp("", "pacelab-overlay-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(work)
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for file, text := range sources {
		overlay.Replace[file] = filepath.Join(work, filepath.Base(filepath.Dir(file))+"-"+filepath.Base(file))
		if err := os.WriteFile(overlay.Replace[file], text, 0o600); err != nil {
			return "", err
		}
	}
	program, overlayFile := filepath.Join(folder, "runner.exe"), filepath.Join(work, "overlay.json")
	listing, _ := json.Marshal(overlay)
	if err := os.WriteFile(overlayFile, listing, 0o600); err != nil {
		return "", err
	}
	if out, err := exec.CommandContext(ctx, "go", "build", "-overlay", overlayFile, "-o", program, "./tools/mutate/runner").CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, out)
	}
	return filepath.Abs(program)
}
