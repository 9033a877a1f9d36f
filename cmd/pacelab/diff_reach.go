package main

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.org/pacelab/internal/atomicfile"
	"example.org/pacelab/internal/diagnose/reach"
)

// severalInputs returns what the arguments hold, unless that is a lone input.
func severalInputs(cmd *cobra.Command, names []string, evenOne bool) ([]reach.Sample, error) {
	if evenOne || len(names) > 1 || isFolder(names[0]) {
		return gather(cmd, names)
	}
	// A pipe can be read only once. What is wrong with a file is said when it is read as a lone input.
	if isFile(names[0]) {
		if samples, _ := gather(cmd, names); len(samples) > 1 {
			return samples, nil
		}
	}
	return nil, nil
}

func diffMany(cmd *cobra.Command, samples []reach.Sample, schedulers []reach.Scheduler, folder string) (*reach.Report, error) {
	bar := newProgressBar(cmd, "comparing")
	bar.ChangeMax(len(samples) + 1) // The last step is to reduce the examples.
	report, err := reach.Measure(cmd.Context(), schedulers[0], schedulers[1], samples, func(done int) { _ = bar.Set(done) })
	_ = bar.Clear()
	if err != nil {
		return nil, err
	}
	if report.Inputs == 0 {
		return nil, report.Skipped[0]
	}
	for _, err := range report.Skipped {
		cmd.PrintErrln("pacelab: skipped:", screenOf(cmd).describe(err))
	}
	var files []atomicfile.File
	for i, group := range report.Groups {
		if example := group.Example; folder != "" && example.CIB != nil {
			example.File = filepath.Join(folder, fmt.Sprintf("example-%d.xml", i+1))
			files = append(files, atomicfile.File{Path: example.File, Data: example.CIB.Bytes(), Permissions: example.CIB.Permissions()})
		}
	}
	return report, atomicfile.CreateAll(files...)
}
