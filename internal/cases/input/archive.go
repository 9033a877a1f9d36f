package input

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"example.org/pacelab/internal/bounded"
	"example.org/pacelab/internal/decompress"
	"example.org/pacelab/scheduler/cib"
)

// Limits on one archive, together with the archives inside it.
const (
	maxMembers  = 250_000
	maxUnpacked = 16 << 30
	maxNesting  = 4
	// Past freeUnpacked bytes, the expansion gives a bomb away long before maxUnpacked would.
	maxExpansion = 500
	freeUnpacked = 64 << 20
)

// limitError names the limit that an archive is past.
type limitError string

func (e limitError) Error() string { return "the archive is past the limit of " + string(e) }

const (
	errMembers   limitError = "250,000 members"
	errUnpacked  limitError = "16 GiB unpacked"
	errNesting   limitError = "4 archives, one inside another"
	errExpansion limitError = "unpacking to 500 times its size"
)

// budget is what the archive that is being read has used.
type budget struct {
	members          int
	packed, unpacked int64
}

// meter counts the bytes of a stream, and fails once the budget is spent.
type meter struct {
	io.Reader
	count  *int64
	walker *walker
}

func (m meter) Read(buffer []byte) (int, error) {
	select {
	case <-m.walker.interrupted:
		return 0, context.Canceled
	default:
	}
	if spent := &m.walker.budget; spent.unpacked > freeUnpacked+maxExpansion*spent.packed {
		return 0, errExpansion
	} else if spent.unpacked > maxUnpacked {
		return 0, errUnpacked
	}
	n, err := m.Reader.Read(buffer)
	*m.count += int64(n)
	m.walker.progress()
	return n, err
}

func isArchive(name string) bool {
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	return beginsArchive(file)
}

func beginsArchive(packed io.Reader) bool {
	stream, err := decompress.Open(packed)
	return err == nil && (stream.Format == decompress.Tar || stream.Format == decompress.Zip)
}

func (w *walker) archive(m member, format decompress.Format, contents io.Reader) error {
	switch {
	case m.depth == maxNesting:
		return errNesting
	case format == decompress.Zip:
		return w.zip(m, contents)
	}
	for members := tar.NewReader(contents); ; {
		header, err := members.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return w.damaged(m.name, fmt.Errorf("the rest of the archive cannot be read: %w", err))
		}
		inner := m.inner(header.Name, header.FileInfo(), members)
		switch err = w.admit(inner); {
		case err != nil:
		case header.Typeflag == tar.TypeReg, header.Typeflag == tar.TypeGNUSparse:
			err = w.file(inner)
		case header.Typeflag == tar.TypeSymlink && (path.IsAbs(header.Linkname) || !filepath.IsLocal(path.Join(path.Dir(header.Name), header.Linkname))):
			// What any other link leads to is a member too, and is read under that name.
			err = w.lostLink(inner.name, false)
		}
		if err != nil {
			return err
		}
	}
}

func (m member) inner(name string, info fs.FileInfo, contents io.Reader) member {
	// Rooting the name keeps a member such as ../x inside the archive.
	return member{name: filepath.Join(m.name, path.Clean("/"+name)), info: info, contents: contents, depth: m.depth + 1}
}

func (w *walker) admit(m member) error {
	switch w.budget.members++; {
	case w.budget.members > maxMembers:
		return errMembers
	case m.info.Size() > maxUnpacked-w.budget.unpacked:
		return errUnpacked
	}
	return nil
}

func (w *walker) zip(m member, contents io.Reader) error {
	members, err := w.openZip(m, contents)
	if err != nil {
		return w.damaged(m.name, err)
	}
	for _, file := range members.File {
		// Some Windows programs write their own separator.
		inner := m.inner(strings.ReplaceAll(file.Name, `\`, "/"), file.FileInfo(), nil)
		if m.disk != nil {
			w.budget.packed = min(w.budget.packed+int64(file.CompressedSize64), m.info.Size())
			w.progress()
		}
		if err = w.admit(inner); err == nil && file.Mode().IsRegular() {
			err = w.zipMember(inner, file)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// openZip has to begin at the end of the archive, and so holds one in memory unless it is on disk as it is.
func (w *walker) openZip(m member, contents io.Reader) (*zip.Reader, error) {
	if m.disk != nil {
		if members, err := zip.NewReader(m.disk, m.info.Size()); err == nil {
			return members, nil
		}
	}
	chunks, err := bounded.Read(contents, min(m.info.Size(), cib.MaxSize), cib.MaxSize)
	if err != nil {
		return nil, err
	}
	data := chunks.Join()
	return zip.NewReader(bytes.NewReader(data), int64(len(data)))
}

func (w *walker) zipMember(m member, file *zip.File) error {
	const encrypted = 1
	if file.Flags&encrypted != 0 {
		return w.damaged(m.name, errors.New("it is encrypted: unpack the archive first"))
	}
	contents, err := file.Open()
	if err != nil {
		return w.damaged(m.name, err)
	}
	defer contents.Close()
	m.contents = meter{contents, &w.budget.unpacked, w}
	return w.file(m)
}
