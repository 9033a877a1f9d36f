package main

import (
	"github.com/spf13/cobra"

	"example.org/pacelab/internal/cases/input"
	"example.org/pacelab/scheduler/cib"
)

// loadInput reads the CIB that an argument names, and passes on what reading it assumed.
func loadInput(cmd *cobra.Command, name string) (*cib.CIB, error) {
	document, err := unlessInterrupted(cmd.Context(), func() (*cib.CIB, error) { return input.Load(name, cmd.InOrStdin()) })
	if err != nil {
		return nil, err
	}
	for _, note := range document.Notes {
		cmd.PrintErrf("pacelab: %s: note: %s\n", name, note)
	}
	return document, nil
}
