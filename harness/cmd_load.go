package harness

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

func loadCommand() command {
	return command{
		name: "load", usage: []string{"FILE"}, reaches: begun, parse: parseLoad,
		doc: "Begin with a CIB or pe-input, at its own date. FILE is a file of the scenario's archive, or one under `testdata/` " +
			"or `testdata/pe-input/`, where it can be compressed.",
	}
}

func parseLoad(args []string, _ bool) (action, error) {
	if len(args) != 1 {
		return action{}, errUsage
	}
	if !filepath.IsLocal(args[0]) {
		return action{}, fmt.Errorf("%q is refused: a scenario can load only from its own archive and from testdata", args[0])
	}
	return action{reads: args, run: func(s *session) error {
		document, err := s.load(args[0])
		if err == nil {
			err = scheduler.AcceptMasked(document)
		}
		if err == nil {
			s.result.Notes = append(s.result.Notes, document.Notes...)
			s.begin(simulate.ClusterOf(document))
		}
		return err
	}}, nil
}

func (s *session) load(name string) (*cib.CIB, error) {
	if data, inArchive := s.script.files[name]; inArchive {
		return cib.Loader{Release: s.release}.Parse(data, name)
	}
	for _, candidate := range []string{strings.TrimPrefix(name, "testdata/"), path.Join("pe-input", name)} {
		// OpenInRoot does not follow a link out of the folder.
		file, err := os.OpenInRoot(s.place.Testdata, filepath.FromSlash(candidate))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		defer file.Close()
		return cib.Loader{Release: s.release}.Read(file, filepath.Join(s.place.Testdata, candidate))
	}
	return nil, fmt.Errorf("there is no %s in the archive or under %s", name, s.place.Testdata)
}
