package add

import (
	"bytes"
	"context"
	"errors"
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
	if err != nil {
		return nil, err
	}
	return s.save(golden)
}

// save creates the scenario with its inputs, and with golden files that are given under their bare names.
func (s *script) save(golden []output) (*Files, error) {
	files, outputs := &Files{Scenario: s.file}, s.outputs(s.file)
	for _, input := range outputs[1:] {
		files.Inputs = append(files.Inputs, input.path)
	}
	for _, g := range golden {
		g.path = filepath.Join(goldenFolder(s.file), g.path)
		files.Golden, outputs = append(files.Golden, g.path), append(outputs, g)
	}
	slices.Reverse(outputs) // the scenario comes last, so that it is never there without the rest
	return files, createAll(outputs)
}

// outputs are the scenario, as a file of some name, and then its inputs.
func (s *script) outputs(file string) []output {
	// Only an input that was not scrubbed has anything to hide, but then its story has too.
	outputs := []output{{file, s.text(), s.first.Permissions()}}
	for _, input := range s.loads {
		outputs = append(outputs, output{inputFile(file, input.name), input.cib.Bytes(), input.cib.Permissions()})
	}
	return outputs
}

type output struct {
	path        string
	data        []byte
	permissions fs.FileMode
}

func (o output) equals(other output) bool {
	return o.path == other.path && bytes.Equal(o.data, other.data)
}

// createAll makes all of the files, or none.
func createAll(outputs []output) (err error) {
	var made []string
	defer func() {
		for _, path := range slices.Backward(made) {
			if err != nil {
				_ = os.Remove(path) // the first error is the one to report
			}
		}
	}()
	for _, o := range outputs {
		made = append(made, missingFolders(filepath.Dir(o.path))...)
		if err := os.MkdirAll(filepath.Dir(o.path), 0o777); err != nil {
			return err
		}
		// Claiming the name first keeps two writers from replacing each other's files.
		claimed, err := os.OpenFile(o.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, o.permissions)
		if err != nil {
			return err
		}
		made = append(made, o.path)
		if err := errors.Join(claimed.Close(), atomicfile.Write(o.path, o.data, o.permissions)); err != nil {
			return err
		}
	}
	return nil
}

// missingFolders lists a folder and those above it that do not exist, outermost first.
func missingFolders(folder string) []string {
	if _, err := os.Lstat(folder); !errors.Is(err, fs.ErrNotExist) || folder == filepath.Dir(folder) {
		return nil
	}
	return append(missingFolders(filepath.Dir(folder)), folder)
}
