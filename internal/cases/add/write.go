package add

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.org/pacelab/harness"
	"example.org/pacelab/internal/atomicfile"
	"example.org/pacelab/internal/place"
	"example.org/pacelab/internal/syntax/shell"
	"example.org/pacelab/scheduler/cib"
)

// Draft is a scenario that has not been written yet. Nothing in it is scrubbed on the way.
type Draft struct {
	// Comment opens the scenario. It is given without # marks.
	Comment string
	// Input is what the scenario loads first.
	Input *cib.CIB
	// Lines are the commands that follow. Each named transition or settle gets a golden file.
	Lines []string
}

// Files are those that make up a scenario.
type Files struct {
	Scenario string   `json:"scenario"`
	Input    string   `json:"input"`
	Golden   []string `json:"golden"`
}

// layout says where the files of a scenario go.
type layout struct{ scenario, input, goldenFolder, loadName string }

func layoutOf(file string) layout {
	at := place.Of(file)
	name := filepath.FromSlash(at.Name)
	return layout{file, filepath.Join(at.Testdata, "pe-input", name+".xml"), filepath.Join(at.Testdata, "golden", name), at.Name + ".xml"}
}

// Vacant returns an error that wraps [fs.ErrExist] if [Write] would have to replace something.
func Vacant(file string) error {
	l := layoutOf(file)
	golden, _ := os.ReadDir(l.goldenFolder) // if it cannot be read, writing there will say why
	taken := []string{l.scenario, l.input}
	for _, entry := range golden {
		if !entry.IsDir() {
			taken = append(taken, filepath.Join(l.goldenFolder, entry.Name()))
		}
	}
	for _, path := range taken {
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s: %w; choose another name", path, fs.ErrExist)
		}
	}
	return nil
}

// Write creates the scenario file, which ends in .txtar, and its input and golden
// files in the testdata folder that belongs to it. It replaces nothing, and
// leaves nothing behind if the scenario does not pass or cannot be written whole.
func Write(ctx context.Context, file string, draft Draft) (*Files, error) {
	if err := Vacant(file); err != nil {
		return nil, err
	}
	l := layoutOf(file)
	input, script := draft.Input.Bytes(), draft.text(l.loadName)
	golden, err := rehearse(ctx, l.loadName, input, script)
	if err != nil {
		return nil, err
	}
	files, outputs := &Files{Scenario: l.scenario, Input: l.input}, []output{{l.input, input, draft.Input.Permissions()}}
	for _, g := range golden {
		g.path = filepath.Join(l.goldenFolder, g.path)
		files.Golden, outputs = append(files.Golden, g.path), append(outputs, g)
	}
	if err := createAll(append(outputs, output{l.scenario, script, atomicfile.Public})); err != nil {
		return nil, err
	}
	return files, nil
}

func (d Draft) text(loadName string) []byte {
	var text strings.Builder
	for line := range strings.Lines(strings.ReplaceAll(strings.TrimSpace(d.Comment), "\r", "\n")) {
		text.WriteString(strings.TrimSpace("# "+line) + "\n")
	}
	text.WriteString("\n" + shell.Join([]string{"load", loadName}) + "\n")
	for _, line := range d.Lines {
		text.WriteString(line + "\n")
	}
	return []byte(text.String())
}

// rehearse runs a scenario in a temporary folder, and returns its golden files under their bare names.
func rehearse(ctx context.Context, loadName string, input, script []byte) (golden []output, err error) {
	stage, err := os.MkdirTemp("", "pacelab-add-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(stage)
	file := filepath.Join(stage, "scenarios", "draft.txtar")
	inputFile := filepath.Join(place.Of(file).Testdata, "pe-input", filepath.FromSlash(loadName))
	if err := createAll([]output{{file, script, atomicfile.Private}, {inputFile, input, atomicfile.Private}}); err != nil {
		return nil, err
	}
	report, err := harness.Run(ctx, []string{file}, harness.Options{Update: true})
	if err != nil {
		return nil, err
	}
	if result := report.Results[0]; result.Status != harness.Passed {
		return nil, fmt.Errorf("the scenario would not pass, so nothing was written:\n%s", strings.TrimSpace(result.Text(false)))
	}
	for _, path := range report.Results[0].Written {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		golden = append(golden, output{filepath.Base(path), data, atomicfile.Public})
	}
	return golden, nil
}

type output struct {
	path        string
	data        []byte
	permissions fs.FileMode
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
