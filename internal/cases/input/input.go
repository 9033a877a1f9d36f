// Package input finds and reads the CIBs that users name: files, standard
// input, and members of tar archives, which it never unpacks to disk.
//
// A member is named as if its archive were a folder, at any depth:
//
//	sosreport.tar.xz/sos_commands/crm_report.tar.gz/n1/pengine/pe-input-7.bz2
package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.org/pacelab/scheduler/cib"
)

// Stdin is the name that stands for standard input.
const Stdin = "-"

// Load reads the CIB that a command's argument names: a file, Stdin, or a
// member of an archive. It prints nothing; see the CIB's Notes. Any error is a *cib.Error.
func Load(name string, stdin io.Reader) (*cib.CIB, error) {
	found := File{Name: name}
	document, err := found.load(stdin)
	return found.prepare(document, err)
}

// LoadAsIs is [Load] as crm_simulate does it: the date, the zone and masked values are left as they are.
func LoadAsIs(name string, stdin io.Reader) (*cib.CIB, error) { return (&File{Name: name}).load(stdin) }

func (f *File) load(stdin io.Reader) (*cib.CIB, error) {
	if f.Name == Stdin {
		return loadStdin(stdin)
	}
	document, err := cib.Load(f.Name)
	if !errors.Is(err, cib.ErrUnreadable) {
		if info, err := os.Stat(f.Name); err == nil {
			f.Modified = info.ModTime()
		}
		return document, err
	}
	switch file, member := split(f.Name); {
	case file == "" || !isArchive(file):
		return nil, err
	case member == "":
		return nil, unreadable(f.Name, errors.New("this is an archive: 'pacelab timeline' lists its inputs, under names that every command takes"))
	default:
		return f.loadMember(file, filepath.Join(file, member))
	}
}

// recorder keeps the start of a stream.
type recorder struct {
	io.Reader
	start *bytes.Buffer
}

func (r recorder) Read(buffer []byte) (int, error) {
	const enough = 1 << 20 // more than a block of bzip2
	n, err := r.Reader.Read(buffer)
	if r.start.Len() < enough {
		r.start.Write(buffer[:n])
	}
	return n, err
}

func loadStdin(stdin io.Reader) (*cib.CIB, error) {
	const name = "standard input"
	var start bytes.Buffer
	document, err := cib.Read(recorder{stdin, &start}, name)
	if errors.Is(err, cib.ErrUnreadable) && beginsArchive(&start) {
		return nil, unreadable(name, errors.New("this is an archive: save it as a file, and 'pacelab timeline' lists its inputs"))
	}
	return document, err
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

func (f *File) loadMember(file, name string) (document *cib.CIB, err error) {
	err = unreadable(name, fmt.Errorf("the archive has no such member (%w)", fs.ErrNotExist))
	search := walker{
		wants:  func(member string) bool { return member == name },
		enters: func(archive string) bool { return strings.HasPrefix(name, archive+string(filepath.Separator)) },
		visit: func(found File) error {
			f.Modified = found.Modified
			document, err = found.parseAsIs()
			return fs.SkipAll
		},
	}
	if failure := search.archiveFile(file); failure != nil && !errors.Is(failure, fs.SkipAll) {
		return nil, unreadable(name, failure)
	}
	return document, err
}

func unreadable(name string, cause error) error {
	if path, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = path.Err
	}
	return &cib.Error{File: name, Kind: cib.ErrUnreadable, Cause: cause}
}
