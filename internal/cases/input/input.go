// Package input finds and reads the CIBs that users name: files, standard
// input, and members of tar archives, which it never unpacks to disk.
//
// A member is named as if its archive were a folder, at any depth:
//
//	sosreport.tar.xz/sos_commands/crm_report.tar.gz/n1/pengine/pe-input-7.bz2
package input

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.org/pacelab/internal/bounded"
	"example.org/pacelab/scheduler/cib"
)

// Stdin is the name that stands for standard input.
const Stdin = "-"

// Load reads the CIB that a command's argument names, as the release that wrote it.
func Load(name string, stdin io.Reader) (*cib.CIB, error) {
	source, err := Open(name, stdin)
	if err != nil {
		return nil, err
	}
	return source.Load(cib.Loader{Own: true})
}

// Open finds what a command's argument names: a file, Stdin, or a member of an
// archive. Any error is a *cib.Error.
func Open(name string, stdin io.Reader) (*Source, error) {
	if name == Stdin {
		return readStream("standard input", stdin)
	}
	info, err := os.Stat(name)
	if err != nil {
		if file, member := split(name); file != "" && isArchive(file) {
			return openMember(file, filepath.Join(file, member))
		}
		return nil, unreadable(name, err)
	}
	if info.Mode().IsRegular() {
		return &Source{Name: name, Modified: info.ModTime(), onDisk: true}, nil
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, unreadable(name, err)
	}
	defer file.Close()
	return readStream(name, file)
}

func readStream(name string, stream io.Reader) (*Source, error) {
	chunks, err := bounded.Read(stream, 0, cib.MaxSize)
	if err != nil {
		return nil, unreadable(name, err)
	}
	return &Source{Name: name, data: chunks.Join()}, nil
}

// CheckOutput refuses to write over the file that [Load] reads for name: the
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

func openMember(file, name string) (source *Source, err error) {
	search := walker{
		wants:  func(member string) bool { return member == name },
		enters: func(archive string) bool { return strings.HasPrefix(name, archive+string(filepath.Separator)) },
		visit: func(found *Source) error {
			source = found
			return fs.SkipAll
		},
	}
	if failure := search.archiveFile(file); failure != nil && !errors.Is(failure, fs.SkipAll) {
		return nil, unreadable(name, failure)
	} else if source == nil {
		return nil, unreadable(name, fmt.Errorf("the archive has no such member (%w)", fs.ErrNotExist))
	}
	return source, nil
}

func unreadable(name string, cause error) error {
	if path, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = path.Err
	}
	return &cib.Error{File: name, Kind: cib.ErrUnreadable, Cause: cause}
}
