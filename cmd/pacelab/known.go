package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"example.org/pacelab/harness"
	"example.org/pacelab/internal/atomicfile"
)

// knownFlags are --known and --update-known.
type knownFlags struct {
	file   string
	update bool
	list   []byte
}

func (f *knownFlags) read(cmd *cobra.Command) (known harness.Known, err error) {
	switch {
	case f.file == "" && (f.update || cmd.Flags().Changed("known")):
		return nil, badUsage(cmd, errors.New("the list of known failures needs a name: give --known FILE"))
	case f.file == "":
		return nil, nil
	}
	f.list, err = os.ReadFile(f.file)
	if missing := errors.Is(err, fs.ErrNotExist); missing && !f.update {
		return nil, fmt.Errorf("there is no %s; to write it, add --update-known", f.file)
	} else if err != nil && !missing {
		return nil, err
	}
	if known, err = harness.ParseKnown(f.list); err != nil {
		return nil, fmt.Errorf("%s: %w", f.file, err)
	}
	return known, nil
}

func (f *knownFlags) write(cmd *cobra.Command, report *harness.Report) error {
	list, err := report.UpdateKnown(f.list)
	if err != nil || (f.list != nil && bytes.Equal(list, f.list)) {
		return err
	}
	if err := atomicfile.Write(f.file, list, atomicfile.Public); err != nil {
		return err
	}
	cmd.PrintErrf("wrote %s: %d added or changed, %d dropped\n", f.file, report.Failed, report.Fixed)
	return nil
}
