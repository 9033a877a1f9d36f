package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// stages are the packages that make decisions.
var stages = []string{
	"internal/value", "scheduler/internal/rules", "scheduler/internal/build", "scheduler/internal/history",
	"scheduler/internal/operation", "scheduler/internal/request", "scheduler/internal/constraints",
	"scheduler/internal/placement", "scheduler/internal/actions", "scheduler/internal/ordering",
	"scheduler/internal/emit", "scheduler/internal/model",
}

// buildRunner builds the runner in a work folder, from instrumented copies that it keeps there.
func buildRunner(ctx context.Context, work string) (runner, []site, error) {
	var sites []site
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for _, stage := range stages {
		files, _ := filepath.Glob(filepath.Join(stage, "*.go"))
		if files == nil {
			return runner{}, nil, fmt.Errorf("%s is not here: run this at the root of the checkout", stage)
		}
		for _, file := range files {
			if strings.HasSuffix(file, "_test.go") {
				continue
			}
			text, err := os.ReadFile(file)
			if err != nil {
				return runner{}, nil, err
			}
			found, switched, err := instrument(filepath.ToSlash(file), text, len(sites)+1)
			if err != nil {
				return runner{}, nil, err
			}
			sites, overlay.Replace[file] = append(sites, found...), filepath.Join(work, filepath.Base(stage)+"-"+filepath.Base(file))
			if err := os.WriteFile(overlay.Replace[file], switched, 0o600); err != nil {
				return runner{}, nil, err
			}
		}
	}
	r, overlayFile := runner{program: filepath.Join(work, "runner.exe"), work: work}, filepath.Join(work, "overlay.json")
	listing, _ := json.Marshal(overlay)
	if err := os.WriteFile(overlayFile, listing, 0o600); err != nil {
		return runner{}, nil, err
	}
	if out, err := exec.CommandContext(ctx, "go", "build", "-overlay", overlayFile, "-o", r.program, "./tools/mutate/runner").CombinedOutput(); err != nil {
		return runner{}, nil, fmt.Errorf("go build: %w\n%s", err, out)
	}
	return r, sites, nil
}
