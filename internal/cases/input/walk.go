package input

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"example.org/pacelab/internal/bounded"
	"example.org/pacelab/internal/decompress"
	"example.org/pacelab/internal/plaintext"
	"example.org/pacelab/scheduler/cib"
)

// Visitor receives what a walk finds.
type Visitor struct {
	// Input gets each saved input of the scheduler. It gets damage too, as a Source that does not load.
	Input func(*Source) error
	// Skipped gets each file that may be or hold an input, and is not read.
	Skipped func(name, reason string)
	// Live, if set, gets each CIB that a report has taken from the running cluster.
	Live func(*Source)
	// Text, if set, gets every other file, unpacked, and reports whether it was of use.
	Text func(name string, modified time.Time, contents io.Reader) (used bool, err error)
	// Progress hears often how much of the root's Size has been read.
	Progress func(bytes int64)
}

// Size is about how many bytes of a root a walk will take from the disk.
func Size(root string) (bytes int64) {
	if info, err := os.Stat(root); err == nil && !info.IsDir() {
		return info.Size()
	}
	_ = filepath.WalkDir(root+string(filepath.Separator), func(name string, _ fs.DirEntry, _ error) error {
		if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
			bytes += info.Size()
		}
		return nil
	})
	return bytes
}

// Walk visits the saved inputs in a folder or an archive, and in the archives
// inside it, whatever they have been renamed to. Any other root is an input itself.
// It fails if the root is missing or past a limit, or with the visitor's error.
func (o Opener) Walk(ctx context.Context, root string, visitor Visitor) error {
	w := walker{Visitor: visitor, root: root, interrupted: ctx.Done(), folders: map[string]bool{}}
	info, err := os.Stat(root)
	switch {
	case root != Stdin && err == nil && info.IsDir():
		err = w.folder(root)
	case root != Stdin && err == nil && info.Mode().IsRegular() && isArchive(root):
		err = w.diskFile(root)
	default:
		source, err := o.Open(ctx, root)
		if err != nil {
			return err
		}
		return w.lone(source)
	}
	if err != nil {
		return unreadable(root, err)
	}
	return nil
}

// walker goes through folders and archives. Its methods return only the errors that end the walk.
type walker struct {
	Visitor
	root        string
	only        string // if set, the one file to look for, which is then an input whatever it holds
	interrupted <-chan struct{}
	budget      budget
	finished    int64           // the size of the files on disk that are done with
	folders     map[string]bool // those seen, by their real paths
	top         string          // the first of them
}

func (w *walker) damaged(name string, cause error) error {
	for _, fatal := range []error{errExpansion, errUnpacked, context.Canceled} {
		if errors.Is(cause, fatal) {
			return fatal
		}
	}
	return w.Input(&Source{Name: name, err: cause})
}

func (w *walker) progress() {
	if w.Progress != nil {
		w.Progress(w.finished + w.budget.packed)
	}
}

func (w *walker) skip(name, reason string) error {
	if w.Skipped != nil {
		w.Skipped(name, reason)
	}
	return nil
}

