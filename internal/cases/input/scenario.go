package input

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
)

// A Player returns what the scheduler is given at a step of a scenario or, with no
// step, the cluster that the scenario leaves. With no release, it is the scenario's own.
type Player func(ctx context.Context, file string, text []byte, step string, as *release.Release) (*cib.CIB, error)

func namesScenario(file string) bool { return strings.EqualFold(filepath.Ext(file), ".txtar") }

func (play Player) open(ctx context.Context, name, file, step string) (*Source, error) {
	stream, err := os.Open(file)
	if err != nil {
		return nil, unreadable(file, err)
	}
	defer stream.Close()
	script, err := readStream(file, stream)
	if err != nil {
		return nil, err
	}
	return &Source{Name: name, part: true, scenario: func(loader cib.Loader) (*cib.CIB, error) {
		as := &loader.Release
		if loader.Own {
			as = nil
		}
		document, err := play(ctx, file, script.data, filepath.ToSlash(step), as)
		if err != nil {
			return nil, &cib.Error{Kind: cib.ErrInvalid, Cause: err}
		}
		// A scenario decides the same on any machine.
		document.Zone = cmp.Or(document.Zone, time.UTC)
		return document, nil
	}}, nil
}
