package export

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"example.org/pacelab/internal/atomicfile"
	"example.org/pacelab/internal/cts"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

// Case adds a case to a folder laid out like Pacemaker's cts/scheduler, and returns its files. It replaces nothing.
// The expected outputs are those of the CIB's release.
func Case(ctx context.Context, document *cib.CIB, folder, name string) (files []string, err error) {
	if !regexp.MustCompile(`^\w[\w.+-]*$`).MatchString(name) {
		return nil, fmt.Errorf("%q cannot name a case: use letters, digits, - and _", name)
	}
	portable, err := Portable(document)
	if err != nil {
		return nil, err
	}
	if portable.Header.Schema == "none" {
		portable.Header.Schema = portable.Release.Stamps().Schema // or a warning would fail the case
	}
	stage, err := os.MkdirTemp("", "pacelab-export-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(stage)
	input := atomicfile.File{Path: cts.NewCase(stage, name).Input(), Data: portable.Bytes(), Permissions: portable.Permissions()}
	if err := atomicfile.CreateAll(input); err != nil {
		return nil, err
	}
	expected, err := cts.NewCase(stage, name).Expected(ctx, portable.Release)
	if _, stalled := errors.AsType[*simulate.StallError](err); stalled {
		return nil, fmt.Errorf("Pacemaker's runner fails a case whose graph cannot be run to its end, so make a scenario of this one with 'pacelab add': %w", err) //nolint:staticcheck // a proper name
	} else if err != nil {
		return nil, err
	}
	input.Path = cts.NewCase(folder, name).Input()
	outputs := []atomicfile.File{input}
	for _, path := range slices.Sorted(maps.Keys(expected)) {
		// The graph holds the values of parameters, so it is no more readable than the input.
		outputs = append(outputs, atomicfile.File{Path: filepath.Join(folder, path), Data: expected[path], Permissions: input.Permissions})
	}
	for _, output := range outputs {
		files = append(files, output.Path)
	}
	return files, atomicfile.CreateAll(outputs...)
}
