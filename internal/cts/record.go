package cts

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/scheduler/release"
)

// NewCase names a case of a folder, whether or not its files exist.
func NewCase(folder, name string) Case { return Case{Name: name, folder: folder} }

// Expected runs the case's input on our own scheduler. It returns each output in the form in which Pacemaker's suite
// keeps it, under the file's path within the folder.
func (c Case) Expected(ctx context.Context, as release.Release) (map[string][]byte, error) {
	outputs, err := c.simulate(ctx, engine.Builtin{}, as)
	if err != nil {
		return nil, err
	}
	sorted := func(text []byte) []string { return slices.Sorted(strings.Lines(string(text))) }
	// A space keeps the opening line of a dot file first.
	vertices := slices.Compact(sorted([]byte(" " + strings.TrimLeft(string(outputs.Dot), " "))))
	files := map[string][]byte{}
	for k, text := range map[Output]string{
		Summary: string(outputs.Summary), Graph: withoutVolatile(string(outputs.Graph)),
		Dot: strings.Join(vertices, ""), Scores: strings.Join(sorted(outputs.Scores), ""),
	} {
		files[filepath.Join(string(k), c.Name+"."+string(k))] = []byte(text)
	}
	return files, nil
}