// folder follows links, since people gather the nodes' folders with them.
func (w *walker) folder(name string) error {
	absolute, err := filepath.Abs(name)
	if err == nil {
		absolute, err = filepath.EvalSymlinks(absolute)
	}
	if err != nil {
		return w.damaged(name, err)
	} else if w.folders[absolute] {
		return nil
	}
	if w.top = cmp.Or(w.top, absolute); w.top != absolute && isInside(absolute, w.top) {
		return w.skip(name, "it is a link to a folder around the report")
	}
	w.folders[absolute] = true
	entries, err := os.ReadDir(name)
	if err != nil {
		return w.damaged(name, err)
	}
	for _, entry := range entries {
		if err := w.entry(filepath.Join(name, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

func isInside(folder, name string) bool {
	relative, err := filepath.Rel(folder, name)
	return err == nil && filepath.IsLocal(relative)
}

func (w *walker) entry(name string) error {
	switch info, err := os.Stat(name); {
	case err != nil && (mentionsInput(name) || namesArchive(name)):
		return w.damaged(name, err)
	case err != nil:
		return w.lostLink(name, filepath.Dir(name) == filepath.Clean(w.root))
	case info.IsDir():
		return w.folder(name)
	case info.Mode().IsRegular() && (info.Size() > 0 || namesInput(name) || namesArchive(name)):
		return w.diskFile(name)
	case mentionsInput(name):
		return w.skip(name, "it is empty, or not a regular file")
	}
	return nil
}

// lostLink names a link that leads nowhere, if it may have led to inputs. A report of a whole machine has thousands of others.
func (w *walker) lostLink(name string, atTop bool) error {
	if atTop || mentionsInput(name) || filepath.Base(name) == "pengine" {
		return w.skip(name, "it is a link to something that is not here")
	}
	return nil
}

func (w *walker) diskFile(name string) error {
	file, err := os.Open(name)
	if err != nil {
		return w.damaged(name, err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return w.damaged(name, err)
	}
	defer func() { w.budget, w.finished = budget{}, w.finished+info.Size() }()
	return w.file(member{name: name, info: info, contents: meter{file, &w.budget.packed, w}, disk: file})
}

// member is a file in a folder or an archive.
type member struct {
	name     string
	info     fs.FileInfo
	contents io.Reader
	disk     *os.File // nil inside an archive
	depth    int      // the number of archives around it
}

func (w *walker) file(m member) error {
	switch {
	case m.name == w.only, w.only == "" && namesInput(m.name):
		// It stays packed, so that whoever loads it can do so on another core.
		return w.read(m, m.contents)
	case w.only != "" && !strings.HasPrefix(w.only, m.name+string(filepath.Separator)):
		return nil
	}
	stream, err := decompress.Open(m.contents)
	if err != nil {
		return w.damaged(m.name, err)
	}
	var unpacked io.Reader = stream
	if stream.Unpacked || m.depth == 0 { // Otherwise it has been counted, as part of its archive.
		unpacked = meter{stream, &w.budget.unpacked, w}
	}
	switch stream.Format {
	case decompress.Tar, decompress.Zip:
		return w.archive(m, stream.Format, unpacked)
	case decompress.Plain:
	default:
		return w.skip(m.name, fmt.Sprintf("pacelab cannot open %s files: unpack it first", stream.Format))
	}
	switch header, isCIB := cibHeader(stream.Start); {
	case w.only != "":
	case isCIB && (mentionsInput(m.name) || strings.Contains(header, "execution-date")):
		return w.read(m, unpacked)
	case isCIB && namesCIB(m.name):
		return w.copyOfCIB(m, unpacked)
	case isCIB:
		return w.skip(m.name, "it is a CIB, but not one that the scheduler saved: name it by itself")
	case mentionsInput(m.name):
		return w.skip(m.name, "it does not begin as a CIB does")
	case namesArchive(m.name) && !isEmptyTar(stream.Start):
		return w.damaged(m.name, errors.New("this is not the archive that its name says"))
	case filepath.Base(m.name) == supportconfigCluster:
		return w.supportconfig(m, unpacked)
	default:
		_, err = w.text(m.name, m.info.ModTime(), plaintext.NewReader(unpacked, stream.Start))
	}
	return err
}

func (w *walker) text(name string, modified time.Time, contents io.Reader) (used bool, err error) {
	if w.Text == nil {
		return false, nil
	}
	if used, err = w.Text(name, modified, contents); err != nil {
		return true, w.damaged(name, err)
	}
	return used, nil
}

// lone takes a file that was named by itself for an input, unless it is of use as text.
func (w *walker) lone(source *Source) error {
	contents, err := source.open()
	if err != nil {
		return w.Input(source)
	}
	defer contents.Close()
	if stream, err := decompress.Open(meter{contents, &w.budget.packed, w}); err == nil && stream.Format == decompress.Plain {
		if _, isCIB := cibHeader(stream.Start); !isCIB {
			if used, err := w.text(source.Name, source.Modified, plaintext.NewReader(meter{stream, &w.budget.unpacked, w}, stream.Start)); used || err != nil {
				return err
			}
		}
	}
	return w.Input(source)
}

func (w *walker) read(m member, contents io.Reader) error {
	found := &Source{Name: m.name, Modified: m.info.ModTime()}
	if m.info.Size() > cib.MaxSize {
		found.err = bounded.TooLargeError(cib.MaxSize)
		return w.Input(found)
	}
	chunks, err := bounded.Read(contents, m.info.Size(), cib.MaxSize)
	if err != nil {
		return w.damaged(m.name, err)
	}
	found.data = chunks.Join()
	return w.Input(found)
}
