package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// stages are the packages that make decisions.
var stages = []string{
	"internal/value", "scheduler/internal/rules", "scheduler/internal/build", "scheduler/internal/history",
	"scheduler/internal/operation", "scheduler/internal/request", "scheduler/internal/constraints",
	"scheduler/internal/placement", "scheduler/internal/actions", "scheduler/internal/ordering",
	"scheduler/internal/emit", "scheduler/internal/model", "scheduler/internal/glib",
}

func stageFiles() (files []string, err error) {
	for _, stage := range stages {
		found, _ := filepath.Glob(filepath.Join(stage, "*.go"))
		if found == nil {
			return nil, fmt.Errorf("%s is not here: run this at the root of the checkout", stage)
		}
		files = append(files, found...)
	}
	return slices.DeleteFunc(files, func(file string) bool { return strings.HasSuffix(file, "_test.go") }), nil
}

// buildRunner builds the runner with a switch at every site of the stages.
func buildRunner(ctx context.Context, work string) (runner, []site, error) {
	files, err := stageFiles()
	if err != nil {
		return runner{}, nil, err
	}
	var sites []site
	sources := map[string][]byte{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return runner{}, nil, err
		}
		found, switched, err := instrument(filepath.ToSlash(file), text, len(sites)+1)
		if err != nil {
			return runner{}, nil, err
		}
		sites, sources[file] = append(sites, found...), switched
	}
	r, err := buildWith(ctx, work, sources)
	return r, sites, err
}

// buildWith builds the runner in a work folder, with other text in place of some files.
func buildWith(ctx context.Context, work string, sources map[string][]byte) (runner, error) {
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for file, text := range sources {
		overlay.Replace[file] = filepath.Join(work, filepath.Base(filepath.Dir(file))+"-"+filepath.Base(file))
		if err := os.WriteFile(overlay.Replace[file], text, 0o600); err != nil {
			return runner{}, err
		}
	}
	r, overlayFile := runner{program: filepath.Join(work, "runner.exe"), work: work}, filepath.Join(work, "overlay.json")
	listing, _ := json.Marshal(overlay)
	if err := os.WriteFile(overlayFile, listing, 0o600); err != nil {
		return runner{}, err
	}
	if out, err := exec.CommandContext(ctx, "go", "build", "-overlay", overlayFile, "-o", r.program, "./tools/mutate/runner").CombinedOutput(); err != nil {
		return runner{}, fmt.Errorf("go build: %w\n%s", err, out)
	}
	return r, nil
}
