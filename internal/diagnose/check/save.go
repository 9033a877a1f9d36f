package check

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.org/pacelab/internal/cases/add"
	"example.org/pacelab/internal/cases/reduce"
	"example.org/pacelab/internal/cases/scrub"
	"example.org/pacelab/internal/terminal"
	"example.org/pacelab/scheduler/cib"
)

// Save writes a scrubbed scenario for each of a cluster's findings into a folder,
// and notes its file in the finding. It replaces nothing.
//
// The scenarios come from a second check, of a scrubbed copy, so that no word of the original can reach them.
func (r *Result) Save(ctx context.Context, original *cib.CIB, folder string, options scrub.Options) error {
	if len(r.Findings) == 0 {
		return nil
	}
	original = original.Clone()
	reduce.ToUpstream(original)
	scrubbed, err := scrub.Scrub(original, options)
	if err != nil {
		return err
	}
	again, err := Run(ctx, scrubbed.CIB, Options{})
	if err != nil {
		return err
	}
	files, twins := make([]string, len(r.Findings)), make([]*Finding, len(r.Findings))
	for i, f := range r.Findings {
		at := slices.IndexFunc(again.Findings, func(twin *Finding) bool { return twin.subject == subject{f.Kind, scrubbed.Names.Name(f.ID)} })
		// Scrubbing numbers the ids of rules and operations afresh.
		if at < 0 && len(again.Findings) == len(r.Findings) && again.Findings[i].Kind == f.Kind {
			at = i
		}
		if at < 0 {
			r.Notes = append(r.Notes, fmt.Sprintf("Finding %d was not saved: it does not arise once the cluster is scrubbed.", i+1))
			continue
		}
		twins[i], files[i] = again.Findings[at], filepath.Join(folder, fmt.Sprintf("%d-%s.txtar", i+1, f.Kind))
		if err := add.Vacant(files[i]); err != nil {
			return err
		}
	}
	var unsaved []error
	for i, twin := range twins {
		if twin == nil {
			continue
		}
		if _, err := add.Write(ctx, files[i], twin.draft()); err != nil {
			unsaved = append(unsaved, fmt.Errorf("finding %d: %w", i+1, err))
		} else {
			r.Findings[i].Scenario = files[i]
		}
	}
	return errors.Join(unsaved...)
}

func (f *Finding) draft() add.Draft {
	comment := slices.Concat([]string{f.Summary}, f.details(), []string{"Source: pacelab check."})
	for i, line := range comment {
		comment[i] = terminal.Line(line) // a name can hold a line break
	}
	return add.Draft{Comment: strings.Join(comment, "\n"), Input: f.witness.input, Lines: f.witness.lines}
}
