package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.org/pacelab/harness"
	"example.org/pacelab/internal/cases/input"
	"example.org/pacelab/internal/diagnose/reach"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler/cib"
)

// skippedLimit is how many of the files that only look like inputs are named.
const skippedLimit = 3

// gather lists the inputs in files, folders, reports and corpora. Each step of a scenario in a folder is one.
func gather(cmd *cobra.Command, paths []string) (samples []reach.Sample, _ error) {
	for _, path := range paths {
		before := len(samples)
		var skipped []string
		take := func(source *input.Source) error {
			source.Shrink()
			samples = append(samples, reach.Sample{Name: source.Name, Load: source.Load})
			return nil
		}
		err := opener(cmd).Walk(cmd.Context(), path, input.Visitor{
			Input: take,
			// A walk is for the scheduler's own files, but here any CIB will do.
			Skipped: func(name, reason string) {
				if filepath.Ext(name) == ".xml" && isFile(name) {
					if source, err := opener(cmd).Open(cmd.Context(), name); err == nil && take(source) == nil {
						return
					}
				}
				skipped = append(skipped, name+": "+reason)
			},
		})
		for _, line := range outline.Shorten(skipped, skippedLimit) {
			cmd.PrintErrln("pacelab: skipped:", line)
		}
		if err == nil && isFolder(path) {
			err = filepath.WalkDir(path+string(filepath.Separator), func(file string, entry fs.DirEntry, err error) error {
				if err == nil && entry.Type().IsRegular() && filepath.Ext(file) == ".txtar" {
					samples = append(samples, stepsOf(cmd, file)...)
				}
				return cmd.Context().Err() // The walk above has reported what cannot be read.
			})
		}
		if err != nil {
			return nil, err
		} else if len(samples) == before {
			return nil, fmt.Errorf("%s holds no pe-input, CIB or scenario", path)
		}
	}
	return samples, nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// stepsOf has what the scheduler is first given at each step of a scenario. Any error is that of a last sample.
func stepsOf(cmd *cobra.Command, file string) (samples []reach.Sample) {
	text, err := os.ReadFile(file)
	played := harness.Play(cmd.Context(), file, text, nil)
	for _, step := range played.Steps {
		name := file + "/" + step.Name
		if step.Name == "" {
			name = fmt.Sprintf("%s:%d", file, step.Line)
		}
		samples = append(samples, reach.SampleOf(name, step.Outcome.Rounds[0].Input))
	}
	if err = cmp.Or(err, played.Err); err != nil {
		samples = append(samples, reach.Sample{Name: file, Load: func(cib.Loader) (*cib.CIB, error) { return nil, err }})
	}
	return samples
}

// loadAll reads all that [gather] finds. It goes on past an input that cannot be read, unless none can.
func loadAll(cmd *cobra.Command, paths []string, loader cib.Loader) (documents []*cib.CIB, _ error) {
	samples, err := gather(cmd, paths)
	for i, sample := range samples {
		switch document, err := sample.Load(loader); {
		case err == nil:
			documents = append(documents, document)
		case documents == nil && i == len(samples)-1:
			return nil, err
		default:
			cmd.PrintErrln("pacelab: skipped:", screenOf(cmd).describe(err))
		}
	}
	return documents, err
}
