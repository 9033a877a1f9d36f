package hunt

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/atomicfile"
	"example.org/pacelab/internal/cases/add"
	"example.org/pacelab/scheduler/cib"
)

// save writes the example as a scenario, under a name that is free. Its golden file is our own scheduler's,
// so it fails on an engine that differs, and states the fault where ours has it too.
func (e *example) save(ctx context.Context, engines []engine.Engine, folder string) (file string, err error) {
	var stem string
	for number := 1; ; number++ {
		stem = filepath.Join(folder, fmt.Sprintf("%s-%d", e.symptom.kind, number))
		if _, err := os.Lstat(stem + ".xml"); err != nil && add.Vacant(stem+".txtar") == nil {
			break
		}
	}
	draft := add.Draft{Input: e.input, Comment: e.comment(), Lines: []string{"transition found"}}
	draft.Accepts = func(told *cib.CIB) bool {
		_, holds := shows(ctx, engines, told, e.symptom.sort)
		return holds
	}
	if e.symptom.kind == Endless {
		draft.Lines = append(draft.Lines, "settle")
	}
	// A scenario is rehearsed on our own scheduler, which must survive that.
	if !e.symptom.ours || e.symptom.kind != Crash {
		_, err = add.Write(ctx, stem+".txtar", draft)
		if _, unwritable := errors.AsType[*fs.PathError](err); err == nil || unwritable {
			return stem + ".txtar", err
		}
	}
	return stem + ".xml", atomicfile.CreateAll(atomicfile.File{Path: stem + ".xml", Data: e.input.Bytes(), Permissions: e.input.Permissions()})
}

func (e *example) comment() string {
	lines := []string{fmt.Sprintf("Found by pacelab hunt on %s: %s.", nameOf(e.symptom.engine), e.symptom.summary)}
	for _, detail := range e.symptom.details {
		lines = append(lines, "  "+detail)
	}
	return strings.Join(lines, "\n")
}
