package add

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.org/pacelab/internal/atomicfile"
	"example.org/pacelab/internal/place"
)

// Files are those that make up a scenario.
type Files struct {
	Scenario string `json:"scenario"`
	// Inputs are the CIBs that it loads, if its story could not be told without.
	Inputs []string `json:"inputs,omitempty"`
	Golden []string `json:"golden"`
}

func inputFile(scenario, name string) string {
	return filepath.Join(place.Of(scenario).Testdata, "pe-input", filepath.FromSlash(name))
}

func goldenFolder(scenario string) string {
	at := place.Of(scenario)
	return filepath.Join(at.Testdata, at.GoldenFolder())
}

// Vacant returns an error that wraps [fs.ErrExist] if [Write] would have to replace something.
func Vacant(file string) error {
	golden, _ := os.ReadDir(goldenFolder(file)) // if it cannot be read, writing there will say why
	taken := []string{file, inputFile(file, place.Of(file).Name+".xml")}
	for _, entry := range golden {
		if !entry.IsDir() {
			taken = append(taken, filepath.Join(goldenFolder(file), entry.Name()))
		}
	}
	for _, path := range taken {
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s: %w; choose another name", path, fs.ErrExist)
		}
	}
	return nil
}

func (s *script) write(ctx context.Context) (*Files, error) {
	golden, err := s.rehearse(ctx)
	// An agent's change to an attribute can end a transition before its graph stalls, and a story's agents are not those of its input.
	if err != nil && s.fitSteps(ctx) == nil {
		golden, err = s.rehearse(ctx)
	}
	if err != nil {
		return nil, err
	}
	return s.save(golden)
}

// save creates the scenario with its inputs, and with golden files that are given under their bare names.
func (s *script) save(golden []atomicfile.File) (*Files, error) {
	files, outputs := &Files{Scenario: s.file}, s.outputs(s.file)
	for _, input := range outputs[1:] {
		files.Inputs = append(files.Inputs, input.Path)
	}
	for _, g := range golden {
		g.Path = filepath.Join(goldenFolder(s.file), g.Path)
		files.Golden, outputs = append(files.Golden, g.Path), append(outputs, g)
	}
	slices.Reverse(outputs) // the scenario comes last, so that it is never there without the rest
	return files, atomicfile.CreateAll(outputs...)
}

// outputs are the scenario, as a file of some name, and then its inputs.
func (s *script) outputs(file string) []atomicfile.File {
	// Only an input that was not scrubbed has anything to hide, but then its story has too.
	outputs := []atomicfile.File{{Path: file, Data: s.text(), Permissions: s.first.Permissions()}}
	for _, input := range s.loads {
		outputs = append(outputs, atomicfile.File{Path: inputFile(file, input.name), Data: input.cib.Bytes(), Permissions: input.cib.Permissions()})
	}
	return outputs
}
