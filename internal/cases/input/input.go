// Package input finds and reads the clusters that users name: files, standard
// input, steps of scenarios, and members of archives, which it never unpacks to disk.
//
// A member is named as if its archive were a folder, at any depth, and so is a step:
//
//	sosreport.tar.xz/sos_commands/crm_report.tar.gz/n1/pengine/pe-input-7.bz2
//	flap.txtar/rejoin
package input

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"example.org/pacelab/internal/bounded"
	"example.org/pacelab/scheduler/cib"
)

// Stdin is the name that stands for standard input.
const Stdin = "-"

// Load reads the CIB that a name stands for, as the release that wrote it.
func Load(name string, stdin io.Reader) (*cib.CIB, error) {
	source, err := Opener{Stdin: stdin}.Open(context.Background(), name)
	if err != nil {
		return nil, err
	}
	return source.Load(cib.Loader{Own: true})
}

// Opener has what it takes to open any input.
type Opener struct {
	Stdin io.Reader
	// Play, if set, lets a scenario be an input. The harness has it, and itself depends on this package.
	Play Player
}

// Open finds what a command's argument names. Any error is a *cib.Error.
func (o Opener) Open(ctx context.Context, name string) (*Source, error) {
	if name == Stdin {
		return readStream("standard input", o.Stdin)
	}
	file, member := split(name)
	switch {
	case o.Play != nil && namesScenario(file):
		return o.Play.open(ctx, name, file, member)
	case member != "" && isArchive(file):
		return openMember(ctx, file, filepath.Join(file, member))
	}
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return nil, unreadable(name, err)
	case info.IsDir():
		return o.openReport(ctx, name)
	case info.Mode().IsRegular():
		return &Source{Name: name, Modified: info.ModTime(), onDisk: true, asReport: func() (*Source, error) { return o.openReport(ctx, name) }}, nil
	}
	stream, err := os.Open(name)
	if err != nil {
		return nil, unreadable(name, err)
	}
	defer stream.Close()
	return readStream(name, stream)
}

func readStream(name string, stream io.Reader) (*Source, error) {
	chunks, err := bounded.Read(stream, 0, cib.MaxSize)
	if err != nil {
		return nil, unreadable(name, err)
	}
	return &Source{Name: name, data: chunks.Join()}, nil
}

// CheckOutput refuses to write over the file that is read for name: the
// input itself, its archive, or what standard input is redirected from.
func CheckOutput(output, name string, stdin io.Reader) error {
	target, err := os.Stat(output)
	if err != nil || !target.Mode().IsRegular() {
		return nil //nolint:nilerr // There is no file to lose.
	}
	var source fs.FileInfo
	if name != Stdin {
		file, _ := split(name)
		source, _ = os.Stat(file)
	} else if file, ok := stdin.(*os.File); ok {
		source, _ = file.Stat()
	}
	if os.SameFile(source, target) {
		return fmt.Errorf("%s holds the input, which would be lost: write to another file", output)
	}
	return nil
}

// split finds the regular file, if any, that a name starts with.
func split(name string) (file, member string) {
	for file = filepath.Clean(name); file != filepath.Dir(file); file = filepath.Dir(file) {
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			return file, member
		}
		member = filepath.Join(filepath.Base(file), member)
	}
	return "", ""
}

func openMember(ctx context.Context, file, name string) (source *Source, err error) {
	search := walker{only: name, interrupted: ctx.Done(), Visitor: Visitor{Input: func(found *Source) error {
		source = found
		return fs.SkipAll
	}}}
	if failure := search.diskFile(file); failure != nil && !errors.Is(failure, fs.SkipAll) {
		return nil, unreadable(name, failure)
	} else if source == nil {
		return nil, unreadable(name, fmt.Errorf("the archive has no such member (%w)", fs.ErrNotExist))
	}
	source.part = true
	return source, nil
}

func unreadable(name string, cause error) error {
	if path, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = path.Err
	}
	return &cib.Error{File: name, Kind: cib.ErrUnreadable, Cause: cause}
}
