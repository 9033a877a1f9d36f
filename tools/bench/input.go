//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/internal/cases/generate"
	"example.org/pacelab/scheduler/simulate"
)

// input is a cluster to time.
type input struct {
	shape  generate.Shape
	size   int
	failed bool
}

func allShapes() string {
	var names []string
	for _, shape := range generate.Shapes() {
		names = append(names, shape.Name)
	}
	return strings.Join(names, ",")
}

func (b *bench) inputs() ([]input, error) {
	var inputs []input
	for item := range strings.SplitSeq(b.shapes, ",") {
		name, sizeText, sized := strings.Cut(item, "=")
		if name == "none" {
			continue
		}
		shapes := generate.Shapes()
		at := slices.IndexFunc(shapes, func(shape generate.Shape) bool { return shape.Name == name })
		if at < 0 {
			return nil, fmt.Errorf("there is no shape %q", name)
		}
		size := max(1, int(float64(shapes[at].Size)*b.scale))
		if sized {
			if size, _ = strconv.Atoi(sizeText); size < 1 {
				return nil, fmt.Errorf("%q is not a size", sizeText)
			}
		}
		for state := range strings.SplitSeq(b.states, ",") {
			if state != "cold" && state != "failed" {
				return nil, fmt.Errorf("there is no state %q", state)
			}
			inputs = append(inputs, input{shape: shapes[at], size: size, failed: state == "failed"})
		}
	}
	return inputs, nil
}

// cluster names the input without its state.
func (in input) cluster() string { return fmt.Sprintf("%s-%d", in.shape.Name, in.size) }

func (in input) String() string {
	if in.failed {
		return in.cluster() + "-failed"
	}
	return in.cluster() + "-cold"
}

func (in input) save(folder string) (path string, err error) {
	cluster := in.shape.Cold(in.size)
	if in.failed {
		if err := generate.RunAndLoseNode(cluster, simulate.Schedule); err != nil {
			return "", fmt.Errorf("%s: %w", in, err)
		}
	}
	path = filepath.Join(folder, in.String()+".xml")
	return path, cluster.CIB.Save(path)
}

func writeInputs(inputs []input, folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for _, in := range inputs {
		path, err := in.save(folder)
		if err != nil {
			return err
		}
		fmt.Printf("%s: %d %s\n", path, in.size, in.shape.Description)
	}
	return nil
}
